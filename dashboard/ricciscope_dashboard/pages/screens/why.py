"""Why a knockout matters: the transport before and after."""

from dataclasses import replace

from dash import html

from ricciscope.errors import name_some
from ricciscope.io.receipts import counted
from ricciscope.narrative.background import of_one
from ricciscope.narrative.network import not_applied
from ricciscope.network.arrays import Pair, pair_name
from ricciscope.perturb.effects import Perturbation
from ricciscope.perturb.explanation import Explanation
from ricciscope.results import screens as results
from ricciscope.results.table import ResultTable
from ricciscope.study import screens
from ricciscope_dashboard.components.base import empty, remark, row
from ricciscope_dashboard.components.panel import graph, panel
from ricciscope_dashboard.components.perturbing import tried
from ricciscope_dashboard.components.tables import cautions
from ricciscope_dashboard.components.watch_list import chosen_pair, named_pair
from ricciscope_dashboard.figures.transport import routes
from ricciscope_dashboard.pages.screens.scope import (
    DOUBLES,
    GENES,
    MAP,
    SECTION,
    background_so_far,
    knockouts,
    two_at_once,
)
from ricciscope_dashboard.routing.exports import exported
from ricciscope_dashboard.routing.fragments import fragment
from ricciscope_dashboard.routing.markup import Node, action
from ricciscope_dashboard.routing.parameters import pair_token
from ricciscope_dashboard.routing.shared import PAIR, WATCH, WHY
from ricciscope_dashboard.routing.view import View

_MOST_MOVES = 4
_MOST_PAIRS = 4


def knocked_out(view: View) -> list[str]:
    """The chosen genes; until there are any, the first of the section's own results."""
    if out := view[WHY]:
        return out
    if view[SECTION] == MAP:
        return list(knockouts(view).candidates.index[:1])
    pair = chosen_pair(view)
    if view[SECTION] == DOUBLES:
        return [gene for both in two_at_once(view).table(pair).index[:1] for gene in both]
    return list(knockouts(view).ranked(pair).index[:1])


def _pairs(view: View, out: list[str]) -> tuple[Pair, list[Pair]]:
    """The pair to explain, and the others to offer. The map opens on the one that moves most."""
    if view[SECTION] != MAP:
        return chosen_pair(view), []
    moved = knockouts(view).most_moved(out)[:_MOST_PAIRS]
    pair = named_pair(view) or moved[0]
    return pair, [one for one in view[WATCH] if one in (pair, *moved)]


def _explanation(view: View) -> Explanation:
    out = knocked_out(view)
    return screens.explanation(view.study, view.group, _pairs(view, out)[0], out)


@exported
def transport_moves(view: View) -> ResultTable:
    table = results.moves(view.study, view.group, _explanation(view))
    undampened = not_applied(Perturbation((), tried(view).perturbation.dampen))
    return replace(table, cautions=[*table.cautions, *undampened])


@fragment
def by_wiring(view: View) -> Node:
    if len(out := knocked_out(view)) != 1 or view[SECTION] not in (MAP, GENES):
        return None
    found, waiting = background_so_far(view)
    return remark(said.strip()) if (said := of_one(found, out[0])) else waiting


@fragment
def explanation(view: View) -> Node:
    if not (out := knocked_out(view)):
        return panel(view, "Why it matters", empty("Click a gene, or find one, to knock it out."))
    why, (pair, offered) = _explanation(view), _pairs(view, out)
    chips = [
        action(pair_name(one), {PAIR: pair_token(one)}, look="chip on" if one == pair else "chip")
        for one in offered
    ]
    moves = len(why.most_changed(len(why.table())))
    some = f" Of {counted(moves, 'move')}, the {_MOST_MOVES} that change most are drawn."
    drawn = routes(why, view.network, _MOST_MOVES)
    return panel(
        view,
        f"Without {name_some(out, most=3)}",
        row(*chips) if len(chips) > 1 else None,
        html.P(why.sentence, className="finding"),
        by_wiring(view),
        graph(view, "transport", drawn, height="var(--routes)"),
        remark(
            f"Each solid line carries a share of {pair[0]}'s neighbourhood to {pair[1]}'s."
            + some * (moves > _MOST_MOVES)
        ),
        cautions(transport_moves(view)),
        help="Each gene spreads its mass over its neighbours, by strength. Curvature is 1 minus "
        "the mean path that this mass must travel, over the length of the pair's own path, which "
        "is dotted. This is one cheapest way to move it; another may be as cheap. "
        "The table has every move.",
        table=transport_moves,
        figure=True,
    )
