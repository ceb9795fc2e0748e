"""The side panels: the clicked edge or gene, and the path between two genes."""

from itertools import pairwise

import pandas as pd
from dash import html

from ricciscope.network.arrays import Pair, pair_name
from ricciscope.network.summaries import edges_of
from ricciscope.study import analyses
from ricciscope_dashboard.components import edge_certainty
from ricciscope_dashboard.components import old_controls as controls
from ricciscope_dashboard.components.base import count, empty, link_button, remark, row
from ricciscope_dashboard.components.caveats import fusion_caveat
from ricciscope_dashboard.components.curvature_filter import threshold
from ricciscope_dashboard.components.drawing import edge_id, paint
from ricciscope_dashboard.components.old_tables import facts, short_table
from ricciscope_dashboard.components.panel import graph, panel
from ricciscope_dashboard.figures import curves
from ricciscope_dashboard.pages.network.scope import chosen_path, critical
from ricciscope_dashboard.routing.exports import exported
from ricciscope_dashboard.routing.fragments import fragment
from ricciscope_dashboard.routing.markup import Node, action
from ricciscope_dashboard.routing.parameters import pair_token
from ricciscope_dashboard.routing.view import View

_MOST_PARTNERS = 40


@fragment
def selection(view: View) -> Node:
    if edge := view.pair("edge"):
        return [*_edge(view, edge), paint("network", chosen=[edge_id(view.network, edge)])]
    return [_gene(view, _chosen_gene(view)), paint("network", chosen=view.genes("gene"))]


def _chosen_gene(view: View) -> str:
    return view.gene("gene") or view.focus[0]


@exported
def gene_edges(view: View) -> pd.DataFrame:
    return edges_of(critical(view), _chosen_gene(view))


def _gene(view: View, gene: str) -> Node:
    table = gene_edges(view)
    shown = table.head(_MOST_PARTNERS)[["critical", "strength", "rank"]]
    clicks = [{"edge": pair_token((gene, partner)), "gene": None} for partner in shown.index]
    buttons = row(
        link_button("Knock out", view.link("knockout", out=gene), primary=True),
        link_button("Evolution", view.link("evolution", gene=gene)),
        view.focus != [gene] and action("Focus", {"focus": gene}),
    )
    more = len(table) > len(shown) and remark(f"The export has all {len(table)} edges.")
    rows = html.Div(short_table(shown.reset_index(), clicks), className="scrolls", tabIndex=0)
    hint = remark("Click any gene or edge, here or in the drawing.")
    body = (
        [rows, more, fusion_caveat((gene, other) for other in shown.index) or hint]
        if len(table)
        else [empty(f"{gene} has no edges here.")]
    )
    return panel(view, f"{gene}: {count(len(table), 'edge')}", buttons, *body, table=gene_edges)


@exported
def strength_response(view: View) -> pd.DataFrame:
    edge = view.pair("edge") or ("", "")
    return analyses.strength_response(critical(view), edge).to_frame()


def _edge(view: View, edge: Pair) -> list[Node]:
    result = critical(view)
    values = result.edge_table().iloc[result.network.edge_number(edge)]
    genes = [action(gene, {"gene": gene, "edge": None}) for gene in edge]
    dampen = link_button("Dampen", view.link("knockout", dampen=pair_token(edge)))
    response = curves.strength_response(strength_response(view)["critical"], values["strength"])
    rank = f"{values['rank']:,.0f} of {len(result.critical):,}"
    return [
        panel(
            view,
            pair_name(edge),
            facts(critical=values["critical"], strength=values["strength"], rank=rank),
            fusion_caveat([edge]),
            edge_certainty.evolution(view),
            row(*genes, dampen),
            table=edge_certainty.edge_evolution,
            figure=True,
        ),
        edge_certainty.how_sure(view),
        edge_certainty.patients(view),
        panel(
            view,
            "If its |r| were different",
            graph(view, "strength-response", response, height="11.5rem"),
            remark(
                "Weakly correlated edges tend to score positive. Positive curvature says that the "
                "two genes' surroundings are closer than the genes themselves, not that they are "
                "co-expressed."
            ),
            help="Only this edge's strength is changed; the scale stays at the critical one.",
            table=strength_response,
            figure=True,
        ),
    ]


@fragment
def path(view: View) -> Node:
    ends = [controls.gene_select(view, key, key.title(), size="xs") for key in ("from", "to")]
    return panel(
        view,
        "Shortest surviving path",
        html.Div(ends, className="halves"),
        path_found(view),
        help="The path with the fewest edges among those that pass the filter.",
    )


@fragment
def path_found(view: View) -> Node:
    genes = chosen_path(view)
    if not genes:
        absent = genes is not None and f"No path survives at a threshold of {threshold(view):g}."
        return [empty(absent or "Choose two genes."), paint("network", path=[])]
    result, steps = critical(view), list(pairwise(genes))
    table = result.edge_table().iloc[[result.network.edge_number(step) for step in steps]]
    shown = table[["critical", "strength"]].set_axis(pd.Index(map(pair_name, steps), name="edge"))
    clicks = [{"edge": pair_token(step), "gene": None} for step in steps]
    marked = [*genes, *(edge_id(view.network, step) for step in steps)]
    return [
        short_table(shown.reset_index(), clicks),
        not set(genes) <= set(view.focus) and row(action("Focus on this path", {"focus": genes})),
        paint("network", path=marked),
    ]
