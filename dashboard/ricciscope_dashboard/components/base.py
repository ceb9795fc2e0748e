"""The smallest building blocks."""

from dash import html

from ricciscope_dashboard.routing.markup import Node


def icon(name: str) -> Node:
    """One of assets/icons, in the colour of the text."""
    return html.Span(className="icon", style={"maskImage": f"url(assets/icons/{name}.svg)"})


def row(*children: Node) -> Node:
    """Controls or buttons side by side."""
    return html.Div([child for child in children if child], className="row")


def remark(*children: Node, warning: bool = False) -> Node:
    """A remark on how to read a result."""
    return html.P(list(children), className="note warning" if warning else "note")


def empty(message: Node) -> Node:
    return html.Div(message, className="empty")
