"""The network, coloured by the change in curvature."""

import numpy as np

from ricciscope.columns import written
from ricciscope.errors import UnknownGeneError, name_some
from ricciscope.jobs import Array
from ricciscope.narrative import comparison as sentences
from ricciscope.network.arrays import pair_name
from ricciscope.network.filtering import hops_from
from ricciscope_dashboard.components import old_controls as controls
from ricciscope_dashboard.components.base import remark, row
from ricciscope_dashboard.components.drawing import (
    MOST_EDGES,
    by_edge,
    drawing,
    legend,
    paint,
    positions,
)
from ricciscope_dashboard.components.old_tables import by_pair, grid
from ricciscope_dashboard.components.panel import columns, panel
from ricciscope_dashboard.figures.style import DELTA_LIMIT, diverging_colours
from ricciscope_dashboard.pages.compare import details, scope
from ricciscope_dashboard.routing.fragments import fragment
from ricciscope_dashboard.routing.markup import Node
from ricciscope_dashboard.routing.parameters import pair_token
from ricciscope_dashboard.routing.view import VALUE, View

_SCOPES = {"1": "1 hop", "2": "2 hops", "largest": "Largest changes", "whole": "Whole network"}
_LARGEST = 25


def answer(view: View) -> Node:
    result, waiting = scope.so_far(view)
    delta = result.edges["difference"]
    edge = delta.abs().idxmax()
    most = f"{pair_name(edge)} changes most, by {written('difference', delta[edge])}. "
    return [most, waiting or sentences.discoveries(result.edges, "edges")]


def body(view: View) -> Node:
    genes = controls.searchable(scope.measured(view).groups.topology.genes)
    stage = panel(
        view,
        "Change in curvature",
        row(
            controls.multi_select(
                "focus", "Focus", view.shown.focus, genes, inline=True, size="xs"
            ),
            controls.segments(view, "scope", "Show", _SCOPES, inline=True, size="xs"),
        ),
        canvas(view),
        findings(view),
        help="Edges are coloured by the change in their one-step curvature, and genes by the "
        "change in their scalar curvature.",
        table=details.edge_differences,
        figure=True,
    )
    return [columns(stage, details.chosen(view)), edge_list(view)]


def _drawn(view: View) -> Array:
    """A mask over the edges. Of too many, those that change most."""
    result, shown = scope.measured(view), view.choice("scope", _SCOPES)
    topology, size = result.groups.topology, result.edges["difference"].abs()
    if shown.isdigit():
        focus = [gene for gene in view.focus if gene in topology.genes]
        if not focus:
            raise UnknownGeneError(f"This comparison leaves out {name_some(view.focus)}.")
        near = hops_from(topology, focus).to_numpy() <= int(shown)
        size = size.where(near[topology.edges].all(axis=1))
    most = _LARGEST if shown == "largest" else MOST_EDGES
    return np.asarray(size.rank(ascending=False, method="first") <= most)


@fragment
def canvas(view: View) -> Node:
    result, drawn = scope.measured(view), _drawn(view)
    topology = result.groups.topology
    inside = np.isin(np.arange(len(topology.genes)), topology.edges[drawn])
    network = topology.edge_subgraph(drawn).subgraph(inside)
    genes, edges = (
        diverging_colours(table["difference"].to_numpy()[mask], DELTA_LIMIT)
        for table, mask in ((result.gene_table(), inside), (result.edges, drawn))
    )
    picture = drawing(
        view,
        details.DRAWING,
        network,
        positions(view, network),
        genes={"focus": network.genes.isin(view.focus), "colour": genes},
        edges={"colour": edges},
        on_gene={"gene": VALUE, "edge": None},
        on_edge={"edge": VALUE, "gene": None},
        key=legend(details.delta_title(view), DELTA_LIMIT, "lower", "higher"),
    )
    limit = f"Only the {MOST_EDGES:,} edges that change most are drawn."
    return [picture, remark(limit) if drawn.sum() == MOST_EDGES else None]


@fragment
def findings(view: View) -> Node:
    result, waiting = scope.so_far(view, bar=True)
    if waiting:
        return waiting
    if result.p_value is None:
        return remark(sentences.CIRCULAR)
    found = result.edges["q_value"][_drawn(view)] <= sentences.LEVEL
    words = (
        f"Thick edges have a false discovery rate of {sentences.LEVEL:.0%} or less."
        if found.any()
        else f"No edge drawn here has a false discovery rate of {sentences.LEVEL:.0%} or less."
    )
    return [remark(words), paint(details.DRAWING, widths=by_edge(found[found] * 8.0))]


@fragment
def edge_list(view: View) -> Node:
    result, waiting = scope.so_far(view)
    table = result.edges.sort_values("difference", key=abs, ascending=False).head(MOST_EDGES)
    clicks = [{"edge": pair_token(pair), "gene": None} for pair in table.index]
    return panel(
        view,
        "Edges, from the largest change",
        grid(by_pair(table), clicks, defined=scope.group_columns(view)),
        len(table) < len(result.edges)
        and remark(f"The export has all {len(result.edges):,} edges."),
        waiting,
        table=details.edge_differences,
    )
