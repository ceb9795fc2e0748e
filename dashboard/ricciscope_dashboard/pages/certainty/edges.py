"""How often edges pass the filter: those of the focus genes, and all of them."""

import pandas as pd

from ricciscope.errors import name_some
from ricciscope.narrative.uncertainty import FIRM
from ricciscope.network.arrays import pair_name
from ricciscope.stats.support import Support
from ricciscope.study import analyses, uncertainty
from ricciscope_dashboard.components import edge_certainty, edge_support
from ricciscope_dashboard.components.base import count, empty, link_button, remark, row
from ricciscope_dashboard.components.caveats import fusion_caveat
from ricciscope_dashboard.components.curvature_filter import threshold
from ricciscope_dashboard.components.drawing import MOST_EDGES
from ricciscope_dashboard.components.old_tables import by_pair, grid
from ricciscope_dashboard.components.panel import columns, graph, panel
from ricciscope_dashboard.figures import certainty
from ricciscope_dashboard.figures.marks import rows_height
from ricciscope_dashboard.figures.style import CURVATURE_LIMIT
from ricciscope_dashboard.routing.exports import exported_network
from ricciscope_dashboard.routing.fragments import fragment
from ricciscope_dashboard.routing.markup import Node, action
from ricciscope_dashboard.routing.parameters import pair_token
from ricciscope_dashboard.routing.view import Changes, View

_MOST_ROWS = 30


def _genes(view: View) -> list[str]:
    return view.genes("gene") or view.focus


def _table(view: View, found: Support) -> pd.DataFrame:
    result = analyses.critical(view.study, view.group)
    return found.beside(result, threshold(view)).sort_values("critical", ascending=False)


def _clicks(table: pd.DataFrame) -> list[Changes]:
    return [{"edge": pair_token(pair)} for pair in table.index]


def _listed(table: pd.DataFrame) -> Node:
    return grid(by_pair(table[["critical", "strength", "low", "high", "support"]]), _clicks(table))


def _passing(view: View, table: pd.DataFrame) -> pd.DataFrame:
    return table[table["critical"] >= threshold(view)]


@exported_network
def focus_support(view: View) -> pd.DataFrame:
    network = view.network
    ends = network.edges[network.genes.isin(_genes(view))[network.edges].any(axis=1)]
    pairs = list(network.label(ends))
    return _table(view, uncertainty.support(view.study, view.group, pairs))


def focus_answer(view: View) -> Node:
    table, genes = focus_support(view), _genes(view)
    passing, names = _passing(view, table), name_some(genes, most=3)
    if passing.empty:
        best = table["times_passed"].idxmax()
        return (
            f"No edge of {names} passes the filter; {pair_name(best)} does so most often in "
            f"resamples: {table['times_passed'].max()} of {table.attrs['resamples']}."
        )
    among = passing[[set(pair) <= set(genes) for pair in passing.index]]
    named = (among if len(among) else passing)["times_passed"].head(2)
    resamples = table.attrs["resamples"]
    times = "; ".join(
        f"{pair_name(pair)} passes in {n} of {resamples}" for pair, n in named.items()
    )
    firm = (passing["support"] >= FIRM).sum()
    return (
        f"Of the {count(len(passing), 'edge')} of {names} that the filter keeps, {firm or 'none'} "
        f"{'pass' if firm > 1 else 'passes'} in {FIRM:.0%} of resamples. {times}."
    )


def focus_body(view: View) -> Node:
    table = focus_support(view)
    shown = table.head(_MOST_ROWS)
    drawn = certainty.intervals(
        shown.set_axis(map(pair_name, shown.index)),
        "critical",
        _clicks(shown),
        title="Critical κ",
        limit=CURVATURE_LIMIT,
        remarks=[f"passes in {n} of {table.attrs['resamples']}" for n in shown["times_passed"]],
        line=threshold(view),
    )
    overview = panel(
        view,
        f"The edges of {name_some(_genes(view), most=3)}",
        edge_support.caveat(table.attrs),
        graph(view, "intervals", drawn, height=rows_height(len(shown))),
        len(shown) < len(table) and remark(f"The {len(shown)} of highest curvature are drawn."),
        fusion_caveat(shown.index),
        help=f"{edge_support.HELP} The filter keeps what lies right of the dotted line.",
        table=focus_support,
        figure=True,
        tools=[(view.genes("gene") and action("Back to the focus genes", {"gene": None})) or None],
    )
    listed = panel(view, "As a table", _listed(table), table=focus_support)
    return columns([overview, listed], chosen_edge(view))


@exported_network
def every_edge_support(view: View) -> pd.DataFrame:
    return _table(view, edge_support.every_edge(view))


def whole_answer(view: View) -> Node:
    if not edge_support.asked_for(view):
        return "Would the rest of the network survive other patients? That takes a longer job."
    table = every_edge_support(view)
    passing = _passing(view, table)["support"]
    if passing.empty:
        return "No edge passes the filter at this threshold."
    return (
        f"The {count(len(passing), 'edge')} that the filter keeps pass again in "
        f"{passing.mean():.0%} of {table.attrs['resamples']} resamples on average; "
        f"{(passing >= FIRM).sum():,} of them in {FIRM:.0%} or more."
    )


def whole_body(view: View) -> Node:
    title = "Every edge's support"
    if not (resamples := edge_support.asked_for(view)):
        return panel(view, title, *edge_support.offer(view), help=edge_support.HELP)
    table = every_edge_support(view)
    if gene := view.gene("gene"):
        table = table[[gene in pair for pair in table.index]]
    shown = table.head(MOST_EDGES)
    in_network = view.link("network", support=resamples, threshold=threshold(view))
    overview = panel(
        view,
        f"The support of {gene}'s edges" if gene else title,
        edge_support.caveat(table.attrs),
        graph(view, "support", certainty.support(shown, _clicks(shown), threshold(view))),
        _listed(shown),
        len(shown) < len(table) and remark(f"The export has all {len(table):,} edges."),
        row(
            link_button("Show in the network", in_network),
            edge_support.in_full(view),
            gene and action("All genes", {"gene": None}),
        ),
        help=edge_support.HELP,
        table=every_edge_support,
        figure=True,
    )
    return columns(overview, chosen_edge(view))


@fragment
def chosen_edge(view: View) -> Node:
    edge = view.pair("edge")
    if edge is None:
        hint = "Click an edge for its resamples, what topology alone gives, and its samples."
        return panel(view, "One edge", empty(hint))
    in_network = view.link("network", edge=pair_token(edge), focus=list(edge))
    return [
        panel(
            view,
            pair_name(edge),
            edge_certainty.evolution(view),
            row(link_button("Show in the network", in_network)),
            table=edge_certainty.edge_evolution,
            figure=True,
        ),
        edge_certainty.how_sure(view),
        edge_certainty.patients(view),
    ]
