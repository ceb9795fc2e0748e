"""Two knockouts at once."""

from ricciscope.narrative import screens as sentences
from ricciscope.network.arrays import pair_name
from ricciscope.results import screens as results
from ricciscope.results.table import ResultTable
from ricciscope_dashboard.components.base import empty, remark
from ricciscope_dashboard.components.panel import graph, panel
from ricciscope_dashboard.components.sections import beside
from ricciscope_dashboard.components.tables import grid
from ricciscope_dashboard.components.watch_list import chosen_pair
from ricciscope_dashboard.figures.screens import excess_heatmap
from ricciscope_dashboard.pages.screens import why
from ricciscope_dashboard.pages.screens.scope import two_at_once
from ricciscope_dashboard.routing.exports import exported
from ricciscope_dashboard.routing.markup import Node
from ricciscope_dashboard.routing.shared import WHY
from ricciscope_dashboard.routing.view import View


def answer(view: View) -> Node:
    return sentences.of_doubles(two_at_once(view), chosen_pair(view))


@exported
def double_knockouts(view: View) -> ResultTable:
    return results.doubles(view.study, view.group, two_at_once(view), chosen_pair(view))


def body(view: View) -> Node:
    table, pair = double_knockouts(view), chosen_pair(view)
    matrix = two_at_once(view).matrix(pair)
    if not len(table):
        return panel(view, "Two at once", empty("Watch other pairs to find more candidates."))
    heatmap = panel(
        view,
        f"Two at once, on {pair_name(pair)}",
        graph(view, "doubles", excess_heatmap(matrix), height="max(38rem, var(--stage) - 3.5rem)"),
        remark(
            " ".join([*table.cautions, "In a blank cell the effects add up."]),
            " A cross marks a disconnected pair." * bool(matrix.isna().any(axis=None)),
        ),
        help="The change with both genes knocked out, minus the two single changes. Red is a lower "
        "curvature than the sum, and blue a higher. Click a cell to see why.",
        table=double_knockouts,
        figure=True,
    )
    shown = table.only("excess", "joint", "sum", *["outcome"] * table.rows["joint"].hasnans)
    genes = table.rows[["gene_a", "gene_b"]].to_numpy().tolist()
    rows = grid(shown, [{WHY: both} for both in genes], rows=8)
    listing = panel(view, "Double knockouts", rows, table=double_knockouts)
    return beside([heatmap, listing], why.explanation(view))
