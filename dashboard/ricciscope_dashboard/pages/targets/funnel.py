"""The funnel, its filters, and the table of candidates."""

import dash_mantine_components as dmc
import pandas as pd
from dash import html

from ricciscope.errors import name_some
from ricciscope.narrative import targets as sentences
from ricciscope.study import targets
from ricciscope.targets.evidence import drug_caution
from ricciscope.targets.links import gene_links
from ricciscope.targets.table import TargetTable
from ricciscope_dashboard.components import old_controls as controls
from ricciscope_dashboard.components.base import empty, remark, row
from ricciscope_dashboard.components.old_tables import grid
from ricciscope_dashboard.components.panel import columns, graph, panel
from ricciscope_dashboard.figures import targets as figures
from ricciscope_dashboard.pages.screens.scope import knockouts, with_settings
from ricciscope_dashboard.pages.targets.files import ways_to_get
from ricciscope_dashboard.routing.exports import exported
from ricciscope_dashboard.routing.fragments import fragment
from ricciscope_dashboard.routing.markup import Node, action
from ricciscope_dashboard.routing.view import View


def filtered(view: View) -> tuple[TargetTable, list[str]]:
    """The table, and the chosen filters that it has: a link may outlive a list."""
    found = targets.targets(view.study, view.group, knockouts(view), disease=view.text("disease"))
    return found, [step for step in view.texts("keep", found.usual_steps) if step in found.steps]


def _applied(view: View, steps: list[str]) -> list[str]:
    return steps[: view.integer("upto", 0, 0, 1000)]


def answer(view: View) -> Node:
    return sentences.of_funnel(*filtered(view))


def body(view: View) -> Node:
    found, steps = filtered(view)
    funnel = panel(
        view,
        "Funnel",
        graph(
            view,
            "funnel",
            figures.funnel(found.funnel(steps)),
            height=f"{max(12, 2.6 * len(steps) + 3)}rem",
        ),
        help="Each filter keeps the genes that say yes, of those that the one before has left. "
        "Click a bar to list its genes.",
        table=target_funnel,
        figure=True,
    )
    return [columns(funnel, _filters(view, found, steps)), listing(view), _sources(view, found)]


def _filters(view: View, found: TargetTable, steps: list[str]) -> Node:
    chips = [
        action(
            f"{steps.index(step) + 1}. {label}" if step in steps else label,
            {"keep": [s for s in steps if s != step] if step in steps else [*steps, step]}
            | {"upto": None},
            look="chip on" if step in steps else "chip",
        )
        for step in found.steps
        if step in steps or step not in found.missing
        for label in [found.columns[step].label]
    ]
    if view.study.simulated:
        return panel(
            view, "Filters", empty("A simulated study gets no drug, list or dependency columns.")
        )
    diseases = {name: f"{name} ({lines} lines)" for name, lines in targets.diseases().items()}
    disease = diseases and controls.select(
        view, "disease", "Disease", diseases, targets.usual_disease(view.study), searchable=True
    )
    advice = [
        html.P(
            [html.Strong(f"{found.columns[name].label}: no data. "), how], className="note advice"
        )
        for name, how in found.missing.items()
    ]
    return panel(
        view,
        "Filters",
        row(*chips),
        disease or None,
        *advice,
        ways_to_get(download="has_drug" in found.missing),
        help="Click a filter to add it to the end of the funnel, or to take it out.",
    )


@exported
def target_funnel(view: View) -> pd.DataFrame:
    found, steps = filtered(view)
    return with_settings(view, found.funnel(steps), {})


@exported
def target_table(view: View) -> pd.DataFrame:
    found, steps = filtered(view)
    applied = _applied(view, steps)
    return with_settings(view, found.passing(applied), found.about(applied))


@fragment
def listing(view: View) -> Node:
    found, steps = filtered(view)
    applied = _applied(view, steps)
    table = found.passing(applied).drop(columns="largest")
    if not table["disconnects"].any():
        table = table.drop(columns="disconnects")
    empty_columns = table[list(found.missing)]  # last, to leave the room to those that say more
    table = table.drop(columns=list(found.missing))
    links = [
        {
            "Why": view.link("screens", out=gene),
            **({} if view.study.simulated else gene_links(gene)),
        }
        for gene in table.index
    ]
    rows = grid(
        table.assign(links=links).join(empty_columns).rename_axis("gene").reset_index(),
        defined=found.columns,
        sources=found.sources | dict.fromkeys(found.missing, "No source yet"),
    )
    stages = ["All", *(f"After {number}" for number in range(1, len(steps) + 1))]
    show = controls.control(
        dmc.SegmentedControl,
        "upto",
        "Show",
        str(len(applied)),
        data=controls.options({str(number): stage for number, stage in enumerate(stages)}),
        inline=True,
        size="xs",
    )
    return panel(
        view,
        "Targets",
        (caution := drug_caution(table)) and remark(caution, warning=True),
        rows if len(table) else empty("No candidate is left at this step."),
        remark(
            "“No” means that the source looked. “Not listed” means that it names only what it "
            "knows of, and “no data” that it is absent or did not look. Links to "
            "public pages are on the right."
        )
        if found.steps
        else None,
        help="Δ is the change in a watched pair's one-step curvature when the gene is knocked out: "
        "below 0 the pair is weakened. Point at a heading for its meaning.",
        table=target_table,
        tools=[show] if steps else [],
    )


def _sources(view: View, found: TargetTable) -> Node:
    labels: dict[str, list[str]] = {}
    for name, source in found.sources.items():
        labels.setdefault(source, []).append(found.columns[name].label)
    lines = [
        html.P([html.Strong(f"{name_some(names, most=8)}. "), source], className="advice")
        for source, names in labels.items()
    ]
    return panel(view, "Sources", *lines)
