"""A button that moves a slider by itself."""

from dash import html

from ricciscope_dashboard.components.base import icon
from ricciscope_dashboard.routing.markup import Node, data


def play(key: str, title: str, *, start: float, stop: float, step: float, pause_ms: int) -> Node:
    """Steps the slider with this key towards `stop`; from `start`, if it is there already."""
    steps = {"key": key, "start": start, "stop": stop, "step": step, "pause": pause_ms}
    return html.Button(
        [icon("play"), icon("pause")],
        className="button play",
        title=title,
        **{"aria-label": title},
        **data(play=steps),
    )
