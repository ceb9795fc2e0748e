"""Which part of which network the page shows."""

from ricciscope.network.dynamic import DynamicCurvature
from ricciscope.network.filtering import EXTENTS, Scope
from ricciscope.stats.support import EdgeFilter
from ricciscope_dashboard.components.edge_support import every_edge
from ricciscope_dashboard.components.perturbing import shown
from ricciscope_dashboard.routing.parameters import Choice
from ricciscope_dashboard.routing.shared import FOCUS, SUPPORT, THRESHOLD
from ricciscope_dashboard.routing.view import View

EXTENT = Choice("scope", EXTENTS)
LEAST = Choice("least", {"0": "Any", "50": "50%", "80": "80%", "95": "95%"}, follows=True)


def scope(view: View) -> Scope:
    return Scope(view[FOCUS], view[EXTENT])


def edge_filter(view: View) -> EdgeFilter:
    """Support is that of the untouched network, so a perturbation suspends the second filter."""
    least = int(view[LEAST]) / 100
    if least and view[SUPPORT] and not shown(view).perturbation:
        return EdgeFilter(view[THRESHOLD], every_edge(view), least)
    return EdgeFilter(view[THRESHOLD])


def filtered(view: View) -> DynamicCurvature:
    return edge_filter(view).narrow(shown(view).critical)
