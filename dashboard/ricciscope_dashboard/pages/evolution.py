"""How curvature grows with scale, and the gene modules that follow from it."""

import pandas as pd

from ricciscope.columns import written
from ricciscope.errors import name_some
from ricciscope.network.arrays import Pair, pair_name
from ricciscope.network.dynamic import DynamicCurvature
from ricciscope.network.summaries import edges_of, spread
from ricciscope.study import analyses
from ricciscope_dashboard.components import old_controls as controls
from ricciscope_dashboard.components.base import empty, remark, row
from ricciscope_dashboard.components.caveats import fusion_caveat
from ricciscope_dashboard.components.old_tables import grid
from ricciscope_dashboard.components.panel import columns, graph, heading, panel
from ricciscope_dashboard.figures import curves
from ricciscope_dashboard.figures.trees import module_tree
from ricciscope_dashboard.routing.exports import exported
from ricciscope_dashboard.routing.fragments import fragment, when_ready
from ricciscope_dashboard.routing.markup import Node
from ricciscope_dashboard.routing.parameters import pair_token
from ricciscope_dashboard.routing.view import GROUP, VALUE, Page, View

_TREE_VIEWS = {"branch": "Branch", "whole": "Whole tree"}
_GENES_AROUND_BRANCH = 26


def _draw(view: View) -> Node:
    _critical(view)  # while this is computed, the page shows one progress bar and nothing else
    lines = panel(
        view,
        "Curvature against scale",
        toolbar(view),
        plot(view),
        help="The scale is how long each gene's mass has spread through the network. Every edge "
        "starts at 0 and ends at 1; a bridge dips below 0 on the way.",
        table=edge_curves,
        figure=True,
    )
    modules = panel(
        view,
        "Gene modules",
        tree_toolbar(view),
        tree(view),
        help="Genes that stay in one component longest, as edges are removed in order of their "
        "average curvature, join lowest in this tree. Drag to move along it.",
        table=module_companions,
        figure=True,
    )
    return [heading("Evolution", answer(view)), columns([lines, values(view)], modules)]


def _critical(view: View) -> DynamicCurvature:
    return analyses.critical(view.study, view.group)


def _edges(view: View) -> list[Pair]:
    """All edges of the chosen gene; or else the chosen edges, at first the focus genes' own."""
    network, focus = view.study.network(view.group), view.focus
    if gene := view.gene("gene"):
        return [(gene, partner) for partner in edges_of(_critical(view), gene).index]
    among = [(a, b) for n, a in enumerate(focus) for b in focus[n + 1 :] if network.has_edge(a, b)]
    own = [(focus[0], partner) for partner in edges_of(_critical(view), focus[0]).index[:4]]
    return view.pairs("edges", among or own)


@exported
def edge_curves(view: View) -> pd.DataFrame:
    return analyses.evolution(_critical(view), _edges(view))


@exported
def module_companions(view: View) -> pd.DataFrame:
    modules = analyses.modules(view.study, view.group)
    return modules.companions(view.gene("gene") or view.focus[0]).to_frame()


@fragment
def answer(view: View) -> Node:
    scale, gene = _critical(view).critical_scale, view.gene("gene") or view.focus[0]
    sentences = [f"The critical scale of {view.group} is {scale:.3g}."]
    if len(found := edge_curves(view)[scale].sort_values(ascending=False)):
        best, value = pair_name(found.index[0]), written("critical", found.iloc[0])
        sentences.append(f"Of the edges shown, {best} has the highest curvature there, {value}.")
    nearest = module_companions(view).index[:3]
    sentences.append(f"In the module tree, {gene}'s nearest genes are {name_some(nearest)}.")
    return " ".join(sentences)


@fragment
def toolbar(view: View) -> Node:
    chosen = [] if view.gene("gene") else _edges(view.shown)
    listed = {frozenset(pair): pair for pair in [*_critical(view).critical.index, *chosen]}
    edges = controls.multi_select(
        "edges",
        "Edges",
        [pair_token(pair) for pair in chosen],
        controls.options({pair_token(pair): pair_name(pair) for pair in listed.values()}),
        changes={"edges": VALUE, "gene": None},
        placeholder="Type a gene",
        inline=True,
        size="xs",
    )
    gene = controls.gene_select(view, "gene", "or all edges of", inline=True, size="xs", w="8rem")
    return row(edges, gene)


@fragment
def plot(view: View) -> Node:
    result, chosen = _critical(view), edge_curves(view)
    sweep, progress = when_ready(lambda: analyses.sweep(view.study, view.group))
    drawn = curves.evolution(chosen, result.critical_scale, spread(sweep or result))
    picture = graph(view, "evolution", drawn, height="calc(var(--stage) - 5rem)")
    return [picture, progress, fusion_caveat(chosen.index)]


@fragment
def values(view: View) -> Node:
    result, edges = _critical(view), _edges(view)
    table = result.edge_table().iloc[[result.network.edge_number(edge) for edge in edges]]
    clicks = [
        {"/": "network", "edge": pair_token(edge), "focus": list(edge), "gene": None}
        for edge in edges
    ]
    rows = grid(table.reset_index(), clicks) if edges else empty("Choose an edge or a gene.")
    return panel(view, "At the critical scale", rows)


@fragment
def tree_toolbar(view: View) -> Node:
    search = controls.gene_search(
        "module", "Find a gene", view.network.genes, {"gene": VALUE}, size="xs"
    )
    return row(search, controls.segments(view, "tree", "Show", _TREE_VIEWS, inline=True, size="xs"))


@fragment
def tree(view: View) -> Node:
    modules, gene = analyses.modules(view.study, view.group), view.gene("gene")
    branch = modules.branch([gene] if gene else view.focus)
    if len(branch) > _GENES_AROUND_BRANCH and not gene:  # the focus genes lie far apart
        branch = modules.branch(view.focus[:1])
    window = _GENES_AROUND_BRANCH if view.choice("tree", _TREE_VIEWS) == "branch" else None
    return [
        graph(
            view,
            "modules",
            module_tree(modules, branch, window),
            height="calc(var(--stage) - 5rem)",
        ),
        remark(f"In green, the branch of {name_some(branch, most=6)}."),
    ]


page = Page("evolution", "Evolution", "evolution", _draw, [GROUP], search={"gene": VALUE})
