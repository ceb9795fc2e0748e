"""Finished chunks on disk, under their content keys."""

import io
import json
import os
import shutil
import sqlite3
import zlib
from functools import cache, partial
from itertools import pairwise
from pathlib import Path
from typing import Any

import diskcache
import numpy as np
from diskcache.core import MODE_BINARY, MODE_RAW

from ricciscope.chunks import Array, Job
from ricciscope.errors import InputError
from ricciscope.study.folders import cache_folder, private_folder

_DEFAULT_LIMIT_GB = 4.0
_MANY_CHUNKS = 32
_BYTES, _JSON = b"b", b"j"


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
    """The `Store` of finished chunks."""

    def __init__(self) -> None:
        self.rows = open_cache(cache_folder() / "chunks")

    def get(self, key: str) -> Array | None:
        row = self.rows.get(key)
        return None if row is None else np.load(io.BytesIO(row), allow_pickle=False)

    def put(self, key: str, value: Array) -> None:
        row = io.BytesIO()
        np.save(row, value, allow_pickle=False)
        self.rows.set(key, row.getvalue(), retry=True)

    def parts(self, job: Job[Any]) -> list[Array]:
        """Those of a job's chunks that are here, in order."""
        ends = self.get(job.chunk_key("ends"))
        whole = None if ends is None else self.get(job.chunk_key("whole"))
        if ends is None or whole is None:
            return [part for part in job.stored(self) if part is not None]
        return [whole[start:end] for start, end in pairwise([0, *ends.tolist()])]

    def compact(self, job: Job[Any]) -> None:
        """Join a finished job's many chunks into one entry, which is read far sooner."""
        parts = self.parts(job) if len(job.chunks) > _MANY_CHUNKS else []
        kinds = {(part.dtype, part.shape[1:]) if part.ndim else None for part in parts}
        if len(parts) < len(job.chunks) or len(kinds) != 1 or None in kinds:
            return
        self.put(job.chunk_key("whole"), np.concatenate(parts))
        self.put(job.chunk_key("ends"), np.cumsum([len(part) for part in parts]))
        with self.rows.transact(retry=True):
            for index in range(len(parts)):
                self.rows.delete(job.chunk_key(index))


def size_limit() -> int:
    """The bytes past which the oldest results are dropped. `RICCISCOPE_CACHE_GB` sets it."""
    chosen = os.environ.get("RICCISCOPE_CACHE_GB") or _DEFAULT_LIMIT_GB
    try:
        return int(float(chosen) * 2**30)
    except (ValueError, OverflowError):
        raise InputError(f"RICCISCOPE_CACHE_GB must be a number, not {chosen}.") from None


@cache
def open_cache(folder: Path) -> diskcache.Cache:
    """The cache in a folder, opened once for each process."""
    open_it = partial(diskcache.Cache, str(folder), disk=PlainDisk, size_limit=size_limit())
    private_folder(folder)
    try:
        return open_it()
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorname not in ("SQLITE_NOTADB", "SQLITE_CORRUPT"):
            raise
    shutil.rmtree(folder)  # all of it can be computed again
    private_folder(folder)
    return open_it()


def _checksum(body: bytes) -> bytes:
    return zlib.crc32(body).to_bytes(4)
