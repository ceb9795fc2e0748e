"""The critical scale, without the large scales, where most of a sweep's time goes."""

import numpy as np
import pandas as pd

from ricciscope.errors import NoCriticalScaleError
from ricciscope.jobs import Array, Progress, computing, run
from ricciscope.network.arrays import Network, NetworkArrays, as_arrays
from ricciscope.network.dynamic import (
    CRITICAL_CURVATURE,
    SCALES,
    DynamicCurvature,
    plan_dynamic_curvature,
)
from ricciscope.network.one_step import plan_pair_curvature

_SCOUTS = 32


def critical_curvature(
    network: Network, *, workers: int | None = None, progress: Progress | None = None
) -> DynamicCurvature:
    """As `dynamic_curvature`, with the same values, but only until just past the critical scale."""
    arrays = as_arrays(network)
    with computing(workers, progress):
        return run(plan_dynamic_curvature(arrays, scales=scales_to_critical(arrays)))


def scales_to_critical(arrays: NetworkArrays) -> Array:
    """The default scales, up to one that is sure to be past the critical scale.

    A few edges of the largest piece go ahead through every scale. Where one of them reaches the
    critical curvature, that piece has: a poor choice of scouts costs time, never accuracy.
    """
    if not len(arrays.edges):
        raise NoCriticalScaleError("There is no critical scale: no edge is left.")
    # Early diffusion is much like one lazy step.
    lazy = run(plan_pair_curvature(arrays, idleness=0.5)).to_numpy()
    order = np.argsort(-lazy, kind="stable")
    scouts = np.sort(order[arrays.in_largest_piece[arrays.edges[order, 0]]][:_SCOUTS])
    ahead = run(plan_dynamic_curvature(arrays, edges=scouts)).curvature.to_numpy()
    reached = (ahead > CRITICAL_CURVATURE + 1e-9).any(axis=0)
    count = reached.argmax() + 1 if reached.any() else len(SCALES)
    return SCALES[:count]


def finish_sweep(begun: DynamicCurvature) -> DynamicCurvature:
    """Add the scales that `critical_curvature` left out."""
    if len(begun.scales) == len(SCALES):
        return begun
    rest = run(plan_dynamic_curvature(begun.network, scales=SCALES[len(begun.scales) :]))
    return DynamicCurvature(pd.concat([begun.curvature, rest.curvature], axis=1), begun.network)
