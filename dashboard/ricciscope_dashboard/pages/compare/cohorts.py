"""Several comparisons in one table, as in Tables 1 and 4 of Sandhu et al. 2015."""

import pandas as pd

from ricciscope.columns import describe, written
from ricciscope.narrative.comparison import CIRCULAR, LEVEL
from ricciscope.study import comparison
from ricciscope.study.comparison import Contrast
from ricciscope_dashboard.components.base import count, remark, row
from ricciscope_dashboard.components.old_tables import grid
from ricciscope_dashboard.components.panel import graph, panel
from ricciscope_dashboard.figures import comparison as figures
from ricciscope_dashboard.figures.marks import rows_height
from ricciscope_dashboard.pages.compare import scope
from ricciscope_dashboard.routing.exports import exported
from ricciscope_dashboard.routing.fragments import fragment, meanwhile
from ricciscope_dashboard.routing.markup import Node
from ricciscope_dashboard.routing.view import View


def _contrasts(view: View) -> list[Contrast]:
    """Every group against its study's control. This study's is the one chosen on the page."""
    controls = {view.study: scope.contrast(view).control}
    for study in scope.other_studies(view):
        controls[study] = scope.contrast_in(view, study, None, None).control
    return [
        scope.contrast_in(view, study, group, control)
        for study, control in controls.items()
        for group in study.groups
        if group != control
    ]


@exported
def cohort_shifts(view: View) -> pd.DataFrame:
    return scope.credited(view, comparison.cohorts(_contrasts(view)))


def _so_far(view: View, *, bar: bool) -> tuple[pd.DataFrame, Node]:
    table, waiting = meanwhile(view, cohort_shifts, bar=bar)
    if table is None:
        table = comparison.cohorts(_contrasts(view), permutations=0)
    return table, waiting


def answer(view: View) -> Node:
    table, waiting = _so_far(view, bar=False)
    higher = (table["mean_curvature"] > 0).sum()
    found = f"Mean curvature is above the control's in {higher} of {count(len(table), 'cohort')}"
    if waiting:
        return [f"{found}.", waiting]
    if "mean_curvature_p" not in table:
        return CIRCULAR
    beyond = (table["mean_curvature_p"] <= LEVEL).sum()
    return f"{found}; the shift, up or down, has p ≤ {LEVEL:g} in {beyond or 'none'}."


def body(view: View) -> Node:
    scope.contrast(view)
    return [row(scope.add_studies(view)), results(view)]


@fragment
def results(view: View) -> Node:
    table, waiting = _so_far(view, bar=True)
    remarks = [f"p = {written('p_value', p)}" for p in table.get("mean_curvature_p", ())]
    drawn = figures.changes(table["mean_curvature"], "Δ mean κ", None, remarks)
    overview = panel(
        view,
        "The shift in each cohort",
        graph(view, "cohorts", drawn, height=rows_height(len(table) + 1)),
        waiting,
        remark("Cohorts with one control group are not independent, and p is not corrected."),
        table=cohort_shifts,
        figure=True,
    )
    rows = [
        [describe(name).label, *(_cell(cohort, name) for _, cohort in table.iterrows())]
        for name in table.columns
        if name == "wilcoxon_p" or not name.endswith("_p")
    ]
    listed = grid(pd.DataFrame(rows, columns=["statistic", *table.index]), rows=len(rows))
    caveat = remark("The Wilcoxon figure is no valid p-value, since edges share patients.")
    return [overview, panel(view, "Δ in every statistic", listed, caveat, table=cohort_shifts)]


def _cell(cohort: pd.Series, name: str) -> str:
    if name == "paired":
        return "yes" if cohort[name] else "no"
    p = cohort.get(f"{name}_p")
    return written(name, cohort[name]) + ("" if p is None else f" (p = {written('p_value', p)})")
