"""One file from an address: whole or not at all, with retries, and a cause in plain words."""

from collections.abc import Callable
from dataclasses import dataclass
from http.client import HTTPException
from pathlib import Path
from typing import Any

import pooch

from ricciscope.errors import DownloadError
from ricciscope.io import limits
from ricciscope.jobs import Job, check_stop
from ricciscope.jobs.context import current

CONNECT_SECONDS = 5
_SILENT_SECONDS = 20
_RETRIES = 3
_PASSING_STATUSES = (408, 429, 500, 502, 503, 504)
_CHUNK_BYTES = 2**14


class AbsentError(DownloadError):
    """The server says that it has no such file."""


class _HopelessError(Exception):
    """A failure that another try would repeat. pooch retries only the errors that it knows."""


def download(
    address: str,
    path: Path,
    *,
    known_hash: str | None = None,
    is_whole: Callable[[Path], bool] = Path.is_file,
    most_bytes: int = limits.MAX_BYTES,
    connect_seconds: float = CONNECT_SECONDS,
) -> None:
    """Put the file at `path`, once it has its hash and `is_whole`. Errors give just the cause."""

    def attempt(_: str, scrap: str, fetcher: pooch.Pooch) -> None:
        check_stop()
        watch = _Watch(f"Downloading {path.name}", Path(scrap), most_bytes)
        get = pooch.HTTPDownloader(watch, _CHUNK_BYTES, timeout=(connect_seconds, _SILENT_SECONDS))
        try:
            get(address, scrap, fetcher)
        except OSError as error:
            offline = any(hasattr(part, "reason") for part in error.args)  # urllib3 never connected
            if offline or _status(error) not in (None, *_PASSING_STATUSES):
                raise _HopelessError from error
            raise
        if not is_whole(Path(scrap)):
            raise ValueError(address)
        Path(scrap).chmod(0o644)  # it was its owner's alone, but the folder may be shared

    one_file = pooch.Pooch(path.parent, "", {path.name: known_hash}, {path.name: address}, _RETRIES)
    try:
        one_file.fetch(path.name, downloader=attempt)
    except (OSError, ValueError, _HopelessError) as error:
        kind = AbsentError if _status(error.__cause__) == 404 else DownloadError
        raise kind(cause_of(error)) from error


def tell_progress(title: str, done: int, total: int) -> None:
    """Show work that is never run as a job as if it were one."""
    if report := current().report:
        report(Job(title, title, (), _no_work, _no_work), done, total)


def cause_of(error: BaseException) -> str:
    """Why a download failed, to follow a colon."""
    if (reply := getattr(error, "response", None)) is not None:
        return f"the server answered {reply.status_code} {reply.reason}"
    if isinstance(error, TimeoutError):
        return "the server did not answer in time"
    if isinstance(error, HTTPException):
        return "the connection was cut"
    if type(error) is ValueError:  # pooch's word for a wrong hash
        return "what arrived is not the published file"
    behind = error.__cause__ or error.__context__
    return getattr(error, "strerror", None) or (cause_of(behind) if behind else str(error))


def _status(error: BaseException | None) -> int | None:
    return getattr(getattr(error, "response", None), "status_code", None)


@dataclass
class _Watch:
    """To pooch, a progress bar. It also ends a download that is too large or no longer wanted."""

    title: str
    scrap: Path
    most_bytes: int
    total: int = 0

    def update(self, _: int = 0) -> None:
        check_stop()
        size = self.scrap.stat().st_size
        if max(size, self.total) > self.most_bytes:
            raise _HopelessError(f"it is past the limit of {self.most_bytes:,} bytes")
        tell_progress(self.title, *((size, self.total) if size <= self.total else (0, 1)))

    reset = close = update


def _no_work(*_: object) -> Any:
    return None
