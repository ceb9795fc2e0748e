"""How many clusters hold when the samples are resampled, and which samples move."""

import pandas as pd

from ricciscope.samples.clustering import STABLE, Clusterings
from ricciscope.study import subtypes
from ricciscope_dashboard.components.base import empty
from ricciscope_dashboard.components.old_tables import grid, short_table
from ricciscope_dashboard.components.panel import columns, graph, panel
from ricciscope_dashboard.figures.subtypes import stability_curves
from ricciscope_dashboard.pages.samples.scope import (
    cautions,
    chosen_k,
    chosen_method,
    sample_clusters,
)
from ricciscope_dashboard.routing.exports import exported
from ricciscope_dashboard.routing.fragments import fragment
from ricciscope_dashboard.routing.markup import Node
from ricciscope_dashboard.routing.view import View


def suggestion(view: View) -> Clusterings:
    return subtypes.suggestion(view.study, chosen_method(view))


def answer(view: View) -> Node:
    return subtypes.suggestion_in_words(suggestion(view))


@exported
def cluster_stability(view: View) -> pd.DataFrame:
    return suggestion(view).evidence


def body(view: View) -> Node:
    table = cluster_stability(view)
    table = table.assign(stable=table["stable"].map({True: "yes", False: "no"}))
    curves = panel(
        view,
        "Stability of each number of clusters",
        graph(view, "stability", stability_curves(suggestion(view))),
        help="The cohort is clustered again on 20 draws of 80% of its samples. A cluster is stable "
        f"if it overlaps its partners there by {STABLE} or more. Where subtypes blend into each "
        "other, the suggestion is too low: coarser groups are the stable ones.",
        table=cluster_stability,
        figure=True,
    )
    rows = short_table(table.reset_index(), [{"k": k} for k in table.index])
    evidence = panel(view, "Evidence", rows, table=cluster_stability)
    return [columns(curves, evidence), cautions(view), doubtful(view)]


@fragment
def doubtful(view: View) -> Node:
    table = sample_clusters(view).query("firmness < 1 or note == 'outlier'").sort_values("firmness")
    clicks = [{"sample": sample, "section": None} for sample in table.index]
    return panel(
        view,
        f"Outliers and samples that move, at k = {chosen_k(view)}",
        grid(table.reset_index(), clicks)
        if len(table)
        else empty("There is no outlier, and every resample keeps every sample in its cluster."),
        help="Firmness is the share of resamples that keep a sample in its cluster.",
        table=sample_clusters,
    )
