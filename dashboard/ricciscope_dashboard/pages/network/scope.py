"""Which part of which network the page shows."""

import numpy as np

from ricciscope.chunks import Array
from ricciscope.network.dynamic import DynamicCurvature
from ricciscope.network.filtering import hops_from, surviving_path
from ricciscope.study import analyses
from ricciscope_dashboard.components.curvature_filter import threshold
from ricciscope_dashboard.view import View

SCOPES = {"1": "1 hop", "2": "2 hops", "component": "Component", "whole": "Whole network"}


def critical(view: View) -> DynamicCurvature:
    return analyses.critical(view.study, view.group, without=view.genes("without"), run=view.run)


def hops(view: View) -> int | None:
    """How far from the focus genes the drawing reaches, if it is limited so."""
    scope = view.choice("scope", SCOPES)
    return int(scope) if scope.isdigit() else None


def chosen_path(view: View) -> list[str] | None:
    """The surviving path between the two chosen genes: empty if none, None if none are chosen."""
    source, target = view.gene("from"), view.gene("to")
    if source is None or target is None:
        return None
    return surviving_path(critical(view), source, target, threshold=threshold(view))


def genes_in_view(view: View) -> Array:
    """A mask over the network's genes."""
    network, reach = critical(view).network, hops(view)
    if reach is None:
        return np.ones(len(network.genes), bool)
    return np.asarray(hops_from(network, view.focus) <= reach)


def edges_in_view(view: View) -> Array:
    """A mask over the network's edges: those between genes in view."""
    return np.asarray(genes_in_view(view)[critical(view).network.edges].all(axis=1))
