"""The genes that separate two labels or two clusters."""

from ricciscope.errors import InputError, MissingInputError
from ricciscope.narrative import samples as sentences
from ricciscope.results import samples as results
from ricciscope.results.table import ResultTable
from ricciscope.samples.clustering import Clustering
from ricciscope.study import subtypes
from ricciscope.study.group_names import clusters_in_order
from ricciscope_dashboard.components.base import remark, row
from ricciscope_dashboard.components.controls import SMALL, segments, select
from ricciscope_dashboard.components.panel import graph, panel
from ricciscope_dashboard.components.tables import cautions, grid, the_rest
from ricciscope_dashboard.figures.subtypes import volcano
from ricciscope_dashboard.pages.samples.scope import clustering
from ricciscope_dashboard.routing.exports import exported
from ricciscope_dashboard.routing.fragments import fragment
from ricciscope_dashboard.routing.markup import Node
from ricciscope_dashboard.routing.parameters import Choice
from ricciscope_dashboard.routing.shared import FOCUS, GENE
from ricciscope_dashboard.routing.view import GROUP, PAGE, VALUE, Changes, View

_MOST_ROWS = 2000


def _kinds(view: View) -> dict[str, str]:
    labelled = (subtypes.known_labels(view.study).value_counts() > 1).sum() > 1
    return ({"labels": "By label"} if labelled else {}) | {"clusters": "By cluster"}


def _among(view: View) -> Clustering | None:
    view.study.expression_of()  # before any wait for clusters
    return clustering(view) if view[BETWEEN] == "clusters" else None


def _groups(view: View) -> dict[str, str | int]:
    """The labels or cluster numbers that can be compared, by name."""
    among = _among(view)
    sizes = subtypes.groups_of(view.study, among).value_counts().sort_index()
    if (sizes > 1).sum() < 2:
        raise InputError("Comparing genes needs two groups of several samples. Raise Clusters.")
    several = sizes.index[sizes > 1]
    return {
        sentences.group_name(g, among): g
        for g in (several if among else clusters_in_order(several))
    }


def _others(view: View) -> list[str]:
    first = view[FIRST]
    return [sentences.ALL_OTHERS, *(name for name in _groups(view) if name != first)]


BETWEEN = Choice("between", _kinds)
FIRST = Choice("first", lambda view: list(_groups(view)))
SECOND = Choice("second", _others)


@exported
def separating_genes(view: View) -> ResultTable:
    groups = _groups(view)
    return results.markers(view.study, groups[view[FIRST]], groups.get(view[SECOND]), _among(view))


def answer(view: View) -> Node:
    try:
        genes = separating_genes(view).rows
    except MissingInputError:  # the section says what is missing
        return "Finding the genes that separate groups needs expression values."
    return sentences.markers(view.study, genes, view[FIRST], view[SECOND], _among(view))


def body(view: View) -> Node:
    view.study.expression_of()
    return [side_choice(view), separation(view)]


@fragment
def side_choice(view: View) -> Node:
    _others(view)  # the lists are drawn again when what they offer changes
    afresh = {BETWEEN: VALUE, FIRST: None, SECOND: None}
    return row(
        segments(view, BETWEEN, "Groups", changes=afresh, **SMALL),
        select(view, FIRST, "Compare", **SMALL),
        select(view, SECOND, "with", **SMALL),
    )


@fragment
def separation(view: View) -> Node:
    study, genes, name = view.study, separating_genes(view), view[FIRST]
    first, among = _groups(view)[name], _among(view)
    openings: dict[str, Changes] = {
        gene: {PAGE: "network", GROUP: group, FOCUS: gene, GENE: gene}
        for group in subtypes.networks_of(study, first, among).index[:1]
        for gene in study.arrays(group).genes
    }
    plot = panel(
        view,
        "Volcano",
        graph(view, "volcano", volcano(genes.rows, openings, name), height="25rem"),
        remark("Each dot is a gene. The higher it lies, the more surely the groups differ in it."),
        cautions(genes),
        help="q is the false discovery rate. Colour (Δ mass) is the difference in the gene's mean "
        "share of the network's mass, which the Wasserstein distance moves. Where dots cover each "
        "other, one is drawn.",
        table=separating_genes,
        figure=True,
    )
    shown = genes.head(_MOST_ROWS).without("marker_p")
    table = panel(
        view,
        "Genes, from the clearest",
        remark(sentences.where_genes_open(study, first, among)),
        grid(shown, [openings.get(gene, {}) for gene in shown.rows.index], rows=11),
        the_rest(shown, genes),
        help=" ".join(f"{one.label}: {one.meaning}" for one, _ in shown.shown()[1:]),
        table=separating_genes,
    )
    return [plot, table]
