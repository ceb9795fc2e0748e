"""The network, coloured by critical curvature and filtered by it."""

from ricciscope_dashboard.components.curvature_filter import curvature_filter
from ricciscope_dashboard.components.panel import columns, heading, panel
from ricciscope_dashboard.pages.network import details, overview, scales, support
from ricciscope_dashboard.pages.network.scope import critical
from ricciscope_dashboard.routing.fragments import fragment
from ricciscope_dashboard.routing.markup import Node
from ricciscope_dashboard.routing.view import GROUP, VALUE, Page, View


def _draw(view: View) -> Node:
    critical(view)  # while this is computed, the page shows one progress bar and nothing else
    stage = panel(
        view,
        "Critical curvature filter",
        overview.toolbar(view),
        overview.canvas(view),
        slider(view),
        scales.recolour(view),
        help="Each edge is coloured by its curvature at the critical scale, the last scale before "
        "any edge reaches 0.75. Removing the negative edges, the bridges, leaves communities. "
        "Faint edges and genes are removed, or cut off from the focus genes. Larger genes have "
        "more edges. The scale slider changes only the colours.",
        table=overview.edges,
        figure=True,
        tools=[scales.across_scales(view)],
    )
    side = [details.selection(view), details.path(view)]
    return [
        heading("Network", overview.answer(view)),
        columns([stage, support.second_filter(view), overview.edge_list(view)], side),
    ]


@fragment
def slider(view: View) -> Node:
    return curvature_filter(view, critical(view))


page = Page(
    "network",
    "Network",
    "network",
    _draw,
    [GROUP],
    search={"focus": VALUE, "gene": VALUE, "edge": None},
)
