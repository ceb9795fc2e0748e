"""What the examples share."""

from typing import Any

from dash import html

from ricciscope.datasets import simulated
from ricciscope_dashboard.components import controls
from ricciscope_dashboard.components.panel import graph, panel
from ricciscope_dashboard.components.playing import play
from ricciscope_dashboard.figures.style import Figure
from ricciscope_dashboard.routing.markup import Node
from ricciscope_dashboard.routing.parameters import Integer, Number
from ricciscope_dashboard.routing.view import STUDY, View

_STAGE = "calc(var(--stage) - 8rem)"


def example(
    view: View,
    title: str,
    *body: Node,
    figure: Figure | None = None,
    height: str = _STAGE,
    **options: Any,
) -> Node:
    """A panel whose figure and files are marked as simulated, whatever study is open."""
    view = view.changed({STUDY: [simulated.ID]})
    drawn = graph(view, title, figure, height=height) if figure else None
    given: dict[str, str] = {STUDY: simulated.ID}
    return panel(view, title, drawn, *body, figure=bool(figure), given=given, **options)


def dial(view: View, parameter: Integer | Number, title: str, step: float = 1) -> Node:
    marks = [{"value": end, "label": f"{end:g}"} for end in (parameter.low, parameter.high)]
    return controls.slider(view, parameter, title, step=step, marks=marks, size="sm")


def player(view: View, parameter: Integer, title: str) -> Node:
    """A slider from 0, with a button that moves it."""
    stop = view.find(parameter.high)
    button = play(parameter, f"Play: {title.lower()}", start=0, stop=stop, step=1, pause_ms=140)
    slider = controls.slider(view, parameter, title, label=None, size="sm")
    return html.Div([button, slider], className="player")


def dials(*children: Node) -> Node:
    return html.Div(list(children), className="panel dials")
