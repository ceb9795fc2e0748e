"""Which samples are alike, and whether their clusters follow their labels."""

import dash_mantine_components as dmc
import pandas as pd

from ricciscope.errors import name_some
from ricciscope.samples.clustering import (
    Clustering,
    agreement,
    clusters_for_groups,
    nearest_samples,
    ward_clusters,
)
from ricciscope.study import analyses
from ricciscope_dashboard.components import controls
from ricciscope_dashboard.components.base import Node, count, note
from ricciscope_dashboard.components.panel import columns, graph, heading, panel
from ricciscope_dashboard.components.states import empty
from ricciscope_dashboard.components.tables import facts, grid, short_table
from ricciscope_dashboard.exports import exported
from ricciscope_dashboard.figures.heatmap import distance_heatmap
from ricciscope_dashboard.figures.style import group_colours
from ricciscope_dashboard.fragments import fragment
from ricciscope_dashboard.view import View

_MOST_CALLED_OUT = 8


def page(view: View) -> Node:
    size = len(sample_distances(view))
    clusters = controls.control(
        dmc.NumberInput,
        "k",
        "Clusters",
        _clustering(view.shown).k,
        min=1,
        max=size,
        allowDecimal=False,
        clampBehavior="strict",
        inline=True,
        size="xs",
        w="4.5rem",
    )
    overview = panel(
        view,
        "Distances between samples",
        heatmap(view),
        help="Each cell is the Wasserstein distance between two samples: how far one's expression "
        "must move along the network to become the other's. The tree is Ward's clustering, which "
        "never sees the labels.",
        table=sample_distances,
        figure=True,
        tools=[clusters],
    )
    return [
        heading("Samples", answer(view)),
        columns(overview, [against_labels(view), neighbours(view)]),
        every_sample(view),
    ]


@exported
def sample_distances(view: View) -> pd.DataFrame:
    return analyses.distances(view.study, run=view.run).rename_axis("sample")


@exported
def sample_clusters(view: View) -> pd.DataFrame:
    clustering, labels = _clustering(view), view.study.labels
    found = agreement(clustering, labels)
    table = pd.concat([labels, clustering.labels, found.matched], axis=1).assign(note="")
    table.loc[found.disagreeing, "note"] = "disagrees"
    table.loc[clustering.outliers, "note"] = "outlier"
    return table.rename_axis("sample")


def _clustering(view: View) -> Clustering:
    distances, groups = sample_distances(view), view.study.labels.nunique()
    usual = clusters_for_groups(distances, groups) if groups > 1 else ward_clusters(distances)
    return ward_clusters(distances, k=view.integer("k", usual.k, 1, len(distances)))


@fragment
def answer(view: View) -> Node:
    clustering = _clustering(view)
    found = agreement(clustering, view.study.labels)
    cut = f"Cut into {count(clustering.k, 'cluster')}"
    parts = [
        f"{cut}, {found.agreeing} of {found.compared} samples fall with their own label."
        if found.compared
        else f"{cut}, with no labels to compare them with."
    ]
    if alone := clustering.outliers:
        parts.append(
            f"{name_some(alone, most=3)} {'is' if len(alone) == 1 else 'are'} unlike any other."
        )
    if len(found.disagreeing) == 1 and pd.notna(other := found.matched[found.disagreeing[0]]):
        parts.append(f"{found.disagreeing[0]} clusters with {other}.")
    return " ".join(parts)


@fragment
def heatmap(view: View) -> Node:
    labels, flagged = view.study.labels, list(sample_clusters(view).query("note != ''").index)
    named = flagged if len(flagged) <= _MOST_CALLED_OUT else []
    drawn = distance_heatmap(_clustering(view), labels, group_colours(labels.dropna()), named)
    return graph(view, "distances", drawn, height="var(--stage)")


@fragment
def against_labels(view: View) -> Node:
    found = agreement(_clustering(view), view.study.labels)
    flagged = sample_clusters(view).query("note != ''").sort_values("note", ascending=False)
    shown = flagged.head(_MOST_CALLED_OUT)
    shown = shown.assign(matched=shown["matched"].mask(shown["note"] == "outlier", "none: outlier"))
    clicks = [{"sample": sample} for sample in shown.index]
    more = len(flagged) - len(shown)
    return panel(
        view,
        "Agreement with the labels",
        facts(accuracy=found.agreeing / found.compared, adjusted_rand=found.adjusted_rand)
        if found.compared
        else None,
        short_table(shown[["label", "matched"]].reset_index(), clicks)
        if len(shown)
        else empty("No sample is an outlier or disagrees with its label."),
        note(f"{more} more are marked in the table of all samples.") if more else None,
        help="Clusters are paired with labels one to one. A sample alone in its cluster is an "
        "outlier, and is not counted.",
    )


@exported
def nearest_neighbours(view: View) -> pd.DataFrame:
    nearest = nearest_samples(sample_distances(view), view.text("sample") or "")
    return pd.DataFrame({"label": view.study.labels[nearest.index], "distance": nearest})


@fragment
def neighbours(view: View) -> Node:
    sample, names = view.text("sample"), sample_distances(view).index
    choose = controls.select(view, "sample", "Sample", names, searchable=True, limit=100)
    if sample is None:
        hint = empty("Click a sample in the heatmap, or choose one, to see which are nearest.")
        return panel(view, "Nearest neighbours", choose, hint)
    table = nearest_neighbours(view).rename_axis("sample")
    rows = short_table(table.reset_index(), [{"sample": name} for name in table.index])
    return panel(view, "Nearest neighbours", choose, rows, table=nearest_neighbours)


@fragment
def every_sample(view: View) -> Node:
    table = sample_clusters(view)
    rows = grid(table.reset_index(), [{"sample": sample} for sample in table.index])
    return panel(view, "All samples", rows, table=sample_clusters)
