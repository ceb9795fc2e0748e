"""Shortest distances, from many sources at once."""

from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import numpy as np

from ricciscope.chunks import Array, slices
from ricciscope.transport.kernel import kernel

_LANES = 32


class Adjacency(NamedTuple):
    """An undirected graph. Node v's arcs are `start[v]:start[v + 1]`."""

    start: Array
    head: Array
    edge: Array  # each arc's row in the list of edges

    @property
    def size(self) -> int:
        return len(self.start) - 1

    @property
    def twin(self) -> Array:
        """The arc that runs against each arc."""
        # Sorted by edge, the two arcs of each edge lie side by side.
        arcs, twin = np.argsort(self.edge).reshape(-1, 2), np.empty_like(self.edge)
        twin[arcs] = arcs[:, ::-1]
        return twin


def adjacency(size: int, edges: Array) -> Adjacency:
    """Index the rows of `edges` by both their ends."""
    tails, heads = edges.ravel(), edges[:, ::-1].ravel()
    order = np.argsort(tails, kind="stable")
    start = np.concatenate([[0], np.cumsum(np.bincount(tails, minlength=size))])
    return Adjacency(*(part.astype(np.uint32) for part in (start, heads[order], order // 2)))


def distance_rows(graph: Adjacency, lengths: Array, sources: Array, *, workers: int = 1) -> Array:
    """The distance from each source to every node; infinite where there is no path."""
    rows = np.empty((len(sources), graph.size))
    arc_lengths = lengths[graph.edge]
    sources = np.ascontiguousarray(sources, dtype=np.int64)

    def fill(batch: slice) -> None:
        _fill_rows(graph.start, graph.head, arc_lengths, sources[batch], rows[batch])

    with ThreadPoolExecutor(workers) as pool:
        list(pool.map(fill, slices(len(sources), 4 * _LANES)))
    return rows


def edge_distances(
    graph: Adjacency, edges: Array, lengths: Array, *, workers: int = 1
) -> tuple[Array, float]:
    """The distance between each edge's ends, and the largest finite distance in the graph."""
    between, diameter = np.empty(len(edges)), 0.0
    for batch in slices(graph.size, 1024):  # never holds every row
        rows = distance_rows(graph, lengths, np.arange(batch.start, batch.stop), workers=workers)
        here = (edges[:, 0] >= batch.start) & (edges[:, 0] < batch.stop)
        between[here] = rows[edges[here, 0] - batch.start, edges[here, 1]]
        diameter = max(diameter, rows.max(where=np.isfinite(rows), initial=0.0))
    return between, diameter


@kernel
def _fill_rows(start: Array, head: Array, length: Array, sources: Array, rows: Array) -> None:
    """Bellman-Ford with one source in each SIMD lane.

    Gene networks are small worlds, so a few sweeps settle every lane: far less work than one
    Dijkstra a source.
    """
    size = len(start) - 1
    distance = np.empty((size, _LANES))
    best = np.empty(_LANES)
    stale = np.zeros(size, np.bool_)
    for first in range(0, len(sources), _LANES):
        batch = sources[first : first + _LANES]
        distance[:] = np.inf
        for lane, source in enumerate(batch):
            distance[source, lane] = 0.0
            for arc in range(start[source], start[source + 1]):
                stale[head[arc]] = True
        forward, changed = True, True
        while changed:
            changed = False
            for turn in range(size):
                node = np.uint32(turn if forward else size - 1 - turn)
                if not stale[node]:
                    continue
                stale[node] = False
                arcs = range(start[node], start[node + np.uint32(1)])
                best[:] = np.inf
                for arc in arcs:
                    other, step = head[arc], length[arc]
                    for lane in range(len(best)):
                        best[lane] = min(best[lane], distance[other, lane] + step)
                gains = 0
                for lane in range(len(best)):
                    gains += best[lane] < distance[node, lane]
                    distance[node, lane] = min(best[lane], distance[node, lane])
                if gains:
                    changed = True
                    for arc in arcs:
                        stale[head[arc]] = True
            forward = not forward
        for target in range(size):
            for lane in range(len(batch)):
                rows[first + lane, target] = distance[target, lane]
