"""Public files, downloaded on first use and checked against their hashes."""

import os
from functools import partial
from http.client import HTTPException
from importlib.resources import files
from pathlib import Path

import platformdirs
import pooch

from ricciscope.errors import DownloadError
from ricciscope.jobs import memoised

_CONNECT_SECONDS = 5
_OPTIONAL_CONNECT_SECONDS = 1
_SILENT_SECONDS = 20
_RETRIES = 3
_PASSING_STATUSES = (408, 429, 500, 502, 503, 504)


class _HopelessError(Exception):
    """A failure that another try would repeat. pooch retries only the errors that it knows."""


def data_folder() -> Path:
    """Where downloads are kept. `RICCISCOPE_DATA` moves it."""
    chosen = os.environ.get("RICCISCOPE_DATA")
    return Path(chosen or platformdirs.user_cache_path("ricciscope") / "downloads").expanduser()


def is_present(name: str) -> bool:
    """Whether a catalogue file is on this machine already."""
    return (data_folder() / name).is_file()


def address_of(name: str) -> str:
    """Where a catalogue file is published."""
    return str(_catalogue().get_url(name))


def fetch(name: str, *, connect_seconds: float = _CONNECT_SECONDS) -> Path:
    """The path of a catalogue file, downloaded first if it is absent or damaged."""
    path = data_folder() / name
    try:
        if not (is_present(name) and _is_whole(path, path.stat().st_size, path.stat().st_ctime_ns)):
            _catalogue().fetch(name, downloader=partial(_download, connect_seconds))
    except (OSError, ValueError, _HopelessError) as error:
        state = "is damaged or unreadable," if is_present(name) else "is not on this machine"
        raise DownloadError(
            f"{name} {state} and could not be downloaded: {_cause(error)}. "
            f"Get it from {address_of(name)} and put it in {data_folder()}."
        ) from error
    return path


def can_fetch(*names: str) -> bool:
    """Download files that the work can do without, if a connection is there at once."""
    try:
        for name in names:
            fetch(name, connect_seconds=_OPTIONAL_CONNECT_SECONDS)
    except DownloadError:
        return False
    return True


def _catalogue() -> pooch.Pooch:
    catalogue = pooch.create(path=data_folder(), base_url="", retry_if_failed=_RETRIES)
    with files(__package__).joinpath("registry.txt").open() as registry:
        catalogue.load_registry(registry)
    return catalogue


@memoised
def _is_whole(path: Path, *_size_and_time: int) -> bool:
    return bool(pooch.hashes.hash_matches(str(path), _catalogue().registry[path.name]))


def _download(connect_seconds: float, address: str, scrap: str, catalogue: pooch.Pooch) -> None:
    try:
        pooch.HTTPDownloader(timeout=(connect_seconds, _SILENT_SECONDS))(address, scrap, catalogue)
    except OSError as error:
        reply = getattr(error, "response", None)
        refused = reply is not None and reply.status_code not in _PASSING_STATUSES
        offline = any(hasattr(part, "reason") for part in error.args)  # urllib3 never connected
        if refused or offline:
            raise _HopelessError from error
        raise
    Path(scrap).chmod(0o644)  # a temporary file is its owner's alone, but the folder may be shared


def _cause(error: BaseException) -> str:
    if (reply := getattr(error, "response", None)) is not None:
        return f"the server answered {reply.status_code} {reply.reason}"
    if isinstance(error, TimeoutError):
        return "the server did not answer in time"
    if isinstance(error, HTTPException):
        return "the connection was cut"
    if type(error) is ValueError:  # pooch's word for a wrong hash
        return "what arrived is not the published file"
    behind = error.__cause__ or error.__context__
    return getattr(error, "strerror", None) or (_cause(behind) if behind else str(error))
