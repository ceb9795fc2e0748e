"""The studies that can be opened."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

from ricciscope.errors import DownloadError, InputError, name_some
from ricciscope.io.catalogue import is_present
from ricciscope.study import ewing, simulated
from ricciscope.study.model import Study


@dataclass(frozen=True)
class Entry:
    """A study, as known before it is opened. `files` are those it needs from the catalogue."""

    id: str
    title: str
    source: str
    open: Callable[[], Study]
    files: tuple[str, ...] = ()

    @property
    def is_here(self) -> bool:
        return all(map(is_present, self.files))


_BUILT_IN = (
    Entry(
        ewing.ID,
        ewing.TITLE,
        ewing.SOURCE,
        cache(ewing.ewing_study),
        (ewing.NETWORK_FILE, ewing.DISTANCES_FILE),
    ),
    Entry(simulated.ID, simulated.TITLE, simulated.SOURCE, cache(simulated.simulated_study)),
)


def list_studies() -> list[Entry]:
    """Every study, whether or not its files are here yet."""
    return list(_BUILT_IN)


def open_study(study_id: str) -> Study:
    """Open a study by its id, such as "ewing" or "simulated", downloading its files if need be."""
    entries = {entry.id: entry for entry in list_studies()}
    if study_id not in entries:
        raise InputError(f"There is no study {study_id}. There are {name_some(entries, most=12)}.")
    return entries[study_id].open()


@cache
def default_study_id() -> str:
    """The Ewing study if it can be had, and otherwise the simulated one."""
    try:
        return open_study(ewing.ID).id
    except DownloadError:
        return simulated.ID
