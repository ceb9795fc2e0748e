"""Finished chunks on disk, under their content keys. It is disposable, so it never fails a job."""

import io
import json
import os
import shutil
import sqlite3
import threading
import warnings
import zlib
from collections.abc import Callable, Container, Iterator
from contextlib import ExitStack, contextmanager, suppress
from itertools import pairwise
from pathlib import Path
from typing import Any, TypeVar

import diskcache
import numpy as np
from diskcache.core import DBNAME, MODE_BINARY, MODE_RAW
from filelock import FileLock, Timeout

from ricciscope.errors import InputError
from ricciscope.folders import cache_folder, private_folder
from ricciscope.jobs.context import UNOWNED, check_stop, current
from ricciscope.jobs.job import Array, Job

Value = TypeVar("Value")

_DEFAULT_LIMIT_GB = 4.0
_MANY_CHUNKS = 32
_BYTES, _JSON = b"b", b"j"
_WAIT_SECONDS = 0.2
_BUSY_SECONDS = 10
_SPARED_BYTES = 2**25  # the last of a disk's room is for the user's own files
_DAMAGED = ("SQLITE_NOTADB", "SQLITE_CORRUPT")

_opened: dict[Path, tuple[diskcache.Cache, int]] = {}  # each with its database's inode
_opening = threading.Lock()


class PlainDisk(diskcache.Disk):  # type: ignore[misc]
    """Stores bytes and JSON under a checksum, and never unpickles (CVE-2025-69872).

    diskcache takes an OSError from `fetch` as a miss, so a foreign or damaged row is recomputed.
    """

    def get(self, key: Any, raw: bool) -> Any:
        return super().get(key, raw) if raw else None

    def store(self, value: Any, read: bool, key: Any = None) -> Any:
        body = _BYTES + value if isinstance(value, bytes) else _JSON + json.dumps(value).encode()
        return super().store(_checksum(body) + body, False)

    def fetch(self, mode: int, filename: str | None, value: Any, read: bool) -> Any:
        row = (
            super().fetch(mode, filename, value, False) if mode in (MODE_RAW, MODE_BINARY) else None
        )
        if not isinstance(row, bytes) or row[:4] != _checksum(row[4:]) or len(row) < 5:
            raise OSError("Not a row that RicciScope wrote")
        return row[5:] if row[4:5] == _BYTES else json.loads(row[5:])


class ResultCache:
    """Arrays by key, each marked with the context's `owner`."""

    def __init__(self) -> None:
        self.folder = cache_folder() / "chunks"

    def get(self, key: str) -> Array | None:
        row = self._try(lambda rows: rows.get(key))
        return None if row is None else np.load(io.BytesIO(row), allow_pickle=False)

    def put(self, key: str, value: Array) -> bool:
        """Whether it could be kept."""
        check_stop()  # a deleted study's job must not write after the deletion
        row, owner = io.BytesIO(), current().owner or UNOWNED
        np.save(row, value, allow_pickle=False)

        def keep(rows: diskcache.Cache) -> bool:
            fits = shutil.disk_usage(self.folder).free > row.tell() + _SPARED_BYTES
            return fits and bool(rows.set(key, row.getvalue(), tag=owner))

        return bool(self._try(keep))

    def chunks(self, job: Job[Any], known: Container[int] = ()) -> dict[int, Array]:
        """Those of a job's chunks that are here, by their number."""
        ends = self.get(_key(job, "ends"))
        if ends is not None and (whole := self.get(_key(job, "whole"))) is not None:
            return dict(enumerate(whole[a:b] for a, b in pairwise([0, *ends.tolist()])))
        wanted = (index for index in range(len(job.chunks)) if index not in known)
        return {i: part for i in wanted if (part := self.get(_key(job, i))) is not None}

    def has(self, key: str) -> bool:
        return bool(self._try(lambda rows: key in rows))

    def share_done(self, job: Job[Any]) -> float:
        """About how much of a job is here, without reading it."""
        if not job.chunks or self.get(_key(job, "ends")) is not None:
            return 1.0
        done = self.get(_key(job, "done"))
        return float(self.has(_key(job, 0))) if done is None else int(done) / len(job.chunks)

    def put_chunk(self, job: Job[Any], index: int, done: dict[int, Array]) -> None:
        if self.put(_key(job, index), done[index]) and len(done) < len(job.chunks):
            self.put(_key(job, "done"), np.array(len(done)))

    def join(self, job: Job[Any], parts: list[Array]) -> None:
        """Join a finished job's many chunks into one entry, which is read far sooner."""
        kinds = {(part.dtype, part.shape[1:]) if part.ndim else None for part in parts}
        spent: list[int | str] = ["done"]
        if (
            len(parts) > _MANY_CHUNKS
            and len(kinds) == 1
            and None not in kinds
            and self.put(_key(job, "whole"), np.concatenate(parts))
            and self.put(_key(job, "ends"), np.cumsum([len(part) for part in parts]))
        ):
            spent += range(len(parts))
        self._try(lambda rows: [rows.delete(_key(job, name)) for name in spent])

    @contextmanager
    def turn(self, job: Job[Any], waiting: Callable[[int], None]) -> Iterator[None]:
        """Keep others from a job. Until they leave it, `waiting` hears how far they are."""
        with ExitStack() as held:
            with suppress(OSError):  # where nothing can be written, nothing is shared either
                # Jobs share 65,536 lock files, so that the folder does not grow for ever.
                lock = FileLock(private_folder(cache_folder() / "locks") / job.key[:4])
                while not lock.is_locked:
                    try:
                        held.enter_context(lock.acquire(timeout=_WAIT_SECONDS))
                    except Timeout:
                        waiting(int(self.get(_key(job, "done")) or 0))
            yield

    def usage(self) -> tuple[int, int]:
        """The number of entries, and their bytes."""
        return self._try(lambda rows: (len(rows), rows.volume())) or (0, 0)

    def erase(self, owner: str | None = None) -> None:
        """Leave no trace of the results that may come from a study; by default, of any result."""

        def evict(rows: diskcache.Cache) -> bool:
            rows._sql("UPDATE Cache SET tag = ? WHERE tag IS NULL OR ?", (UNOWNED, owner is None))
            rows.evict(UNOWNED)
            rows.evict(owner)
            with warnings.catch_warnings(action="ignore"):
                rows.check(fix=True)  # rewrites the database, and removes the files of no row
            busy, *_ = rows._sql("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
            return not busy

        shutil.rmtree(self.folder.with_name("callbacks"), ignore_errors=True)  # version 0.1's
        if self.folder.exists() and not self._try(evict) and not self._discard():
            raise InputError(f"The results in {self.folder} cannot be deleted. Is it read-only?")

    def _try(self, action: Callable[[diskcache.Cache], Value]) -> Value | None:
        """None on a full or read-only disk. A damaged database makes way for a new one.

        No action may ask diskcache to `retry`, which on such a disk it does for ever.
        """
        try:
            return action(self._rows())
        except (OSError, sqlite3.Error, diskcache.Timeout) as error:
            causes = (getattr(one, "sqlite_errorname", "") for one in (error, error.__context__))
            if any(cause.startswith(_DAMAGED) for cause in causes):
                self._discard()
            return None

    def _rows(self) -> diskcache.Cache:
        database = self.folder / DBNAME
        with _opening:
            rows, inode = _opened.get(self.folder, (None, 0))
            # Another process may have discarded the one that is open here.
            if rows is None or not database.exists() or database.stat().st_ino != inode:
                rows = diskcache.Cache(
                    private_folder(private_folder(self.folder.parent) / self.folder.name),
                    timeout=_BUSY_SECONDS,
                    disk=PlainDisk,
                    size_limit=size_limit(),
                    sqlite_mmap_size=0,  # on a full disk, a mapped file kills the process
                )
                _opened[self.folder] = rows, database.stat().st_ino
            return rows

    def _discard(self) -> bool:
        with _opening:
            if self.folder in _opened:
                _opened.pop(self.folder)[0].close()  # Windows deletes no open file
            shutil.rmtree(self.folder, ignore_errors=True)
            return not self.folder.exists()


def size_limit() -> int:
    """The bytes past which the oldest results are dropped. `RICCISCOPE_CACHE_GB` sets it."""
    chosen = os.environ.get("RICCISCOPE_CACHE_GB") or _DEFAULT_LIMIT_GB
    try:
        return int(float(chosen) * 2**30)
    except (ValueError, OverflowError):
        raise InputError(f"RICCISCOPE_CACHE_GB must be a number, not {chosen}.") from None


def _key(job: Job[Any], part: int | str) -> str:
    return f"{job.key}/{part}/{len(job.chunks)}"


def _checksum(body: bytes) -> bytes:
    return zlib.crc32(body).to_bytes(4)
