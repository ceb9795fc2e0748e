"""The critical scale, without the large scales, where most of a sweep's time goes."""

from functools import partial

import numpy as np
import pandas as pd

from ricciscope import chunks
from ricciscope.chunks import Progress, Runner
from ricciscope.errors import NoCriticalScaleError
from ricciscope.network.arrays import Network, as_arrays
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
    return sweep_to_critical(network, partial(chunks.run, workers=workers, progress=progress))


def sweep_to_critical(network: Network, run: Runner) -> DynamicCurvature:
    """The jobs behind `critical_curvature`.

    A few edges go ahead through every scale. Where one of them reaches the critical curvature,
    the whole network has: a poor choice of scouts costs time, never accuracy.
    """
    arrays = as_arrays(network)
    if not len(arrays.edges):
        raise NoCriticalScaleError("There is no critical scale: no edge is left.")
    lazy = run(
        plan_pair_curvature(arrays, idleness=0.5)
    ).to_numpy()  # early diffusion is much alike
    scouts = np.sort(np.argsort(-lazy, kind="stable")[:_SCOUTS])
    ahead = run(plan_dynamic_curvature(arrays, edges=scouts)).curvature.to_numpy()
    reached = (ahead > CRITICAL_CURVATURE + 1e-9).any(axis=0)
    count = reached.argmax() + 1 if reached.any() else len(SCALES)
    return run(plan_dynamic_curvature(arrays, scales=SCALES[:count]))


def finish_sweep(begun: DynamicCurvature, run: Runner) -> DynamicCurvature:
    """Add the scales that `sweep_to_critical` left out."""
    if len(begun.scales) == len(SCALES):
        return begun
    rest = run(plan_dynamic_curvature(begun.network, scales=SCALES[len(begun.scales) :]))
    return DynamicCurvature(pd.concat([begun.curvature, rest.curvature], axis=1), begun.network)
