"""Which genes change most, by each of the paper's measures."""

from ricciscope.columns.stats import COMPARISON
from ricciscope.narrative import comparison as sentences
from ricciscope.results import comparison as tables
from ricciscope.results.table import ResultTable
from ricciscope.stats.measures import GENE_MEASURES
from ricciscope_dashboard.components import controls
from ricciscope_dashboard.components.base import remark
from ricciscope_dashboard.components.panel import columns, graph, panel
from ricciscope_dashboard.components.tables import cautions, grid
from ricciscope_dashboard.figures import comparison as figures
from ricciscope_dashboard.figures.marks import rows_height
from ricciscope_dashboard.pages.compare import details, scope
from ricciscope_dashboard.routing.exports import exported
from ricciscope_dashboard.routing.fragments import fragment
from ricciscope_dashboard.routing.markup import Node
from ricciscope_dashboard.routing.parameters import Choice
from ricciscope_dashboard.routing.shared import GENE
from ricciscope_dashboard.routing.view import View

MEASURE = Choice("measure", {name: COMPARISON[name].label for name in GENE_MEASURES})
PARAMETERS = (MEASURE,)
_EACH_END = 8


def answer(view: View) -> Node:
    chosen, result, waiting = scope.so_far(view)
    most = sentences.largest_gene(result, view[MEASURE]) + sentences.departures(chosen)
    return [most, " ", waiting or sentences.discoveries(result.gene_table(view[MEASURE]), "gene")]


def body(view: View) -> Node:
    scope.measured(view)
    choose = controls.select(view, MEASURE, "Measure", **controls.SMALL)
    overview = panel(
        view,
        "Genes that change most",
        ranking(view),
        table=gene_changes,
        figure=True,
        tools=[choose],
    )
    return columns(overview, details.chosen(view), further=[every_gene(view), every_measure(view)])


@exported
def gene_changes(view: View) -> ResultTable:
    return tables.gene_measure(*scope.tested(view), view[MEASURE])


@exported
def gene_measures(view: View) -> ResultTable:
    return tables.genes(*scope.tested(view))


@fragment
def ranking(view: View) -> Node:
    (chosen, result, waiting), measure = scope.so_far(view, bar=True), view[MEASURE]
    table = tables.gene_measure(chosen, result, measure)
    ends = table.rows.drop(table.rows.index[_EACH_END:-_EACH_END])
    remarks = [f"FDR {COMPARISON['q_value'].write(q)}" for q in ends.get("q_value", ())]
    title, clicks = tables.delta_title(chosen, measure), details.gene_clicks(ends.index)
    drawn = figures.changes(ends["difference"], title, clicks, remarks)
    return [
        remark(
            COMPARISON[measure].meaning,
            " FDR is the share of such findings that chance would explain.",
        ),
        graph(view, "gene-changes", drawn, height=rows_height(len(ends))),
        waiting,
        cautions(table),
    ]


@fragment
def every_gene(view: View) -> Node:
    chosen, result, waiting = scope.so_far(view)
    table = tables.gene_measure(chosen, result, view[MEASURE])
    listed = grid(table, details.gene_clicks(table.rows.index), chosen=GENE)
    return panel(view, "Every gene", listed, waiting, cautions(table), table=gene_changes)


@fragment
def every_measure(view: View) -> Node:
    table = tables.genes(*scope.measured(view))
    shown = table.only("degree", *GENE_MEASURES)  # a gene's own panel has the raw changes
    listed = grid(shown, details.gene_clicks(table.rows.index), chosen=GENE)
    return panel(view, "Δ in every measure", listed, cautions(table), table=gene_measures)
