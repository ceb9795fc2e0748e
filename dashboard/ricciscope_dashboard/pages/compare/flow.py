"""Ricci flow on one group's network."""

from dash import html

from ricciscope.narrative import comparison as sentences
from ricciscope.network.arrays import pair_name
from ricciscope.network.flow import MAX_ROUNDS, ROUNDS
from ricciscope.results import comparison_groups
from ricciscope.results.table import ResultTable
from ricciscope.study import comparison
from ricciscope_dashboard.components import controls
from ricciscope_dashboard.components.drawing import MOST_EDGES
from ricciscope_dashboard.components.panel import graph, panel
from ricciscope_dashboard.components.tables import grid
from ricciscope_dashboard.figures import comparison as figures
from ricciscope_dashboard.routing.exports import exported, exported_network
from ricciscope_dashboard.routing.markup import Node, action
from ricciscope_dashboard.routing.parameters import Choice, pair_token
from ricciscope_dashboard.routing.shared import EDGE, FOCUS, GENE
from ricciscope_dashboard.routing.view import PAGE, Changes, View

LENGTH = Choice("rounds", [str(rounds) for rounds in (ROUNDS, 50, MAX_ROUNDS)], follows=True)
PARAMETERS = (LENGTH,)
_MOST_BARS = 12


@exported
def flow_spread(view: View) -> ResultTable:
    return comparison_groups.flow_spread(view.study, view.group, int(view[LENGTH]))


@exported_network
def flow_edges(view: View) -> ResultTable:
    return comparison_groups.flow_edges(view.study, view.group, int(view[LENGTH]), view[GENE])


def answer(view: View) -> Node:
    return sentences.flow(
        comparison.flow(view.study, view.group, rounds=int(view[LENGTH])), view.group
    )


def body(view: View) -> Node:
    table, gene = flow_edges(view).head(MOST_EDGES), view[GENE]
    clicks: list[Changes] = [
        {PAGE: "network", EDGE: pair_token(pair), FOCUS: pair} for pair in table.rows.index
    ]
    evening = panel(
        view,
        "Curvature evens out",
        graph(view, "flow-spread", figures.flow_spread(flow_spread(view).rows["spread"])),
        help="Each round shortens the edges of positive curvature and stretches those of negative "
        "curvature, keeping the total length. The spread is the standard deviation over edges.",
        table=flow_spread,
        figure=True,
        tools=[controls.segments(view, LENGTH, "Rounds", **controls.SMALL)],
    )
    most = table.rows.head(_MOST_BARS)
    stretch = most["stretch"].set_axis(list(map(pair_name, most.index)))
    title = "Stretch: log2 of length after over before"
    drawn = figures.changes(stretch, title, clicks[:_MOST_BARS], signs=most["flow_curvature"])
    changed = panel(
        view,
        f"{gene}'s edges that change most" if gene else "Edges that change most",
        graph(view, "flow-edges", drawn),
        help="Blue edges began with positive curvature, and red ones with negative.",
        table=flow_edges,
        figure=True,
        tools=[gene and action("All genes", {GENE: None})],
    )
    return [
        html.Div([evening, changed], className="halves"),
        panel(view, "Edges", grid(table, clicks), table=flow_edges),
    ]
