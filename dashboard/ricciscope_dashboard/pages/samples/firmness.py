"""How many clusters hold when the samples are resampled, and which samples move."""

from ricciscope.narrative import samples as sentences
from ricciscope.results import samples as results
from ricciscope.results.table import ResultTable
from ricciscope.samples.clustering import STABLE, Clusterings
from ricciscope.study import subtypes
from ricciscope_dashboard.components.base import empty
from ricciscope_dashboard.components.panel import columns, graph, panel
from ricciscope_dashboard.components.tables import grid, short_table
from ricciscope_dashboard.figures.subtypes import stability_curves
from ricciscope_dashboard.pages.samples.scope import cautions, clustering
from ricciscope_dashboard.routing.exports import exported
from ricciscope_dashboard.routing.fragments import fragment
from ricciscope_dashboard.routing.markup import Node
from ricciscope_dashboard.routing.shared import METHOD, SAMPLE, K
from ricciscope_dashboard.routing.view import CLEAR, Changes, View


def suggestion(view: View) -> Clusterings:
    return subtypes.suggestion(view.study, view[METHOD])


def answer(view: View) -> Node:
    return sentences.suggestion(suggestion(view))


@exported
def cluster_stability(view: View) -> ResultTable:
    return results.stability(view.study, view[METHOD])


def body(view: View) -> Node:
    table = cluster_stability(view)
    clicks: list[Changes] = [{K: k} for k in table.rows.index]
    curves = panel(
        view,
        "Stability of each number of clusters",
        graph(view, "stability", stability_curves(suggestion(view), clicks)),
        help="The cohort is clustered again on 20 draws of 80% of its samples. A cluster is stable "
        f"if it overlaps its partners there by {STABLE} or more. Where subtypes blend into each "
        "other, the suggestion is too low: coarser groups are the stable ones.",
        table=cluster_stability,
        figure=True,
    )
    evidence = panel(view, "Evidence", short_table(table, clicks), table=cluster_stability)
    return [columns(curves, evidence), cautions(view), doubtful(view)]


@exported
def moving_samples(view: View) -> ResultTable:
    return results.moving(view.study, clustering(view))


@fragment
def doubtful(view: View) -> Node:
    table = moving_samples(view)
    clicks = [{CLEAR: "local", SAMPLE: sample} for sample in table.rows.index]
    return panel(
        view,
        f"Outliers and samples that move, at k = {view[K]}",
        grid(table, clicks)
        if len(table)
        else empty("There is no outlier, and every resample keeps every sample in its cluster."),
        help="Firmness is the share of resamples that keep a sample in its cluster.",
        table=moving_samples,
    )
