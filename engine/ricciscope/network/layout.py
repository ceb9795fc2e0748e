"""Positions that fill a rectangle: for a part of a network, and for the whole by community."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from ricciscope.jobs import Array, Job, check_stop, content_key, in_one_chunk, library
from ricciscope.network.arrays import NetworkArrays
from ricciscope.network.stress import by_stress

csgraph = library("scipy.sparse.csgraph")
sparse = library("scipy.sparse")
spatial = library("scipy.spatial")

_ASPECT = 1.8
_GAP = 0.8
_FEW_EDGES = 120
_ROUNDS = 12
_SPOTS_PER_GENE = 16
_LEAST_TILE = 0.018  # of the whole, so that a small group has room for its name
_PROMINENCE = 0.07  # of the whole, shared among the groups that stand out


class Tiling(NamedTuple):
    """Each gene's `x` and `y`, and each group's `left`, `top`, `width` and `height`."""

    places: pd.DataFrame
    tiles: pd.DataFrame


def plan_layout(
    network: NetworkArrays,
    leading: Array | None = None,
    *,
    aspect: float = _ASPECT,
    like: pd.DataFrame | None = None,
) -> Job[pd.DataFrame]:
    """Each gene's `x` and `y`, spread evenly, in units of the room that a gene needs.

    With a mask of `leading` edges, the others count only where a piece would fall apart.
    `aspect` is width over height. Genes that have a place in the layout `like` stay near it.
    """
    guide = network if leading is None else _held_together(network, leading)
    start = None if like is None else like.reindex(network.genes).to_numpy()

    def positions() -> Array:
        return _filled(guide, _frame(len(network.genes), aspect), start)

    key = content_key("layout 4", len(network.genes), guide.edges, aspect, start)
    return in_one_chunk("Layout", key, positions).then(lambda points: placed(network, points))


def plan_tiling(
    network: NetworkArrays, groups: Array, leading: Array, prominent: Array
) -> Job[Tiling]:
    """As `plan_layout`, with a tile for the genes of each of the numbers in `groups`.

    A small group gets more than its share if it holds a gene of the mask `prominent`.
    """
    numbers, sizes = np.unique(groups, return_counts=True)
    stands_out = np.isin(numbers, groups[prominent])
    shares = np.maximum(sizes / sizes.sum(), _PROMINENCE * stands_out / max(stands_out.sum(), 1))
    boxes = _tiles(shares + _LEAST_TILE, _frame(len(groups)))

    def positions(at: int) -> Array:
        genes = groups == numbers[at]
        among = leading[genes[network.edges].all(axis=1)]
        return _filled(_held_together(network.subgraph(genes), among), boxes[at])

    def assemble(parts: list[Array]) -> Tiling:
        points = np.concatenate(parts)[np.argsort(groups, kind="stable").argsort()]
        tiles = pd.DataFrame(boxes, numbers, ["left", "top", "width", "height"])
        return Tiling(placed(network, points), tiles)

    key = content_key("tiling 2", groups, boxes, network.edges, leading)
    return Job("Layout", key, list(range(len(numbers))), lambda _: positions, assemble)


def placed(network: NetworkArrays, points: Array) -> pd.DataFrame:
    return pd.DataFrame(points, network.genes, ["x", "y"])


def _frame(genes: int, aspect: float = _ASPECT) -> Array:
    return np.sqrt([0, 0, genes * aspect, genes / aspect])


def _held_together(network: NetworkArrays, leading: Array) -> NetworkArrays:
    """With the leading edges, and the fewest others that keep each piece in one."""
    if leading.all():
        return network
    size, numbers = len(network.genes), np.arange(len(leading))
    costs = 1.0 + numbers + len(leading) * ~leading  # distinct, so that a cost tells its edge
    matrix = sparse.coo_array((costs, tuple(network.edges.T.astype(np.int32))), shape=(size, size))
    return network.edge_subgraph(
        leading | np.isin(costs, csgraph.minimum_spanning_tree(matrix).data)
    )


def _tiles(areas: Array, box: Array) -> Array:
    """A box for each area, by halving: the larger areas go left or up."""
    if len(areas) <= 1:
        return np.tile(box, (len(areas), 1))
    order = np.argsort(-areas, kind="stable")
    shares = np.cumsum(areas[order])[:-1] / areas.sum()
    cut, axis = np.abs(shares - 0.5).argmin(), box[2:].argmax()
    first, second, boxes = box.copy(), box.copy(), np.empty((len(areas), 4))
    first[2 + axis] *= shares[cut]
    second[[axis, 2 + axis]] += first[2 + axis] * np.array([1, -1])
    for some, half in zip(np.split(order, [cut + 1]), (first, second), strict=True):
        boxes[some] = _tiles(areas[some], half)
    return boxes


def _filled(network: NetworkArrays, box: Array, start: Array | None = None) -> Array:
    points = np.empty((len(network.genes), 2))
    for piece, tile in enumerate(_tiles(np.bincount(network.pieces).astype(float), box)):
        genes, corner, size = network.pieces == piece, tile[:2], tile[2:]
        room = np.sqrt(size.prod() / genes.sum())
        known = None if start is None or np.isnan(start[genes]).all() else start[genes]
        points[genes] = corner + room * _spread(network.subgraph(genes), size / room, known)
    return points


def _spread(piece: NetworkArrays, size: Array, start: Array | None) -> Array:
    """A connected piece in a rectangle of this size, which has a unit of area for each gene."""
    count, long_first = len(piece.genes), slice(None, None, 1 if size[0] >= size[1] else -1)
    if count <= 2:
        shares = np.array([[0.5, 0.5]] if count == 1 else [[0.22, 0.4], [0.78, 0.6]])
        return np.asarray(shares[:, long_first] * size)
    points = by_stress(piece)[:, long_first] if start is None else _continued(piece, start)
    ranks = (points.argsort(axis=0).argsort(axis=0) + 0.5) / count
    spans = np.ptp(points, axis=0).clip(1e-9)
    points = size * (ranks + (points - points.min(axis=0)) / spans) / 2

    # Lloyd's relaxation: each gene moves to the middle of the ground that is nearest to it.
    steps = np.ceil(size * np.sqrt(_SPOTS_PER_GENE)).astype(int)
    spots = (np.indices(steps).reshape(2, -1).T + 0.5) * size / steps
    margin = np.minimum(0.3, size / 4)
    for turn in range(2 * _ROUNDS):
        check_stop()
        if turn < _ROUNDS:
            owners = spatial.KDTree(points).query(spots)[1]
            sums = np.column_stack([np.bincount(owners, axis, count) for axis in spots.T])
            points = (sums + points) / (np.bincount(owners, minlength=count)[:, None] + 1)
        if len(piece.edges) <= _FEW_EDGES and turn < 2 * _ROUNDS - 3:
            _step_off_edges(points, piece.edges)
        _step_apart(points)
        points = points.clip(margin, size - margin)
    return np.asarray(points)


def _continued(piece: NetworkArrays, start: Array) -> Array:
    """The places in `start`, and each gene that has none among its neighbours."""
    is_new, matrix = np.isnan(start[:, :1]), piece.matrix()
    shares, apart = (
        1 / matrix.sum(axis=1)[:, None],
        np.random.default_rng(0).normal(0, 0.1, start.shape),
    )
    points = np.where(is_new, np.nanmean(start, axis=0), start)
    for _ in range(_ROUNDS):
        points = np.where(is_new, shares * (matrix @ points) + apart, start)
    return points


def _step_apart(points: Array) -> None:
    """Push genes that are nearer than `_GAP` away from each other."""
    first, second = spatial.KDTree(points).query_pairs(0.98 * _GAP, output_type="ndarray").T
    offset = points[first] - points[second] + 1e-6
    push = offset * (_GAP / np.linalg.norm(offset, axis=1, keepdims=True) - 1) / 2
    np.add.at(points, first, push)
    np.add.at(points, second, -push)


def _step_off_edges(points: Array, edges: Array) -> None:
    """Nudge genes off the edges of others, where they would seem to be joined."""
    start, along = points[edges[:, 0]], points[edges[:, 1]] - points[edges[:, 0]]
    relative = points[:, None] - start
    share = (relative * along).sum(axis=2) / (along**2).sum(axis=1)
    offset = relative - share[..., None] * along + 1e-6
    gap = np.linalg.norm(offset, axis=2)
    shortfall = np.where((share > 0.02) & (share < 0.98), (0.42 - gap).clip(0), 0)
    points += 0.4 * (offset * (shortfall / gap)[..., None]).sum(axis=1)
