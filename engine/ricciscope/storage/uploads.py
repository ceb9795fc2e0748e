"""Files from the browser, each in a folder of its own until it is used or a day old."""

import os
import re
import secrets
import shutil
import time
from collections.abc import Iterable
from functools import partial
from pathlib import Path
from typing import IO

from ricciscope.errors import InputError
from ricciscope.folders import home_folder, private_folder

_KEPT_SECONDS = 24 * 3600
_MOST_PARTS = 10
_TICKET = re.compile("[0-9a-f]{32}")


def receive(name: str, content: IO[bytes]) -> str:
    """Keep a file under its own name, and give the random ticket that finds it."""
    return _write(_new_folder(), [name], content)


def receive_in_folder(path: str, content: IO[bytes], ticket: str = "") -> str:
    """Keep a file such as run/T1/quant.sf. The folder's other files give the same ticket."""
    if not 2 <= len(parts := path.split("/")) <= _MOST_PARTS:
        raise InputError(f"A folder's files may lie up to {_MOST_PARTS - 1} folders deep.")
    if not ticket:
        return _write(_new_folder(), parts, content)
    # Once it has a user it has been read, and must not change.
    held = list((_folder() / ticket).glob("*")) if _TICKET.fullmatch(ticket) else []
    if held != [_folder() / ticket / _safe(parts[0])] or not held[0].is_dir():
        raise InputError("That folder takes no more files. Choose it again.")
    return _write(_folder() / ticket, parts, content)


def find(ticket: str, user: str) -> Path:
    """A ticket's file or folder. An empty file beside it notes its `user`: a study, or a draft."""
    if _TICKET.fullmatch(ticket):
        for file in (_folder() / ticket).glob("[!.]*"):
            _mark(file.parent, user).touch(mode=0o600)
            return file
    raise InputError("That upload is no longer here: it has been used, or is over a day old.")


def discard(files: Iterable[Path]) -> None:
    """Remove uploads that have been used."""
    for file in files:
        shutil.rmtree(file.parent, ignore_errors=True)


def release(user: str) -> None:
    """Let what a user has used go with the next study that is deleted."""
    for folder in _folder().glob("*"):
        _mark(folder, user).unlink(missing_ok=True)


def erase(study_id: str) -> None:
    """Remove the uploads that a study has used, and those that nothing is using."""
    for folder in _folder().glob("*"):
        if _mark(folder, study_id).exists() or not any(folder.glob(".*")):
            shutil.rmtree(folder, ignore_errors=True)


def sweep() -> None:
    """Remove the uploads that are over a day old."""
    for folder in _folder().glob("*"):
        if folder.stat().st_mtime < time.time() - _KEPT_SECONDS:
            shutil.rmtree(folder, ignore_errors=True)


def _folder() -> Path:
    return home_folder() / "uploads"


def _new_folder() -> Path:
    sweep()
    return private_folder(private_folder(_folder()) / secrets.token_hex(16))


def _safe(name: str) -> str:
    return re.sub(r'[\x00-\x1f/\\:*?"<>|]', "_", name)[-100:].strip(". ") or "upload"


def _write(folder: Path, parts: list[str], content: IO[bytes]) -> str:
    path = folder.joinpath(*map(_safe, parts))
    try:
        private_folder(path.parent)
        with open(path, "xb", opener=partial(os.open, mode=0o600)) as file:
            shutil.copyfileobj(content, file)
    except OSError as error:
        shutil.rmtree(folder)
        if isinstance(error, FileExistsError | NotADirectoryError):
            raise InputError(f"Two files are called {'/'.join(parts)}. Rename one.") from error
        raise
    return folder.name


def _mark(folder: Path, user: str) -> Path:
    return folder / f".{user.encode().hex()[:200]}"  # the name comes from a link
