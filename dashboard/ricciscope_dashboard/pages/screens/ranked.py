"""One pair's knockouts or dampened edges, ranked (Tables 1 to 6 of Elkin et al.)."""

from dash import html

from ricciscope.narrative import screens as sentences
from ricciscope.network.arrays import Pair, pair_name
from ricciscope.perturb.effects import DISCONNECTED
from ricciscope.perturb.ranking import Screen
from ricciscope.results import screens as results
from ricciscope.results.table import ResultTable
from ricciscope.study import screens
from ricciscope_dashboard.components.base import empty, remark
from ricciscope_dashboard.components.panel import graph, panel
from ricciscope_dashboard.components.sections import beside
from ricciscope_dashboard.components.tables import grid, short_table
from ricciscope_dashboard.figures import screens as figures
from ricciscope_dashboard.pages.screens import why
from ricciscope_dashboard.pages.screens.scope import EDGES, SECTION, chosen_pair, knockouts, watched
from ricciscope_dashboard.routing.exports import exported
from ricciscope_dashboard.routing.fragments import fragment
from ricciscope_dashboard.routing.markup import Node
from ricciscope_dashboard.routing.parameters import Choice, pair_token
from ricciscope_dashboard.routing.shared import DAMPEN, OUT, PAIR, STEP, WHY
from ricciscope_dashboard.routing.view import PAGE, Changes, View

OUTCOME = Choice("outcome", sentences.VERBS)
"""Which panel's table is exported."""


def _screen(view: View) -> Screen:
    if view[SECTION] == EDGES:
        return screens.dampenings(view.study, view.group, watched(view))
    return knockouts(view)


def _click(screened: str | Pair) -> Changes:
    """A gene is knocked out here; an edge is dampened on the Knockout page, on its own."""
    if isinstance(screened, tuple):
        return {PAGE: "knockout", DAMPEN: pair_token(screened), STEP: None, OUT: None}
    return {WHY: screened}


def answer(view: View) -> Node:
    return sentences.of_pair(_screen(view), chosen_pair(view))


def body(view: View) -> Node:
    screen, pair = _screen(view), chosen_pair(view)
    ranked, name = screen.ranked(pair), pair_name(pair)
    table, clicks = ranked_effects(view), list(map(_click, ranked.index))
    overview = panel(
        view,
        f"Effects on {name}",
        graph(view, "effects", figures.effects(ranked, clicks), height="20rem")
        if ranked["delta"].notna().any()
        else empty("There is no change in curvature to draw."),
        help="A lower curvature weakens the pair, and a higher one strengthens it. Direct means a "
        "neighbour of one of its genes, or an edge at one: these have an effect by construction.",
        table=ranked_effects,
        figure=True,
    )
    tables = [
        panel(
            view,
            f"{sentences.VERBS[outcome].title()} {name}",
            _rows(results.with_outcome(table, outcome), outcome, list(map(_click, rows.index))),
            table=effects_of_one_kind,
            given={OUTCOME: outcome},
        )
        for outcome, rows in ranked.groupby("outcome", sort=False)
    ]
    counts = short_table(effect_counts(view), [{PAIR: pair_token(one)} for one in screen.pairs])
    everyone = panel(view, "Every pair", html.Div(counts, className="scrolls"), table=effect_counts)
    side = [curves(view), searched(view)] if view[SECTION] == EDGES else why.explanation(view)
    return beside([overview, *tables, everyone], side)


def _rows(table: ResultTable, outcome: str, clicks: list[Changes]) -> Node:
    effect = ["outcome"] if outcome == DISCONNECTED else ["place", "delta"]
    return grid(table.only(*effect, "hops", "direct"), clicks, rows=6)


@exported
def ranked_effects(view: View) -> ResultTable:
    return results.ranked(view.study, view.group, _screen(view), chosen_pair(view))


@exported
def effects_of_one_kind(view: View) -> ResultTable:
    return results.with_outcome(ranked_effects(view), view[OUTCOME])


@exported
def effect_counts(view: View) -> ResultTable:
    return results.counts(view.study, view.group, _screen(view))


@exported
def top_edge_curves(view: View) -> ResultTable:
    return results.top_curves(view.study, view.group, _screen(view), chosen_pair(view))


@fragment
def searched(view: View) -> Node:
    return why.explanation(view) if view[WHY] else None


@fragment
def curves(view: View) -> Node:
    edges = _screen(view).ranked(chosen_pair(view)).index
    if edges.empty:
        return panel(view, "Dampening curves", empty("No edge moves this pair."))
    drawn = figures.top_curves(top_edge_curves(view).rows, {pair_name(e): _click(e) for e in edges})
    return panel(
        view,
        "Dampening curves",
        graph(view, "top-curves", drawn, height="calc(var(--stage) - 5rem)"),
        remark("Click an edge, here or in a table, to dampen it alone on the Knockout page."),
        help="The pair's curvature as each of the edges with the largest effects loses its "
        "strength. Bridges, the edges that alone hold part of the network on, are not screened.",
        table=top_edge_curves,
        figure=True,
    )
