"""What must be said wherever a result could be misread."""

from collections.abc import Iterable

from dash import html

from ricciscope.network.arrays import Pair
from ricciscope_dashboard.components.base import Node, note

FUSION = (
    "The EWSR1–FLI1 edge is not the fusion. It is a database interaction between the normal "
    "proteins, weighted by RNA correlation."
)


def fusion_caveat(pairs: Iterable[Pair]) -> Node:
    featured = any(set(pair) == {"EWSR1", "FLI1"} for pair in pairs)
    return html.Div(note(FUSION), className="caveat") if featured else None
