"""What must be said wherever a result could be misread."""

from collections.abc import Iterable

from dash import html

from ricciscope.narrative.cautions import about_fusion
from ricciscope.network.arrays import Pair
from ricciscope_dashboard.components.base import remark
from ricciscope_dashboard.routing.markup import Node


def fusion_caveat(pairs: Iterable[Pair]) -> Node:
    said = about_fusion(pairs)
    return html.Div(remark(*said), className="caveat") if said else None
