"""One pair's knockouts or dampened edges, ranked (Tables 1 to 6 of Elkin et al.)."""

import numpy as np
import pandas as pd
from dash import html

from ricciscope.narrative import screens as sentences
from ricciscope.network.arrays import Pair, pair_name
from ricciscope.perturb.effects import DISCONNECTED
from ricciscope.perturb.ranking import Screen
from ricciscope.study import screens
from ricciscope_dashboard.components.base import empty, remark
from ricciscope_dashboard.components.old_tables import grid, short_table
from ricciscope_dashboard.components.panel import graph, panel
from ricciscope_dashboard.components.sections import beside
from ricciscope_dashboard.figures import screens as figures
from ricciscope_dashboard.pages.screens import why
from ricciscope_dashboard.pages.screens.scope import chosen_pair, knockouts, watched, with_settings
from ricciscope_dashboard.routing.exports import exported
from ricciscope_dashboard.routing.fragments import fragment
from ricciscope_dashboard.routing.markup import Node
from ricciscope_dashboard.routing.parameters import pair_token
from ricciscope_dashboard.routing.view import Changes, View

_TITLES = {DISCONNECTED: "Disconnect", "lowered": "Weaken", "raised": "Strengthen"}


def _of_edges(view: View) -> bool:
    return view.text("section") == "edges"


def _screen(view: View) -> Screen:
    if _of_edges(view):
        return screens.dampenings(view.study, view.group, watched(view))
    return knockouts(view)


def _click(screened: str | Pair) -> Changes:
    """A gene is knocked out here; an edge is dampened on the Knockout page."""
    if isinstance(screened, tuple):
        return {"*": "local", "/": "knockout", "dampen": pair_token(screened)}
    return {"out": screened}


def answer(view: View) -> Node:
    return sentences.of_pair(_screen(view), chosen_pair(view))


def body(view: View) -> Node:
    screen, pair = _screen(view), chosen_pair(view)
    ranked, name = screen.ranked(pair), pair_name(pair)
    overview = panel(
        view,
        f"Effects on {name}",
        graph(
            view,
            "effects",
            figures.effects(ranked, list(map(_click, ranked.index))),
            height="20rem",
        )
        if ranked["delta"].notna().any()
        else empty("There is no change in curvature to draw."),
        help="A lower curvature weakens the pair, and a higher one strengthens it. Direct means a "
        "neighbour of one of its genes, or an edge at one: these have an effect by construction.",
        table=ranked_effects,
        figure=True,
    )
    tables = [
        panel(view, f"{_TITLES[outcome]} {name}", _rows(screen, rows), table=ranked_effects)
        for outcome, rows in ranked.groupby("outcome", sort=False)
    ]
    counts = short_table(
        screen.summary().reset_index(), [{"pair": pair_token(one)} for one in screen.pairs]
    )
    everyone = panel(view, "Every pair", html.Div(counts, className="scrolls"), table=effect_counts)
    side = [curves(view), searched(view)] if _of_edges(view) else why.explanation(view)
    return beside([overview, *tables, everyone], side)


def _rows(screen: Screen, ranked: pd.DataFrame) -> Node:
    table = pd.DataFrame(
        {
            "place": ranked["place"],
            "gene" if ranked.index.nlevels == 1 else "edge": map(sentences.name_of, ranked.index),
            "delta": ranked["delta"],
            "hops": ranked["hops"],
            "direct": np.where(ranked["direct"], "direct", ""),
        }
    )
    if ranked["delta"].isna().all():
        table = table.assign(outcome=DISCONNECTED).drop(columns=["place", "delta"])
    return grid(table, list(map(_click, ranked.index)), rows=6, defined=screen.columns)


@exported
def ranked_effects(view: View) -> pd.DataFrame:
    pair = chosen_pair(view)
    return with_settings(view, _screen(view).ranked(pair), {"pair": pair_name(pair)})


@exported
def effect_counts(view: View) -> pd.DataFrame:
    return with_settings(view, _screen(view).summary(), {})


@exported
def top_edge_curves(view: View) -> pd.DataFrame:
    pair = chosen_pair(view)
    table = screens.top_curves(_screen(view), pair)
    return with_settings(view, table, {"pair": pair_name(pair)})


@fragment
def searched(view: View) -> Node:
    return why.explanation(view) if view.genes("out") else None


@fragment
def curves(view: View) -> Node:
    edges = _screen(view).ranked(chosen_pair(view)).index
    if edges.empty:
        return panel(view, "Dampening curves", empty("No edge moves this pair."))
    drawn = figures.top_curves(top_edge_curves(view), {pair_name(e): _click(e) for e in edges})
    return panel(
        view,
        "Dampening curves",
        graph(view, "top-curves", drawn, height="calc(var(--stage) - 5rem)"),
        remark(
            "Click an edge, here or in a table, to dampen it step by step on the Knockout page."
        ),
        help="The pair's curvature as each of the edges with the largest effects loses its "
        "strength. Bridges, the edges that alone hold part of the network on, are not screened.",
        table=top_edge_curves,
        figure=True,
    )
