"""Positions for drawing a network: each component laid out by stress, then packed."""

import numpy as np
import pandas as pd

from ricciscope.jobs import Array, Job, check_stop, content_key, in_one_chunk, library
from ricciscope.network.arrays import NetworkArrays
from ricciscope.transport.kernel import kernel
from ricciscope.transport.paths import distance_rows

spatial = library("scipy.spatial")

_ASPECT = 1.3
_EPOCHS = 30
_MOST_PAIRS = 150_000
FEW_EDGES = 120


def plan_layout(network: NetworkArrays) -> Job[pd.DataFrame]:
    """Each gene's `x` and `y`, in units of the room that a gene and its label need."""

    def positions() -> Array:
        sizes = np.bincount(network.pieces)
        members = [np.flatnonzero(network.pieces == n) for n in np.argsort(-sizes, kind="stable")]
        points = np.empty((len(network.genes), 2))
        points[np.concatenate(members)] = _pack([_component(network, genes) for genes in members])
        return points

    key = content_key("layout 3", len(network.genes), network.edges)
    return in_one_chunk("Layout", key, positions).then(lambda points: placed(network, points))


def placed(network: NetworkArrays, points: Array) -> pd.DataFrame:
    return pd.DataFrame(points, network.genes, ["x", "y"])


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


def _component(network: NetworkArrays, genes: Array) -> Array:
    if len(genes) <= 2:
        return np.array([[0.0, 0.0], [1.2, 0.0]])[: len(genes)]
    piece = network.subgraph(np.isin(np.arange(len(network.genes)), genes))
    points, edges = by_stress(piece), piece.edges
    points *= 0.68 * np.sqrt(len(genes)) / np.sqrt((points**2).sum(axis=1).mean())
    for turn in range(80):
        check_stop()
        if len(edges) <= FEW_EDGES and turn < 70:
            step_off_edges(points, edges)
        step_apart(points, 1.0)
    return np.asarray(points - points.min(axis=0))


def step_apart(points: Array, gap: float) -> None:
    """Push genes that are nearer than `gap` away from each other."""
    first, second = spatial.KDTree(points).query_pairs(0.98 * gap, output_type="ndarray").T
    offset = points[first] - points[second] + 1e-6
    push = offset * (gap / np.linalg.norm(offset, axis=1, keepdims=True) - 1) / 2
    np.add.at(points, first, push)
    np.add.at(points, second, -push)


def step_off_edges(points: Array, edges: Array) -> None:
    """Nudge genes off the edges of others, where they would seem to be joined."""
    start, along = points[edges[:, 0]], points[edges[:, 1]] - points[edges[:, 0]]
    relative = points[:, None] - start
    share = (relative * along).sum(axis=2) / (along**2).sum(axis=1)
    offset = relative - share[..., None] * along + 1e-6
    gap = np.linalg.norm(offset, axis=2)
    shortfall = np.where((share > 0.02) & (share < 0.98), (0.42 - gap).clip(0), 0)
    points += 0.4 * (offset * (shortfall / gap)[..., None]).sum(axis=1)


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


def _pack(pieces: list[Array]) -> Array:
    """Stack the pieces, largest first, in columns."""
    boxes = np.array([piece.max(axis=0) + 1.2 for piece in pieces])
    height = max(boxes[:, 1].max(), np.sqrt(boxes.prod(axis=1).sum() / _ASPECT))
    packed, x, y, width = [], 0.0, 0.0, 0.0
    for piece, (wide, tall) in zip(pieces, boxes, strict=True):
        if y + tall > height:
            x, y, width = x + width, 0.0, 0.0
        packed.append(piece + np.array([x, y]))
        y, width = y + tall, max(width, wide)
    return np.concatenate(packed)
