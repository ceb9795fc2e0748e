"""Two communities and their bridges."""

import pandas as pd
from dash import html

from ricciscope.datasets.toys.communities import MOST_BRIDGES, Communities, two_communities
from ricciscope.network.dynamic import SCALES
from ricciscope_dashboard.components.panel import graph, panel
from ricciscope_dashboard.figures.networks import network_figure
from ricciscope_dashboard.figures.toys import gap
from ricciscope_dashboard.pages.learn.parts import STAGE, as_simulated, as_toy, dial, dials, player
from ricciscope_dashboard.routing.exports import exported
from ricciscope_dashboard.routing.fragments import fragment
from ricciscope_dashboard.routing.markup import Node
from ricciscope_dashboard.routing.view import View

_LAST = len(SCALES) - 1
_OPENING_SCALE = 28


def _count(view: View) -> int:
    return view.integer("bridges", 3, 1, MOST_BRIDGES)


def _scale(view: View) -> int:
    return view.integer("scale", _OPENING_SCALE, 0, _LAST)


def _toy(view: View) -> Communities:
    return two_communities(_count(view))


def answer(view: View) -> Node:
    return _toy(view).sentence(_scale(view))


def body(view: View) -> Node:
    count = dial("bridges", "Bridges", _count(view.shown), 1, MOST_BRIDGES)
    scale = player("scale", "Scale: how long mass has spread", _scale(view.shown), _LAST)
    return [dials(count, scale), figures(view)]


@exported
def toy_communities(view: View) -> pd.DataFrame:
    return as_toy(_toy(view).table(_scale(view)).assign(scale=SCALES[_scale(view)]))


@fragment
def figures(view: View) -> Node:
    view, toy, scale = as_simulated(view), _toy(view), _scale(view)
    drawn = network_figure(toy.result.network, toy.places, toy.table(scale)["curvature"])
    network = panel(
        view,
        "Two communities",
        graph(view, "communities", drawn, height=STAGE),
        help="Mass spreads from both ends of an edge. Inside a community the two clouds soon "
        "overlap, so curvature is positive (blue). Across a bridge they drift apart (red).",
        table=toy_communities,
        figure=True,
    )
    curves = panel(
        view,
        "Curvature across scales",
        graph(view, "gap", gap(toy, scale), height=STAGE),
        help="Every edge starts at 0 and ends at 1, once all mass has mixed. The gap in between "
        "tells the bridges apart. After Fig. 1 of Elkin et al. 2024.",
        figure=True,
    )
    return html.Div([network, curves], className="halves")
