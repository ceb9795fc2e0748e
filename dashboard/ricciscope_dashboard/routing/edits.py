"""Buttons that change what is stored. A fragment only reads: following a link changes nothing."""

from collections.abc import Callable
from functools import partial
from typing import TypeAlias

import flask
from dash import html

from ricciscope.jobs import scheduler
from ricciscope.storage.library import open_study
from ricciscope_dashboard.routing.markup import Node, data
from ricciscope_dashboard.routing.view import CLEAR, GROUP, STUDY, Changes, View
from ricciscope_dashboard.routing.waiting import answering

Edit: TypeAlias = Callable[[View], Changes]

SAID = "!"
"""Among the changes that an edit returns: a confirmation to show."""

_EDITS: dict[str, Edit] = {}


def edit(function: Edit) -> Edit:
    """Let a button run a function of the view. It returns the changes to the URL that follow."""
    if _EDITS.setdefault(function.__name__, function) is not function:
        raise ValueError(f"Two edits are named {function.__name__}")
    return function


def edit_button(label: Node, function: Edit, *, look: str = "button primary", **given: str) -> Node:
    """Runs an `@edit` on the current view, plus any `given` keys. An error shows beside it."""
    button = html.Button(label, className=look, **data(edit=function.__name__, given=given))
    return html.Span([button, html.Span(role="alert", className="problem")], className="edit")


def perform(name: str) -> dict[str, object]:
    if name not in _EDITS:
        flask.abort(404)
    request = flask.request
    with answering(request.get_json()["address"]) as view:
        edit_it = partial(_carried_out, _EDITS[name], view)
        return {"changes": scheduler.result((name, request.data), "Saving", edit_it)}


def _carried_out(function: Edit, view: View) -> Changes:
    """An edit may do away with the group that the user has chosen."""
    changes = function(view)
    if CLEAR in changes or GROUP in changes or not view[GROUP]:
        return changes
    remains = view[GROUP] in open_study(changes.get(STUDY, view[STUDY])).groups
    return changes if remains else {**changes, GROUP: None}
