"""The studies that can be opened: built in, from the catalogue, and the user's own."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cache, partial

from ricciscope.datasets import ewing, simulated
from ricciscope.datasets.cohorts import COHORTS
from ricciscope.datasets.published import Published
from ricciscope.errors import DownloadError, InputError, RicciScopeError, name_some, plain_words
from ricciscope.io.catalogue import is_present
from ricciscope.jobs import slow
from ricciscope.jobs.context import changed
from ricciscope.storage import store
from ricciscope.storage.archive import study_bytes
from ricciscope.study.model import Study


@dataclass(frozen=True)
class Entry:
    """A study, as known before it is opened.

    Attributes:
        files: Those it needs from the catalogue.
        contents: What it holds, in words, as far as that is known.
        stored: Whether it is the user's own.
        problem: Why it cannot be opened.
        may_compare: False if it is known to lack expression, or a column of groups.
    """

    id: str
    title: str
    source: str
    open: Callable[[], Study]
    files: tuple[str, ...] = ()
    contents: Mapping[str, str] = field(default_factory=dict)
    stored: bool = False
    problem: str | None = None
    may_compare: bool = True

    @property
    def is_here(self) -> bool:
        return all(map(is_present, self.files))


_opened_once = slow("Opening the study")


def _published_entry(one: Published, *, may_compare: bool = True) -> Entry:
    contents = {"Samples": one.samples} if one.samples else {}
    opener = _opened_once(one.open)
    return Entry(
        one.id, one.title, one.source, opener, one.files, contents, may_compare=may_compare
    )


BUILT_IN = {
    entry.id: entry
    for entry in (
        _published_entry(ewing.EWING, may_compare=False),
        Entry(
            simulated.ID, simulated.TITLE, simulated.SOURCE, _opened_once(simulated.simulated_study)
        ),
        *map(_published_entry, COHORTS.values()),
    )
}


def list_studies() -> list[Entry]:
    """Every study, whether or not its files are here yet. None of them is opened."""
    own = [_stored_entry(study_id) for study_id in store.stored_ids() if study_id not in BUILT_IN]
    return [*sorted(own, key=lambda entry: entry.title.casefold()), *BUILT_IN.values()]


def find_study(study_id: str) -> Entry:
    """One study's entry."""
    store.notice_changes()
    if study_id in BUILT_IN:
        return BUILT_IN[study_id]
    if not store.is_stored(study_id):
        known = name_some((entry.id for entry in list_studies()), most=20)
        raise InputError(f"There is no study {study_id}. There are {known}.")
    return _stored_entry(study_id)


def open_study(study_id: str) -> Study:
    """Open a study by its id, such as "ewing" or "simulated", downloading its files if need be."""
    return find_study(study_id).open()


def study_file(study_id: str) -> bytes:
    """A study as one file."""
    if find_study(study_id).stored:
        return store.content(study_id)
    return study_bytes(open_study(study_id))


@cache  # one answer for the whole run
def default_study_id() -> str:
    """The Ewing study if it can be had, and otherwise the simulated one."""
    try:
        with changed(patience=None):
            return open_study(ewing.ID).id
    except DownloadError:
        return simulated.ID


def _stored_entry(study_id: str) -> Entry:
    load = partial(store.load, study_id)
    try:
        known = store.summary(study_id)
    except (RicciScopeError, OSError) as error:
        return Entry(study_id, study_id, "", load, stored=True, problem=plain_words(error))
    return Entry(
        study_id,
        known.title,
        known.source,
        load,
        contents=known.contents,
        stored=True,
        may_compare=known.has_grouped_expression,
    )
