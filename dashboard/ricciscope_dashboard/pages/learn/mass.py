"""Mass moving between two neighbourhoods."""

from ricciscope.datasets.toys.neighbourhoods import PARTNERS, neighbourhoods
from ricciscope.narrative import learn as words
from ricciscope.results.learn import moves_table
from ricciscope.results.table import ResultTable
from ricciscope_dashboard.components.base import remark
from ricciscope_dashboard.components.panel import columns
from ricciscope_dashboard.components.tables import short_table
from ricciscope_dashboard.figures.toys import moving_mass
from ricciscope_dashboard.pages.learn.parts import dial, dials, example, player
from ricciscope_dashboard.routing.exports import exported
from ricciscope_dashboard.routing.fragments import fragment
from ricciscope_dashboard.routing.markup import Node
from ricciscope_dashboard.routing.parameters import Integer
from ricciscope_dashboard.routing.view import View

_FRAMES = 18

SHARED = Integer("shared", 1, 0, PARTNERS)
MOVED = Integer("moved", 0, 0, _FRAMES)


@exported
def toy_moves(view: View) -> ResultTable:
    return moves_table(view[SHARED])


def answer(view: View) -> Node:
    return words.moving_mass(neighbourhoods(view[SHARED]).transport)


def body(view: View) -> Node:
    shared = dial(view, SHARED, "Partners that A and B share")
    return [dials(shared, player(view, MOVED, "Move the mass")), figures(view)]


@fragment
def figures(view: View) -> Node:
    stage = example(
        view,
        "From A's neighbours to B's",
        figure=moving_mass(neighbourhoods(view[SHARED]), view[MOVED] / _FRAMES),
        help="Each gene spreads one unit of mass over its neighbours. Curvature compares the "
        "cheapest way to move A's onto B's with the distance from A to B.",
    )
    moves = example(
        view,
        "The cheapest plan",
        short_table(toy_moves(view)),
        remark("Mass times length, summed, is the Wasserstein distance W1."),
        table=toy_moves,
    )
    return columns(stage, moves)
