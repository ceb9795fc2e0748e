"""A file's bytes, unpacked within the limits."""

import gzip
import os
import unicodedata
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeAlias

from ricciscope.errors import InputError, RicciScopeError
from ricciscope.io import limits

FilePath: TypeAlias = str | os.PathLike[str]

_CHUNK_BYTES = 2**22


def suffix_of(path: FilePath) -> str:
    """The ending that names a file's format.

    >>> suffix_of("Links.SIF.gz")
    '.sif'
    """
    return Path(Path(path).name.lower().removesuffix(".gz")).suffix


@contextmanager
def reading_as(kind: str, source: str) -> Iterator[None]:
    """Turn a format library's failure, of whatever class, into a message that names the file."""
    try:
        yield
    except (RicciScopeError, MemoryError):
        raise
    except Exception as error:
        raise InputError(
            f"{source} could not be read as {kind} ({error}). Save or download it again."
        ) from error


def read_bytes(path: FilePath) -> bytes:
    """The content of a plain or gzipped file."""
    path = Path(path)
    try:
        limits.check_limit(path.name, path.stat().st_size, limits.MAX_BYTES, "bytes")
        with path.open("rb") as file:
            if not file.peek(2).startswith(b"\x1f\x8b"):
                return file.read()
            chunks, size = [], 0
            with gzip.open(file) as unpacked:
                while chunk := unpacked.read(_CHUNK_BYTES):
                    size += len(chunk)
                    limits.check_unpacked(path.name, size, file.tell())
                    chunks.append(chunk)
            return b"".join(chunks)
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise InputError(f"{path.name} is cut short or damaged. Download it again.") from error
    except OSError as error:
        raise InputError(f"{path} cannot be opened: {error.strerror}. Check the path.") from error


def decode(data: bytes, source: str) -> str:
    """UTF-8 as text, with accents in one spelling so that equal names compare equal."""
    fix = "Save it as “CSV UTF-8” or as an Excel workbook."
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        row = data.count(b"\n", 0, error.start) + 1
        raise InputError(f"{source}, row {row}: the encoding is not UTF-8. {fix}") from error
    if "\0" in text:
        raise InputError(f"{source} holds NUL bytes, so it is not UTF-8 text. {fix}")
    return unicodedata.normalize("NFC", text)


def read_text(path: FilePath) -> str:
    """The text of a plain or gzipped file."""
    return decode(read_bytes(path), Path(path).name)
