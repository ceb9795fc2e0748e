"""The two heatmaps, of distances and of marker genes, under the same columns of the sheet."""

import pandas as pd

from ricciscope.narrative import samples as sentences
from ricciscope.results import samples as results
from ricciscope.results.table import ResultTable
from ricciscope.samples.methods import WASSERSTEIN
from ricciscope.study import subtypes
from ricciscope.study.model import Study
from ricciscope_dashboard.components import controls
from ricciscope_dashboard.components.base import empty, remark
from ricciscope_dashboard.components.panel import graph, panel
from ricciscope_dashboard.figures.heatmap import distance_heatmap
from ricciscope_dashboard.figures.marker_heatmap import marker_heatmap
from ricciscope_dashboard.figures.style import CATEGORIES, group_colours
from ricciscope_dashboard.pages.samples.scope import chosen_sample, clustering
from ricciscope_dashboard.routing.exports import exported
from ricciscope_dashboard.routing.fragments import fragment
from ricciscope_dashboard.routing.markup import Node
from ricciscope_dashboard.routing.method import METHOD
from ricciscope_dashboard.routing.parameters import Texts
from ricciscope_dashboard.routing.view import View

_USUAL_STRIPS, _MOST_STRIPS = 2, 6
_MOST_CALLED_OUT = 8

STRIPS = Texts("strips", lambda view: _drawable(view.study)[:_USUAL_STRIPS])


@exported
def sample_distances(view: View) -> ResultTable:
    return results.distances(view.study, view[METHOD])


def distances(view: View) -> Node:
    meaning = (
        "the Wasserstein distance W1 between two samples: how far one's expression must move along "
        "the network to become the other's"
        if view[METHOD] == WASSERSTEIN
        else "how unlike two samples are in the most variable genes: 0 is alike, 1.4 unrelated "
        "and 2 opposite"
    )
    return panel(
        view,
        "Distances between samples",
        heatmap(view),
        help=f"Each cell is {meaning}. The outlined clusters never see the labels. In a strip of "
        "numbers, darker is higher. Drag to zoom, and double-click to zoom out.",
        table=sample_distances,
        figure=True,
        tools=[strip_choice(view)],
    )


@fragment
def strip_choice(view: View) -> Node:
    known, chosen = _drawable(view.study), _strips(view.shown)
    look = {"maxValues": _MOST_STRIPS, **controls.SMALL}
    return controls.pick_several(STRIPS, "Show", known, chosen, **look) if known else None


@fragment
def heatmap(view: View) -> Node:
    study, found = view.study, clustering(view)
    labels, flagged = subtypes.known_labels(study), results.standing_out(study, found).row_names()
    drawn = distance_heatmap(
        subtypes.as_shown(study, found),
        labels,
        group_colours(labels),
        flagged if len(flagged) <= _MOST_CALLED_OUT else [],
        sheet=study.sheet[_strips(view)],
        chosen=chosen_sample(view),
        unit=results.distance_column(study, view[METHOD]).label,
    )
    return graph(view, "distances", drawn, height="calc(var(--stage) - 2.5rem)")


@exported
def marker_levels(view: View) -> ResultTable:
    return results.marker_levels(view.study, clustering(view))


@fragment
def marker_genes(view: View) -> Node:
    study, title = view.study, "Marker genes of the clusters"
    if study.expression is None:
        return None
    found, labels = clustering(view), subtypes.known_labels(study)
    genes = subtypes.markers_of_clusters(study, found)
    if genes.empty:
        return panel(view, title, empty(sentences.unmarked(genes, found)))
    drawn, height = marker_heatmap(
        study.expression.loc[genes.index],
        genes["cluster"],
        found.labels[subtypes.as_shown(study, found).order],
        labels,
        group_colours(labels),
        sheet=study.sheet.reindex(columns=_strips(view)),
        chosen=chosen_sample(view),
    )
    return panel(
        view,
        title,
        graph(view, "markers", drawn, height=height),
        remark(
            "Orange is above a gene's mean and purple below it, in standard deviations (SD). ",
            f"{sentences.NO_Q} {sentences.unmarked(genes, found)}",
        ),
        help="Each column is a sample, in the order of the distances. Each row is one of the genes "
        "that are most clearly highest in one cluster.",
        table=marker_levels,
        figure=True,
    )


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
    return [name for name in view[STRIPS] if name in known][:_MOST_STRIPS]
