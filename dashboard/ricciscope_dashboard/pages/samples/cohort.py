"""The heatmaps, the map and the table of samples. A chosen sample is marked in them all."""

from ricciscope.columns.samples import SAMPLES
from ricciscope.narrative import samples as sentences
from ricciscope.results import samples as results
from ricciscope.results.table import ResultTable
from ricciscope.storage.editing import set_groups
from ricciscope.storage.library import BUILT_IN
from ricciscope.study import subtypes
from ricciscope_dashboard.components import controls
from ricciscope_dashboard.components.base import empty, remark, row
from ricciscope_dashboard.components.panel import columns, graph, panel
from ricciscope_dashboard.components.tables import facts, grid, short_table
from ricciscope_dashboard.figures.style import group_colours
from ricciscope_dashboard.figures.subtypes import sample_map
from ricciscope_dashboard.pages.samples import heatmaps, wasserstein
from ricciscope_dashboard.pages.samples.markers import FIRST, SECOND
from ricciscope_dashboard.pages.samples.scope import (
    cautions,
    chosen_sample,
    clustering,
    sample_clusters,
)
from ricciscope_dashboard.routing.edits import SAID, edit, edit_button
from ricciscope_dashboard.routing.exports import exported
from ricciscope_dashboard.routing.fragments import fragment
from ricciscope_dashboard.routing.markup import Node, link
from ricciscope_dashboard.routing.method import METHOD
from ricciscope_dashboard.routing.shared import SAMPLE
from ricciscope_dashboard.routing.view import GROUP, STUDY, Changes, View


def answer(view: View) -> Node:
    return sentences.clusters(view.study, clustering(view))


def body(view: View) -> Node:
    clustering(view)  # one progress bar, not one in each panel
    side = (cautions, wasserstein.beside_the_consensus, plane, neighbours, as_groups)
    further = (heatmaps.marker_genes, every_cluster, every_sample)
    return columns(
        heatmaps.distances(view),
        [draw(view) for draw in side],
        further=[draw(view) for draw in further],
    )


@exported
def sample_positions(view: View) -> ResultTable:
    return results.positions(view.study, view[METHOD])


@fragment
def plane(view: View) -> Node:
    found, groups = subtypes.sample_map(view.study, view[METHOD]), subtypes.known_labels(view.study)
    if groups.nunique() < 2:
        groups = subtypes.as_groups(clustering(view))[0]
    drawn = sample_map(found.positions, groups, group_colours(groups), chosen=chosen_sample(view))
    return panel(
        view,
        "Map",
        graph(view, "map", drawn, height="16.5rem"),
        help=f"Samples that are alike lie close together. This plane keeps {found.shown:.0%} of "
        "the squared distances, so samples that touch here may still differ.",
        table=sample_positions,
        figure=True,
    )


@exported
def nearest_neighbours(view: View) -> ResultTable:
    return results.neighbours(view.study, view[SAMPLE], view[METHOD])


@fragment
def neighbours(view: View) -> Node:
    sample, names = view[SAMPLE], subtypes.shown_distances(view.study, view[METHOD]).index
    choose = controls.pick(
        SAMPLE, "Sample", names, sample, searchable=True, clearable=True, limit=100
    )
    if not sample:
        hint = empty("Click a sample in the heatmap, the map or the table to see its neighbours.")
        return panel(view, "Nearest neighbours", choose, hint)
    table = nearest_neighbours(view)
    rows = short_table(table, _clicks(table))
    return panel(
        view, "Nearest neighbours", choose, rows, _own_network(view), table=nearest_neighbours
    )


def _own_network(view: View) -> Node:
    study = view.study
    if (
        study.expression is None
        or study.curvature_graph is None
        or study.settings.scale == "centred"
    ):
        return None
    changes = {"section": "patients", SAMPLE: view[SAMPLE]}
    return row(link(view, "This sample's own network", "outcome", changes))


@fragment
def every_sample(view: View) -> Node:
    table = sample_clusters(view)
    rows = grid(table.without("members"), _clicks(table), chosen=SAMPLE, wrap=True)
    return panel(
        view,
        "All samples, the doubtful first",
        rows,
        help="A sample clusters with the commonest label in its cluster. Firmness is the share of "
        "resamples that keep it there. An outlier is far from all other samples or alone in its "
        "cluster, and is not counted against the labels.",
        table=sample_clusters,
    )


@exported
def each_cluster(view: View) -> ResultTable:
    return results.each_cluster(view.study, clustering(view))


@fragment
def every_cluster(view: View) -> Node:
    found = subtypes.against_labels(view.study, clustering(view))
    agreement = [
        facts(SAMPLES, accuracy=found.accuracy, adjusted_rand=found.adjusted_rand),
        remark(
            "Accuracy is stricter than the count at the top of the page: each label gets just one "
            "cluster. The adjusted Rand index is 1 if clusters and labels agree, and 0 by chance."
        ),
    ]
    return panel(
        view,
        "Each cluster",
        short_table(each_cluster(view)),
        *(agreement if found.compared else []),
        help="Stability is how much of a cluster comes back when patients are resampled, from 0 "
        "to 1.",
        table=each_cluster,
    )


def _clicks(table: ResultTable) -> list[Changes]:
    return [{SAMPLE: sample} for sample in table.rows.index]


@fragment
def as_groups(view: View) -> Node:
    if view.study.expression is None:
        return None
    where = "your own copy of this study" if view.study.id in BUILT_IN else "the sample sheet"
    networks = sentences.networks_as_groups(view.study, clustering(view))
    return panel(
        view,
        "Keep these clusters",
        remark(f"They become a new column of {where}, and no label is lost. {networks}"),
        row(edit_button("Use these clusters as groups", use_clusters, look="button")),
    )


@edit
def use_clusters(view: View) -> Changes:
    study = set_groups(view.study.id, *subtypes.as_groups(clustering(view)))
    said = "The clusters are now the groups. The study's Details can change them back."
    return {STUDY: study.id, GROUP: None, FIRST: None, SECOND: None, SAID: said}
