"""The funnel, its filters, and the table of candidates."""

import dash_mantine_components as dmc
from dash import html

from ricciscope.errors import name_some
from ricciscope.io.receipts import counted
from ricciscope.narrative import targets as sentences
from ricciscope.narrative.background import UNTESTED
from ricciscope.narrative.screens import of_watched
from ricciscope.results import targets as results
from ricciscope.results.screens import against_wiring, by_wiring, sizes
from ricciscope.results.table import ResultTable
from ricciscope.stats.screen_background import ScreenBackground
from ricciscope.study import targets
from ricciscope.targets.evidence import BEYOND_WIRING
from ricciscope.targets.links import gene_links
from ricciscope_dashboard.components import controls, wiring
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
from ricciscope_dashboard.routing.parameters import Choice
from ricciscope_dashboard.routing.shared import DISEASE, KEEP, UPTO, WHY
from ricciscope_dashboard.routing.view import PAGE, Changes, View

RANK = Choice("rank", {"effect": "By size", "wiring": "By p"})
PARAMETERS = (KEEP, DISEASE, UPTO, RANK, wiring.SHUFFLES)


def _so_far(view: View, *, bar: bool = False) -> tuple[Shortlist, Node]:
    screen, (background, waiting) = knockouts(view), wiring.so_far(view, bar=bar)
    return shortlist(view, screen, background), waiting


def _whole(view: View) -> Shortlist:
    return shortlist(view, knockouts(view), wiring.background(view))


def answer(view: View) -> Node:
    (found, steps, _), waiting = _so_far(view)
    watched = of_watched(view.study, view.group, found.screen.pairs)
    return [sentences.of_funnel(found, steps) + watched, waiting]


def body(view: View) -> Node:
    shortlist(view, knockouts(view))  # its panels share one wait, or one message
    return [columns(narrowing(view), filters(view)), listing(view), shuffled(view), sources(view)]


@exported
def target_funnel(view: View) -> ResultTable:
    found, steps, _ = shortlist(view, knockouts(view))
    return results.funnel(view.study, view.group, found, steps)


@exported
def target_table(view: View) -> ResultTable:
    return _listed(view, _whole(view))


def _listed(view: View, chosen: Shortlist) -> ResultTable:
    steps = chosen.steps[: view[UPTO]]
    return _ordered(view, results.shortlist(view.study, view.group, chosen.found, steps))


def _ordered(view: View, table: ResultTable) -> ResultTable:
    return by_wiring(table) if view[RANK] == "wiring" else table


@exported
def targets_against_wiring(view: View) -> ResultTable:
    return _against(view, wiring.required(wiring.background(view)))


def _against(view: View, found: ScreenBackground) -> ResultTable:
    return _ordered(view, against_wiring(view.study, view.group, found))


@fragment
def narrowing(view: View) -> Node:
    table = target_funnel(view)
    drawn = figures.funnel(table.rows, [{UPTO: n} for n in range(len(table))], listed=view[UPTO])
    return panel(
        view,
        "Funnel",
        graph(view, "funnel", drawn, height=f"{max(12, 2.6 * len(table) + 0.4)}rem"),
        remark(rates) if (rates := sentences.of_rates(table.rows)) else None,
        cautions(table),
        help="Each filter keeps the genes that say yes, of those that the one before has left. "
        "A filter that other screened genes pass as often is no evidence for the screen. "
        "Click a bar to list its genes.",
        table=target_funnel,
        figure=True,
    )


@fragment
def shuffled(view: View) -> Node:
    return wiring.comparison(
        view,
        sizes(knockouts(view), None),
        wiring.so_far(view, bar=True),
        table=_against,
        export=targets_against_wiring,
        clicks=lambda rows: [{PAGE: "screens", WHY: gene} for gene in rows.index],
    )


@fragment
def filters(view: View) -> Node:
    (found, steps, passed_over), waiting = _so_far(view)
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
        "the usual filters", {KEEP: None, UPTO: None}, look="link"
    )
    only = (
        BEYOND_WIRING in found.steps
        and steps not in ([], [BEYOND_WIRING])
        and action("the wiring test alone", {KEEP: [BEYOND_WIRING], UPTO: None}, look="link")
    )
    diseases = {
        name: f"{name} ({counted(lines, 'line')})" for name, lines in targets.diseases().items()
    }
    disease = controls.pick(DISEASE, "Disease", diseases, found.disease, searchable=True)
    gone = f"Passed over, since none of your files has it: {name_some(passed_over)}."
    advice = [
        html.P([html.Strong(f"{label}: no data. "), how], className="note advice")
        for label, how in zip(found.labels([*found.missing]), found.missing.values(), strict=True)
    ]
    from_files = [
        disease if diseases else None,
        remark(gone, warning=True) if passed_over else None,
        *advice,
        ways_to_get(download="has_drug" in found.missing),
    ]
    simulated = [empty("A simulated study gets no drug, list or dependency columns.")]
    return panel(
        view,
        "Filters",
        row(*chips),
        remark("Start again with ", usual, " or " * bool(usual and only), only, ".")
        if usual or only
        else None,
        remark(UNTESTED) if BEYOND_WIRING in view[KEEP] and BEYOND_WIRING not in steps else None,
        *(simulated if view.study.simulated else from_files),
        waiting,
        help="Click a filter to add it to the end of the funnel, or to take it out.",
    )


@fragment
def listing(view: View) -> Node:
    chosen, waiting = _so_far(view)
    found, steps, applied = chosen.found, chosen.steps, chosen.steps[: view[UPTO]]
    table = results.at_a_glance(_listed(view, chosen), found)
    if steps:  # the answers of the other filters would push the drugs out of sight
        table = table.without(*set(found.steps).intersection(table.rows).difference(steps))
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
    rank = controls.segments(view, RANK, "Order", **controls.SMALL)
    return panel(
        view,
        "Targets",
        html.P(sentences.of_rows(found, applied)),
        grid(table, links=links) if len(table) else None,
        remark(
            "“No” means that the source looked. “Not listed” means that it names only what it "
            "knows of, and “no data” that it did not look. The export has further columns."
        )
        if found.steps and len(table) and not view.study.simulated
        else None,
        waiting,
        help="Δ is the change in a watched pair's one-step curvature when the gene is knocked out: "
        "below 0 the pair is weakened. Point at a heading for its meaning.",
        table=target_table,
        tools=[rank if "p" in table.rows else None, show if steps else None],
    )


@fragment
def sources(view: View) -> Node:
    (found, *_), waiting = _so_far(view)
    labels: dict[str, list[str]] = {}
    for name, column in found.columns.items():
        labels.setdefault(found.missing.get(name, column.source), []).append(column.label)
    lines = [
        html.P([html.Strong(f"{name_some(names, most=8)}. "), source], className="advice")
        for source, names in labels.items()
    ]
    return panel(view, "Sources", *lines, waiting)
