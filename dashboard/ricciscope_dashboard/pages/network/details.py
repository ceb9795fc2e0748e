"""The side panels: the clicked edge or gene, and the path between two genes."""

from itertools import pairwise

from dash import html

from ricciscope.io.receipts import counted
from ricciscope.narrative.network import NOT_COEXPRESSION, about_dampened, at_threshold, name_of
from ricciscope.network.arrays import Pair, in_reading_order, pair_name
from ricciscope.network.filtering import surviving_path
from ricciscope.results import network as results
from ricciscope.results.table import ResultTable
from ricciscope_dashboard.components import edge_certainty, edge_parts
from ricciscope_dashboard.components.base import empty, remark, row
from ricciscope_dashboard.components.caveats import fusion_caveat
from ricciscope_dashboard.components.drawing import edge_id, paint
from ricciscope_dashboard.components.gene_boxes import one_gene
from ricciscope_dashboard.components.panel import graph, panel
from ricciscope_dashboard.components.perturbing import going_on, leading_gene, restore, shown
from ricciscope_dashboard.components.tables import facts, short_table, the_rest
from ricciscope_dashboard.figures import curves
from ricciscope_dashboard.pages.network.scope import edge_filter, filtered, first_gene, focus
from ricciscope_dashboard.routing.exports import exported
from ricciscope_dashboard.routing.fragments import fragment, meanwhile
from ricciscope_dashboard.routing.markup import Node, action, link
from ricciscope_dashboard.routing.parameters import Gene, pair_token
from ricciscope_dashboard.routing.shared import DAMPEN, EDGE, FOCUS, GENE, STEP, THRESHOLD
from ricciscope_dashboard.routing.view import View

ENDS = Gene("from"), Gene("to")
_MOST_PARTNERS = 40


@fragment
def selection(view: View) -> Node:
    network = shown(view)
    if (edge := view[EDGE]) is None and not (view[GENE] or first_gene(view)):
        return panel(view, "Gene or edge", empty("Click one to see it here."))
    if edge is None:
        return [_gene(view), paint("network", chosen=filter(None, [view[GENE]]))]
    if network.perturbation.removes(edge):
        gone = empty(f"This edge is not in {name_of(network)}.")
        return panel(view, pair_name(edge), gone, tools=[restore()])
    return [*_edge(view, edge), paint("network", chosen=[edge_id(view.network, edge)])]


def _chosen_gene(view: View) -> str:
    return view[GENE] or first_gene(view) or leading_gene(view)


def _set_strengths(view: View, edges: list[Pair]) -> list[Node]:
    return list(map(remark, about_dampened(shown(view).perturbation, edges)))


@exported
def gene_edges(view: View) -> ResultTable:
    return results.gene_edges(shown(view), _chosen_gene(view))


def _gene(view: View) -> Node:
    gene, table = _chosen_gene(view), gene_edges(view)
    if gene in shown(view).perturbation.knock_out:
        return panel(view, gene, empty(f"{gene} is knocked out."), tools=[restore()])
    first = table.head(_MOST_PARTNERS).without("average")
    edges = [(gene, partner) for partner in first.rows.index]
    rows = short_table(first, [{EDGE: pair_token(edge), GENE: None} for edge in edges])
    return panel(
        view,
        f"{gene}: {counted(len(table), 'edge')}",
        row(
            link(view, "Knock out", "knockout", going_on(view, gene), look="button primary"),
            link(view, "Evolution", "evolution", {GENE: gene}),
            focus(view) != [gene] and action("Focus", {FOCUS: gene}),
        ),
        html.Div(rows, className="scrolls", tabIndex=0) if edges else empty("It has none left."),
        the_rest(first, table),
        *_set_strengths(view, edges),
        fusion_caveat(edges) or remark("Click any gene or edge, here or in the drawing."),
        row(link(view, f"All about {gene}", "gene", {GENE: gene}, look="link")),
        table=gene_edges,
    )


def _edge(view: View, edge: Pair) -> list[Node]:
    network = shown(view)
    table = results.edges(network, [edge])
    (values,) = table.rows.itertuples()
    rank = f"{values.rank:,} of {len(network.critical.critical):,}"
    genes = [action(gene, {GENE: gene, EDGE: None}) for gene in in_reading_order(edge)]
    dampen = {**going_on(view), DAMPEN: pair_token(edge), STEP: None}
    return [
        panel(
            view,
            pair_name(edge),
            facts(table.columns, critical=values.critical, strength=values.strength, rank=rank),
            *_set_strengths(view, [edge]),
            edge_parts.origin(view),
            fusion_caveat([edge]),
            row(*genes, link(view, "Dampen", "knockout", dampen)),
            help=edge_parts.HELP,
            table=edge_parts.edge_parts,
            figure=True,
        ),
        further(view),
    ]


@fragment
def further(view: View) -> Node:
    """The edge's other panels. Their work starts after its parts, which it would hold up."""
    parts, waiting = meanwhile(view, edge_parts.edge_parts, bar=False)
    if parts is None:
        return waiting
    return [
        edge_certainty.how_sure(view),
        edge_certainty.across_scales(view),
        edge_certainty.patients(view),
        panel(
            view,
            "If its |r| were different",
            response(view),
            remark(NOT_COEXPRESSION),
            help="Only this edge's strength is changed; the scale stays at the critical one.",
            table=strength_response,
            figure=True,
        ),
    ]


@exported
def strength_response(view: View) -> ResultTable:
    return results.strength_response(shown(view), edge_certainty.chosen(view))


@fragment
def response(view: View) -> Node:
    table, waiting = meanwhile(view, strength_response)
    if table is None:
        return waiting
    network, edge = shown(view), edge_certainty.chosen(view)
    own = network.critical.edge_table([edge])["strength"].item()
    word = "dampened" if network.perturbation.dampens(edge) else "observed"
    drawn = curves.strength_response(table.rows["critical"], own, word)
    return graph(view, "strength-response", drawn, height="11.5rem")


@fragment
def path(view: View) -> Node:
    return panel(
        view,
        "Shortest surviving path",
        html.Div([one_gene(view, end, end.title(), size="xs") for end in ENDS], className="halves"),
        path_found(view),
        help="The path with the fewest edges among those that pass the filter.",
        table=path_edges,
    )


def _path(view: View) -> list[str]:
    source, target = (view[end] for end in ENDS)
    if source is None or target is None or source == target:
        return []
    return surviving_path(filtered(view), source, target, threshold=view[THRESHOLD])


@exported
def path_edges(view: View) -> ResultTable:
    return results.path_edges(shown(view), _path(view), edge_filter(view))


@fragment
def path_found(view: View) -> Node:
    source, target = (view[end] for end in ENDS)
    if source is None or target is None or source == target:
        return empty("Choose two different genes." if source and target else "Choose two genes.")
    genes = _path(view)
    if not (steps := list(pairwise(genes))):
        return empty(f"No path survives{at_threshold(view[THRESHOLD])}.")
    table = path_edges(view)
    return [
        html.P(table.settings["path"]),
        short_table(table, [{EDGE: pair_token(step), GENE: None} for step in steps]),
        not set(genes) <= set(focus(view)) and row(action("Focus on this path", {FOCUS: genes})),
        paint("network", path=[*genes, *(edge_id(view.network, step) for step in steps)]),
    ]
