"""Undoing a study's changes, and clearing their history."""

from dash import html

from ricciscope.narrative.changes import about_history
from ricciscope.storage.editing import clear_history, study_history, undo_change
from ricciscope.storage.history import MOST_BYTES, MOST_STEPS
from ricciscope_dashboard.components.base import remark, row
from ricciscope_dashboard.components.study_settings import box
from ricciscope_dashboard.routing.edits import SAID, edit, edit_button
from ricciscope_dashboard.routing.fragments import fragment
from ricciscope_dashboard.routing.markup import Node, action
from ricciscope_dashboard.routing.view import STUDY, Changes, Text, View

_MADE, _CLEARING = Text("made"), Text("clearing")
PARAMETERS = (_MADE, _CLEARING)


def undo_button(view: View) -> Node:
    """It names the change that it takes back, and takes back no other."""
    for step in study_history(view[STUDY])[:1]:
        made = step.when.isoformat()
        return edit_button(f"Undo: {step.what}", undo_last_change, look="button undo", made=made)
    return None


@fragment
def past_changes(view: View) -> Node:
    if not (steps := study_history(view[STUDY])):
        return None
    items = [html.Li(step.what, title=f"{step.when.astimezone():%c}") for step in steps]
    clearing = [row(action("Clear the history…", {_CLEARING: "yes"}, look="link danger"))]
    if view[_CLEARING]:
        confirm = edit_button("Clear for good", clear_this_history, look="button danger")
        warning = "No change can be undone after this, and results will be computed again."
        clearing = [remark(warning, warning=True), row(confirm, action("Keep", {_CLEARING: None}))]
    listed = html.Ol(items, reversed=True, className="steps")
    bounds = remark(about_history(MOST_STEPS, MOST_BYTES))
    return html.Div(box("History", listed, bounds, *clearing), className="correcting")


@edit
def undo_last_change(view: View) -> Changes:
    steps = study_history(view[STUDY])
    undo_change(view[STUDY], made=view[_MADE])
    return {SAID: f"Undone: {steps[0].what}."}


@edit
def clear_this_history(view: View) -> Changes:
    clear_history(view[STUDY])
    return {_CLEARING: None, SAID: "The history is cleared."}
