"""Robust and fragile links in gene networks, by Ollivier-Ricci curvature."""

from ricciscope.errors import RicciScopeError, RicciScopeWarning
from ricciscope.io.expression import read_expression
from ricciscope.io.networks import read_network
from ricciscope.network.critical import critical_curvature
from ricciscope.network.dynamic import dynamic_curvature
from ricciscope.network.filtering import surviving_path
from ricciscope.network.modules import gene_modules
from ricciscope.network.one_step import pair_curvature
from ricciscope.network.weighting import weight_network
from ricciscope.perturb.doubles import double_knockouts
from ricciscope.perturb.effects import dampening_curve, perturbation_effect, perturbed
from ricciscope.perturb.explanation import explain_knockout
from ricciscope.perturb.screens import edge_screen, knockout_screen
from ricciscope.samples.clustering import agreement, cluster_samples, ward_clusters
from ricciscope.samples.distances import sample_distances
from ricciscope.study.library import open_study
from ricciscope.targets.enrichment import enrich

__all__ = [
    "RicciScopeError",
    "RicciScopeWarning",
    "agreement",
    "cluster_samples",
    "critical_curvature",
    "dampening_curve",
    "double_knockouts",
    "dynamic_curvature",
    "edge_screen",
    "enrich",
    "explain_knockout",
    "gene_modules",
    "knockout_screen",
    "open_study",
    "pair_curvature",
    "perturbation_effect",
    "perturbed",
    "read_expression",
    "read_network",
    "sample_distances",
    "surviving_path",
    "ward_clusters",
    "weight_network",
]
