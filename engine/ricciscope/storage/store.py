"""The user's studies: one file each, which is only ever replaced whole."""

import gc
import io
import re
import threading
import unicodedata
from collections.abc import Container, Iterator
from contextlib import ExitStack, contextmanager, suppress
from itertools import chain, count
from pathlib import Path

import pyarrow as pa
from filelock import FileLock

from ricciscope.folders import home_folder, private_folder
from ricciscope.jobs import caching, memo, memoised, scheduler, slow
from ricciscope.jobs.cache import ResultCache
from ricciscope.storage import history, uploads
from ricciscope.storage.archive import SUFFIX, Summary, read_study, read_summary, write_study
from ricciscope.study.model import Study
from ricciscope.writing import replacing

_ID = re.compile(r"[a-z0-9][a-z0-9-]{0,59}")
_DEVICE = re.compile(r"con|prn|aux|nul|(com|lpt)\d")  # no file can have these names on Windows

_in_memory: dict[Path, tuple[int, ...]] = {}  # the version of each file that the memo may hold
_noticing = threading.RLock()
"""Whoever changes a file notices it first: another thread would stop that very task."""


def stored_ids() -> list[str]:
    names = (path.stem for path in _folder().glob(f"*{SUFFIX}"))
    return sorted(filter(_ID.fullmatch, names))


def is_stored(study_id: str) -> bool:
    return bool(_ID.fullmatch(study_id)) and _path(study_id).is_file()


def load(study_id: str) -> Study:
    """Read once, and again whenever any process has changed the file."""
    with caching(study_id):
        return _load(_path(study_id), _version(study_id))


def summary(study_id: str) -> Summary:
    return _summary(_path(study_id), _version(study_id))


def content(study_id: str) -> bytes:
    with _file_turn():
        return _path(study_id).read_bytes()


def notice_changes() -> None:
    """Let go of every version that this or another process has replaced or deleted."""
    with _noticing:
        outdated = [path for path, stamp in _in_memory.items() if _is_outdated(path, stamp)]
        for path in outdated:
            del _in_memory[path]
            scheduler.forget(path.stem)  # even a finished task holds its study
            if not path.exists():
                ResultCache().erase(path.stem)
                uploads.erase(path.stem)
        if outdated:
            memo.clear()
            _free_memory()


@contextmanager
def changing() -> Iterator[None]:
    """Keeps other writers waiting, from reading a study to writing it back."""
    with FileLock(private_folder(_folder()) / ".lock"):
        for scrap in [*_folder().glob("*.part"), _folder() / ".writing"]:  # of killed writers
            scrap.unlink(missing_ok=True)
        yield


def free_id(title: str, reserved: Container[str]) -> str:
    """An id made from a title. Call it while `changing`."""
    plain = unicodedata.normalize("NFKD", title).encode("ascii", "ignore").decode().lower()
    stem = "-".join(re.findall("[a-z0-9]+", plain))[:40].strip("-") or "study"
    ids = chain([stem], (f"{stem}-{number}" for number in count(2)))
    return next(i for i in ids if not (i in reserved or _DEVICE.fullmatch(i) or is_stored(i)))


def write(study: Study, study_id: str) -> None:
    """Call it while `changing`."""
    with ExitStack() as until_replaced, replacing(_path(study_id)) as file:
        write_study(study, file)
        until_replaced.enter_context(_altering())


def revise(study: Study, study_id: str, what: str) -> None:
    """Write a stored study anew, and keep the version before. Call it while `changing`."""
    before = _stamp(_path(study_id))
    step = history.keep(study_id, _path(study_id), what)
    try:
        write(study, study_id)
    finally:
        if _stamp(_path(study_id)) == before:
            history.drop(step.file)
    history.trim(study_id)


def restore(study_id: str, step: history.Step) -> None:
    """Go back to before the latest step. Call it while `changing`."""
    with _altering():
        step.file.replace(_path(study_id))
    history.drop(step.file)


def forget_past(study_id: str) -> None:
    """Remove the history, and the results and uploads, which may stem from earlier versions."""
    history.erase(study_id)
    ResultCache().erase(study_id)
    uploads.erase(study_id)


def remove(study_id: str) -> None:
    """With its history, results, tasks, uploads and values in memory. Call it while `changing`."""
    _version(study_id)
    history.erase(study_id)
    with _altering():
        _path(study_id).unlink()


@contextmanager
def _altering() -> Iterator[None]:
    with _noticing:
        with _file_turn():
            yield
        notice_changes()


@contextmanager
def _file_turn() -> Iterator[None]:
    """Held to open, replace or delete a study's file: Windows does neither to an open one."""
    with ExitStack() as held:
        with suppress(OSError):  # where no lock can be made, no study can be replaced either
            held.enter_context(FileLock(_folder() / ".turn"))
        yield


def _folder() -> Path:
    return home_folder() / "studies"


def _path(study_id: str) -> Path:
    return _folder() / f"{study_id}{SUFFIX}"


def _version(study_id: str) -> tuple[int, ...]:
    with _noticing:
        notice_changes()
        return _in_memory.setdefault(_path(study_id), _stamp(_path(study_id)))


def _stamp(path: Path) -> tuple[int, ...]:
    status = path.stat()
    return status.st_ino, status.st_mtime_ns, status.st_size


def _is_outdated(path: Path, stamp: tuple[int, ...]) -> bool:
    try:
        return path.parent == _folder() and _stamp(path) != stamp
    except FileNotFoundError:
        return True


def _free_memory() -> None:
    gc.collect()
    pa.default_memory_pool().release_unused()  # or Arrow keeps it for tables to come


@slow("Opening the study")
def _load(path: Path, version: tuple[int, ...]) -> Study:
    study = read_study(io.BytesIO(content(path.stem)), path.stem, path.name)
    _free_memory()
    return study


@memoised
def _summary(path: Path, version: tuple[int, ...]) -> Summary:
    with _file_turn():
        return read_summary(path)
