"""Which genes change most, by each of the paper's measures."""

import pandas as pd

from ricciscope.columns import describe, written
from ricciscope.narrative import comparison as sentences
from ricciscope.stats.measures import GENE_MEASURES
from ricciscope_dashboard.components import old_controls as controls
from ricciscope_dashboard.components.base import remark
from ricciscope_dashboard.components.old_tables import grid
from ricciscope_dashboard.components.panel import columns, graph, panel
from ricciscope_dashboard.figures import comparison as figures
from ricciscope_dashboard.figures.marks import rows_height
from ricciscope_dashboard.pages.compare import details, scope
from ricciscope_dashboard.routing.exports import exported
from ricciscope_dashboard.routing.fragments import fragment
from ricciscope_dashboard.routing.markup import Node
from ricciscope_dashboard.routing.view import Changes, View

_MEASURES = {name: describe(name).label for name in GENE_MEASURES}
_EACH_END = 8


def _measure(view: View) -> str:
    return view.choice("measure", _MEASURES)


def _clicks(table: pd.DataFrame) -> list[Changes]:
    return [{"gene": gene, "edge": None} for gene in table.index]


def answer(view: View) -> Node:
    result, waiting = scope.so_far(view)
    table = result.gene_table(_measure(view))
    gene = table["difference"].abs().idxmax()
    by = written("difference", table.at[gene, "difference"])
    most = f"{_MEASURES[_measure(view)]} changes most in {gene}, by {by}. "
    return [most, waiting or sentences.discoveries(table, "genes")]


def body(view: View) -> Node:
    scope.measured(view)
    choose = controls.select(
        view, "measure", "Measure", _MEASURES, GENE_MEASURES[0], inline=True, size="xs"
    )
    overview = panel(
        view,
        "Genes that change most",
        ranking(view),
        table=gene_changes,
        figure=True,
        tools=[choose],
    )
    return [columns(overview, details.chosen(view)), every_measure(view)]


@exported
def gene_changes(view: View) -> pd.DataFrame:
    return scope.stamped(view, scope.tested(view).gene_table(_measure(view)))


@exported
def gene_measures(view: View) -> pd.DataFrame:
    return scope.stamped(view, scope.tested(view).genes)


@fragment
def ranking(view: View) -> Node:
    (result, waiting), measure = scope.so_far(view, bar=True), describe(_measure(view))
    table = result.gene_table(_measure(view)).sort_values("difference", ascending=False)
    ends = table.drop(table.index[_EACH_END:-_EACH_END])
    remarks = [f"FDR {written('q_value', q)}" for q in ends.get("q_value", ())]
    title = details.delta_title(view, measure.label[0].lower() + measure.label[1:])
    drawn = figures.changes(ends["difference"], title, _clicks(ends), remarks)
    return [
        remark(f"{measure.meaning} FDR is the share of such findings that chance would explain."),
        graph(view, "gene-changes", drawn, height=rows_height(len(ends))),
        waiting,
        grid(table.reset_index(), _clicks(table), defined=scope.group_columns(view)),
    ]


@fragment
def every_measure(view: View) -> Node:
    table = scope.measured(view).genes.sort_values("scalar", ascending=False)
    listed = grid(table.reset_index(), _clicks(table))
    return panel(view, "Δ in every measure", listed, table=gene_measures)
