"""Edits that may stop to ask, and go on with the answer."""

import secrets
from collections import deque
from collections.abc import Mapping
from functools import wraps
from typing import NamedTuple

from dash import html

from ricciscope.errors import AmbiguousError, InputError
from ricciscope.study.labels import SIMILAR_LABELS
from ricciscope_dashboard.components.base import row
from ricciscope_dashboard.components.question import question
from ricciscope_dashboard.routing.edits import Edit, edit
from ricciscope_dashboard.routing.markup import Node, action
from ricciscope_dashboard.routing.view import Changes, Text, View

ASKED, _ANSWER, SIMILAR = Text("asked"), Text("answer"), Text(SIMILAR_LABELS)
ASKING = (ASKED, _ANSWER, SIMILAR)
"""For a page with such edits to declare."""


class _Stopped(NamedTuple):
    """An edit with its own address, so that the answer goes to just what was asked about."""

    token: str
    error: AmbiguousError
    edit: Edit
    query: Mapping[str, list[str]]


_stopped: deque[_Stopped] = deque(maxlen=20)


def edit_that_asks(function: Edit) -> Edit:
    """As `@edit`. An answer comes back under the parameter that is named like its option."""

    @wraps(function)
    def asking(view: View) -> Changes:
        try:
            return {ASKED: None, **function(view)}
        except AmbiguousError as error:
            bare = AmbiguousError(*error.args)  # its traceback holds the study
            _stopped.append(_Stopped(token := secrets.token_hex(8), bare, asking, view.query))
            return {ASKED: token}

    return edit(asking)


def open_question(view: View, *edits: Edit) -> Node:
    """What one of these edits is waiting to hear, if anything."""
    if (stopped := _find(view)) is None or stopped.edit not in edits:
        return None
    cancel = row(action("Cancel", {ASKED: None}, look="link"))
    return html.Div([question(stopped.error, _ANSWER, answer_question), cancel], className="stack")


@edit
def answer_question(view: View) -> Changes:
    if (stopped := _find(view)) is None:
        raise InputError("That question is no longer open. Make the change again.")
    changes = stopped.edit(View(stopped.query).changed({stopped.error.option: [view[_ANSWER]]}))
    _stopped.remove(stopped)
    return changes


def _find(view: View) -> _Stopped | None:
    token = view[ASKED]
    return next((one for one in list(_stopped) if one.token == token), None)
