"""Ways to redraw a network's strengths, as other patients might have given them."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Literal

import numpy as np
import pandas as pd

from ricciscope.errors import InputError
from ricciscope.jobs import Array, Rng, content_key, seed_of, slices
from ricciscope.network.arrays import Network, NetworkArrays, as_arrays
from ricciscope.network.topology import expression_on
from ricciscope.network.weighting import (
    MIN_STRENGTH,
    correlations,
    desensitised_correlations,
    is_constant,
)
from ricciscope.stats.draws import check_draws
from ricciscope.stats.groups import MIN_GROUP
from ricciscope.stats.recipe import fisher_z

MIN_BOOTSTRAP = 6
"""Five patients have only 126 different resamples."""
_REDRAWS = 20
_DENOISED_FLOOR = 0.1
"""In standard errors. Curvature goes by 1/√|r|, so a floor of 0 would leave intervals no end."""


@dataclass(frozen=True, eq=False)
class Resampling:
    """A network, and a way to draw new strengths for its edges.

    Attributes:
        method: What to call the results. A sensitivity check is no bootstrap.
        size: The number of patients that a draw stands for.
    """

    method: Literal["bootstrap", "sensitivity check", "subsample"]
    network: NetworkArrays
    size: int
    key: str
    strengths: Callable[[np.random.Generator], Array]

    def draw(self, rng: np.random.Generator) -> NetworkArrays:
        return self.network.with_strengths(self.strengths(rng))

    def edge_subgraph(self, kept: Array) -> "Resampling":
        """The same draws, on only the edges that a mask marks."""
        return replace(
            self,
            network=self.network.edge_subgraph(kept),
            key=content_key(self.key, kept),
            strengths=lambda rng: self.strengths(rng)[kept],
        )

    def denoised(self) -> "Resampling":
        """The same draws, with the sampling variance of atanh r taken off its square."""
        error = 1 / np.sqrt(self.size - 3)

        def strengths(rng: np.random.Generator) -> Array:
            z = fisher_z(self.strengths(rng))
            floor = np.minimum(z, _DENOISED_FLOOR * error)
            return np.asarray(np.tanh(np.sqrt(np.maximum(z**2 - error**2, floor**2))))

        return replace(self, key=content_key("denoised 1", self.key), strengths=strengths)

    def settings(self, resamples: int, rng: Rng) -> dict[str, Any]:
        """What a result made of these draws says of itself."""
        counted = {"resamples": check_draws("resamples", resamples), "seed": seed_of(rng)}
        return {"method": self.method, "n": self.size, **counted}


def bootstrap(
    expression: pd.DataFrame, network: Network, *, patients: pd.Series | None = None
) -> Resampling:
    """Draw patients with replacement. `network` is `weight_network`'s result for `expression`.

    Samples dropped from an edge stay dropped. `patients`, by sample, keeps one patient's samples
    together; by default each sample is a patient.
    """
    owners, names = pd.factorize(patient_names(expression, patients))
    if (count := len(names)) < MIN_BOOTSTRAP:
        raise InputError(f"A bootstrap needs {MIN_BOOTSTRAP} patients or more, not {count}.")

    def weights(rng: np.random.Generator) -> Array:
        times = np.bincount(rng.integers(count, size=count), minlength=count)
        return np.asarray(times[owners])

    arrays, values = _values_on(expression, network)
    key = content_key("bootstrap 1", arrays.key, values, owners)
    return Resampling("bootstrap", arrays, count, key, _Reweighted(arrays, values, weights))


def subsample(
    expression: pd.DataFrame, network: Network, size: int, *, patients: pd.Series | None = None
) -> Resampling:
    """Draw `size` patients without replacement, and one sample of each."""
    owners, names = pd.factorize(patient_names(expression, patients))
    if not MIN_GROUP <= size <= len(names):
        raise InputError(
            f"A subsample needs {MIN_GROUP} patients or more, and no more than the group has: "
            f"{size} of {len(names)} will not do."
        )

    def weights(rng: np.random.Generator) -> Array:
        order = rng.permutation(len(owners))
        one_each = order[np.unique(owners[order], return_index=True)[1]]
        return np.bincount(rng.choice(one_each, size, replace=False), minlength=len(owners))

    arrays, values = _values_on(expression, network)
    key = content_key("subsample 1", arrays.key, values, owners, size)
    return Resampling("subsample", arrays, size, key, _Reweighted(arrays, values, weights))


def sensitivity_check(network: Network, samples: int, *, as_if: int | None = None) -> Resampling:
    """Add noise of variance 1/(n - 3) to each atanh |r| of a network made from n `samples`.

    With `as_if`, add only the noise that a subsample of that size would add. Edges get their
    noise independently, whereas real edges share patients.
    """
    arrays, size = as_arrays(network), samples if as_if is None else as_if
    if not MIN_GROUP <= size <= samples:
        raise InputError(f"A sensitivity check needs {MIN_GROUP} patients or more, not {size}.")
    if arrays.strengths.max() > 1 + 1e-9 or (arrays.strengths == 1).all():
        raise InputError("A sensitivity check needs strengths that are sizes of correlations.")
    noise = np.sqrt(1 / (size - 3) - (0 if as_if is None else 1 / (samples - 3)))

    def strengths(rng: np.random.Generator) -> Array:
        drawn = np.tanh(rng.normal(fisher_z(arrays.strengths), noise))
        return np.asarray(np.abs(drawn).clip(MIN_STRENGTH))

    key = content_key("sensitivity 1", arrays.key, float(noise))
    return Resampling("sensitivity check", arrays, size, key, strengths)


def patient_names(expression: pd.DataFrame, patients: pd.Series | None) -> Array:
    """Each sample's patient. A sample with none stands for a patient of its own."""
    samples = expression.columns
    given = pd.Series(index=samples) if patients is None else patients.reindex(samples)
    unnamed = given.isna() | given.isin([""])
    return np.asarray(np.where(unnamed, samples.astype(str), given.astype(str)))


def _values_on(expression: pd.DataFrame, network: Network) -> tuple[NetworkArrays, Array]:
    arrays = as_arrays(network)
    rows = expression_on(expression, arrays).reindex(arrays.genes).to_numpy()
    if np.isnan(rows).any() or is_constant(rows).any():
        raise InputError(
            "Some of the network's genes are absent or constant in these samples. Give the "
            "network that `weight_network` makes of them."
        )
    return arrays, rows


@dataclass(frozen=True, eq=False)
class _Reweighted:
    """Draws strengths with each sample counted as often as `weights` says."""

    arrays: NetworkArrays
    values: Array
    weights: Callable[[np.random.Generator], Array]

    @cached_property
    def dropped(self) -> Array:
        return desensitised_correlations(self.values, self.arrays.edges)[1]

    def __call__(self, rng: np.random.Generator) -> Array:
        for _ in range(_REDRAWS):
            counts = self.weights(rng)
            drawn = self.values[:, counts > 0]
            if not is_constant(drawn).any():
                break
        r = np.empty(len(self.arrays.edges))
        for batch in slices(len(r), 1 + 50_000 // drawn.shape[1]):
            x, y = drawn[self.arrays.edges[batch].T]
            kept = (counts * ~self.dropped[batch])[:, counts > 0]
            with np.errstate(invalid="ignore"):  # every sample drawn may be a dropped one
                r[batch] = correlations(x, y, kept)
        # With many barely expressed genes no draw suits them all: those keep what was observed.
        return np.where(np.isnan(r), self.arrays.strengths, np.abs(r).clip(MIN_STRENGTH))
