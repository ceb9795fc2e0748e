"""The drawing's colours at another scale than the critical one."""

from dash import html

from ricciscope.network.critical import finish_sweep
from ricciscope.network.dynamic import SCALES
from ricciscope_dashboard.components import controls
from ricciscope_dashboard.components.base import Node, action, note
from ricciscope_dashboard.components.drawing import colours_by_edge, legend, paint
from ricciscope_dashboard.components.panel import panel
from ricciscope_dashboard.components.playing import play
from ricciscope_dashboard.figures.style import CURVATURE_LIMIT
from ricciscope_dashboard.fragments import fragment
from ricciscope_dashboard.pages.network.scope import critical, edges_in_view
from ricciscope_dashboard.view import View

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
    return panel(
        view,
        "Across scales",
        html.Div([button, slider], className="player"),
        recolour(view),
        help="The scale is how long each gene's mass has spread. This changes the colours only: "
        "the filter keeps to the critical scale.",
    )


@fragment
def recolour(view: View) -> Node:
    result, index = critical(view), _chosen(view)
    if index == result.critical_index:
        return note(f"Coloured at the critical scale, {SCALES[index]:.3g}.")
    swept = result if index < len(result.scales) else finish_sweep(result, view.run)
    values = swept.curvature.iloc[edges_in_view(view), index]
    return [
        note(
            f"Coloured at scale {SCALES[index]:.3g}. ", action("Back", {"scale": None}, look="link")
        ),
        paint("network", colours=colours_by_edge(values, CURVATURE_LIMIT)),
    ]


@fragment
def key(view: View) -> Node:
    index = _chosen(view)
    at_critical = index == critical(view).critical_index
    title = "Critical curvature" if at_critical else f"Curvature at scale {SCALES[index]:.3g}"
    return legend(title, CURVATURE_LIMIT, "bridge", "robust")
