"""A place to drop files."""

from dash import html

from ricciscope.errors import InputError
from ricciscope_dashboard.components.base import icon
from ricciscope_dashboard.routing.markup import Node, action, data
from ricciscope_dashboard.routing.uploads import Files
from ricciscope_dashboard.routing.view import View


def upload(view: View, key: Files, title: str, hint: str, *, several: bool = False) -> Node:
    """Streams files to the server. `view[key]` then gives their paths."""
    try:
        names = ", ".join(file.name for file in view[key])
    except InputError:  # whatever needs the file says so
        names = ""
    target = html.Button(
        [icon("upload"), html.Strong(title), html.Span(names or hint, role="status")],
        className="drop filled" if names else "drop",
        **data(upload=key, several=several),
    )
    remove = view.given(key) and action("Remove", {key: None}, look="link")
    return html.Div([target, remove or None], className="upload")
