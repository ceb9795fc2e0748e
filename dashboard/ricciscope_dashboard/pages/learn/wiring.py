"""Three topologies of one size."""

import pandas as pd
from dash import html

from ricciscope.datasets.toys import topologies
from ricciscope.datasets.toys.topologies import EDGES, GENES, STEPS, three_topologies
from ricciscope_dashboard.components.base import remark
from ricciscope_dashboard.components.old_tables import short_table
from ricciscope_dashboard.components.panel import graph, panel
from ricciscope_dashboard.figures.toys import mixing, walk
from ricciscope_dashboard.pages.learn.parts import as_simulated, as_toy, dials, player
from ricciscope_dashboard.routing.exports import exported
from ricciscope_dashboard.routing.fragments import fragment
from ricciscope_dashboard.routing.markup import Node
from ricciscope_dashboard.routing.view import View

_HEIGHT = "calc(var(--stage) - 21rem)"


def _step(view: View) -> int:
    return view.integer("steps", 10, 0, STEPS)


def answer(view: View) -> Node:
    return topologies.sentence(three_topologies(), _step(view))


def body(view: View) -> Node:
    steps = player("steps", "Steps of a random walk, in orange", _step(view.shown), STEPS)
    return [dials(steps), figures(view)]


@exported
def toy_topologies(view: View) -> pd.DataFrame:
    return as_toy(topologies.summary(three_topologies(), _step(view)))


@fragment
def figures(view: View) -> Node:
    view, found, step = as_simulated(view), three_topologies(), _step(view)
    networks = [
        panel(view, name, graph(view, name, walk(topology, step), height=_HEIGHT), figure=True)
        for name, topology in found.items()
    ]
    numbers = panel(
        view,
        f"{GENES} genes and {EDGES} edges each",
        short_table(toy_topologies(view).reset_index()),
        remark(
            "Sandhu et al. 2015 (Fig. 4) found higher curvature with higher entropy. That is no "
            "law, and fast mixing is guaranteed only when every edge's curvature is above 0."
        ),
        table=toy_topologies,
    )
    curves = panel(
        view,
        "Distance from equilibrium",
        graph(view, "mixing", mixing(found, step), height="10rem"),
        help="The Wasserstein distance from where the walk is to where it settles in the long run.",
        figure=True,
    )
    return [html.Div(networks, className="thirds"), html.Div([numbers, curves], className="halves")]
