"""A new patient's sample beside the cohort. For research, not diagnosis."""

from ricciscope.errors import AmbiguousError, InputError, MissingInputError
from ricciscope.narrative import placement as sentences
from ricciscope.results import placement as results
from ricciscope.results.table import ResultTable
from ricciscope.samples.placement import SubtypeModel
from ricciscope.study import placement, subtypes
from ricciscope_dashboard.components.asking import ASKING
from ricciscope_dashboard.components.base import remark, row
from ricciscope_dashboard.components.panel import columns, graph, heading, panel
from ricciscope_dashboard.components.question import question
from ricciscope_dashboard.components.tables import cautions
from ricciscope_dashboard.components.upload import upload
from ricciscope_dashboard.components.worksheets import worksheet_choice
from ricciscope_dashboard.figures.subtypes import confusion_matrix
from ricciscope_dashboard.pages.place import result
from ricciscope_dashboard.pages.place.scope import (
    EXAMPLE,
    NEW,
    NEW_SHEET,
    READING,
    has_samples,
    outcome_of_uploads,
    placed,
)
from ricciscope_dashboard.routing.exports import exported
from ricciscope_dashboard.routing.fragments import fragment
from ricciscope_dashboard.routing.markup import Node, action, link
from ricciscope_dashboard.routing.shared import SAMPLE
from ricciscope_dashboard.routing.view import CLEAR, STUDY, Page, View

_EXPRESSION = "One or more files of samples, measured and processed as the cohort's were"
_SHEET = "Optional: a row for each sample, with a column for purity"


def _draw(view: View) -> Node:
    study = view.study
    if study.expression is None or subtypes.known_labels(study).nunique() < 2:
        raise MissingInputError(
            "Placing a new patient needs a cohort with expression values and labelled subtypes, "
            f"which {study.title} is not. Import your centre's own cohort."
        )
    if gone := outcome_of_uploads(view):
        return _afterwards(view, *gone)
    if not has_samples(view):
        return [heading("New patient", answer(view)), columns(files(view), track_record(view))]
    side = [track_record(view), files(view), joining(view)]
    return [heading("New patient", answer(view)), columns(outcome(view), side)]


def _afterwards(view: View, study_id: str, said: str) -> Node:
    """What Back shows after Add."""
    there = {CLEAR: "all", STUDY: study_id}
    again = link(view, "Place another patient", "place", there, look="button primary")
    onward = link(view, "See the samples, or undo", "study", there | {"section": "samples"})
    return [heading("New patient", said), row(again, onward)]


@fragment
def answer(view: View) -> Node:
    if not has_samples(view):
        return "Choose a sample's file to see which of this cohort's subtypes it looks like."
    try:
        return sentences.summary(placed(view))
    except AmbiguousError:
        return "One choice is needed before these samples can be placed."
    except InputError:  # the result says why
        return "These samples cannot be placed, and get no subtype."


@fragment
def files(view: View) -> Node:
    example: Node = None
    if view.study.simulated and not view.given(NEW):
        example = (
            remark(
                "These three samples are simulated. ",
                action("Remove", {EXAMPLE: None}, look="link"),
                warning=True,
            )
            if has_samples(view)
            else row(action("Try three simulated samples", {EXAMPLE: "yes"}))
        )
    return panel(
        view,
        "New samples",
        upload(view, NEW, "Expression", _EXPRESSION, several=True),
        worksheet_choice(view, NEW, READING["worksheet"]),
        upload(view, NEW_SHEET, "Sample sheet", _SHEET),
        worksheet_choice(view, NEW_SHEET, READING["sheet_worksheet"]),
        _answers(view),
        example,
        None if has_samples(view) else remark(sentences.RESEARCH_ONLY),
    )


def _answers(view: View) -> Node:
    given = [f"{name.replace('_', ' ')}: {view[key]}" for name, key in READING.items() if view[key]]
    reset = action("Reset", dict.fromkeys(READING.values()), look="link")
    return remark(f"Read with {'; '.join(given)}. ", reset) if given else None


@fragment
def outcome(view: View) -> Node:
    try:
        placed(view)  # a refusal is said once, not in each panel
    except AmbiguousError as error:
        if error.option not in READING:
            raise
        return panel(view, "Please choose", question(error, READING[error.option]))
    return [result.every_new_sample(view), result.verdict(view), result.position(view)]


def _can_be_placed(view: View) -> bool:
    try:
        return bool(placed(view))
    except InputError:
        return False


@fragment
def joining(view: View) -> Node:
    return result.adding(view) if _can_be_placed(view) else None


def _reference(view: View) -> SubtypeModel:
    """The model that judged the new samples: it leaves out the genes that they lack."""
    if _can_be_placed(view):
        return placed(view).reference
    return placement.reference(view.study)


@exported
def cohort_confusion(view: View) -> ResultTable:
    return results.confusion(view.study, _reference(view))


@fragment
def track_record(view: View) -> Node:
    model = _reference(view)
    height = f"{max(15, 10 + 1.5 * len(model.subtypes)):g}rem"
    return panel(
        view,
        "How often it is right",
        remark(sentences.accuracy(model)),
        graph(view, "confusion", confusion_matrix(model.confusion), height=height),
        cautions(cohort_confusion(view)),
        help="Each tenth of the cohort was placed by a model that was fitted on the rest, its "
        "choice of genes included. A patient's samples were held out together.",
        table=cohort_confusion,
        figure=True,
    )


page = Page(
    "place",
    "New patient",
    "place",
    _draw,
    [NEW, NEW_SHEET, EXAMPLE, SAMPLE, result.ONLY, *READING.values(), *ASKING],
)
