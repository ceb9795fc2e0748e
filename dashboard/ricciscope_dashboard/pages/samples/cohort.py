"""The heatmap, the map and the table of samples. A chosen sample is marked in all three."""

from dataclasses import replace

import dash_mantine_components as dmc
import pandas as pd

from ricciscope.errors import InputError
from ricciscope.samples.clustering import nearest_samples
from ricciscope.storage.editing import set_groups
from ricciscope.storage.library import BUILT_IN
from ricciscope.study import subtypes
from ricciscope.study.model import Study
from ricciscope_dashboard.components import old_controls as controls
from ricciscope_dashboard.components.base import empty, remark, row
from ricciscope_dashboard.components.old_tables import facts, grid, short_table
from ricciscope_dashboard.components.panel import columns, graph, panel
from ricciscope_dashboard.figures.heatmap import distance_heatmap
from ricciscope_dashboard.figures.style import CATEGORIES, group_colours
from ricciscope_dashboard.figures.subtypes import sample_map
from ricciscope_dashboard.pages.samples.scope import (
    cautions,
    clustering,
    sample_clusters,
)
from ricciscope_dashboard.routing.edits import SAID, edit, edit_button
from ricciscope_dashboard.routing.exports import exported
from ricciscope_dashboard.routing.fragments import fragment
from ricciscope_dashboard.routing.markup import Node
from ricciscope_dashboard.routing.view import Changes, View

_MOST_CALLED_OUT = 8
_USUAL_STRIPS, _MOST_STRIPS = 2, 6


def answer(view: View) -> Node:
    return subtypes.in_words(view.study, clustering(view))


def body(view: View) -> Node:
    clustering(view)  # one progress bar, not one in each panel
    meaning = (
        "the Wasserstein distance W1 between two samples: how far one's expression must move along "
        "the network to become the other's"
        if subtypes.has_wasserstein(view.study)
        else "the correlation distance between two samples, since these values have no W1"
    )
    overview = panel(
        view,
        "Distances between samples",
        heatmap(view),
        help=f"Each cell is {meaning}. The outlined clusters never see the labels. In a strip of "
        "numbers, darker is higher. Drag to zoom, and double-click to zoom out.",
        table=sample_distances,
        figure=True,
        tools=[strip_choice(view)],
    )
    side = (cautions, plane, neighbours, against_labels, keeping)
    return columns([overview, every_sample(view)], [draw(view) for draw in side])


@exported
def sample_distances(view: View) -> pd.DataFrame:
    return subtypes.shown_distances(view.study).rename_axis("sample")


def _chosen_sample(view: View) -> str | None:
    sample = view.text("sample")
    if sample is not None and sample not in sample_distances(view).index:
        raise InputError(f"There is no sample {sample} in this study.")
    return sample


def _drawable(study: Study) -> list[str]:
    """The sheet's other columns that hold numbers or a few categories."""
    return [
        str(name)
        for name, values in study.sheet.items()
        if name != study.group_column
        and values.nunique() > 1
        and (pd.api.types.is_numeric_dtype(values) or values.nunique() <= len(CATEGORIES))
    ]


def _strips(view: View) -> list[str]:
    known = _drawable(view.study)
    return [name for name in view.texts("strips", known[:_USUAL_STRIPS]) if name in known]


@fragment
def strip_choice(view: View) -> Node:
    if not (known := _drawable(view.study)):
        return None
    return controls.control(
        dmc.MultiSelect,
        "strips",
        "Show",
        _strips(view.shown),
        inline=True,
        data=known,
        maxValues=_MOST_STRIPS,
        size="xs",
    )


@fragment
def heatmap(view: View) -> Node:
    study, flagged = view.study, list(sample_clusters(view).query("note != ''").index)
    labels = subtypes.known_labels(study)
    drawn = distance_heatmap(
        replace(clustering(view), distances=sample_distances(view)),
        labels,
        group_colours(labels),
        flagged if len(flagged) <= _MOST_CALLED_OUT else [],
        sheet=study.sheet[_strips(view)[:_MOST_STRIPS]],
        chosen=_chosen_sample(view),
        unit="W1" if subtypes.has_wasserstein(study) else "Distance",
    )
    return graph(view, "distances", drawn, height="calc(var(--stage) - 2.5rem)")


@exported
def sample_positions(view: View) -> pd.DataFrame:
    return subtypes.sample_map(view.study).positions


@fragment
def plane(view: View) -> Node:
    found, groups = subtypes.sample_map(view.study), subtypes.known_labels(view.study)
    if groups.nunique() < 2:
        groups = subtypes.as_groups(clustering(view))[0]
    drawn = sample_map(found.positions, groups, group_colours(groups), chosen=_chosen_sample(view))
    return panel(
        view,
        "Map",
        graph(view, "map", drawn, height="16rem"),
        help=f"Samples that are alike lie close together. This plane keeps {found.shown:.0%} of "
        "the squared distances, so samples that touch here may still differ.",
        table=sample_positions,
        figure=True,
    )


@fragment
def against_labels(view: View) -> Node:
    found = subtypes.against_labels(view.study, clustering(view))
    if not found.compared:
        return None
    flagged = (
        sample_clusters(view)
        .query("note != ''")
        .sort_values("note", ascending=False, kind="stable")
    )
    shown = flagged.head(_MOST_CALLED_OUT)
    shown = shown.assign(matched=shown["matched"].mask(shown["note"] == "outlier", "none: outlier"))
    clicks = [{"sample": sample} for sample in shown.index]
    more = len(flagged) - len(shown)
    return panel(
        view,
        "Agreement with the labels",
        facts(accuracy=found.agreeing / found.compared, adjusted_rand=found.adjusted_rand),
        short_table(shown[["label", "matched"]].reset_index(), clicks)
        if len(shown)
        else empty("No sample is an outlier or disagrees with its label."),
        remark(f"{more} more are marked in the table of all samples.") if more else None,
        help="Clusters are paired with labels one to one. An outlier is far from all other "
        "samples or alone in its cluster, and is not counted.",
    )


@exported
def nearest_neighbours(view: View) -> pd.DataFrame:
    nearest = nearest_samples(sample_distances(view), view.text("sample") or "")
    column = "distance" if subtypes.has_wasserstein(view.study) else "correlation_distance"
    return pd.DataFrame({"label": view.study.labels.reindex(nearest.index), column: nearest})


@fragment
def neighbours(view: View) -> Node:
    sample, names = view.text("sample"), sample_distances(view).index
    choose = controls.select(view, "sample", "Sample", names, searchable=True, limit=100)
    if sample is None:
        hint = empty("Click a sample in the heatmap, the map or the table to see its neighbours.")
        return panel(view, "Nearest neighbours", choose, hint)
    table = nearest_neighbours(view).rename_axis("sample")
    rows = short_table(table.reset_index(), [{"sample": name} for name in table.index])
    return panel(view, "Nearest neighbours", choose, rows, table=nearest_neighbours)


@fragment
def every_sample(view: View) -> Node:
    table = sample_clusters(view)
    if subtypes.known_labels(view.study).empty:
        table = table.drop(columns=["label", "matched"])
    rows = grid(table.reset_index(), [{"sample": sample} for sample in table.index])
    return panel(view, "All samples", rows, table=sample_clusters)


@fragment
def keeping(view: View) -> Node:
    if view.study.expression is None:
        return None
    where = "your own copy of this study" if view.study.id in BUILT_IN else "the sample sheet"
    return panel(
        view,
        "Keep these clusters",
        remark(f"They become a new column of {where}, and each gets a network. No label is lost."),
        row(edit_button("Use these clusters as groups", use_clusters, look="button")),
    )


@edit
def use_clusters(view: View) -> Changes:
    study = set_groups(view.study.id, *subtypes.as_groups(clustering(view)))
    said = "The clusters are now the groups. The study's Details can change them back."
    return {"study": study.id, "group": None, "first": None, "second": None, SAID: said}
