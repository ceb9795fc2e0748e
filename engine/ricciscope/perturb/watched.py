"""A watched pair: what its curvature rests on, and its value once edges weaken."""

from collections.abc import Callable, Iterable
from functools import lru_cache, partial

import numpy as np

from ricciscope.errors import InputError, LimitError, name_some
from ricciscope.jobs import Array, check_stop, slices
from ricciscope.network.arrays import NetworkArrays, Pair, pair_name
from ricciscope.perturb.routes import neighbours
from ricciscope.transport.kernel import kernel_input
from ricciscope.transport.paths import distances_from, last_edges, way_back
from ricciscope.transport.rerouting import CheapestFlow, Lengthenings
from ricciscope.transport.weakening import after_weakening

MAX_PAIRS = 200
_CHANGES_AT_ONCE = 128


def watched_numbers(arrays: NetworkArrays, pairs: Iterable[Pair]) -> Array:
    """Check the pairs to watch. One that is listed again, either way round, counts once."""
    numbers = arrays.pair_numbers(pairs)
    if not len(numbers):
        raise InputError('Choose a pair of genes to watch, such as [("EWSR1", "FLI1")].')
    numbers = numbers[np.sort(np.unique(np.sort(numbers), axis=0, return_index=True)[1])]
    if len(numbers) > MAX_PAIRS:
        raise LimitError(f"At most {MAX_PAIRS} pairs can be watched, not {len(numbers):,}.")
    apart = np.ptp(arrays.pieces[numbers], axis=1) > 0
    if apart.any():
        names = name_some(map(pair_name, arrays.label(numbers[apart])))
        raise InputError(f"No path joins {names} in this network, so there is nothing to watch.")
    return numbers


class WatchedPair:
    """Two connected genes, with their shortest path and a cheapest flow between their measures.

    Attributes:
        before: Their curvature.
        edges_at_stake: The only edges whose weakening can change it. Any other leaves both
            measures, the path and the flow as they were, and nothing has become cheaper.
        genes_at_stake: The only genes whose knockout can change it.
    """

    def __init__(self, arrays: NetworkArrays, pair: Array) -> None:
        graph, lengths = arrays.adjacency, arrays.lengths()
        around, spokes = zip(*(neighbours(arrays, end) for end in pair), strict=True)
        row = distances_from(graph, lengths, int(pair[0]), -1)
        via = last_edges(graph, lengths, row[None])[0]
        nodes, path = np.union1d(*around), np.array(way_back(arrays.edges, via, pair[1])[1])
        strengths, ends = kernel_input(arrays.strengths, np.float64), kernel_input(pair, np.int64)
        self.arrays = arrays
        self._weakening = partial(after_weakening, graph, strengths, ends, nodes, path)
        (distance,), _, (supply,) = self._weakening(np.zeros(2, np.int64), path[:0], np.ones(1))
        self._flow = CheapestFlow(graph, arrays.edges, lengths, row, via, nodes, supply)
        self.before = float(1 - self._flow.cost / distance)
        self.edges_at_stake = np.unique(np.concatenate([*spokes, path, self._flow.used]))
        self.genes_at_stake = np.unique(arrays.edges[self.edges_at_stake])

    def without(self, genes: Array) -> Array:
        """The curvature with each row of genes knocked out; NaN where that disconnects the pair."""
        arcs, bounds = self.arrays.adjacency.arcs_of(genes.ravel())
        edges = self.arrays.adjacency.edge[arcs]
        return self._after(bounds[:: genes.shape[1]], edges, np.zeros(len(genes)))

    def weakened(self, edges: Array, strengths: Array) -> Array:
        """The curvature with each edge in turn at its strength, which is no higher than its own."""
        return self._after(np.arange(len(edges) + 1), edges, strengths)

    def _after(self, start: Array, edges: Array, strengths: Array) -> Array:
        """Change i gives `edges[start[i]:start[i + 1]]` the strength `strengths[i]`."""
        curvatures = np.full(len(strengths), np.nan)
        start, edges = kernel_input(start, np.int64), kernel_input(edges, np.int64)
        for some in slices(len(strengths), _CHANGES_AT_ONCE):
            check_stop()
            own, weaker = start[some.start : some.stop + 1], kernel_input(strengths[some], float)
            distances, lengths, supplies = self._weakening(own, edges, weaker)
            joined = np.flatnonzero(distances < np.inf)
            changes = Lengthenings(own[joined], own[joined + 1], edges, lengths[joined])
            costs = self._flow.costs_after(changes, supplies[joined])
            curvatures[some.start + joined] = 1 - costs / distances[joined]
        return curvatures


def watcher(arrays: NetworkArrays, pairs: Array, workers: int) -> Callable[[int], WatchedPair]:
    """Builds each pair when its chunks come up, and lets it go after them: a hub's is large."""
    return lru_cache(workers + 1)(lambda index: WatchedPair(arrays, pairs[index]))
