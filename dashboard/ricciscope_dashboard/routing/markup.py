"""Elements that carry orders for the scripts in assets/."""

import json
from typing import Any, TypeAlias
from urllib.parse import urlencode

from dash import html

from ricciscope_dashboard.routing.view import PAGE, STUDY, Changes, View

Node: TypeAlias = Any
"""A Dash component, text, None, or a list of these. Text is never read as markup."""


def data(**values: object) -> dict[str, str]:
    """`data-` attributes. What is not text goes as JSON."""
    return {
        f"data-{name}": value if isinstance(value, str) else json.dumps(value, allow_nan=False)
        for name, value in values.items()
    }


def action(label: Node, changes: Changes, *, look: str = "button", key: str = "") -> Node:
    """A button that changes the URL. It looks like a "button", "button primary", "chip" or "link".

    `key` names the keys of the keyboard that press it too, such as "Escape".
    """
    return html.Button(label, className=look, **data(changes=changes, key=key))


def link(
    view: View, label: Node, page: str, changes: Changes | None = None, *, look: str = "button"
) -> Node:
    """A link to a page. The browser adds the parameters that follow the user."""
    changes = {**(changes or {}), PAGE: page}
    href = f"./{page}?{urlencode({'study': changes.get(STUDY) or view[STUDY]})}"
    return html.A(label, href=href, className=look, **data(changes=changes))
