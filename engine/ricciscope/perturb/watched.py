"""A watched pair: the routes that its curvature rests on, and its value once edges weaken."""

from collections.abc import Callable, Iterable
from functools import cached_property, lru_cache
from itertools import product
from typing import NamedTuple

import numpy as np

from ricciscope.errors import ConvergenceError, InputError, LimitError, name_some
from ricciscope.jobs import Array, check_stop, library
from ricciscope.network.arrays import NetworkArrays, Pair, pair_name
from ricciscope.perturb.detours import detours, last_edges
from ricciscope.transport.local import Measures, pair_costs
from ricciscope.transport.paths import distance_rows

MAX_PAIRS = 200
_FEW_PATHS = 1024
"""Up to here, a whole screen takes less than importing POT. For hubs, POT's solver is quicker."""
_BOTH = np.array([[0, 1]])


class Route(NamedTuple):
    """Mass that moves along a shortest path, given by gene and by edge numbers."""

    mass: float
    distance: float
    genes: list[int]
    edges: list[int]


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


def neighbours(arrays: NetworkArrays, gene: int) -> tuple[Array, Array]:
    """A gene's neighbours, and the edges that lead to them."""
    start, head, edge = arrays.adjacency
    arcs = slice(start[gene], start[gene + 1])
    return head[arcs].astype(np.int64), edge[arcs].astype(np.int64)


def measure(arrays: NetworkArrays, gene: int) -> Array:
    """The mass that a gene puts on each of its `neighbours`."""
    strengths = arrays.strengths[neighbours(arrays, gene)[1]]
    return np.asarray(strengths / strengths.sum())


class WatchedPair:
    """Two connected genes, with the shortest paths from around one to everywhere."""

    def __init__(self, arrays: NetworkArrays, pair: Array) -> None:
        self.arrays, self.lengths = arrays, arrays.lengths()
        # Curvature is symmetric, so paths may start on the side with fewer neighbours.
        self.flipped = bool(arrays.degrees[pair[0]] > arrays.degrees[pair[1]])
        self.ends = pair[::-1] if self.flipped else pair
        self.around, self.spokes = zip(*(neighbours(arrays, end) for end in self.ends), strict=True)
        self.nodes = np.unique(np.concatenate([self.ends, *self.around]))
        self.places = [np.searchsorted(self.nodes, genes) for genes in self.around]
        self.is_large = len(self.around[0]) * len(self.around[1]) > _FEW_PATHS
        self.far_end = np.searchsorted(self.nodes, self.ends[1])
        sources = np.append(self.ends[0], self.around[0])
        self.row_of = np.zeros(len(self.nodes), np.int64)
        self.row_of[self.places[0]] = np.arange(1, len(sources))
        self.rows = distance_rows(arrays.adjacency, self.lengths, sources)
        self.via = last_edges(arrays.adjacency, self.lengths, self.rows)

    @cached_property
    def before(self) -> float:
        return self.weakened(np.empty(0, np.int64), 0.0)

    def without(self, *genes: int) -> float:
        """The curvature with genes knocked out; NaN if that disconnects the pair."""
        return self.weakened(np.concatenate([neighbours(self.arrays, g)[1] for g in genes]), 0.0)

    def weakened(self, edges: Array, strength: float) -> float:
        """The curvature with `edges` at a strength no higher than their own; 0 removes them."""
        check_stop()  # a hub's chunk is seconds of these
        strengths, lengths = self.arrays.strengths.copy(), self.lengths.copy()
        strengths[edges], lengths[edges] = strength, 1 / np.sqrt(strength) if strength else np.inf
        longer = np.column_stack([edges.repeat(2), self.arrays.edges[edges].ravel()])
        table = detours(self.arrays.adjacency, lengths, self.rows, self.via, longer, self.nodes)
        distance = table[0, self.far_end]
        if np.isinf(distance):
            return np.nan
        masses = [strengths[spokes] / strengths[spokes].sum() for spokes in self.spokes]
        if self.is_large:
            mass, rows, sinks = self._moves(masses, table)
            return float(1 - mass @ table[rows, sinks] / distance)
        mass, support = np.concatenate(masses), np.concatenate(self.places).astype(np.uint32)
        start = np.cumsum([0, *(int((side > 0).sum()) for side in masses)], dtype=np.uint32)
        measures = Measures(start, support[mass > 0], mass[mass > 0])
        return float(1 - pair_costs(measures, _BOTH, table, self.row_of)[0] / distance)

    @cached_property
    def routes(self) -> list[Route]:
        """The pair's own shortest path, without mass; then the moves of one cheapest transport."""
        masses = [measure(self.arrays, end) for end in self.ends]
        mass, rows, sinks = self._moves(masses, self.rows[:, self.nodes])
        return [self._route(0.0, 0, self.ends[1]), *map(self._route, mass, rows, self.nodes[sinks])]

    @cached_property
    def edges_at_stake(self) -> Array:
        """The only edges whose weakening can change the curvature.

        Any other leaves both measures and every route as they were. The same transport then
        costs the same, and none can cost less, since no distance has shrunk.
        """
        sources, sinks = self.around
        if self.is_large:
            routes = self.routes
        else:
            ends = [(0, self.ends[1]), *product(range(1, len(sources) + 1), sinks)]
            routes = [self._route(0.0, row, sink) for row, sink in ends]
        return np.unique([*np.concatenate(self.spokes), *(e for r in routes for e in r.edges)])

    @cached_property
    def genes_at_stake(self) -> Array:
        """The only genes whose knockout can change the curvature."""
        return np.unique(self.arrays.edges[self.edges_at_stake])

    def _moves(self, masses: list[Array], table: Array) -> tuple[Array, Array, Array]:
        """A cheapest transport: each move's mass, and its row and column in `table`."""
        ot = library("ot")
        net = np.zeros(len(self.nodes))  # mass that both genes put on a node stays there
        net[self.places[0]] += masses[0]
        net[self.places[1]] -= masses[1]
        rows, sinks = self.row_of[net > 0], np.flatnonzero(net < 0)
        if not len(rows) or not len(sinks):
            return np.empty(0), rows[:0], sinks[:0]
        costs = table[np.ix_(rows, sinks)]
        plan, log = ot.emd(net[net > 0], -net[net < 0], costs / costs.max(), 10**8, log=True)
        if log["warning"]:
            raise ConvergenceError(f"The transport plan is not optimal: {log['warning']}")
        used = np.nonzero(plan > 0)
        return plan[used], rows[used[0]], sinks[used[1]]

    def _route(self, mass: float, row: int, sink: int) -> Route:
        genes, edges = [int(sink)], []
        while (edge := self.via[row, genes[-1]]) >= 0:
            edges.append(int(edge))
            genes.append(int(self.arrays.edges[edge].sum()) - genes[-1])
        return Route(mass, self.rows[row, sink], genes if self.flipped else genes[::-1], edges)


def watcher(arrays: NetworkArrays, pairs: Array, workers: int) -> Callable[[int], WatchedPair]:
    """Builds each pair when its chunks come up, and lets it go after them: a hub's is large."""
    return lru_cache(workers + 1)(lambda index: WatchedPair(arrays, pairs[index]))
