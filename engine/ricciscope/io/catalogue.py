"""Public files, downloaded on first use and checked against their hashes."""

import os
from collections.abc import Iterable
from importlib.resources import files
from pathlib import Path

import platformdirs
import pooch

from ricciscope.errors import DownloadError
from ricciscope.io.downloads import CONNECT_SECONDS, cause_of, download
from ricciscope.jobs import memoised

_OPTIONAL_CONNECT_SECONDS = 1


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


def hashes_of(names: Iterable[str]) -> list[str]:
    """What stands for the content of some catalogue files."""
    registry = _catalogue().registry
    return [registry[name] for name in names]


def fetch(name: str, *, connect_seconds: float = CONNECT_SECONDS) -> Path:
    """The path of a catalogue file, downloaded first if it is absent or damaged."""
    path = data_folder() / name
    try:
        if not (is_present(name) and _is_whole(path, path.stat().st_size, path.stat().st_ctime_ns)):
            known = _catalogue().registry[name]
            download(address_of(name), path, known_hash=known, connect_seconds=connect_seconds)
    except (OSError, DownloadError) as error:
        state = "is damaged or unreadable," if is_present(name) else "is not on this machine"
        raise DownloadError(
            f"{name} {state} and could not be downloaded: {cause_of(error)}. "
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
    catalogue = pooch.create(path=data_folder(), base_url="")
    with files(__package__).joinpath("registry.txt").open() as registry:
        catalogue.load_registry(registry)
    return catalogue


@memoised
def _is_whole(path: Path, *_size_and_time: int) -> bool:
    return bool(pooch.hashes.hash_matches(str(path), _catalogue().registry[path.name]))
