"""W1 between measures on a few nodes each, from the distances between those nodes."""

from typing import Any, NamedTuple

import numpy as np

from ricciscope.jobs import Array
from ricciscope.transport.cut import Arcs, Cut, empty_arcs, empty_cut, set_arcs
from ricciscope.transport.kernel import converged, inner, kernel, kernel_input
from ricciscope.transport.simplex import solve
from ricciscope.transport.tree import Tree, empty_tree


class Measures(NamedTuple):
    """Sparse measures: number i puts `mass` on `node`, both taken at `start[i]:start[i + 1]`."""

    start: Array
    node: Array
    mass: Array

    def sizes(self, numbers: Array) -> Array:
        """How many nodes each of these measures covers."""
        return np.asarray(self.start[numbers + 1] - self.start[numbers], np.int64)


def pair_costs(measures: Measures, pairs: Array, rows: Array, row_of: Array) -> Array:
    """W1 between the two measures of each pair.

    `rows[row_of[u], v]` is the distance from u to v. It is read for u under a pair's first
    measure and v under its second, and must be finite there.
    """
    pairs = kernel_input(pairs, np.int64)
    sizes = measures.sizes(pairs)
    nodes, cells = sizes.sum(axis=1).max(initial=0) + 1, sizes.prod(axis=1).max(initial=0)
    arcs, costs = empty_arcs(nodes, 2 * cells), np.zeros(len(pairs))
    room = np.zeros(rows.shape[1]), np.empty(nodes, np.uint32), np.empty(nodes), np.empty(cells)
    simplex = arcs, empty_tree(nodes), empty_cut(nodes, arcs)
    _fill_costs(
        costs, measures, pairs, rows, row_of, np.arange(nodes, dtype=np.uint32), room, simplex
    )
    return converged(costs)


@inner
def net_masses(
    measures: Measures, x: int, y: int, zeros: Array, place: Array, supply: Array
) -> tuple[Any, Any]:
    """List the nodes where measure x exceeds y, then those where y does, with the differences.

    Mass that both put on a node stays there. Returns where each of the two lists ends.
    """
    start, support, mass = measures
    for end, sign in ((x, 1.0), (y, -1.0)):
        for entry in range(start[end], start[end + 1]):
            zeros[support[entry]] += sign * mass[entry]
    nodes = sources = np.uint64(0)
    for end, sign in ((x, 1.0), (y, -1.0)):
        sources = nodes
        for entry in range(start[end], start[end + 1]):
            place[nodes] = node = support[entry]
            supply[nodes] = net = zeros[node]
            zeros[node] = sign * min(sign * net, 0.0)
            nodes += np.uint64(sign * net > 0)
    return np.int64(sources), np.int64(nodes)


@kernel
def _fill_costs(
    costs: Array,
    measures: Measures,
    pairs: Array,
    rows: Array,
    row_of: Array,
    numbers: Array,
    room: tuple[Array, Array, Array, Array],
    simplex: tuple[Arcs, Tree, Cut],
) -> None:
    zeros, place, supply, table = room
    arcs, tree, cut = simplex
    for index in range(len(pairs)):
        sources, nodes = net_masses(
            measures, pairs[index, 0], pairs[index, 1], zeros, place, supply
        )
        sinks = nodes - sources
        if sources == 0 or sinks == 0:
            continue
        # The root absorbs the rounding in the total, which is harmless where the mass is.
        for source in range(sources):
            if supply[source] > supply[0]:
                place[0], place[source] = place[source], place[0]
                supply[0], supply[source] = supply[source], supply[0]

        # To start with, every sink hangs on the root and every other source on its best sink.
        free, unit = nodes, np.inf
        for source in range(sources):
            row, best, lowest = row_of[place[source]], 0, np.inf
            own = table[source * sinks : (source + 1) * sinks]
            for sink in range(sinks):
                own[sink] = rows[row, place[sources + sink]]
            for sink in range(sinks):
                unit = min(unit, own[sink])
                if own[sink] - table[sink] < lowest:
                    best, lowest = sink, own[sink] - table[sink]
            tree.parent[source], tree.rise[source] = sources + best, own[best]
            free = set_arcs(arcs, source, numbers[sources:nodes], own, free)
        for sink in range(sinks):
            tree.parent[sources + sink], tree.rise[sources + sink] = 0, -table[sink]
            free = set_arcs(arcs, sources + sink, numbers[:sources], table[sink::sinks], free)
        costs[index] = solve(arcs, tree, cut, supply[:nodes], unit, np.bool_(False))
