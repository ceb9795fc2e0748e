"""One study: its receipt, its settings, and what can be done with it."""

from dash import html

from ricciscope.errors import RicciScopeError
from ricciscope.narrative.receipts import PREVIEW, in_a_sentence
from ricciscope.results.studies import receipt_table
from ricciscope.results.table import ResultTable
from ricciscope.storage.drafts import preview
from ricciscope.storage.editing import rerun_study
from ricciscope.storage.library import find_study
from ricciscope.study.inputs import Settings
from ricciscope_dashboard.components.base import remark, row
from ricciscope_dashboard.components.panel import columns, heading, panel
from ricciscope_dashboard.components.receipt import receipt
from ricciscope_dashboard.components.study_settings import (
    NAME,
    SETTINGS,
    box,
    chosen_settings,
    problem,
    settings_form,
)
from ricciscope_dashboard.pages.study import actions
from ricciscope_dashboard.routing.edits import edit, edit_button
from ricciscope_dashboard.routing.exports import exported
from ricciscope_dashboard.routing.markup import Node, action
from ricciscope_dashboard.routing.view import CLEAR, STUDY, Changes, Page, View


def _draw(view: View) -> Node:
    entry = find_study(view[STUDY])
    try:
        study = entry.open()
    except RicciScopeError as error:
        mend = box("What happened", problem(error), actions.deletion(view, entry))
        return [heading(entry.title, "This study cannot be opened."), mend]
    chosen, undo = chosen_settings(view), action("Undo", dict.fromkeys(SETTINGS))
    try:
        shown = preview(study, chosen)
        label = "Re-run with these" if entry.stored else "Re-run as my own copy"
        ending = [
            remark(PREVIEW, warning=True),
            row(edit_button(label, rerun_with_settings), undo),
        ]
    except RicciScopeError as error:
        shown, ending = preview(study, Settings()), [problem(error), row(undo)]
    read = panel(
        view,
        "Receipt",
        html.P(study.source, className="source"),
        receipt(shown.receipt),
        help="What was read, and what was done with it. The export lists every gene.",
        table=study_receipt,
    )
    settings = box("Settings", *settings_form(view, shown), *ending * (chosen != Settings()))
    return [
        heading(study.title, in_a_sentence(shown)),
        columns(read, [settings, actions.actions(view, entry)]),
    ]


@exported
def study_receipt(view: View) -> ResultTable:
    return receipt_table(view.study, chosen_settings(view))


@edit
def rerun_with_settings(view: View) -> Changes:
    return {CLEAR: "all", STUDY: rerun_study(view[STUDY], chosen_settings(view)).id}


page = Page("study", "Study", "studies", _draw, [*SETTINGS, NAME, actions.DELETE], in_menu=False)
