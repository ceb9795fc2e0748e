"""What happens to watched pairs when genes are knocked out or an edge is dampened."""

from dataclasses import replace

import pandas as pd
from dash import html

from ricciscope.errors import name_some
from ricciscope.narrative.cautions import FUSION
from ricciscope.narrative.knockouts import of_effects, of_largest
from ricciscope.narrative.network import at_threshold, name_of, of_perturbation
from ricciscope.network.arrays import NetworkArrays, pair_name
from ricciscope.network.filtering import EXTENTS, sideways
from ricciscope.perturb.effects import EFFECT_THRESHOLD
from ricciscope.results import knockouts as results
from ricciscope.results.table import ResultTable
from ricciscope.study import analyses
from ricciscope.study.knockouts import Watch, watch_over
from ricciscope_dashboard.components import controls, perturbing, watch_list
from ricciscope_dashboard.components.base import empty, remark, row
from ricciscope_dashboard.components.caveats import fusion_caveat
from ricciscope_dashboard.components.drawing import (
    MOST_EDGES,
    colours_by_edge,
    drawing,
    legend,
    lines,
    paint,
    positions,
)
from ricciscope_dashboard.components.edge_certainty import chosen
from ricciscope_dashboard.components.gene_boxes import BY_ANY_NAME, several_genes
from ricciscope_dashboard.components.panel import columns, graph, heading, panel
from ricciscope_dashboard.components.perturbing import RECOMPUTED, TRIED, tried
from ricciscope_dashboard.components.tables import facts, short_table
from ricciscope_dashboard.figures import curves
from ricciscope_dashboard.figures.style import DELTA_LIMIT
from ricciscope_dashboard.routing.exports import exported
from ricciscope_dashboard.routing.fragments import fragment
from ricciscope_dashboard.routing.markup import Node, action, link
from ricciscope_dashboard.routing.parameters import Choice, pair_token
from ricciscope_dashboard.routing.shared import DAMPEN, OUT, PAIR, STEP, THRESHOLD, WATCH
from ricciscope_dashboard.routing.view import GROUP, VALUE, Page, View, include, toggle

REACH = Choice("reach", {hops: EXTENTS[hops] for hops in "12"})
_MOST_MOVED = 30
_BACKGROUND = f"among neighbours, but for the {_MOST_MOVED} that move most"


def _draw(view: View) -> Node:
    view.network  # noqa: B018 - a study without one gets one message, not one in each panel
    stage = panel(
        view,
        "Knock out and dampen",
        toolbar(view),
        canvas(view),
        help="A knockout removes a gene and its edges. Each visible edge is then coloured by the "
        "change in its own one-step curvature. The drawing goes to the gene's neighbours, and "
        "pairs among them are watched while it is out. These are predictions from a model.",
        table=edge_changes,
        figure=True,
    )
    main = [stage, watch_list.watch_list(view)]
    return [heading("Knockout", answer(view)), columns(main, side(view))]


@fragment
def side(view: View) -> Node:
    view.given(OUT)  # a knockout changes all three, and one request is quicker than three
    return [
        html.Div([watched(view), dampening(view)], className="stack on-stage"),
        recomputed(view),
    ]


def _watch(view: View) -> Watch:
    return watch_over(view.study, view.group, view[WATCH], sorted(view[OUT]), view[DAMPEN])


def _drawn(view: View) -> tuple[Watch, str, NetworkArrays]:
    """The watch, how far from its centres the drawing can reach, and what that holds."""
    watch, network, extent = _watch(view), view.network, view[REACH]
    if len((asked := watch.shown(network, extent)).edges) <= MOST_EDGES:
        return watch, extent, asked
    return watch, "1", watch.shown(network, "1")


def _places(view: View) -> pd.DataFrame:
    """Where a knockout only adds to the drawing, its genes stay near where they were."""
    watch, _, visible = _drawn(view)
    if not view[OUT]:
        return positions(visible, sideways(visible, watch.centres))
    before = view.changed({OUT: []})
    adds = _drawn(before)[2].genes.isin(visible.genes).all()
    # Now the edges among the neighbours are the ones to look at, so none is minor.
    return positions(visible, like=_places(before) if adds else None)


@exported
def watched_effects(view: View) -> ResultTable:
    return results.watched_effects(tried(view), _watch(view))


@exported
def edge_changes(view: View) -> ResultTable:
    watch, extent, _ = _drawn(view)
    return results.effects_in_view(tried(view), watch, extent)


@fragment
def answer(view: View) -> Node:
    if change := tried(view).perturbation:
        return of_effects(change, watched_effects(view).rows, _watch(view))
    return "Nothing is knocked out yet. Click a gene to see what the watched pairs do without it."


@fragment
def toolbar(view: View) -> Node:
    return row(
        several_genes(view, OUT, "Knocked out", placeholder="Any gene", **controls.SMALL),
        controls.segments(view, REACH, "Show", **controls.SMALL),
        perturbing.restore(),
    )


@fragment
def canvas(view: View) -> Node:
    watch, extent, visible = _drawn(view)
    marked = [*watch.centres, *(gene for pair in watch.pairs for gene in pair)]
    minor = sideways(visible, watch.centres)
    keys = [
        legend("Δ one-step curvature", DELTA_LIMIT, "lowered", "raised"),
        lines(broken="knocked out", faint=_BACKGROUND * bool(minor.any())),
    ]
    picture = drawing(
        view,
        "knockout",
        visible,
        _places(view),
        genes={"focus": visible.genes.isin(marked)},
        edges={"minor": minor},
        on_gene={OUT: toggle(VALUE)},
        on_edge={DAMPEN: VALUE, STEP: None},
        key=keys,
    )
    cut = f"Two hops have over {MOST_EDGES:,} edges, so one hop is drawn."
    return [
        picture,
        extent != view[REACH] and remark(cut),
        remark("Click a gene to knock it out or restore it. Click an edge to dampen it."),
        repaint(view),
    ]


@fragment
def repaint(view: View) -> Node:
    changes = edge_changes(view).rows["delta"]
    gone = map(pair_token, changes.index[changes.isna()])
    sizes = changes.abs()
    moved = map(pair_token, sizes[sizes > EFFECT_THRESHOLD].nlargest(_MOST_MOVED).index)
    return [
        paint("knockout", colours=colours_by_edge(changes, DELTA_LIMIT), out=gone, moved=moved),
        perturbing.marks("knockout", tried(view)),
        remark(largest) if (largest := of_largest(changes)) else None,
    ]


@fragment
def watched(view: View) -> Node:
    table, out = watched_effects(view), view[OUT]
    after = (
        table.rows["after"].astype(object).where(table.rows["after"].notna(), table.rows["outcome"])
    )
    rows = short_table(replace(table, rows=table.rows.assign(after=after)).without("outcome"))
    return panel(
        view,
        "Watched pairs",
        rows if len(table) else empty("Add a pair to watch, below the drawing."),
        row(_why(view)) if out and len(table) else None,
        None if out else watch_list.watch_focus(view),
        *(remark(said) for said in table.cautions if said != FUSION),
        fusion_caveat(table.rows.index),
        table=watched_effects,
    )


def _why(view: View) -> Node:
    """Screens explains watched pairs. If none of those moves, it is given the near ones."""
    watch, changes = _watch(view), {}
    if watch.telling and not watch.moved:
        changes = {**watch_list.adding(view, watch.near), PAIR: pair_token(watch.telling)}
    return link(view, f"Why {name_some(view[OUT], most=3)}: see the transport", "screens", changes)


@exported
def dampening_curve(view: View) -> ResultTable:
    return results.dampening(tried(view), chosen(view, DAMPEN), _watch(view).pairs)


@fragment
def dampening(view: View) -> Node:
    if (edge := view[DAMPEN]) is None:
        *_, visible = _drawn(view)
        edges = {pair_token(pair): pair_name(pair) for pair in visible.label(visible.edges)}
        choose = controls.pick(DAMPEN, "Edge", edges, None, size="xs", **BY_ANY_NAME)
        return panel(view, "Dampen an edge", choose)
    title, tools = f"Dampen {pair_name(edge)}", [action("Restore", {DAMPEN: None, STEP: None})]
    if set(edge) & set(view[OUT]):
        return panel(view, title, empty("One of its genes is knocked out."), tools=tools)
    steps = perturbing.strengths_of(view, edge)
    marks = [{"value": n, "label": f"{s:.2g}" if n % 4 == 0 else ""} for n, s in enumerate(steps)]
    slider = html.Div(
        controls.slider(view, STEP, "Strength", label=None, marks=marks), className="slider"
    )
    return panel(view, title, slider, curve(view), table=dampening_curve, figure=True, tools=tools)


@fragment
def curve(view: View) -> Node:
    drawn = curves.dampening(dampening_curve(view).rows, view[STEP])
    return graph(view, "dampening", drawn, height="15rem")


@exported
def recomputed_edges(view: View) -> ResultTable:
    return results.recomputed(perturbing.shown(view), _watch(view).pairs, view[THRESHOLD])


@fragment
def recomputed(view: View) -> Node:
    title, change, network = "Critical curvature", tried(view).perturbation, perturbing.shown(view)
    if not change or change != network.perturbation:
        label = f"Recompute {of_perturbation(change)}"
        offer = row(action(label, perturbing.recompute(view), look="button primary"))
        hint = empty("Knock out a gene or dampen an edge to compute it again.")
        earlier = remark(f"Network and Evolution still show {name_of(network)}.")
        return panel(
            view, title, offer if change else hint, earlier if network.perturbation else None
        )
    table, threshold = recomputed_edges(view), view[THRESHOLD]
    states = analyses.critical(view.study, view.group), network.critical
    return panel(
        view,
        title,
        facts(
            table.columns,
            critical_scale=" → ".join(f"{state.critical_scale:.3g}" for state in states),
            passing=" → ".join(f"{len(state.filter(threshold)):,}" for state in states),
        ),
        remark(f"Edges are counted{at_threshold(threshold)}.") if threshold else None,
        short_table(table) if len(table) else None,
        row(link(view, "See that network", "network")),
        help="The whole analysis again, after the knockouts and dampening. Only edges have a "
        "critical curvature, so watched pairs that are not adjacent are not listed.",
        table=recomputed_edges,
    )


page = Page(
    "knockout",
    "Knockout",
    "knockout",
    _draw,
    [GROUP, THRESHOLD, REACH, *TRIED, *RECOMPUTED, *watch_list.PARAMETERS],
    search={OUT: include(VALUE)},
)
