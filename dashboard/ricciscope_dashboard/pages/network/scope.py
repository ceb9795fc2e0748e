"""Which part of which network the page shows."""

import numpy as np
import pandas as pd

from ricciscope.jobs import Array
from ricciscope.network.dynamic import DynamicCurvature
from ricciscope.network.filtering import attachment, hops_from, surviving_path
from ricciscope.study import analyses
from ricciscope_dashboard.components.curvature_filter import threshold
from ricciscope_dashboard.components.drawing import NEVER
from ricciscope_dashboard.components.edge_support import asked_for, every_edge
from ricciscope_dashboard.routing.view import View

SCOPES = {"1": "1 hop", "2": "2 hops", "component": "Component", "whole": "Whole network"}
LEAST_SUPPORT = {"0": "Any", "50": "50%", "80": "80%", "95": "95%"}


def critical(view: View) -> DynamicCurvature:
    return analyses.critical(view.study, view.group, without=view.genes("without"))


def least_support(view: View) -> float:
    """The second filter. Support is that of the whole network, so a knockout suspends it."""
    applies = asked_for(view) and not view.genes("without")
    return int(view.choice("least", LEAST_SUPPORT)) / 100 if applies else 0.0


def filtered(view: View) -> DynamicCurvature:
    """`critical`, in which the edges that the second filter takes pass no threshold."""
    result, least = critical(view), least_support(view)
    return every_edge(view).narrow(result, least, threshold(view)) if least else result


def gene_levels(view: View, result: DynamicCurvature) -> pd.Series:
    """The threshold above which each gene leaves the drawing."""
    genes = result.network.genes
    if view.text("scope") == "whole":
        return pd.Series(NEVER, genes)
    levels = attachment(result, view.focus, hops=hops(view))
    return levels.reindex(genes, fill_value=-NEVER).clip(upper=NEVER)


def hops(view: View) -> int | None:
    """How far from the focus genes the drawing reaches, if it is limited so."""
    scope = view.choice("scope", SCOPES)
    return int(scope) if scope.isdigit() else None


def chosen_path(view: View) -> list[str] | None:
    """The surviving path between the two chosen genes: empty if none, None if none are chosen."""
    source, target = view.gene("from"), view.gene("to")
    if source is None or target is None:
        return None
    return surviving_path(filtered(view), source, target, threshold=threshold(view))


def genes_in_view(view: View) -> Array:
    """A mask over the network's genes."""
    network, reach = critical(view).network, hops(view)
    if reach is None:
        return np.ones(len(network.genes), bool)
    return np.asarray(hops_from(network, view.focus) <= reach)


def edges_in_view(view: View) -> Array:
    """A mask over the network's edges: those between genes in view."""
    return np.asarray(genes_in_view(view)[critical(view).network.edges].all(axis=1))
