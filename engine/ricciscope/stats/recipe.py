"""From one group's expression to the curvature that groups are compared on."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, get_args, get_type_hints

import numpy as np
import pandas as pd

from ricciscope.errors import InputError
from ricciscope.jobs import Array, check_stop, slices
from ricciscope.network.arrays import Metric, NetworkArrays
from ricciscope.network.one_step import curvature_function, step_measures
from ricciscope.network.weighting import MIN_STRENGTH, standardised

MAX_CORRELATION = 0.9999
"""Fisher's z takes a correlation of ±1 as this."""


@dataclass(frozen=True)
class Recipe:
    """The defaults are those of Sandhu et al. 2015.

    Attributes:
        correlation: The kind of correlation c between two genes, within one group.
        strength: (1 + c)/2 if "shifted", |c| if "absolute"; at least 1e-4 in both cases.
        metric: Whether every edge has length 1, or 1/√strength.
    """

    correlation: Literal["spearman", "pearson"] = "spearman"
    strength: Literal["shifted", "absolute"] = "shifted"
    metric: Metric = "hop"

    def __post_init__(self) -> None:
        for name, kind in get_type_hints(Recipe).items():
            if (given := getattr(self, name)) not in get_args(kind):
                raise InputError(f"{name} must be one of {get_args(kind)}, not {given!r}.")

    def profiles(self, values: Array) -> Array:
        """One row for each gene, such that the dot product of two rows is their correlation."""
        if self.correlation == "spearman":
            values = pd.DataFrame(values.T).rank().to_numpy().T
        return np.asarray(standardised(values) / np.sqrt(values.shape[1]))

    def correlations(self, topology: NetworkArrays, values: Array) -> Array:
        """The correlation across each edge."""
        check_stop()
        return pair_correlations(self.profiles(values), topology.edges)

    def strengths(self, correlations: Array) -> Array:
        strengths = (1 + correlations) / 2 if self.strength == "shifted" else np.abs(correlations)
        return np.asarray(np.maximum(strengths, MIN_STRENGTH))

    def network(self, topology: NetworkArrays, values: Array) -> NetworkArrays:
        """The topology with the strengths that `values` give."""
        return topology.with_strengths(self.strengths(self.correlations(topology, values)))

    def curvature(
        self, network: NetworkArrays, pairs: Array, *, workers: int = 1
    ) -> Callable[[Array], Array]:
        """One-step κ, with no idleness, as a function of any of `pairs`."""
        check_stop()
        measures, lengths = step_measures(network), network.lengths(self.metric)
        return curvature_function(network, measures, lengths, pairs, workers=workers)


SANDHU = Recipe()


def pair_correlations(profiles: Array, pairs: Array) -> Array:
    """The correlation of each pair of gene numbers, from `Recipe.profiles`."""
    batches = (pairs[batch].T for batch in slices(len(pairs), 1 + 100_000 // profiles.shape[1]))
    products = [np.einsum("ij,ij->i", profiles[a], profiles[b]) for a, b in batches]
    return np.asarray(np.concatenate(products).clip(-1, 1))


def fisher_z(correlations: Array) -> Array:
    """atanh c, whose sampling variance is about 1/(n - 3) whatever c is."""
    return np.asarray(np.arctanh(np.clip(correlations, -MAX_CORRELATION, MAX_CORRELATION)))
