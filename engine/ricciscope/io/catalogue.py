"""Public files, downloaded on first use and checked against their hashes."""

import os
from importlib.resources import files
from pathlib import Path

import platformdirs
import pooch

from ricciscope.errors import DownloadError

_TIMEOUT_SECONDS = 5
_OPTIONAL_TIMEOUT_SECONDS = 1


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


def fetch(name: str, *, connect_seconds: float = _TIMEOUT_SECONDS) -> Path:
    """The path of a catalogue file, downloaded first if it is absent or damaged."""
    try:
        downloader = pooch.HTTPDownloader(timeout=(connect_seconds, _TIMEOUT_SECONDS))
        return Path(_catalogue().fetch(name, downloader=downloader))
    except (OSError, ValueError) as error:  # pooch reports a wrong hash as ValueError
        state = "is damaged" if is_present(name) else "is not on this machine"
        raise DownloadError(
            f"{name} {state} and could not be downloaded. "
            f"Get it from {address_of(name)} and put it in {data_folder()}."
        ) from error


def can_fetch(*names: str) -> bool:
    """Download files that the work can do without, if a connection is there at once."""
    try:
        for name in names:
            fetch(name, connect_seconds=_OPTIONAL_TIMEOUT_SECONDS)
    except DownloadError:
        return False
    return True


def _catalogue() -> pooch.Pooch:
    catalogue = pooch.create(path=data_folder(), base_url="")
    with files(__package__).joinpath("registry.txt").open() as registry:
        catalogue.load_registry(registry)
    return catalogue
