"""The side panel: the chosen gene or edge in both groups."""

import pandas as pd
from dash import html

from ricciscope.columns import describe
from ricciscope.network.arrays import Pair, pair_name
from ricciscope.stats.measures import GENE_MEASURES
from ricciscope_dashboard.components.base import empty, link_button, row
from ricciscope_dashboard.components.caveats import fusion_caveat
from ricciscope_dashboard.components.drawing import edge_id, paint
from ricciscope_dashboard.components.old_tables import facts, short_table
from ricciscope_dashboard.components.panel import panel
from ricciscope_dashboard.pages.compare import scope
from ricciscope_dashboard.routing.exports import exported, exported_network
from ricciscope_dashboard.routing.fragments import fragment
from ricciscope_dashboard.routing.markup import Node, action
from ricciscope_dashboard.routing.parameters import pair_token
from ricciscope_dashboard.routing.view import View

DRAWING = "changes"
_MOST_PARTNERS = 40


def delta_title(view: View, what: str = "κ") -> str:
    chosen = scope.contrast(view)
    return f"Δ {what}, {chosen.case} minus {chosen.control}"


@fragment
def searched(view: View) -> Node:
    """Nothing, until a gene or an edge is chosen."""
    return (view.text("gene") or view.text("edge")) and chosen(view)


@fragment
def chosen(view: View) -> Node:
    topology = scope.contrast(view).groups.topology
    if gene := scope.chosen_gene(view):
        return [_gene(view, gene), paint(DRAWING, chosen=[gene])]
    if edge := view.pair("edge"):
        return [_edge(view, edge), paint(DRAWING, chosen=[edge_id(topology, edge)])]
    return panel(view, "One gene", empty("Click a gene, or find it at the top."))


def _measures(view: View, gene: str) -> tuple[pd.DataFrame, Node]:
    result, waiting = scope.so_far(view)
    rows = {describe(name).label: result.gene_table(name).loc[gene] for name in GENE_MEASURES}
    table = pd.DataFrame(rows).T.rename_axis("measure")
    table.attrs = result.settings
    return table, waiting


@exported
def gene_in_both(view: View) -> pd.DataFrame:
    topology = scope.contrast(view).groups.topology
    return scope.stamped(view, _measures(view, topology.symbol(view.text("gene") or ""))[0])


def _gene(view: View, gene: str) -> Node:
    measures, waiting = _measures(view, gene)
    edges = scope.so_far(view)[0].edges
    own = edges[[gene in pair for pair in edges.index]]
    own = own.sort_values("difference", key=abs, ascending=False).head(_MOST_PARTNERS)
    partners = pd.Index([b if a == gene else a for a, b in own.index], name="partner")
    shown = ["difference", "q_value"]
    listed = short_table(
        own.filter(shown).set_axis(partners).reset_index(),
        [{"edge": pair_token(pair), "gene": None} for pair in own.index],
    )
    return panel(
        view,
        gene,
        short_table(measures.filter(shown).reset_index()),
        html.Div(listed, className="scrolls partners", tabIndex=0),
        row(action("Its pairs", {"section": "pairs"}), action("Close", {"gene": None})),
        waiting,
        help="Each measure of the gene, then its edges from the largest change in curvature.",
        table=gene_in_both,
    )


@exported_network
def edge_differences(view: View) -> pd.DataFrame:
    return scope.stamped(view, scope.tested(view).edges)


def _edge(view: View, edge: Pair) -> Node:
    groups, (result, waiting) = scope.contrast(view), scope.so_far(view)
    values = result.edges.iloc[result.groups.topology.edge_number(edge)]
    both = {
        "group": [groups.case, groups.control],
        "one_step": values[["case", "control"]].to_numpy(),
        "r": values[["r_case", "r_control"]].to_numpy(),
    }
    address = view.link("network", group=groups.case, edge=pair_token(edge), focus=list(edge))
    return panel(
        view,
        pair_name(edge),
        facts(**values.filter(["difference", "p_value", "q_value"])),
        short_table(pd.DataFrame(both)),
        fusion_caveat([edge]),
        row(
            *(action(gene, {"gene": gene, "edge": None}) for gene in edge),
            link_button("Show in the network", address),
        ),
        waiting,
        table=edge_differences,
    )
