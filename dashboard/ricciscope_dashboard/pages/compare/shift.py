"""Whether curvature as a whole moves between the groups."""

import pandas as pd
from dash import html

from ricciscope.columns.stats import COMPARISON, DELTA
from ricciscope.narrative import comparison as sentences
from ricciscope.results import comparison as tables
from ricciscope.results.table import ResultTable
from ricciscope.stats.measures import DISTRIBUTION
from ricciscope_dashboard.components.base import remark
from ricciscope_dashboard.components.panel import columns, graph, panel
from ricciscope_dashboard.components.tables import cautions, facts, grid
from ricciscope_dashboard.figures import comparison as figures
from ricciscope_dashboard.pages.compare import details, scope
from ricciscope_dashboard.routing.exports import exported
from ricciscope_dashboard.routing.fragments import fragment
from ricciscope_dashboard.routing.markup import Node
from ricciscope_dashboard.routing.view import View


def answer(view: View) -> Node:
    chosen, result, waiting = scope.so_far(view)
    said = sentences.shift(result, chosen.case, chosen.control) + sentences.departures(chosen)
    return [said, waiting]


def body(view: View) -> Node:
    chosen = scope.contrast(view)
    overview = panel(
        view,
        "Curvature of the edges",
        distributions(view, edge_distributions(view), "Edges"),
        remark(sentences.design(chosen.groups, chosen.case, chosen.control)),
        help="One-step curvature of every edge, weighted in each group by that group's "
        "correlations. Sandhu et al. read higher curvature as a more robust network.",
        table=edge_distributions,
        figure=True,
    )
    return columns(
        [overview, statistics(view)], [details.searched(view), chance(view), tails(view)]
    )


def distributions(view: View, counts: ResultTable, noun: str) -> Node:
    named = counts.rows.set_axis(scope.groups(view), axis=1)
    across = counts.columns["curvature"].label
    drawn = figures.distributions(named, scope.colours(view.study), across, noun)
    return html.Div([graph(view, f"distributions-{noun}", drawn), cautions(counts)])


@exported
def edge_distributions(view: View) -> ResultTable:
    return tables.histogram(scope.contrast(view))


@exported
def shift_summary(view: View) -> ResultTable:
    return tables.summary(*scope.tested(view))


@fragment
def chance(view: View) -> Node:
    chosen, result, waiting = scope.so_far(view, bar=True)
    shown = result.summary.loc["mean_curvature"].filter(details.FINDING)
    said = [sentences.size_effect(result)] * result.groups.unequal
    said += [sentences.chance(result)] * bool(result.permutations)
    said += [sentences.CIRCULAR if chosen.study.groups_are_clusters else sentences.wilcoxon(result)]
    body = facts(COMPARISON, **shown), waiting, *map(remark, said)
    return panel(view, "Is it chance?", *body, table=shift_summary)


@fragment
def tails(view: View) -> Node:
    chosen, result = scope.measured(view)
    moved = tables.summary(chosen, result).rows["difference"].head(len(DISTRIBUTION))
    ordered = pd.concat([moved.iloc[1:6], moved.iloc[:1], moved.iloc[:5:-1]])
    return panel(
        view,
        "The tails",
        graph(view, "tails", figures.changes(ordered, tables.delta_title(chosen)), height="18rem"),
        help="The change in the mean of each group's lowest and highest curvatures. The lowest "
        f"are the most fragile edges. {DELTA}",
        table=shift_summary,
        figure=True,
    )


@fragment
def statistics(view: View) -> Node:
    chosen, result, waiting = scope.so_far(view)
    table = tables.summary(chosen, result)
    return panel(
        view,
        "Every statistic",
        grid(table, rows=len(table)),
        cautions(table),
        waiting,
        help="The mean and the tails are over edges. The other rows are means over genes.",
        table=shift_summary,
    )
