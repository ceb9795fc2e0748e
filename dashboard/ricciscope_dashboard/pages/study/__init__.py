"""One study: its receipt, its settings, and what can be done with it."""

from typing import Any

from dash import html

from ricciscope.errors import AmbiguousError, RicciScopeError
from ricciscope.narrative.endpoints import in_brief
from ricciscope.narrative.receipts import PREVIEW, in_a_sentence
from ricciscope.results.studies import receipt_table
from ricciscope.results.table import ResultTable
from ricciscope.storage.drafts import preview
from ricciscope.storage.editing import rerun_study
from ricciscope.storage.library import Entry, find_study
from ricciscope.study.inputs import Settings
from ricciscope.study.model import Study
from ricciscope_dashboard.components import endpoints
from ricciscope_dashboard.components.asking import ASKING
from ricciscope_dashboard.components.base import remark, row
from ricciscope_dashboard.components.controls import segments
from ricciscope_dashboard.components.panel import columns, heading, panel
from ricciscope_dashboard.components.question import question
from ricciscope_dashboard.components.receipt import receipt
from ricciscope_dashboard.components.study_settings import (
    SETTINGS,
    box,
    chosen_settings,
    problem,
    settings_form,
)
from ricciscope_dashboard.pages.study import actions, history, samples
from ricciscope_dashboard.routing.edits import edit, edit_button
from ricciscope_dashboard.routing.exports import exported
from ricciscope_dashboard.routing.markup import Node, action, link
from ricciscope_dashboard.routing.parameters import Choice
from ricciscope_dashboard.routing.view import CLEAR, STUDY, Changes, Page, Parameter, View

_SECTION = Choice(
    "section",
    {
        "receipt": "Receipt and settings",
        "samples": "Samples and labels",
        "outcome": "Outcome",
    },
)


def _draw(view: View) -> Node:
    entry = find_study(view[STUDY])
    try:
        study = entry.open()
    except RicciScopeError as error:
        ways = row(history.undo_button(view)), actions.deletion(view, entry)
        mend = box("What happened", problem(error), *ways)
        return [heading(entry.title, "This study cannot be opened."), mend]
    has_samples = len(study.sheet) > 0
    choice = has_samples and segments(view, _SECTION, "Section", inline=True)
    bar = html.Div([choice, history.undo_button(view)], className="section-bar")
    section = view[_SECTION] if has_samples else "receipt"
    if section == "samples":
        answer, body = in_a_sentence(preview(study, Settings())), samples.body(view)
    elif section == "outcome":
        answer, body = in_brief(study), _outcome(view)
    else:
        answer, body = _receipt(view, entry, study)
    return [heading(study.title, answer), bar, body]


def _outcome(view: View) -> Node:
    main = [endpoints.endpoint_control(view), endpoints.endpoint_panel(view)]
    onward = endpoints.has_outcome(view) and row(link(view, "Analyse this outcome", "outcome"))
    return columns(main, [onward, history.past_changes(view)])


def _receipt(view: View, entry: Entry, study: Study) -> tuple[str, Node]:
    """The study in a sentence and in full, as the chosen settings would make it."""
    chosen, discard = chosen_settings(view), action("Discard", dict.fromkeys(SETTINGS))
    try:
        shown = preview(study, chosen)
        label = "Re-run with these" if entry.stored else "Re-run as my own copy"
        ending = [
            remark(PREVIEW, warning=True),
            row(edit_button(label, rerun_with_settings), discard),
        ]
    except RicciScopeError as error:
        why = question(error, error.option) if isinstance(error, AmbiguousError) else problem(error)
        shown, ending = preview(study, Settings()), [why, row(discard)]
    read = panel(
        view,
        "Receipt",
        html.P(study.source, className="source"),
        receipt(shown.receipt),
        help="What was read, and what was done with it. The export lists every gene.",
        table=study_receipt,
    )
    settings = box("Settings", *settings_form(view, shown), *ending * (chosen != Settings()))
    side = [settings, actions.network_size(view), actions.actions(view, entry)]
    return in_a_sentence(shown), columns(read, [*side, history.past_changes(view)])


@exported
def study_receipt(view: View) -> ResultTable:
    return receipt_table(view.study, chosen_settings(view))


@edit
def rerun_with_settings(view: View) -> Changes:
    return {CLEAR: "all", STUDY: rerun_study(view[STUDY], chosen_settings(view)).id}


_PARTS: tuple[Parameter[Any], ...] = (
    *actions.PARAMETERS,
    *history.PARAMETERS,
    *samples.PARAMETERS,
    *endpoints.PARAMETERS,
)
page = Page("study", "Study", "studies", _draw, [*SETTINGS, _SECTION, *ASKING, *_PARTS])
