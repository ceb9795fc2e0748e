"""A screen, repeated with the strengths shuffled over the edges."""

import numpy as np
import pandas as pd

from ricciscope.jobs import Array, Job, content_key
from ricciscope.network import durations
from ricciscope.network.arrays import as_arrays
from ricciscope.perturb.effects import EFFECT_THRESHOLD
from ricciscope.perturb.ranking import Screen
from ricciscope.perturb.screens import rescreen
from ricciscope.stats.draws import check_draws, plan_draws

_CHUNK_SECONDS = 0.25


def plan_shuffled_screens(screen: Screen, *, shuffles: int, seed: int) -> Job[pd.DataFrame]:
    """The `effects` of each shuffle, whose `draw` counts from 1."""
    arrays, delta = as_arrays(screen.network), rescreen(screen)
    pairs = arrays.pair_numbers(screen.pairs)

    def draw(rng: np.random.Generator) -> Array:
        return delta(arrays.with_strengths(rng.permutation(arrays.strengths)))

    job = plan_draws(
        "Shuffling the strengths",
        content_key("shuffled screens 1", arrays.key, pairs, screen.of_edges),
        draw,
        count=check_draws("shuffles", shuffles),
        seed=seed,
        per_chunk=int(np.clip(_CHUNK_SECONDS / durations.screen(arrays, pairs), 1, 50)),
        reduce=_packed,
    )
    return job.then(lambda packed: _unpacked(packed, len(pairs), first_draw=1))


def effects(screen: Screen) -> pd.DataFrame:
    """The `size` of each Δ that counts, by its `row` and `pair` in the screen. Its `draw` is 0."""
    return _unpacked(_packed(screen.delta.to_numpy()[None]), len(screen.pairs), first_draw=0)


def _packed(deltas: Array) -> Array:
    """Nearly every Δ is 0, so only the others are kept, with their cells. -1 opens each draw."""
    sizes = np.abs(deltas).reshape(len(deltas), -1).round(10)  # or noise would break ties
    sizes = np.pad(sizes, [(0, 0), (1, 0)], constant_values=1)
    draws, cells = np.nonzero(sizes > EFFECT_THRESHOLD)
    return np.column_stack([cells - 1, sizes[draws, cells]])


def _unpacked(packed: Array, pairs: int, *, first_draw: int) -> pd.DataFrame:
    cells, sizes = packed[:, 0].astype(np.int64), packed[:, 1]
    draws, (rows, columns) = np.cumsum(cells < 0) - 1 + first_draw, np.divmod(cells, pairs)
    return pd.DataFrame({"draw": draws, "row": rows, "pair": columns, "size": sizes})[cells >= 0]
