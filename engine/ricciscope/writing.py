"""Files that are written whole or not at all."""

import errno
import os
import secrets
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import IO

_OWNER_ONLY = 0o600
_OPEN_FILES = Path("/proc/self/fd")
_ABANDONED_SECONDS = 600
_PAUSES = (0.05, 0.1, 0.2, 0.4, 0.8)


@contextmanager
def replacing(path: Path) -> Iterator[IO[bytes]]:
    """A file for its owner alone, which takes `path`'s place once it is whole and on the disk.

    A symbolic link keeps leading to it, and of two writers the later wins. A kill leaves nothing
    behind where a file can be without a name. Elsewhere it leaves a visible .part file, which a
    later write in that folder removes.
    """
    if path.exists() and not path.is_file():  # a pipe or a device cannot be replaced
        with path.open("wb") as stream:
            yield stream
        return
    target = Path(os.path.realpath(path))
    scrap = target.with_name(f"{target.name[:40]}.ricciscope-{secrets.token_hex(4)}.part")
    try:
        if target.exists() and not os.access(target, os.W_OK):
            raise PermissionError(errno.EACCES, "This file is read-only", str(path))
        _remove_abandoned(target.parent)
        nameless = _nameless(target.parent)
        with nameless or open(scrap, "xb", opener=partial(os.open, mode=_OWNER_ONLY)) as file:
            yield file
            file.flush()
            os.fsync(number := file.fileno())
            if nameless:  # only when it is given a descriptor does Python follow the link
                os.link(_OPEN_FILES / str(number), scrap, src_dir_fd=number)
        _move(scrap, target)
    except OSError as error:
        if str(scrap) in map(str, (error.filename, error.filename2)):
            error.filename = str(path)
        raise
    finally:
        with suppress(OSError):
            scrap.unlink()


def _nameless(folder: Path) -> IO[bytes] | None:
    if hasattr(os, "O_TMPFILE") and _OPEN_FILES.is_dir():
        with suppress(OSError):  # not every file system has them
            return os.fdopen(os.open(folder, os.O_TMPFILE | os.O_WRONLY, _OWNER_ONLY), "wb")
    return None


def _remove_abandoned(folder: Path) -> None:
    for scrap in folder.glob("*.ricciscope-????????.part"):
        with suppress(OSError):
            if scrap.stat().st_mtime < time.time() - _ABANDONED_SECONDS:
                scrap.unlink()


def _move(scrap: Path, target: Path) -> None:
    """Windows refuses while another program, such as a virus scanner, has either file open."""
    for pause in _PAUSES:
        with suppress(PermissionError):
            scrap.replace(target)
            return
        time.sleep(pause)
    scrap.replace(target)
