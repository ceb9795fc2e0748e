"""What the examples share."""

from dataclasses import replace

import pandas as pd
from dash import html

from ricciscope.datasets import simulated
from ricciscope.study.model import SIMULATED
from ricciscope_dashboard.components import old_controls as controls
from ricciscope_dashboard.components.playing import play
from ricciscope_dashboard.routing.markup import Node
from ricciscope_dashboard.routing.view import View

STAGE = "calc(var(--stage) - 8rem)"


def as_simulated(view: View) -> View:
    """The view on the simulated study, which needs no download and has every figure marked."""
    return replace(view, query={**view.query, "study": [simulated.ID]})


def as_toy(table: pd.DataFrame) -> pd.DataFrame:
    """A table whose export does not pass for one of the open study's."""
    marked = table.copy()
    marked.attrs = {"warning": SIMULATED, "study": "None", "source": "An example on the Learn page"}
    return marked


def dial(key: str, title: str, value: float, low: float, high: float, step: float = 1) -> Node:
    marks = [{"value": end, "label": f"{end:g}"} for end in (low, high)]
    return controls.slider(key, title, value, min=low, max=high, step=step, marks=marks, size="sm")


def player(key: str, title: str, value: int, stop: int) -> Node:
    """A slider from 0, with a button that moves it."""
    button = play(key, f"Play: {title.lower()}", start=0, stop=stop, step=1, pause_ms=140)
    slider = controls.slider(key, title, value, min=0, max=stop, label=None, size="sm")
    return html.Div([button, slider], className="player")


def dials(*children: Node) -> Node:
    return html.Div(list(children), className="panel dials")
