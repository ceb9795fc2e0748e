"""The funnel, its filters, and the table of candidates."""

import dash_mantine_components as dmc
from dash import html

from ricciscope.errors import name_some
from ricciscope.narrative import targets as sentences
from ricciscope.narrative.screens import of_watched
from ricciscope.results import targets as results
from ricciscope.results.screens import at_a_glance
from ricciscope.results.table import ResultTable
from ricciscope.study import targets
from ricciscope.targets.links import gene_links
from ricciscope.targets.table import TargetTable
from ricciscope_dashboard.components import controls
from ricciscope_dashboard.components.base import empty, remark, row
from ricciscope_dashboard.components.panel import columns, graph, panel
from ricciscope_dashboard.components.shortlist import Shortlist, shortlist
from ricciscope_dashboard.components.tables import cautions, grid
from ricciscope_dashboard.figures import targets as figures
from ricciscope_dashboard.pages.screens.scope import knockouts
from ricciscope_dashboard.pages.targets.files import ways_to_get
from ricciscope_dashboard.routing.exports import exported
from ricciscope_dashboard.routing.fragments import fragment
from ricciscope_dashboard.routing.markup import Node, action
from ricciscope_dashboard.routing.shared import DISEASE, KEEP, UPTO, WHY
from ricciscope_dashboard.routing.view import PAGE, Changes, View

PARAMETERS = (KEEP, DISEASE, UPTO)


def answer(view: View) -> Node:
    found, steps, _ = shortlist(view, screen := knockouts(view))
    return sentences.of_funnel(found, steps) + of_watched(view.study, view.group, screen.pairs)


def body(view: View) -> Node:
    chosen = shortlist(view, knockouts(view))
    top = columns(narrowing(view), _filters(view, chosen))
    return [top, listing(view), _sources(view, chosen.found)]


@exported
def target_funnel(view: View) -> ResultTable:
    found, steps, _ = shortlist(view, knockouts(view))
    return results.funnel(view.study, view.group, found, steps)


@exported
def target_table(view: View) -> ResultTable:
    found, steps, _ = shortlist(view, knockouts(view))
    return results.shortlist(view.study, view.group, found, steps[: view[UPTO]])


@fragment
def narrowing(view: View) -> Node:
    table = target_funnel(view)
    drawn = figures.funnel(table.rows, [{UPTO: n} for n in range(len(table))], listed=view[UPTO])
    return panel(
        view,
        "Funnel",
        graph(view, "funnel", drawn, height=f"{max(12, 2.6 * len(table) + 0.4)}rem"),
        cautions(table),
        help="Each filter keeps the genes that say yes, of those that the one before has left. "
        "Click a bar to list its genes.",
        table=target_funnel,
        figure=True,
    )


def _filters(view: View, chosen: Shortlist) -> Node:
    if view.study.simulated:
        return panel(
            view, "Filters", empty("A simulated study gets no drug, list or dependency columns.")
        )
    found, steps, passed_over = chosen
    chips = [
        action(
            f"{steps.index(step) + 1}. {label}" if step in steps else label,
            {
                KEEP: [s for s in steps if s != step] if step in steps else [*steps, step],
                UPTO: None,
            },
            look="chip on" if step in steps else "chip",
        )
        for step, label in zip(found.steps, found.labels(found.steps), strict=True)
        if step in steps or step not in found.missing
    ]
    usual = steps != found.usual_steps and action(
        "Usual filters", {KEEP: None, UPTO: None}, look="link"
    )
    diseases = {name: f"{name} ({lines} lines)" for name, lines in targets.diseases().items()}
    disease = controls.pick(DISEASE, "Disease", diseases, found.disease, searchable=True)
    gone = f"Passed over, since none of your files has it: {name_some(passed_over)}."
    advice = [
        html.P([html.Strong(f"{label}: no data. "), how], className="note advice")
        for label, how in zip(found.labels([*found.missing]), found.missing.values(), strict=True)
    ]
    return panel(
        view,
        "Filters",
        row(*chips, usual),
        disease if diseases else None,
        remark(gone, warning=True) if passed_over else None,
        *advice,
        ways_to_get(download="has_drug" in found.missing),
        help="Click a filter to add it to the end of the funnel, or to take it out.",
    )


@fragment
def listing(view: View) -> Node:
    found, steps, _ = shortlist(view, screen := knockouts(view))
    applied = steps[: view[UPTO]]
    table = at_a_glance(results.shortlist(view.study, view.group, found, applied), screen)
    links: list[dict[str, str | Changes]] = [
        {"Why": {PAGE: "screens", WHY: gene}, **({} if view.study.simulated else gene_links(gene))}
        for gene in table.rows.index
    ]
    stages = [
        {"value": str(n), "label": f"After {n}" if n else "All"} for n in range(len(steps) + 1)
    ]
    show = controls.control(
        dmc.SegmentedControl, UPTO, "Show", str(len(applied)), data=stages, **controls.SMALL
    )
    return panel(
        view,
        "Targets",
        html.P(sentences.of_rows(found, applied)),
        grid(table, links=links) if len(table) else None,
        remark(
            "“No” means that the source looked. “Not listed” means that it names only what it "
            "knows of, and “no data” that it is absent or did not look. Links to "
            "public pages are on the right."
        )
        if found.steps and len(table)
        else None,
        help="Δ is the change in a watched pair's one-step curvature when the gene is knocked out: "
        "below 0 the pair is weakened. Point at a heading for its meaning.",
        table=target_table,
        tools=[show] if steps else [],
    )


def _sources(view: View, found: TargetTable) -> Node:
    labels: dict[str, list[str]] = {}
    for name, column in found.columns.items():
        labels.setdefault(found.missing.get(name, column.source), []).append(column.label)
    lines = [
        html.P([html.Strong(f"{name_some(names, most=8)}. "), source], className="advice")
        for source, names in labels.items()
    ]
    return panel(view, "Sources", *lines)
