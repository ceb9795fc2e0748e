"""A file's bytes, unpacked within the limits."""

import gzip
import math
import os
import unicodedata
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeAlias

from charset_normalizer import from_bytes

from ricciscope.errors import InputError, RicciScopeError
from ricciscope.io import limits

FilePath: TypeAlias = str | os.PathLike[str]

_CHUNK_BYTES = 2**22
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]  # Excel's three, the strictest first


def suffix_of(path: FilePath) -> str:
    """The ending that names a file's format.

    >>> suffix_of("Links.SIF.gz")
    '.sif'
    """
    return Path(Path(path).name.lower().removesuffix(".gz")).suffix


def stem_of(path: FilePath) -> str:
    """A file's name without that ending."""
    return Path(Path(path).name.removesuffix(".gz")).stem


@contextmanager
def reading_as(kind: str, source: str) -> Iterator[None]:
    """Turn a format library's failure, of whatever class, into a message that names the file.

    Take what is needed from the `library` beforehand, or a broken install is blamed on the file.
    """
    try:
        yield
    except (RicciScopeError, MemoryError):
        raise
    except Exception as error:
        raise InputError(
            f"{source} could not be read as {kind} ({error}). Save or download it again."
        ) from error


def read_bytes(path: FilePath, most: int | None = None) -> bytes:
    """The content of a plain or gzipped file, or its first `most` bytes."""
    path = Path(path)
    try:
        limits.check_limit(path.name, path.stat().st_size, limits.MAX_BYTES, "bytes")
        with path.open("rb") as file:
            if not file.peek(2).startswith(b"\x1f\x8b"):
                return file.read(most)
            chunks, size = [], 0
            with gzip.open(file) as unpacked:
                if most:
                    return unpacked.read(most)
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
    """Bytes as text, with accents in one spelling so that equal names compare equal."""
    # A table is no prose: judged by its looks, a short one's “−3” would become “âˆ’3”.
    possible = from_bytes(data, cp_isolation=_ENCODINGS, threshold=math.inf)
    found = min(possible, key=lambda match: _ENCODINGS.index(match.encoding), default=None)
    if found is None or "\0" in (text := str(found)):
        raise InputError(f"{source} is not text. Save it as “CSV UTF-8” or as an Excel workbook.")
    return unicodedata.normalize("NFC", text)


def read_text(path: FilePath) -> str:
    """The text of a plain or gzipped file."""
    return decode(read_bytes(path), Path(path).name)
