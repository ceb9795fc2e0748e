"""Two noisy signals that are pulled back to 0."""

import pandas as pd

from ricciscope.datasets.toys import reversion
from ricciscope_dashboard.components.panel import graph, panel
from ricciscope_dashboard.figures.toys import signals
from ricciscope_dashboard.pages.learn.parts import STAGE, as_simulated, as_toy, dial, dials
from ricciscope_dashboard.routing.exports import exported
from ricciscope_dashboard.routing.fragments import fragment
from ricciscope_dashboard.routing.markup import Node
from ricciscope_dashboard.routing.view import View

_PULLS, _NOISES = (0.2, 3.0), (0.0, 2.0)


def _pull(view: View) -> float:
    return view.number("pull", 1.0, *_PULLS)


def _noise(view: View) -> float:
    return view.number("noise", 1.0, *_NOISES)


def _paths(view: View) -> pd.DataFrame:
    return reversion.paths([_pull(view), reversion.WEAK_RATE], noise=_noise(view))


def answer(view: View) -> Node:
    return reversion.sentence(_paths(view))


def body(view: View) -> Node:
    pull = dial("pull", "The first signal's pull back to 0, α", _pull(view.shown), *_PULLS, 0.1)
    noise = dial("noise", "Noise", _noise(view.shown), *_NOISES, 0.1)
    return [dials(pull, noise), figures(view)]


@exported
def toy_signals(view: View) -> pd.DataFrame:
    table = as_toy(_paths(view).rename(columns="pull {:g}".format))
    table.attrs["seed"] = reversion.SEED
    return table


@fragment
def figures(view: View) -> Node:
    view = as_simulated(view)
    return panel(
        view,
        "Two Ornstein-Uhlenbeck processes",
        graph(view, "signals", signals(_paths(view)), height=STAGE),
        help="Curvature, 1 − exp(−α), is the share of a disturbance that is gone after one unit of "
        "time. That is the sense in which it measures robustness. "
        "After Fig. 3 of Sandhu et al. 2015.",
        table=toy_signals,
        figure=True,
    )
