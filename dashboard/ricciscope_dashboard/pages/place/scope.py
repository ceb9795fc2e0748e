"""The new samples that the page is about: uploaded, or the simulated example."""

from collections import deque
from typing import Any

from ricciscope.datasets.simulated_patients import simulated_patients
from ricciscope.errors import InputError
from ricciscope.jobs import memoised, slow
from ricciscope.narrative.placement import TRY_RANKS
from ricciscope.storage.uploads import discard
from ricciscope.study.placement import NewSamples, Placement, place, read_new
from ricciscope_dashboard.components.base import remark, row
from ricciscope_dashboard.routing.markup import Node, action
from ricciscope_dashboard.routing.parameters import Texts
from ricciscope_dashboard.routing.shared import SAMPLE
from ricciscope_dashboard.routing.uploads import Files
from ricciscope_dashboard.routing.view import STUDY, Parameter, Text, View

NEW = Files("new", follows=True)
NEW_SHEET = Files("new_sheet", follows=True)
PLATFORM = Files("new_platform", follows=True)
BY_RANKS = Text("by_ranks", follows=True)
ONLY = Texts("only")
EXAMPLE = Text("example", follows=True)
READING = {
    option: Text(f"new_{option}", follows=True)
    for option in (
        "worksheet",
        "sheet_worksheet",
        "measure",
        "leave_out",
        "id_column",
        "class_order",
    )
}
"""The answers to the readers' questions, by the option of `read_new`."""
OF_THE_SHEET = [READING[option] for option in ("sheet_worksheet", "id_column", "class_order")]
OF_THE_FILE: tuple[Parameter[Any], ...] = (
    NEW_SHEET,
    PLATFORM,
    BY_RANKS,
    ONLY,
    SAMPLE,
    *READING.values(),
)
"""What was said of one patient's file, and must not hold for the next."""

_added: deque[tuple[list[str], str, str]] = deque(maxlen=100)  # tickets, a study's id, and words

# Unlike a program's files and tables, an upload never changes, so these results can be kept.
_read = slow("Reading the new samples")(read_new)
_place = slow("Placing the new samples")(place)
_example = memoised(simulated_patients)


def has_samples(view: View) -> bool:
    return bool(view.given(NEW) or (view.study.simulated and view[EXAMPLE]))


def placed(view: View) -> Placement:
    return _place(view.study, _new_samples(view))


def chosen_sample(view: View) -> str:
    samples = placed(view).samples.index
    return view[SAMPLE] if view[SAMPLE] in samples else str(samples[0])


def _new_samples(view: View) -> NewSamples:
    if not has_samples(view):
        raise InputError("Choose the new samples' expression file first.")
    if not view[NEW]:
        return _example(view.study)
    options = {option: view[key] or None for option, key in READING.items()}
    sheet, platform = (next(iter(view[key]), None) for key in (NEW_SHEET, PLATFORM))
    return _read(
        view.study,
        tuple(view[NEW]),
        sheet,
        across_platforms=bool(view[BY_RANKS]),
        platform=platform,
        **options,
    )


def offer_of_ranks() -> Node:
    return row(remark(TRY_RANKS), action("Place by ranks", {BY_RANKS: "yes"}))


def finish(view: View, study_id: str, said: str) -> None:
    """Free the uploads, and note what became of them, for whoever comes back."""
    if view.given(NEW):
        _added.append((view.given(NEW), study_id, said))
    discard([*view[NEW], *view[NEW_SHEET], *view[PLATFORM]])


def outcome_of_uploads(view: View) -> tuple[str, str] | None:
    """If the uploads are gone: the study that may have their samples, and what happened."""
    try:
        view[NEW]
    except InputError as error:
        known = (one[1:] for one in list(_added) if one[0] == view.given(NEW))
        return next(known, (view[STUDY], str(error)))
    return None
