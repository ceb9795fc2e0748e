"""Every sample's own curvature, and one sample's against its group. It needs no outcome."""

from dash import html

from ricciscope.narrative import patients as sentences
from ricciscope.results import patients as tables
from ricciscope.results.table import ResultTable
from ricciscope.study import patients
from ricciscope.study.patients import Patient
from ricciscope_dashboard.components import controls
from ricciscope_dashboard.components.base import empty, remark, row
from ricciscope_dashboard.components.drawing import (
    MOST_EDGES,
    THICK,
    by_edge,
    drawing,
    edge_id,
    legend,
    paint,
    positions,
)
from ricciscope_dashboard.components.panel import graph, panel
from ricciscope_dashboard.components.tables import cautions, grid, the_rest
from ricciscope_dashboard.figures.patients import edge_heatmap
from ricciscope_dashboard.figures.style import diverging_colours, group_colours
from ricciscope_dashboard.pages.outcome import scope
from ricciscope_dashboard.routing.exports import exported, exported_network
from ricciscope_dashboard.routing.fragments import fragment
from ricciscope_dashboard.routing.markup import Node
from ricciscope_dashboard.routing.parameters import Choice, pair_token
from ricciscope_dashboard.routing.shared import EDGE, FOCUS, GENE, SAMPLE
from ricciscope_dashboard.routing.view import VALUE, View

SHOW = Choice(
    "departures",
    {"largest": "Largest", "gene": "One gene", "all": "All edges"},
    lambda view: "gene" if view[GENE] else "largest",
)
PARAMETERS = (SAMPLE, SHOW)

_DRAWING = "departures"
_LARGEST = 15


def answer(view: View) -> Node:
    if view[SAMPLE]:
        return sentences.departure(_patient(view))
    metric = scope.metric(view)
    return sentences.variation(patients.most_variable(view.study, metric=metric), metric)


def body(view: View) -> Node:
    patients.edges(view.study, metric=scope.metric(view))  # one progress bar for all panels
    return [html.Div([heatmap(view), one_sample(view)], className="halves"), listing(view)]


def _sample(view: View) -> str | None:
    return view[SAMPLE] if view[SAMPLE] in patients.levels(view.study).samples else None


def _patient(view: View) -> Patient:
    return patients.patient(view.study, view[SAMPLE], metric=scope.metric(view))


def _gene(view: View) -> str:
    return view[GENE] or view[FOCUS][0]


@exported
def variable_edges(view: View) -> ResultTable:
    return tables.most_variable(view.study, scope.metric(view))


@exported_network
def sample_departures(view: View) -> ResultTable:
    if view[SHOW] == "gene":
        return tables.departures(_patient(view), gene=_gene(view))
    return tables.departures(_patient(view), first=_LARGEST if view[SHOW] == "largest" else None)


@fragment
def heatmap(view: View) -> Node:
    table, labels = variable_edges(view), view.study.labels
    chosen = _sample(view)
    drawn = edge_heatmap(
        table.without("label").rows, labels, group_colours(labels.dropna()), chosen
    )
    return panel(
        view,
        "Samples by the edges that vary most",
        graph(view, "variable-edges", drawn, height="calc(var(--stage) - 2.5rem)"),
        cautions(table),
        help="A row for each sample, beside its group, and a column for each edge. Blue is above "
        "that edge's mean curvature, and red below. The edges are chosen without the groups or the "
        "outcome. Click a row to choose its sample.",
        table=variable_edges,
        figure=True,
    )


@fragment
def one_sample(view: View) -> Node:
    samples, title = patients.levels(view.study).samples, "One sample against its group"
    look = {"searchable": True, "clearable": True, "limit": 100, "w": "9rem", **controls.SMALL}
    choose = controls.pick(SAMPLE, "Sample", samples, view[SAMPLE], **look)
    if _sample(view) is None:
        return panel(view, title, row(choose), empty("Click a row of the heatmap, or choose here."))
    return panel(
        view,
        title,
        row(choose, controls.segments(view, SHOW, "Show", **controls.SMALL)),
        canvas(view),
        chosen_part(view),
        help="Colour is the departure: the sample's curvature (κ) less the mean of the other "
        "patients in its group. A thick edge is unusual: outside the range that would hold 95% of "
        f"further patients like them. Every patient has some. Largest draws the first {_LARGEST} "
        "of the table, and the other edges among their genes. Click a gene to see all its edges.",
        table=sample_departures,
        figure=True,
    )


@fragment
def canvas(view: View) -> Node:
    found, topology = _patient(view), patients.levels(view.study).topology
    drawn = found.edges.rows.index.isin(sample_departures(view).rows.index[:MOST_EDGES])
    network = topology.spanned_by(drawn)
    limit = float(f"{found.edges.spread:.1g}") or 1.0
    edges, genes = found.edges.rows[drawn], found.genes.rows.loc[network.genes]
    picture = drawing(
        view,
        _DRAWING,
        network,
        positions(network),
        genes={"colour": diverging_colours(genes["departure"].to_numpy(), limit)},
        edges={"colour": diverging_colours(edges["departure"].to_numpy(), limit)},
        on_gene={GENE: VALUE, EDGE: None, SHOW: None},
        on_edge={EDGE: VALUE},
        key=legend("Departure (thick if unusual)", limit, "lower", "higher"),
        subject=f"{found.sample} against {sentences.others(found)}",
    )
    return [picture, paint(_DRAWING, widths=by_edge(edges["outside"][edges["outside"]] * THICK))]


@fragment
def chosen_part(view: View) -> Node:
    found, topology = _patient(view), patients.levels(view.study).topology
    if edge := view[EDGE]:
        name, own = edge_id(topology, edge), found.edges.rows.iloc[topology.edge_number(edge)]
        return [remark(sentences.one_row(edge, own)), paint(_DRAWING, chosen=[name])]
    if not view[GENE] and view[SHOW] != "gene":
        return None
    gene = _gene(view)
    said = sentences.one_row(gene, found.genes.rows.loc[gene])
    return [remark(said), paint(_DRAWING, chosen=[gene])]


@fragment
def listing(view: View) -> Node:
    if _sample(view) is None:
        return None
    table = sample_departures(view)
    listed = table.head(MOST_EDGES)
    clicks = [{EDGE: pair_token(pair)} for pair in listed.rows.index]
    return panel(
        view,
        "These edges: the unusual first, from the largest departure",
        grid(listed, clicks, chosen=EDGE),
        the_rest(listed, table),
        cautions(table),
        table=sample_departures,
    )
