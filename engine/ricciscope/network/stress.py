"""Points whose distances follow those along a network's edges."""

import numpy as np

from ricciscope.jobs import Array
from ricciscope.network.arrays import NetworkArrays
from ricciscope.transport.kernel import kernel
from ricciscope.transport.paths import distance_rows

_EPOCHS = 30
_MOST_PAIRS = 150_000


def by_stress(piece: NetworkArrays) -> Array:
    """Points for a connected network, around 0 and with the long axis flat."""
    size, edges, rng = len(piece.genes), piece.edges, np.random.default_rng(0)
    # Edges between hubs get more room, which opens up the crowded centre.
    lengths = np.sqrt(piece.degrees[edges].min(axis=1) + 2.0)
    # A large network keeps its distances to a sample of genes only, and along its edges.
    pivots = rng.permutation(size)[: max(_MOST_PAIRS // size, 20)]
    pairs = np.column_stack([np.repeat(pivots, size), np.tile(np.arange(size), len(pivots))])
    ideal = distance_rows(piece.adjacency, lengths, pivots).ravel()
    pairs, ideal = np.concatenate([pairs, edges]), np.concatenate([ideal, lengths])
    order = rng.permutation(np.flatnonzero(ideal))
    points = rng.normal(size=(size, 2))
    _reduce_stress(points, pairs[order], ideal[order])

    points -= points.mean(axis=0)
    return np.asarray(points @ np.linalg.svd(points, full_matrices=False)[2].T)


@kernel
def _reduce_stress(points: Array, pairs: Array, ideal: Array) -> None:
    """Stochastic gradient descent on stress (Zheng, Pawar and Goodman 2019)."""
    first_rate, last_rate = ideal.max() ** 2, 0.05 * ideal.min() ** 2
    for epoch in range(_EPOCHS):
        rate = first_rate * (last_rate / first_rate) ** (epoch / (_EPOCHS - 1))
        for index in range(len(pairs)):
            a, b = pairs[index, 0], pairs[index, 1]
            dx, dy = points[a, 0] - points[b, 0], points[a, 1] - points[b, 1]
            error = 1 - ideal[index] / np.sqrt(dx * dx + dy * dy + 1e-12)
            step = min(rate / ideal[index] ** 2, 1.0) * error / 2
            points[a, 0], points[a, 1] = points[a, 0] - step * dx, points[a, 1] - step * dy
            points[b, 0], points[b, 1] = points[b, 0] + step * dx, points[b, 1] + step * dy
