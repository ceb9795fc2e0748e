"""Ricci flow on one group's network."""

import pandas as pd
from dash import html

from ricciscope.network.arrays import pair_name
from ricciscope.network.flow import MAX_ROUNDS, ROUNDS, RicciFlow
from ricciscope.study import comparison
from ricciscope_dashboard.components import old_controls as controls
from ricciscope_dashboard.components.drawing import MOST_EDGES
from ricciscope_dashboard.components.old_tables import by_pair, grid
from ricciscope_dashboard.components.panel import graph, panel
from ricciscope_dashboard.figures import comparison as figures
from ricciscope_dashboard.routing.exports import exported, exported_network
from ricciscope_dashboard.routing.markup import Node, action
from ricciscope_dashboard.routing.parameters import pair_token
from ricciscope_dashboard.routing.view import PAGE, Changes, View

_ROUNDS = [str(rounds) for rounds in (ROUNDS, 50, MAX_ROUNDS)]
_MOST_BARS = 12


def _flow(view: View) -> RicciFlow:
    rounds = int(view.choice("rounds", _ROUNDS))
    return comparison.flow(view.study, view.group, rounds=rounds)


@exported
def flow_spread(view: View) -> pd.DataFrame:
    return _flow(view).spread.to_frame()


@exported_network
def flow_edges(view: View) -> pd.DataFrame:
    table, gene = _flow(view).edge_table(), view.gene("gene")
    return table[[gene in pair for pair in table.index]] if gene else table


def answer(view: View) -> Node:
    result = _flow(view)
    spread, first = result.spread, result.edge_table().iloc[0]
    return (
        f"In {view.group}, {len(spread) - 1} rounds of Ricci flow take the spread of curvature "
        f"from {spread.iloc[0]:.3f} to {spread.iloc[-1]:.3f}. {pair_name(first.name)} has to "
        f"change most, to {2 ** first['stretch']:.2g} times its length."
    )


def body(view: View) -> Node:
    table, gene = flow_edges(view).head(MOST_EDGES), view.gene("gene")
    clicks: list[Changes] = [
        {"*": "local", PAGE: "network", "edge": pair_token(pair), "focus": list(pair)}
        for pair in table.index
    ]
    evening = panel(
        view,
        "Curvature evens out",
        graph(view, "flow-spread", figures.flow_spread(_flow(view).spread)),
        help="Each round shortens the edges of positive curvature and stretches those of negative "
        "curvature, keeping the total length. The spread is the standard deviation over edges.",
        table=flow_spread,
        figure=True,
        tools=[controls.segments(view, "rounds", "Rounds", _ROUNDS, inline=True, size="xs")],
    )
    most = by_pair(table.head(_MOST_BARS)).set_index("pair")
    title = "Stretch: log2 of length after over before"
    drawn = figures.changes(
        most["stretch"], title, clicks[:_MOST_BARS], signs=most["flow_curvature"]
    )
    changed = panel(
        view,
        f"{gene}'s edges that change most" if gene else "Edges that change most",
        graph(view, "flow-edges", drawn),
        help="Blue edges began with positive curvature, and red ones with negative.",
        table=flow_edges,
        figure=True,
        tools=[gene and action("All genes", {"gene": None})],
    )
    return [
        html.Div([evening, changed], className="halves"),
        panel(view, "Edges", grid(by_pair(table), clicks), table=flow_edges),
    ]
