"""The network, coloured by the change in curvature."""

import numpy as np

from ricciscope.columns.stats import DELTA
from ricciscope.narrative import comparison as sentences
from ricciscope.network.filtering import sideways
from ricciscope.results import comparison as tables
from ricciscope.results.table import ResultTable
from ricciscope.stats.comparison import Comparison
from ricciscope.study.comparison import Contrast
from ricciscope_dashboard.components import controls
from ricciscope_dashboard.components.base import row
from ricciscope_dashboard.components.drawing import (
    MOST_EDGES,
    drawing,
    legend,
    lines,
    positions,
    thickened,
)
from ricciscope_dashboard.components.gene_boxes import several_genes
from ricciscope_dashboard.components.panel import columns, panel
from ricciscope_dashboard.components.tables import cautions, grid, the_rest
from ricciscope_dashboard.components.watch_list import whose_genes
from ricciscope_dashboard.figures.style import DELTA_LIMIT, diverging_colours
from ricciscope_dashboard.pages.compare import details, scope
from ricciscope_dashboard.routing.exports import exported_network
from ricciscope_dashboard.routing.fragments import fragment
from ricciscope_dashboard.routing.markup import Node
from ricciscope_dashboard.routing.parameters import Choice
from ricciscope_dashboard.routing.shared import EDGE, FOCUS, GENE
from ricciscope_dashboard.routing.view import VALUE, View

_AROUND_THE_FOCUS = {"1": "1 hop", "2": "2 hops"}
SCOPE = Choice(
    "scope", _AROUND_THE_FOCUS | {"largest": "Largest changes", "whole": "Whole network"}
)
PARAMETERS = (SCOPE,)
_LARGEST = 25


def answer(view: View) -> Node:
    chosen, result, waiting = scope.so_far(view)
    most = sentences.largest_edge(result) + sentences.departures(chosen)
    return [most, " ", waiting or sentences.discoveries(result.edges, "edge")]


def body(view: View) -> Node:
    scope.measured(view)
    stage = panel(
        view,
        "Change in curvature",
        row(
            several_genes(view, FOCUS, "Focus", **controls.SMALL),
            controls.segments(view, SCOPE, "Show", **controls.SMALL),
        ),
        canvas(view),
        findings(view),
        whose_genes(view),
        help="Edges are coloured by the change in their one-step curvature, and genes by the "
        f"change in their scalar curvature. {DELTA}",
        table=edge_differences,
        figure=True,
    )
    return columns(stage, details.chosen(view), further=edge_list(view))


def _edges(view: View, chosen: Contrast, result: Comparison) -> ResultTable:
    if view[SCOPE] == "whole":
        return tables.edges(chosen, result)
    if view[SCOPE] == "largest":
        return tables.largest_edges(chosen, result, _LARGEST)
    return tables.edges_near(chosen, result, view[FOCUS], int(view[SCOPE]))


@exported_network
def edge_differences(view: View) -> ResultTable:
    return _edges(view, *scope.tested(view))


@fragment
def canvas(view: View) -> Node:
    chosen, result = scope.measured(view)
    table, topology = _edges(view, chosen, result), chosen.groups.topology
    drawn = result.edges.index.isin(table.rows.index[:MOST_EDGES])
    network = topology.spanned_by(drawn)
    genes, edges = (
        diverging_colours(rows["difference"].to_numpy(), DELTA_LIMIT)
        for rows in (result.gene_table().loc[network.genes], result.edges[drawn])
    )
    focus = network.genes.isin(view[FOCUS])
    minor = np.zeros(len(edges), bool)
    if view[SCOPE] in _AROUND_THE_FOCUS:
        minor = sideways(network, network.genes[focus])
    faint = lines(faint="among neighbours" * bool(minor.any()))
    picture = drawing(
        view,
        details.DRAWING,
        network,
        positions(network, minor),
        genes={"focus": focus, "colour": genes},
        edges={"colour": edges, "minor": minor},
        on_gene={GENE: VALUE, EDGE: None},
        on_edge={EDGE: VALUE, GENE: None},
        key=[legend(tables.delta_title(chosen), DELTA_LIMIT, "lower", "higher"), faint],
        subject=chosen.title,
    )
    return [picture, the_rest(table.head(MOST_EDGES), table), cautions(table)]


@fragment
def findings(view: View) -> Node:
    chosen, result, waiting = scope.so_far(view, bar=True)
    if not result.permutations:
        return waiting
    return thickened(details.DRAWING, _edges(view, chosen, result).rows["q_value"].head(MOST_EDGES))


@fragment
def edge_list(view: View) -> Node:
    chosen, result, waiting = scope.so_far(view)
    table = _edges(view, chosen, result)
    listed = table.head(MOST_EDGES)
    return panel(
        view,
        "These edges, from the largest change",
        grid(listed, details.edge_clicks(listed.rows.index), chosen=EDGE),
        the_rest(listed, table),
        cautions(table),
        waiting,
        table=edge_differences,
    )
