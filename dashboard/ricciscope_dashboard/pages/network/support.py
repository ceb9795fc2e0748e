"""Every edge's support, as the drawing's line widths and as a second filter."""

from ricciscope.errors import InputError, MissingInputError
from ricciscope.narrative.network import at_threshold
from ricciscope.narrative.uncertainty import suspended
from ricciscope_dashboard.components import controls, edge_support
from ricciscope_dashboard.components.base import empty, remark, row
from ricciscope_dashboard.components.curvature_filter import recount
from ricciscope_dashboard.components.drawing import NEVER, by_edge, paint
from ricciscope_dashboard.components.panel import panel
from ricciscope_dashboard.components.perturbing import shown
from ricciscope_dashboard.pages.network.scope import LEAST, edge_filter, filtered, scope
from ricciscope_dashboard.routing.fragments import fragment, meanwhile
from ricciscope_dashboard.routing.markup import Node, action, link
from ricciscope_dashboard.routing.shared import SUPPORT, THRESHOLD
from ricciscope_dashboard.routing.view import View

_THINNEST, _THICKEST = 0.7, 6.0


@fragment
def second_filter(view: View) -> Node:
    try:
        body = _body(view)
    except (InputError, MissingInputError) as refusal:
        body = [empty(str(refusal))]
    tools = [action("Hide", {SUPPORT: None, LEAST: None})] if view[SUPPORT] else []
    return panel(view, "Support, a second filter", *body, help=edge_support.HELP, tools=tools)


def _body(view: View) -> list[Node]:
    if change := shown(view).perturbation:
        raise InputError(suspended(change))
    if not view[SUPPORT]:
        return edge_support.offer(view)
    found, waiting = meanwhile(view, edge_support.every_edge)
    if found is None:
        return [waiting]
    return [
        row(
            controls.segments(view, LEAST, "Keep edges with support of at least", **controls.SMALL),
            link(view, "See the table", "certainty", {"section": "edges"}),
            edge_support.in_full(view),
        ),
        painted(view),
    ]


@fragment
def painted(view: View) -> Node:
    found, part, result = edge_support.every_edge(view), scope(view), filtered(view)
    inside = part.edges(result.network)
    support = found.table(view[THRESHOLD])["support"][inside]
    widths = by_edge((_THINNEST + (_THICKEST - _THINNEST) * support).round(1))
    key = remark(
        f"The thicker an edge, the more of {view[SUPPORT]} resamples it passes in"
        f"{at_threshold(view[THRESHOLD])} ({found.settings['method']})."
    )
    if not edge_filter(view).support:
        return [key, paint("network", widths=widths)]
    genes = part.levels(result).clip(-NEVER, NEVER)[part.genes(result.network)]
    levels = by_edge(result.critical[inside].clip(lower=-NEVER)) | genes.to_dict()
    return [key, paint("network", widths=widths, levels=levels), recount(result)]
