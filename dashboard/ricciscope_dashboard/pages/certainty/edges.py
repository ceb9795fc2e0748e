"""How often edges pass the filter: those of the focus genes, and all of them."""

from ricciscope.errors import name_some
from ricciscope.narrative import uncertainty as sentences
from ricciscope.network.arrays import pair_name
from ricciscope.results import uncertainty as results
from ricciscope.results.table import ResultTable
from ricciscope.stats.support import RESAMPLES
from ricciscope.study import uncertainty
from ricciscope_dashboard.components import edge_certainty, edge_parts, edge_support
from ricciscope_dashboard.components.base import empty, remark, row
from ricciscope_dashboard.components.drawing import MOST_EDGES
from ricciscope_dashboard.components.panel import columns, graph, panel
from ricciscope_dashboard.components.perturbing import shown
from ricciscope_dashboard.components.tables import cautions, grid, the_rest
from ricciscope_dashboard.components.watch_list import whose_genes
from ricciscope_dashboard.figures import certainty
from ricciscope_dashboard.figures.curves import to_the_edge
from ricciscope_dashboard.figures.marks import rows_height
from ricciscope_dashboard.routing.exports import exported_network
from ricciscope_dashboard.routing.fragments import fragment
from ricciscope_dashboard.routing.markup import Node, action, link
from ricciscope_dashboard.routing.parameters import pair_token
from ricciscope_dashboard.routing.shared import EDGE, FOCUS, GENE, SUPPORT, THRESHOLD, WATCH
from ricciscope_dashboard.routing.view import Changes, View

_MOST_ROWS = 30
_SOME = (
    "Watched edges are drawn, and then those of highest curvature, which leaves out {:,}. Search "
    "for a gene to resample all of its edges."
)


def searched(view: View) -> list[str]:
    """The gene that the page is narrowed to, if any."""
    return list(filter(None, [view[GENE]]))


def leading_genes(view: View) -> list[str]:
    return searched(view) or view[FOCUS]


def back_to_the_focus(view: View) -> Node:
    return view[GENE] and action("Back to the focus genes", {GENE: None})


def _clicks(table: ResultTable) -> list[Changes]:
    return [{EDGE: pair_token(pair)} for pair in table.rows.index]


def _listed(table: ResultTable) -> Node:
    return grid(table.only("critical", "strength", "low", "high", "support"), _clicks(table))


def _left_out(view: View) -> int:
    """How many of the focus genes' edges are not resampled. Hubs' would take a minute."""
    count = int(view.network.edges_at(leading_genes(view)).sum())
    return 0 if searched(view) else max(count - _MOST_ROWS, 0)


@exported_network
def focus_support(view: View) -> ResultTable:
    arrays, genes = view.network, leading_genes(view)
    pairs = list(arrays.label(arrays.edges[arrays.edges_at(genes)]))
    if _left_out(view):
        watched, curvature = set(map(frozenset, view[WATCH])), shown(view).critical.critical
        pairs.sort(key=lambda pair: (frozenset(pair) not in watched, -curvature[pair]))
        del pairs[_MOST_ROWS:]
    found = uncertainty.support(view.study, view.group, pairs)
    return results.support(shown(view), found, view[THRESHOLD], genes)


def focus_answer(view: View) -> Node:
    rows, some = focus_support(view).rows, bool(_left_out(view))
    return sentences.of_genes(rows, leading_genes(view), view[THRESHOLD], RESAMPLES, some=some)


def focus_body(view: View) -> Node:
    table = focus_support(view)
    first = table.head(_MOST_ROWS)
    drawn = certainty.edge_intervals(first.rows, _clicks(first), view[THRESHOLD], RESAMPLES)
    overview = panel(
        view,
        f"The edges of {name_some(leading_genes(view), most=3)}",
        graph(view, "intervals", drawn, height=rows_height(len(first))),
        len(first) < len(table) and remark(f"The {len(first)} of highest curvature are drawn."),
        remark(_SOME.format(_left_out(view))) if _left_out(view) else None,
        not searched(view) and whose_genes(view),
        help=f"{edge_support.HELP} The filter keeps what lies right of the dotted line.",
        table=focus_support,
        figure=True,
        tools=[back_to_the_focus(view)],
    )
    listed = panel(view, "As a table", _listed(table), table=focus_support)
    return columns([cautions(table), overview, listed], chosen_edge(view))


@exported_network
def every_edge_support(view: View) -> ResultTable:
    found = edge_support.every_edge(view)
    return results.support(shown(view), found, view[THRESHOLD], searched(view))


def whole_answer(view: View) -> Node:
    if not (resamples := view[SUPPORT]):
        return "Would the rest of the network survive other patients? That takes a longer job."
    rows = every_edge_support(view).rows
    if genes := searched(view):
        return sentences.of_genes(rows, genes, view[THRESHOLD], resamples)
    return sentences.of_every_edge(rows, view[THRESHOLD], resamples)


def whole_body(view: View) -> Node:
    title, gene = "Every edge's support", view[GENE]
    if not view[SUPPORT]:
        return panel(view, title, *edge_support.offer(view), help=edge_support.HELP)
    table = every_edge_support(view)
    first = table.head(MOST_EDGES)
    overview = panel(
        view,
        f"The support of {gene}'s edges" if gene else title,
        graph(view, "support", certainty.support(first.rows, _clicks(first), view[THRESHOLD])),
        _listed(first),
        the_rest(first, table),
        row(
            link(view, "Show in the network", "network"),
            edge_support.in_full(view),
            gene and action("All genes", {GENE: None}),
        ),
        help=edge_support.HELP,
        table=every_edge_support,
        figure=True,
    )
    return columns([cautions(table), overview], chosen_edge(view))


@fragment
def chosen_edge(view: View) -> Node:
    if (edge := view[EDGE]) is None:
        hint = "Click an edge for where its curvature comes from, its resamples and its samples."
        return panel(view, "One edge", empty(hint))
    return [
        panel(
            view,
            pair_name(edge),
            edge_parts.origin(view),
            row(link(view, "Show in the network", "network", to_the_edge(edge))),
            help=edge_parts.HELP,
            table=edge_parts.edge_parts,
            figure=True,
        ),
        edge_certainty.how_sure(view),
        edge_certainty.across_scales(view),
        edge_certainty.patients(view),
    ]
