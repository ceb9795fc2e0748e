"""How many clusters hold when the samples are resampled, and which samples move."""

from ricciscope.io.receipts import counted
from ricciscope.narrative import samples as sentences
from ricciscope.results import samples as results
from ricciscope.results.table import ResultTable
from ricciscope.samples.clustering import STABLE, Clusterings
from ricciscope.samples.levels import FAIR_MEAN, FAIR_WEAKEST, by_level, levels
from ricciscope.study import subtypes
from ricciscope_dashboard.components.base import empty, remark
from ricciscope_dashboard.components.panel import columns, graph, panel
from ricciscope_dashboard.components.tables import grid, short_table
from ricciscope_dashboard.figures.nesting import nested_clusters
from ricciscope_dashboard.figures.style import group_colours
from ricciscope_dashboard.figures.subtypes import stability_curves
from ricciscope_dashboard.pages.samples.scope import cautions, clustering
from ricciscope_dashboard.routing.exports import exported
from ricciscope_dashboard.routing.fragments import fragment
from ricciscope_dashboard.routing.markup import Node
from ricciscope_dashboard.routing.method import METHOD
from ricciscope_dashboard.routing.shared import SAMPLE, K
from ricciscope_dashboard.routing.view import CLEAR, Changes, View


def suggestion(view: View) -> Clusterings:
    return subtypes.suggestion(view.study, view[METHOD])


def answer(view: View) -> Node:
    found = suggestion(view)
    return f"{sentences.suggestion(view.study, found)} {sentences.other_levels(found)}"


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
        "other, coarser groups are the stable ones: look at the fine level too.",
        table=cluster_stability,
        figure=True,
    )
    evidence = panel(view, "Evidence", short_table(table, clicks), table=cluster_stability)
    return [nest(view), columns(curves, evidence), by_levels(view), cautions(view), doubtful(view)]


@exported
def clusters_by_level(view: View) -> ResultTable:
    return results.nesting(view.study, view[METHOD])


@fragment
def nest(view: View) -> Node:
    found, labels = suggestion(view), subtypes.known_labels(view.study)
    if len(named := levels(found)) < 2:
        return None
    titles = [f"{level.capitalize()}: {k}" for k, level in named.items()]
    drawn = nested_clusters(
        by_level(found), titles, [_opening(k) for k in named], labels, group_colours(labels)
    )
    return panel(
        view,
        "How the levels nest",
        graph(view, "nesting", drawn, height=f"{5.7 + 2.2 * len(named):g}rem"),
        remark(f"{sentences.nesting(found)} Click a level to open its clusters."),
        help="Each block is a cluster, as wide as it has samples. Pale pieces belong to a cluster "
        "that lies mostly elsewhere. Coarse is the fewest clusters that are all stable. Fine is "
        f"the most whose stability averages {FAIR_MEAN} or more, each being over {FAIR_WEAKEST}.",
        table=clusters_by_level,
        figure=True,
    )


@fragment
def by_levels(view: View) -> Node:
    table = clusters_by_level(view)
    rows = short_table(table, [_opening(k) for k in table.rows.index.get_level_values("k")])
    return panel(view, "The clusters of each level", rows, table=clusters_by_level)


def _opening(k: int) -> Changes:
    return {CLEAR: "local", K: k}


@exported
def moving_samples(view: View) -> ResultTable:
    return results.moving(view.study, clustering(view))


@fragment
def doubtful(view: View) -> Node:
    table = moving_samples(view)
    clicks = [{CLEAR: "local", SAMPLE: sample} for sample in table.rows.index]
    return panel(
        view,
        f"Outliers and samples that move, with {counted(view[K], 'cluster')}",
        grid(table.without("members"), clicks, wrap=True)
        if len(table)
        else empty("There is no outlier, and every resample keeps every sample in its cluster."),
        help="Firmness is the share of resamples that keep a sample in its cluster.",
        table=moving_samples,
    )
