"""What happens to watched pairs when genes are knocked out or an edge is dampened."""

import pandas as pd
from dash import html

from ricciscope.columns import written
from ricciscope.errors import name_some
from ricciscope.network.arrays import NetworkArrays, Pair, pair_name
from ricciscope.network.filtering import hops_from
from ricciscope.perturb import effects
from ricciscope.study import analyses
from ricciscope_dashboard.components import old_controls as controls
from ricciscope_dashboard.components.base import empty, link_button, remark, row
from ricciscope_dashboard.components.caveats import fusion_caveat
from ricciscope_dashboard.components.drawing import (
    MOST_EDGES,
    colours_by_edge,
    drawing,
    edge_id,
    legend,
    paint,
    positions,
)
from ricciscope_dashboard.components.old_tables import by_pair, facts, short_table
from ricciscope_dashboard.components.panel import columns, graph, heading, panel
from ricciscope_dashboard.components.watch_list import watch_focus, watch_list
from ricciscope_dashboard.figures import curves
from ricciscope_dashboard.figures.style import DELTA_LIMIT
from ricciscope_dashboard.routing.exports import exported
from ricciscope_dashboard.routing.fragments import fragment
from ricciscope_dashboard.routing.markup import Node, action
from ricciscope_dashboard.routing.parameters import pair_token
from ricciscope_dashboard.routing.view import GROUP, VALUE, Page, View, toggle

_REACHES = {"1": "1 hop", "2": "2 hops"}
_LAST_STEP = 8


def _draw(view: View) -> Node:
    view.network  # noqa: B018 - a study without one gets one message, not one in each panel
    stage = panel(
        view,
        "Knock out and dampen",
        toolbar(view),
        canvas(view),
        repaint(view),
        remark("Click a gene to knock it out or restore it. Click an edge to dampen it."),
        help="A knockout removes a gene and its edges. Each visible edge is then coloured by the "
        "change in its own one-step curvature. These are predictions from a model.",
        table=edge_changes,
        figure=True,
    )
    side = [
        html.Div([watched(view), dampening(view)], className="stack on-stage"),
        recomputed(view),
    ]
    return [heading("Knockout", answer(view)), columns([stage, watch_list(view)], side)]


def _dampened(view: View) -> dict[Pair, float]:
    if (edge := view.pair("dampen")) is None:
        return {}
    steps = effects.dampening_strengths(view.network.strengths[view.network.edge_number(edge)])
    return {edge: steps[view.integer("step", _LAST_STEP, 0, _LAST_STEP)]}


def _effect(view: View, pairs: list[Pair] | pd.MultiIndex) -> pd.DataFrame:
    out = view.genes("out")
    return effects.perturbation_effect(view.network, pairs, knock_out=out, dampen=_dampened(view))


def _watched_genes(view: View) -> list[str]:
    return [gene for pair in view.watched for gene in pair] or view.focus


def _visible(view: View) -> NetworkArrays:
    hops = hops_from(view.network, _watched_genes(view)).to_numpy()
    near = view.network.subgraph(hops <= int(view.choice("reach", _REACHES)))
    return near if len(near.edges) <= MOST_EDGES else view.network.subgraph(hops <= 1)


@exported
def watched_effects(view: View) -> pd.DataFrame:
    return _effect(view, view.watched)


@exported
def edge_changes(view: View) -> pd.DataFrame:
    visible = _visible(view)
    return _effect(view, visible.label(visible.edges))


@fragment
def answer(view: View) -> Node:
    out, edge, table = view.genes("out"), view.pair("dampen"), watched_effects(view)
    if not out and not edge:
        return (
            "Nothing is knocked out yet. Click a gene to see what the watched pairs do without it."
        )
    changes = [f"{name_some(out, most=4)} knocked out"] if out else []
    changes += [f"{pair_name(edge)} dampened"] if edge else []
    setting = f"With {' and '.join(changes)}"
    if len(lost := table[table["delta"].isna()]):
        fate = "removed" if lost["outcome"].iloc[0] == effects.PAIR_REMOVED else "disconnected"
        return f"{setting}, the pair {pair_name(lost.index[0])} is {fate}."
    moved = table[table["outcome"] != "no effect"]
    if moved.empty:
        return f"{setting}, no watched pair's curvature changes."
    most = moved.iloc[moved["delta"].abs().argmax()]
    verb = "rises" if most["delta"] > 0 else "falls"
    return (
        f"{setting}, {pair_name(most.name)} moves most: its one-step curvature {verb} from "
        f"{written('before', most['before'])} to {written('after', most['after'])}."
    )


@fragment
def toolbar(view: View) -> Node:
    out = controls.multi_select(
        "out",
        "Knocked out",
        view.shown.genes("out"),
        controls.searchable(view.network.genes),
        placeholder="Any gene",
        inline=True,
        size="xs",
    )
    reach = controls.segments(view, "reach", "Show", _REACHES, inline=True, size="xs")
    restore = action("Restore all", {"out": None, "dampen": None, "step": None, "without": None})
    return row(out, reach, restore)


@fragment
def canvas(view: View) -> Node:
    visible = _visible(view)
    return drawing(
        view,
        "knockout",
        visible,
        positions(view, visible),
        genes={"focus": visible.genes.isin(_watched_genes(view))},
        on_gene={"out": toggle(VALUE)},
        on_edge={"dampen": VALUE, "step": None},
        key=legend("Δ one-step curvature", DELTA_LIMIT, "lowered", "raised"),
    )


@fragment
def repaint(view: View) -> Node:
    changes = edge_changes(view)["delta"]
    return paint(
        "knockout",
        colours=colours_by_edge(changes, DELTA_LIMIT),
        out=[*view.genes("out"), *map(pair_token, changes.index[changes.isna()])],
        dampened=[edge_id(view.network, edge) for edge in _dampened(view)],
    )


@fragment
def watched(view: View) -> Node:
    table, out = watched_effects(view), view.genes("out")
    why = link_button(
        f"Why {name_some(out, most=3)}: see the transport", view.link("screens", out=out)
    )
    shown = table.assign(
        after=table["after"].astype(object).where(table["after"].notna(), table["outcome"])
    )
    return panel(
        view,
        "Watched pairs",
        short_table(by_pair(shown.drop(columns="outcome")))
        if len(table)
        else empty("Add a pair to watch, below the drawing."),
        row(why) if out and len(table) else None,
        watch_focus(view),
        remark(
            "These are one-step values, from direct neighbours only. Critical curvature lets mass "
            "spread further, so the two can differ, even in sign."
        ),
        fusion_caveat(view.watched),
        table=watched_effects,
    )


@exported
def dampening_curve(view: View) -> pd.DataFrame:
    edge, out = view.pair("dampen") or ("", ""), view.genes("out")
    curve = effects.dampening_curve(
        effects.perturbed(view.network, knock_out=out), edge, view.watched
    )
    return curve.set_axis([pair_name(pair) for pair in view.watched], axis=1)


@fragment
def dampening(view: View) -> Node:
    edge = view.pair("dampen")
    if edge is None:
        visible = _visible(view)
        edges = {pair_token(pair): pair_name(pair) for pair in visible.label(visible.edges)}
        choose = controls.select(
            view, "dampen", "Edge", edges, searchable=True, limit=50, size="xs"
        )
        return panel(view, "Dampen an edge", choose)
    title, restore = f"Dampen {pair_name(edge)}", action("Restore", {"dampen": None, "step": None})
    if set(edge) & set(view.genes("out")):
        return panel(view, title, empty("One of its genes is knocked out."), tools=[restore])
    steps = effects.dampening_strengths(view.network.strengths[view.network.edge_number(edge)])
    slider = controls.slider(
        "step",
        "Strength",
        view.shown.integer("step", _LAST_STEP, 0, _LAST_STEP),
        min=0,
        max=_LAST_STEP,
        label=None,
        marks=[
            {"value": n, "label": f"{s:.2g}" if n % 4 == 0 else ""} for n, s in enumerate(steps)
        ],
    )
    body = [html.Div(slider, className="slider"), curve(view)]
    return panel(view, title, *body, table=dampening_curve, figure=True, tools=[restore])


@fragment
def curve(view: View) -> Node:
    drawn = curves.dampening(dampening_curve(view), *_dampened(view).values())
    return graph(view, "dampening", drawn, height="15rem")


@fragment
def recomputed(view: View) -> Node:
    out, title = view.genes("out"), "Critical curvature"
    if not out:
        return panel(view, title, empty("Knock out a gene to compute it again without that gene."))
    if set(view.genes("without")) != set(out):
        label = f"Recompute without {name_some(out, most=3)}"
        return panel(view, title, row(action(label, {"without": out}, look="button primary")))
    before, after = (
        analyses.critical(view.study, view.group, without=genes) for genes in ([], out)
    )
    network = view.study.network(view.group)
    edges = [pair for pair in view.watched if network.has_edge(*pair) and not set(pair) & set(out)]
    table = pd.DataFrame(
        {
            name: [result.critical.iloc[result.network.edge_number(edge)] for edge in edges]
            for name, result in (("critical", before), ("critical_after", after))
        },
        edges,
    )
    return panel(
        view,
        title,
        facts(
            critical_scale=f"{before.critical_scale:.3g} → {after.critical_scale:.3g}",
            passing=f"{len(before.filter()):,} → {len(after.filter()):,}",
        ),
        short_table(by_pair(table)) if edges else None,
        row(link_button("See that network", view.link("network", without=out))),
        help="The whole analysis again, without the knocked-out genes. Only edges have a critical "
        "curvature, so watched pairs that are not adjacent are not listed.",
    )


page = Page("knockout", "Knockout", "knockout", _draw, [GROUP], search={"out": toggle(VALUE)})
