"""Two knockouts at once."""

import pandas as pd

from ricciscope.narrative import screens as sentences
from ricciscope.network.arrays import pair_name
from ricciscope.perturb.doubles import NOT_LETHALITY, DoubleKnockouts
from ricciscope.study import screens
from ricciscope_dashboard.components.base import count, empty, remark
from ricciscope_dashboard.components.old_tables import grid
from ricciscope_dashboard.components.panel import graph, panel
from ricciscope_dashboard.components.sections import beside
from ricciscope_dashboard.figures.screens import excess_heatmap
from ricciscope_dashboard.pages.screens import why
from ricciscope_dashboard.pages.screens.scope import chosen_pair, watched, with_settings
from ricciscope_dashboard.routing.exports import exported
from ricciscope_dashboard.routing.markup import Node
from ricciscope_dashboard.routing.view import View


def _doubles(view: View) -> DoubleKnockouts:
    return screens.doubles(view.study, view.group, watched(view))


def answer(view: View) -> Node:
    return sentences.of_doubles(_doubles(view), chosen_pair(view))


@exported
def double_knockouts(view: View) -> pd.DataFrame:
    pair = chosen_pair(view)
    more = {"pair": pair_name(pair), "caution": NOT_LETHALITY}
    return with_settings(view, _doubles(view).table(pair), more)


def body(view: View) -> Node:
    doubles, pair = _doubles(view), chosen_pair(view)
    table, matrix = doubles.table(pair), doubles.matrix(pair)
    if table.empty:
        return panel(view, "Two at once", empty("Watch other pairs to find more candidates."))
    heatmap = panel(
        view,
        f"Two at once, on {pair_name(pair)}",
        graph(view, "doubles", excess_heatmap(matrix), height="max(38rem, var(--stage) - 3.5rem)"),
        remark(
            f"{NOT_LETHALITY} In a blank cell the effects add up.",
            " A cross marks a disconnected pair." * bool(matrix.isna().any(axis=None)),
            f" Left out: {count(len(doubles.left_out), 'weaker candidate')}."
            * bool(doubles.left_out),
        ),
        help="The change with both genes knocked out, minus the two single changes. Red is a lower "
        "curvature than the sum, and blue a higher. Click a cell to see why.",
        table=double_knockouts,
        figure=True,
    )
    shown = table[["excess", "joint", "sum", *["outcome"] * bool(table["joint"].isna().any())]]
    rows = grid(shown.reset_index(), [{"out": list(both)} for both in table.index], rows=8)
    listing = panel(view, "Double knockouts", rows, table=double_knockouts)
    return beside([heatmap, listing], why.explanation(view))
