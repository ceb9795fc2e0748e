"""The drawing's colours at another scale than the critical one."""

from dash import html

from ricciscope.network.critical import finish_sweep
from ricciscope.network.dynamic import SCALES
from ricciscope_dashboard.components import old_controls as controls
from ricciscope_dashboard.components.drawing import colours_by_edge, legend, paint
from ricciscope_dashboard.components.playing import play
from ricciscope_dashboard.figures.style import CURVATURE_LIMIT
from ricciscope_dashboard.pages.network.scope import critical, edges_in_view, hops
from ricciscope_dashboard.routing.fragments import fragment, when_ready
from ricciscope_dashboard.routing.markup import Node
from ricciscope_dashboard.routing.view import View

_LAST = len(SCALES) - 1


def _chosen(view: View) -> int:
    return view.integer("scale", critical(view).critical_index, 0, _LAST)


@fragment
def across_scales(view: View) -> Node:
    marks = [{"value": critical(view).critical_index, "label": "critical"}]
    slider = controls.slider(
        "scale", "Scale", _chosen(view.shown), min=0, max=_LAST, label=None, marks=marks, size="sm"
    )
    button = play("scale", "Play as the scale grows", start=0, stop=_LAST, step=1, pause_ms=160)
    return html.Div(["Scale", button, slider], className="player scales")


@fragment
def recolour(view: View) -> Node:
    """Only the colours change: the filter keeps to the critical scale."""
    result, index = critical(view), _chosen(view)
    if index == result.critical_index:
        return None
    needed = index >= len(result.scales)
    swept, waiting = when_ready(lambda: finish_sweep(result) if needed else result)
    if swept is None:
        return waiting
    values = swept.curvature.iloc[edges_in_view(view), index]
    return paint("network", colours=colours_by_edge(values, CURVATURE_LIMIT))


@fragment
def key(view: View) -> Node:
    index = _chosen(view)
    at_critical = index == critical(view).critical_index
    title = "Critical curvature" if at_critical else f"Curvature at scale {SCALES[index]:.3g}"
    if hops(view):
        title += "; faint: cut off"
    return legend(title, CURVATURE_LIMIT, "bridge", "robust")
