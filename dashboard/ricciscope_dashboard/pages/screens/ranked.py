"""One pair's knockouts or dampened edges, ranked (Tables 1 to 6 of Elkin et al.)."""

from dash import html

from ricciscope.narrative import screens as sentences
from ricciscope.network.arrays import pair_name
from ricciscope.perturb.effects import DISCONNECTED
from ricciscope.results import screens as results
from ricciscope.results.table import ResultTable
from ricciscope.stats.screen_background import ScreenBackground
from ricciscope_dashboard.components.base import empty, remark
from ricciscope_dashboard.components.panel import graph, panel
from ricciscope_dashboard.components.sections import beside
from ricciscope_dashboard.components.tables import grid, short_table
from ricciscope_dashboard.components.watch_list import chosen_pair
from ricciscope_dashboard.figures import screens as figures
from ricciscope_dashboard.pages.screens import shuffled, why
from ricciscope_dashboard.pages.screens.scope import (
    EDGES,
    SECTION,
    background,
    background_so_far,
    clicks,
    ordered,
    screen,
)
from ricciscope_dashboard.routing.exports import exported
from ricciscope_dashboard.routing.fragments import fragment
from ricciscope_dashboard.routing.markup import Node
from ricciscope_dashboard.routing.parameters import Choice, pair_token
from ricciscope_dashboard.routing.shared import PAIR, WHY
from ricciscope_dashboard.routing.view import View

OUTCOME = Choice("outcome", sentences.VERBS)
"""Which panel's table is exported."""


def answer(view: View) -> Node:
    screened, (found, waiting) = screen(view), background_so_far(view)
    return [sentences.of_pair(screened, chosen_pair(view), found), waiting]


def body(view: View) -> Node:
    rows, name = _ranked(view, None).rows, pair_name(chosen_pair(view))
    overview = panel(
        view,
        f"Effects on {name}",
        graph(view, "effects", figures.effects(rows, clicks(rows)), height="20rem")
        if rows["delta"].notna().any()
        else empty("There is no change in curvature to draw."),
        help="A lower curvature weakens the pair, and a higher one strengthens it. Direct means a "
        "neighbour of one of its genes, or an edge at one: these have an effect by construction.",
        table=ranked_effects,
        figure=True,
    )
    chosen = [{PAIR: pair_token(one)} for one in screen(view).pairs]
    counts = html.Div(short_table(effect_counts(view), chosen), className="scrolls")
    everyone = panel(view, "Every pair", counts, table=effect_counts)
    side = [curves(view), searched(view)] if view[SECTION] == EDGES else why.explanation(view)
    return beside([shuffled.comparison(view), by_outcome(view), overview, everyone], side)


@fragment
def by_outcome(view: View) -> Node:
    found, waiting = background_so_far(view)
    table, name = ordered(view, _ranked(view, found)), pair_name(chosen_pair(view))
    panels = [
        panel(
            view,
            f"{verb.title()} {name}",
            _rows(part, outcome),
            table=effects_of_one_kind,
            given={OUTCOME: outcome},
        )
        for outcome, verb in sentences.VERBS.items()
        if len(part := results.with_outcome(table, outcome))
    ]
    return [*panels, waiting]


def _rows(table: ResultTable, outcome: str) -> Node:
    effect = ["outcome"] if outcome == DISCONNECTED else ["delta", "appears", "p", "q", "place"]
    return grid(table.only(*effect, "hops", "direct"), clicks(table.rows), rows=6)


def _ranked(view: View, found: ScreenBackground | None) -> ResultTable:
    return results.ranked(view.study, view.group, screen(view), chosen_pair(view), found)


@exported
def ranked_effects(view: View) -> ResultTable:
    return _ranked(view, background(view))


@exported
def effects_of_one_kind(view: View) -> ResultTable:
    return results.with_outcome(ordered(view, ranked_effects(view)), view[OUTCOME])


@exported
def effect_counts(view: View) -> ResultTable:
    return results.counts(view.study, view.group, screen(view))


@exported
def top_edge_curves(view: View) -> ResultTable:
    return results.top_curves(view.study, view.group, screen(view), chosen_pair(view))


@fragment
def searched(view: View) -> Node:
    return why.explanation(view) if view[WHY] else None


@fragment
def curves(view: View) -> Node:
    edges = _ranked(view, None).rows
    if edges.empty:
        return panel(view, "Dampening curves", empty("No edge moves this pair."))
    dampens = dict(zip(edges.index, clicks(edges), strict=True))
    drawn = figures.top_curves(top_edge_curves(view).rows, dampens)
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
