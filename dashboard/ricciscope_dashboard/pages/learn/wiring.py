"""Three topologies of one size."""

from dash import html

from ricciscope.datasets.toys.topologies import EDGES, GENES, STEPS, three_topologies
from ricciscope.narrative import learn as words
from ricciscope.results.learn import topologies_table
from ricciscope.results.table import ResultTable
from ricciscope_dashboard.components.tables import cautions, short_table
from ricciscope_dashboard.figures.toys import mixing, walk
from ricciscope_dashboard.pages.learn.parts import dials, example, player
from ricciscope_dashboard.routing.exports import exported
from ricciscope_dashboard.routing.fragments import fragment
from ricciscope_dashboard.routing.markup import Node
from ricciscope_dashboard.routing.parameters import Integer
from ricciscope_dashboard.routing.view import View

_HEIGHT = "calc(var(--stage) - 21rem)"

WALKED = Integer("steps", 10, 0, STEPS)


@exported
def toy_topologies(view: View) -> ResultTable:
    return topologies_table(view[WALKED])


def answer(view: View) -> Node:
    return words.mixing(toy_topologies(view).rows, view[WALKED])


def body(view: View) -> Node:
    return [dials(player(view, WALKED, "Steps of a random walk, in orange")), figures(view)]


@fragment
def figures(view: View) -> Node:
    found, step, table = three_topologies(), view[WALKED], toy_topologies(view)
    networks = [
        example(view, name, figure=walk(one, step), height=_HEIGHT) for name, one in found.items()
    ]
    title = f"{GENES} genes and {EDGES} edges each"
    numbers = example(view, title, short_table(table), cautions(table), table=toy_topologies)
    curves = example(
        view,
        "Distance from equilibrium",
        figure=mixing(found, step),
        height="10rem",
        help="The Wasserstein distance from where the walk is to where it settles in the long run.",
    )
    return [html.Div(networks, className="thirds"), html.Div([numbers, curves], className="halves")]
