"""Two noisy signals that are pulled back to 0."""

from ricciscope.datasets.toys.reversion import curvature, rates
from ricciscope.narrative import learn as words
from ricciscope.results.learn import signals_table
from ricciscope.results.table import ResultTable
from ricciscope_dashboard.figures.toys import signals
from ricciscope_dashboard.pages.learn.parts import dial, dials, example
from ricciscope_dashboard.routing.exports import exported
from ricciscope_dashboard.routing.fragments import fragment
from ricciscope_dashboard.routing.markup import Node
from ricciscope_dashboard.routing.parameters import Number
from ricciscope_dashboard.routing.view import View

PULL = Number("pull", 1.0, 0.2, 3.0)
NOISE = Number("noise", 1.0, 0.0, 2.0)


@exported
def toy_signals(view: View) -> ResultTable:
    return signals_table(view[PULL], view[NOISE])


def answer(view: View) -> Node:
    curvatures = {name: curvature(rate) for name, rate in rates(view[PULL]).items()}
    return words.straying(toy_signals(view).rows, curvatures, view[NOISE])


def body(view: View) -> Node:
    pull = dial(view, PULL, "The first signal's pull back to 0, α", 0.1)
    return [dials(pull, dial(view, NOISE, "Noise", 0.1)), figures(view)]


@fragment
def figures(view: View) -> Node:
    return example(
        view,
        "Two Ornstein-Uhlenbeck processes",
        figure=signals(toy_signals(view)),
        help="Curvature, 1 − exp(−α), is the share of a disturbance that is gone after one unit of "
        "time. That is the sense in which it measures robustness. "
        "After Fig. 3 of Sandhu et al. 2015.",
        table=toy_signals,
    )
