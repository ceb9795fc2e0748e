"""Every edge's support, as the drawing's line widths and as a second filter."""

from ricciscope.errors import InputError, MissingInputError
from ricciscope_dashboard.components import edge_support
from ricciscope_dashboard.components import old_controls as controls
from ricciscope_dashboard.components.base import empty, link_button, remark, row
from ricciscope_dashboard.components.curvature_filter import recount, threshold
from ricciscope_dashboard.components.drawing import NEVER, by_edge, paint
from ricciscope_dashboard.components.panel import panel
from ricciscope_dashboard.pages.network import scope
from ricciscope_dashboard.routing.fragments import fragment, meanwhile
from ricciscope_dashboard.routing.markup import Node, action
from ricciscope_dashboard.routing.view import View

_THINNEST, _THICKEST = 0.7, 6.0


@fragment
def second_filter(view: View) -> Node:
    try:
        body = _body(view)
    except (InputError, MissingInputError) as refusal:
        body = [empty(str(refusal))]
    hide = edge_support.asked_for(view) and action("Hide", {"support": None, "least": None})
    return panel(
        view, "Support, a second filter", *body, help=edge_support.HELP, tools=[hide or None]
    )


def _body(view: View) -> list[Node]:
    if view.genes("without"):
        raise InputError("Restore the knocked-out genes to see every edge's support.")
    if not (resamples := edge_support.asked_for(view)):
        return edge_support.offer(view)
    found, waiting = meanwhile(view, edge_support.every_edge)
    if found is None:
        return [waiting]
    table = view.link("certainty", section="edges", support=resamples, threshold=threshold(view))
    return [
        row(
            controls.segments(
                view,
                "least",
                "Keep edges with support of at least",
                scope.LEAST_SUPPORT,
                inline=True,
                size="xs",
            ),
            link_button("See the table", table),
            edge_support.in_full(view),
        ),
        remark(
            f"The thicker an edge, the more of {resamples} resamples it passes in "
            f"({found.settings['method']})."
        ),
        painted(view),
    ]


@fragment
def painted(view: View) -> Node:
    inside = scope.edges_in_view(view)
    support = edge_support.every_edge(view).table(threshold(view))["support"][inside]
    widths = by_edge((_THINNEST + (_THICKEST - _THINNEST) * support).round(1))
    if not scope.least_support(view):
        return paint("network", widths=widths)
    result = scope.filtered(view)
    levels = by_edge(result.critical[inside].clip(lower=-NEVER))
    genes = scope.gene_levels(view, result)[scope.genes_in_view(view)].to_dict()
    return [paint("network", widths=widths, levels=levels | genes), recount(result)]
