"""The smallest building blocks."""

import json
from typing import Any, TypeAlias

from dash import html

from ricciscope_dashboard.view import Changes

Node: TypeAlias = Any
"""A Dash component, text, None, or a list of these. Text is never read as markup."""


def data(**values: object) -> dict[str, str]:
    """`data-` attributes for the scripts in assets/. What is not text goes as JSON."""
    return {
        f"data-{name}": value if isinstance(value, str) else json.dumps(value, allow_nan=False)
        for name, value in values.items()
    }


def icon(name: str) -> Node:
    """One of assets/icons, in the colour of the text."""
    return html.Span(className="icon", style={"maskImage": f"url(assets/icons/{name}.svg)"})


def action(label: Node, changes: Changes, *, look: str = "button", key: str = "") -> Node:
    """A button that changes the URL. It looks like a "button", "button primary" or "link".

    `key` names the keys of the keyboard that press it too, such as "Escape".
    """
    return html.Button(label, className=look, **data(changes=changes, key=key))


def link_button(label: Node, href: str, *, primary: bool = False) -> Node:
    return html.A(label, href=href, className="button primary" if primary else "button")


def row(*children: Node) -> Node:
    """Controls or buttons side by side."""
    return html.Div([child for child in children if child], className="row")


def note(*children: Node, warning: bool = False) -> Node:
    """A remark on how to read a result."""
    return html.P(list(children), className="note warning" if warning else "note")


def count(number: int, noun: str) -> str:
    """A number with its noun: "1 edge", "1,481 edges"."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
