"""Mass moving between two neighbourhoods."""

import pandas as pd

from ricciscope.datasets.toys.neighbourhoods import PARTNERS, Neighbourhoods, neighbourhoods
from ricciscope_dashboard.components.base import remark
from ricciscope_dashboard.components.old_tables import short_table
from ricciscope_dashboard.components.panel import columns, graph, panel
from ricciscope_dashboard.figures.toys import moving_mass
from ricciscope_dashboard.pages.learn.parts import STAGE, as_simulated, as_toy, dial, dials, player
from ricciscope_dashboard.routing.exports import exported
from ricciscope_dashboard.routing.fragments import fragment
from ricciscope_dashboard.routing.markup import Node
from ricciscope_dashboard.routing.view import View

_FRAMES = 18


def _shared(view: View) -> int:
    return view.integer("shared", 1, 0, PARTNERS)


def _frame(view: View) -> int:
    return view.integer("moved", 0, 0, _FRAMES)


def _toy(view: View) -> Neighbourhoods:
    return neighbourhoods(_shared(view))


def answer(view: View) -> Node:
    return _toy(view).sentence()


def body(view: View) -> Node:
    shared = dial("shared", "Partners that A and B share", _shared(view.shown), 0, PARTNERS)
    moved = player("moved", "Move the mass", _frame(view.shown), _FRAMES)
    return [dials(shared, moved), figures(view)]


@exported
def toy_moves(view: View) -> pd.DataFrame:
    moves = _toy(view).moves.set_index("origin")
    return as_toy(moves.assign(path=moves["path"].map(" → ".join)))


@fragment
def figures(view: View) -> Node:
    view = as_simulated(view)
    stage = panel(
        view,
        "From A's neighbours to B's",
        graph(view, "mass", moving_mass(_toy(view), _frame(view) / _FRAMES), height=STAGE),
        help="Each gene spreads one unit of mass over its neighbours. Curvature compares the "
        "cheapest way to move A's onto B's with the distance from A to B.",
        figure=True,
    )
    moves = panel(
        view,
        "The cheapest plan",
        short_table(toy_moves(view)[["path", "mass", "path_length"]]),
        remark("Mass times length, summed, is the Wasserstein distance W1."),
        table=toy_moves,
    )
    return columns(stage, moves)
