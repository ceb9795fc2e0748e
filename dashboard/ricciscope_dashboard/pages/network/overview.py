"""The drawing, the sentence above it and the table below it."""

import numpy as np
import pandas as pd

from ricciscope.errors import name_some
from ricciscope.network.summaries import edges_of
from ricciscope_dashboard.components import old_controls as controls
from ricciscope_dashboard.components.base import remark, row
from ricciscope_dashboard.components.curvature_filter import threshold
from ricciscope_dashboard.components.drawing import MOST_EDGES, drawing, positions
from ricciscope_dashboard.components.edge_support import every_edge
from ricciscope_dashboard.components.old_tables import grid
from ricciscope_dashboard.components.panel import panel
from ricciscope_dashboard.figures.style import CURVATURE_LIMIT, diverging_colours
from ricciscope_dashboard.pages.network import scales
from ricciscope_dashboard.pages.network.scope import (
    SCOPES,
    critical,
    edges_in_view,
    filtered,
    gene_levels,
    genes_in_view,
    hops,
    least_support,
)
from ricciscope_dashboard.routing.exports import exported_network
from ricciscope_dashboard.routing.fragments import fragment
from ricciscope_dashboard.routing.markup import Node, action
from ricciscope_dashboard.routing.parameters import pair_token
from ricciscope_dashboard.routing.view import VALUE, View


@fragment
def answer(view: View) -> Node:
    result, gene = filtered(view), view.focus[0]
    own = edges_of(result, gene)
    kept = list(own.index[own["critical"] >= threshold(view)])
    partners = f": those to {name_some(kept, most=6)}" if kept else ""
    without = view.genes("without")
    setting = f"In {view.group}" + (f" without {name_some(without, most=3)}" if without else "")
    test = "both filters" if least_support(view) else "the filter"
    return f"{setting}, {len(kept)} of {gene}'s {len(own)} interactions survive {test}{partners}."


@fragment
def toolbar(view: View) -> Node:
    focus = controls.multi_select(
        "focus",
        "Focus",
        view.shown.focus,
        controls.searchable(view.network.genes),
        inline=True,
        size="xs",
    )
    scope = controls.segments(view, "scope", "Show", SCOPES, inline=True, size="xs")
    restore = view.genes("without") and action("Restore knocked-out genes", {"without": None})
    return row(focus, scope, restore)


@fragment
def canvas(view: View) -> Node:
    result, reach = critical(view), hops(view)
    inside = genes_in_view(view)
    curvature = result.critical.to_numpy()
    drawn = edges_in_view(view)
    too_many = drawn.sum() > MOST_EDGES
    if too_many:
        drawn &= curvature > np.sort(curvature[drawn])[-MOST_EDGES - 1]
        inside = np.isin(np.arange(len(inside)), result.network.edges[drawn])
    network, curvature = result.network.edge_subgraph(drawn).subgraph(inside), curvature[drawn]
    # The whole network is a hairball, so it is laid out as the usual filter leaves it.
    places = positions(view, network if reach else network.edge_subgraph(curvature >= 0))
    whole = view.text("scope") == "whole"
    picture = drawing(
        view,
        "network",
        network,
        places,
        genes={
            "focus": network.genes.isin(view.focus),
            "level": gene_levels(view, result)[network.genes].to_numpy(),
        },
        edges={"level": curvature, "colour": diverging_colours(curvature, CURVATURE_LIMIT)},
        on_gene={"gene": VALUE, "edge": None},
        on_edge={"edge": VALUE, "gene": None},
        key=scales.key(view),
        mode="fade" if reach else "hide" if whole else "prune",
    )
    limit = f"Only the {MOST_EDGES:,} edges of highest curvature are drawn. Counts cover all."
    return [picture, (too_many and remark(limit)) or None]


@exported_network
def edges(view: View) -> pd.DataFrame:
    """Every edge among the genes in view, and whether it passes the filter."""
    result = critical(view)
    passes = np.where(filtered(view).critical >= threshold(view), "yes", "no")
    table = result.edge_table().assign(passes=passes)
    if least_support(view):
        table["support"] = every_edge(view).table(threshold(view))["support"]
    table = table[edges_in_view(view)]
    table.attrs = {"critical scale": result.critical_scale}
    return table.sort_values("critical", ascending=False)


@fragment
def edge_list(view: View) -> Node:
    result = critical(view)
    table = result.edge_table()[edges_in_view(view)]
    table = table.nlargest(MOST_EDGES, "critical")
    clicks = [{"edge": pair_token(pair), "gene": None} for pair in table.index]
    return panel(view, "Edges", grid(table.reset_index(), clicks), table=edges)
