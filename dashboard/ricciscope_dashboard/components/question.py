"""A reader's question: the first rows under each reading, and a button for each."""

from collections.abc import Sequence

from dash import html

from ricciscope.errors import AmbiguousError, Reading
from ricciscope_dashboard.components.base import row
from ricciscope_dashboard.routing.edits import Edit, edit_button
from ricciscope_dashboard.routing.markup import Node, action


def question(error: AmbiguousError, key: str, then: Edit | None = None) -> Node:
    """Each button writes its reading's value to the parameter `key`, or runs an edit with it."""
    readings = [_reading(reading, key, then) for reading in error.readings]
    return html.Div([html.P(error.question, role="alert"), *readings], className="question")


def _reading(reading: Reading, key: str, then: Edit | None) -> Node:
    label = reading.label[:1].upper() + reading.label[1:]
    given, look = {str(key): reading.value}, "button primary"
    button = row(edit_button(label, then, **given) if then else action(label, given, look=look))
    return html.Div([button, _table(reading.rows) if reading.rows else None], className="reading")


def _table(rows: Sequence[Sequence[str]]) -> Node:
    header = html.Thead(html.Tr([html.Th(cell) for cell in rows[0]]))
    body = html.Tbody([html.Tr([html.Td(cell) for cell in cells]) for cells in rows[1:]])
    return html.Div(html.Table([header, body]), className="first-rows", tabIndex=0)
