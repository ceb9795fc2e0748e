"""A new patient's sample beside the cohort. For research, not diagnosis."""

from dash import html

from ricciscope.errors import AmbiguousError, InputError, MissingInputError, OtherPlatformError
from ricciscope.narrative import placement as sentences
from ricciscope.results import placement as results
from ricciscope.results.table import ResultTable
from ricciscope.samples.subtype_model import SubtypeModel
from ricciscope.study import placement
from ricciscope_dashboard.components.asking import ASKING
from ricciscope_dashboard.components.base import remark, row
from ricciscope_dashboard.components.panel import columns, graph, heading, panel
from ricciscope_dashboard.components.question import question
from ricciscope_dashboard.components.tables import cautions
from ricciscope_dashboard.components.upload import upload
from ricciscope_dashboard.components.worksheets import worksheet_choice
from ricciscope_dashboard.figures.placement import confusion_height, confusion_matrix
from ricciscope_dashboard.pages.place import adding, result
from ricciscope_dashboard.pages.place.scope import (
    BY_RANKS,
    EXAMPLE,
    NEW,
    NEW_SHEET,
    OF_THE_FILE,
    OF_THE_SHEET,
    PLATFORM,
    READING,
    chosen_sample,
    has_samples,
    offer_of_ranks,
    outcome_of_uploads,
    placed,
)
from ricciscope_dashboard.routing.exports import exported
from ricciscope_dashboard.routing.fragments import fragment
from ricciscope_dashboard.routing.markup import Node, action, link
from ricciscope_dashboard.routing.view import CLEAR, STUDY, Page, View

_EXPRESSION = "One or more files of samples, best measured as the cohort's were"
_SHEET = "Optional: a row for each sample, with its purity or label"
_PLATFORM = "If the rows are an array's probes: the table of their genes"


def _draw(view: View) -> Node:
    try:
        view.study.expression_of()
        placement.check_labels(view.study)
    except MissingInputError:
        raise MissingInputError(
            "Placing a new patient needs a cohort with expression values and labelled subtypes, "
            f"which {view.study.title} is not. Import your centre's own cohort."
        ) from None
    if gone := outcome_of_uploads(view):
        return _afterwards(view, *gone)
    if not has_samples(view):
        parts = html.Div([html.Div(files(view)), track_record(view)], className="halves")
        return [heading("New patient", answer(view)), parts]
    side, further = [files(view), beside(view)], [grounds(view), track_record(view)]
    return [heading("New patient", answer(view)), columns(outcome(view), side, further=further)]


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
        return "One choice is needed before the upload can be placed."
    except InputError:  # the result says why
        return "The upload cannot be placed, and gets no subtype."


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
        upload(view, NEW, "Expression", _EXPRESSION, several=True, resets=OF_THE_FILE),
        worksheet_choice(view, NEW, READING["worksheet"]),
        upload(view, NEW_SHEET, "Sample sheet", _SHEET, resets=OF_THE_SHEET),
        worksheet_choice(view, NEW_SHEET, READING["sheet_worksheet"]),
        *_ranks(view),
        _answers(view),
        example,
        None if has_samples(view) else remark(sentences.RESEARCH_ONLY),
    )


def _ranks(view: View) -> list[Node]:
    if not view.given(NEW):
        return []
    if not view[BY_RANKS]:
        offer = action("Place by ranks", {BY_RANKS: "yes"}, look="link")
        return [remark("Another platform? ", offer)]
    back = action("Use the values instead", {BY_RANKS: None, PLATFORM: None}, look="link")
    return [upload(view, PLATFORM, "Platform", _PLATFORM), remark("Placing by ranks. ", back)]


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
    except OtherPlatformError as error:
        if view[BY_RANKS]:
            raise
        return panel(view, "Not measured like the cohort", html.P(str(error)), offer_of_ranks())
    return [result.every_new_sample(view), result.verdict(view)]


def _can_be_placed(view: View) -> bool:
    try:
        return bool(placed(view))
    except InputError:
        return False


@fragment
def beside(view: View) -> Node:
    return [result.nearest(view), adding.adding(view)] if _can_be_placed(view) else None


@fragment
def grounds(view: View) -> Node:
    return [result.reasons(view), result.position(view)] if _can_be_placed(view) else None


def _reference(view: View) -> SubtypeModel:
    """The model that judged the new samples: it leaves out the genes that they lack."""
    if _can_be_placed(view):
        return placed(view).model_of(chosen_sample(view))
    return placement.reference(view.study)


@exported
def cohort_confusion(view: View) -> ResultTable:
    return results.confusion(view.study, _reference(view))


@fragment
def track_record(view: View) -> Node:
    model = _reference(view)
    counts, by_ranks = model.confusion, _can_be_placed(view) and placed(view).new.across_platforms
    return panel(
        view,
        "How often it is right",
        remark(sentences.accuracy(model, by_ranks=by_ranks)),
        graph(view, "confusion", confusion_matrix(counts), height=confusion_height(counts)),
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
    [NEW, EXAMPLE, *OF_THE_FILE, *ASKING],
)
