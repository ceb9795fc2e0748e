"""Whether a screen's candidates keep their rank and direction."""

from ricciscope.narrative.background import of_stability
from ricciscope.narrative.uncertainty import share_as_count
from ricciscope.network.arrays import pair_name
from ricciscope.results import uncertainty as results
from ricciscope.results.screens import with_shuffled_ranks
from ricciscope.results.table import ResultTable
from ricciscope.stats.screen_background import ScreenBackground
from ricciscope.stats.screen_stability import ScreenStability
from ricciscope.stats.support import RESAMPLES
from ricciscope.study import uncertainty
from ricciscope_dashboard.components import controls, wiring
from ricciscope_dashboard.components.base import empty, row
from ricciscope_dashboard.components.panel import graph, panel
from ricciscope_dashboard.components.perturbing import TRIED, shown
from ricciscope_dashboard.components.tables import cautions, grid
from ricciscope_dashboard.components.watch_list import NO_PAIR, choose_pair, chosen_pair, watch_list
from ricciscope_dashboard.figures import certainty
from ricciscope_dashboard.figures.marks import rows_height
from ricciscope_dashboard.figures.style import DELTA_LIMIT, plain
from ricciscope_dashboard.pages.certainty.edges import searched
from ricciscope_dashboard.routing.exports import exported
from ricciscope_dashboard.routing.fragments import fragment
from ricciscope_dashboard.routing.markup import Node, action
from ricciscope_dashboard.routing.parameters import Choice, pair_token
from ricciscope_dashboard.routing.shared import DAMPEN, GENE, OUT, WATCH
from ricciscope_dashboard.routing.view import PAGE, Changes, View

SCREEN = Choice("screen", {"genes": "Knockouts", "edges": "Dampened edges"})
_MOST_ROWS = 15


def _of_edges(view: View) -> bool:
    return view[SCREEN] == "edges"


def _repeated(view: View) -> ScreenStability:
    return uncertainty.screen(view.study, view.group, view[WATCH], edges=_of_edges(view))


def _so_far(view: View, *, bar: bool = False) -> tuple[ScreenBackground | None, Node]:
    _repeated(view)  # first, so that it does not wait behind the shuffles
    return wiring.so_far(view, edges=_of_edges(view), pair=chosen_pair(view), bar=bar)


@exported
def candidate_stability(view: View) -> ResultTable:
    return _table(view, wiring.background(view, edges=_of_edges(view), pair=chosen_pair(view)))


def _table(view: View, background: ScreenBackground | None) -> ResultTable:
    table = results.stability(shown(view), _repeated(view), chosen_pair(view), searched(view))
    return with_shuffled_ranks(table, background)


def answer(view: View) -> Node:
    if not view[WATCH]:
        return NO_PAIR
    pair, (background, waiting) = chosen_pair(view), _so_far(view)
    return [of_stability(_repeated(view).table(pair), pair, RESAMPLES, background), waiting]


def body(view: View) -> Node:
    return [*([choices(view), candidates(view)] if view[WATCH] else []), watch_list(view)]


@fragment
def choices(view: View) -> Node:
    return row(
        choose_pair(view, **controls.SMALL),
        controls.segments(view, SCREEN, "Screen", **controls.SMALL),
    )


@fragment
def candidates(view: View) -> Node:
    background, waiting = _so_far(view, bar=True)
    table, gene, title = _table(view, background), view[GENE], "Rank and direction"
    widen = [gene and action("All candidates", {GENE: None})]
    if not len(table):
        nothing = empty(f"{gene or 'The screen'} has no effect on this pair.")
        return panel(view, title, nothing, tools=widen)
    key, token = (DAMPEN, pair_token) if _of_edges(view) else (OUT, str)
    alone: Changes = {PAGE: "knockout", **dict.fromkeys(TRIED)}
    clicks: list[Changes] = [{**alone, key: token(name)} for name in table.rows.index]
    first = table.rows.head(_MOST_ROWS)
    drawn = certainty.intervals(
        first,
        "delta",
        clicks[:_MOST_ROWS],
        title=f"Δ in the one-step curvature of {plain(pair_name(chosen_pair(view)))}",
        limit=DELTA_LIMIT,
        remarks=[
            f"rank {each.best_rank:.0f} to {each.worst_rank:.0f}; same direction in "
            + share_as_count(each.same_sign, RESAMPLES)
            for each in first.itertuples()
        ],
    )
    return panel(
        view,
        title,
        cautions(table),
        waiting,
        graph(view, "stability", drawn, height=rows_height(len(first))),
        grid(table.without("median"), clicks),
        help="The whole screen is repeated on each resample. Ranks go by the size of Δ, and no "
        "effect ranks last. A rank that shuffled strengths give as often comes from the wiring, "
        "and is no support. Click a candidate to try it.",
        table=candidate_stability,
        figure=True,
        tools=widen,
    )
