"""Two communities and their bridges."""

from dash import html

from ricciscope.datasets.toys.communities import MOST_BRIDGES, two_communities
from ricciscope.narrative import learn as words
from ricciscope.network.dynamic import SCALES
from ricciscope.results.learn import communities_table
from ricciscope.results.table import ResultTable
from ricciscope_dashboard.figures.networks import network_figure
from ricciscope_dashboard.figures.toys import gap
from ricciscope_dashboard.pages.learn.parts import dial, dials, example, player
from ricciscope_dashboard.routing.exports import exported
from ricciscope_dashboard.routing.fragments import fragment
from ricciscope_dashboard.routing.markup import Node
from ricciscope_dashboard.routing.parameters import Integer
from ricciscope_dashboard.routing.view import View

BRIDGES = Integer("bridges", 3, 1, MOST_BRIDGES)
SCALE = Integer("scale", 28, 0, len(SCALES) - 1)


@exported
def toy_communities(view: View) -> ResultTable:
    return communities_table(view[BRIDGES], view[SCALE])


def answer(view: View) -> Node:
    return words.bridges(toy_communities(view).rows, SCALES[view[SCALE]])


def body(view: View) -> Node:
    scale = player(view, SCALE, "Scale: how long mass has spread")
    return [dials(dial(view, BRIDGES, "Bridges"), scale), figures(view)]


@fragment
def figures(view: View) -> Node:
    toy, curvature = two_communities(view[BRIDGES]), toy_communities(view).rows["curvature"]
    network = example(
        view,
        "Two communities",
        figure=network_figure(toy.result.network, toy.places, curvature, label="Curvature κ"),
        help="Mass spreads from both ends of an edge. Inside a community the two clouds soon "
        "overlap, so curvature is positive (blue). Across a bridge they drift apart (red).",
        table=toy_communities,
    )
    curves = example(
        view,
        "Curvature across scales",
        figure=gap(toy, view[SCALE]),
        help="Every edge starts at 0 and ends at 1, once all mass has mixed. The gap in between "
        "tells the bridges apart. After Fig. 1 of Elkin et al. 2024.",
    )
    return html.Div([network, curves], className="halves")
