"""One study: its receipt, its settings, and what can be done with it."""

import pandas as pd
from dash import html

from ricciscope.errors import RicciScopeError
from ricciscope.io.receipts import as_table
from ricciscope.jobs import memoised
from ricciscope.storage.drafts import redraft, with_receipt
from ricciscope.storage.editing import rerun_study
from ricciscope.storage.library import default_study_id, find_study
from ricciscope.storage.study_receipt import in_a_sentence
from ricciscope.study.inputs import Settings
from ricciscope.study.model import Study
from ricciscope_dashboard.components.base import remark, row
from ricciscope_dashboard.components.panel import columns, heading, panel
from ricciscope_dashboard.components.receipt import receipt
from ricciscope_dashboard.components.study_settings import KEYS, box, chosen_settings, settings_form
from ricciscope_dashboard.pages.study import actions
from ricciscope_dashboard.routing.edits import edit, edit_button
from ricciscope_dashboard.routing.exports import exported
from ricciscope_dashboard.routing.markup import Node, action
from ricciscope_dashboard.routing.view import Changes, Page, View

_redrafted = memoised(redraft)


def _draw(view: View) -> Node:
    entry = find_study(view.text("study") or default_study_id())
    try:
        study = entry.open()
    except RicciScopeError as error:
        problem = html.P(str(error), role="alert", className="problem")
        mend = box("What happened", problem, actions.deletion(view, entry))
        return [heading(entry.title, "This study cannot be opened."), mend]
    changed = chosen_settings(view) != Settings()
    undo = action("Undo", dict.fromkeys(KEYS))
    try:
        shown = _previewed(view)
        label = "Re-run with these" if entry.stored else "Re-run as my own copy"
        ending = [
            remark("The receipt shows what these settings would give.", warning=True),
            row(edit_button(label, rerun_with_settings), undo),
        ]
    except RicciScopeError as error:
        shown, ending = study, [html.P(str(error), role="alert", className="problem"), row(undo)]
    read = panel(
        view,
        "Receipt",
        html.P(study.source, className="source"),
        receipt(shown.receipt),
        help="What was read, and what was done with it. The export lists every gene.",
        table=study_receipt,
    )
    settings = box("Settings", *settings_form(view, shown), *(ending if changed else []))
    return [
        heading(study.title, in_a_sentence(shown)),
        columns(read, [settings, actions.actions(view, entry)]),
    ]


@exported
def study_receipt(view: View) -> pd.DataFrame:
    return as_table(_previewed(view).receipt)


@edit
def rerun_with_settings(view: View) -> Changes:
    study = rerun_study(view.study.id, chosen_settings(view))
    return {"*": "all", "study": study.id}


def _previewed(view: View) -> Study:
    study, settings = view.study, chosen_settings(view)
    return with_receipt(study) if settings == Settings() else _redrafted(study, settings)


page = Page("study", "Study", "studies", _draw, [], in_menu=False)
