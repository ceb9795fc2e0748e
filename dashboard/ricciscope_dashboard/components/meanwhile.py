"""Slow results that a page shows up without."""

from collections.abc import Callable
from dataclasses import replace

from dash import html

from ricciscope.study.running import Impatient
from ricciscope_dashboard.components.base import Node
from ricciscope_dashboard.fragments import Value, when_ready
from ricciscope_dashboard.view import View


def meanwhile(
    view: View, compute: Callable[[View], Value], *, bar: bool = True
) -> tuple[Value | None, Node]:
    """As `when_ready`, for what takes seconds: the click does not wait for it at all.

    Without `bar`, what stands in is unseen, and only has the fragment drawn again in the end.
    """
    if isinstance(view.run, Impatient):
        view = replace(view, run=replace(view.run, wait_seconds=0.05))
    value, waiting = when_ready(lambda: compute(view))
    return value, waiting if bar or waiting is None else html.Div(waiting, hidden=True)
