"""The user's studies: one file each, which is only ever replaced whole."""

import os
import re
import unicodedata
from collections.abc import Container, Iterator
from contextlib import contextmanager
from itertools import chain, count
from pathlib import Path

from filelock import FileLock

from ricciscope.folders import home_folder, private_folder
from ricciscope.jobs import memo, memoised, slow
from ricciscope.storage.archive import SUFFIX, Summary, read_study, read_summary, write_study
from ricciscope.study.model import Study

_ID = re.compile(r"[a-z0-9][a-z0-9-]{0,59}")
_DEVICE = re.compile(r"con|prn|aux|nul|(com|lpt)\d")  # no file can have these names on Windows


def stored_ids() -> list[str]:
    names = (path.stem for path in _folder().glob(f"*{SUFFIX}"))
    return sorted(filter(_ID.fullmatch, names))


def is_stored(study_id: str) -> bool:
    return bool(_ID.fullmatch(study_id)) and _path(study_id).is_file()


def load(study_id: str) -> Study:
    """Read once, and again whenever any process has changed the file."""
    return _load(_path(study_id), _stamp(study_id))


def summary(study_id: str) -> Summary:
    return _summary(_path(study_id), _stamp(study_id))


@contextmanager
def changing() -> Iterator[None]:
    """Keeps other writers waiting, from reading a study to writing it back. Readers never wait."""
    with FileLock(private_folder(_folder()) / ".lock"):
        yield


def free_id(title: str, reserved: Container[str]) -> str:
    """An id made from a title. Call it while `changing`."""
    plain = unicodedata.normalize("NFKD", title).encode("ascii", "ignore").decode().lower()
    stem = "-".join(re.findall("[a-z0-9]+", plain))[:40].strip("-") or "study"
    ids = chain([stem], (f"{stem}-{number}" for number in count(2)))
    return next(i for i in ids if not (i in reserved or _DEVICE.fullmatch(i) or is_stored(i)))


def write(study: Study, study_id: str) -> None:
    """Call it while `changing`. A killed write leaves only a scrap, which the next one replaces."""
    write_file(study, _path(study_id), scrap=_folder() / ".writing")


def write_file(study: Study, path: Path, *, scrap: Path) -> None:
    """Write to `scrap`, and give it its name once it is whole and on the disk."""
    try:
        with open(scrap, "wb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
            write_study(study, file)
            file.flush()
            os.fsync(file.fileno())
        scrap.replace(path)
    finally:
        scrap.unlink(missing_ok=True)


def remove(study_id: str) -> None:
    """Call it while `changing`."""
    _path(study_id).unlink()
    (_folder() / ".writing").unlink(missing_ok=True)
    memo.clear()


def _folder() -> Path:
    return home_folder() / "studies"


def _path(study_id: str) -> Path:
    return _folder() / f"{study_id}{SUFFIX}"


def _stamp(study_id: str) -> tuple[int, ...]:
    status = _path(study_id).stat()
    return status.st_ino, status.st_mtime_ns, status.st_size


@slow("Opening the study")
def _load(path: Path, stamp: tuple[int, ...]) -> Study:
    return read_study(path, path.stem, path.name)


@memoised
def _summary(path: Path, stamp: tuple[int, ...]) -> Summary:
    return read_summary(path)
