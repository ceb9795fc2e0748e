"""W1 between measures on a few nodes each, from the distances between those nodes."""

from typing import NamedTuple

import numpy as np

from ricciscope.chunks import Array
from ricciscope.transport.kernel import converged, kernel
from ricciscope.transport.simplex import WIDTH, empty_arcs, empty_tree, set_arcs, solve


class Measures(NamedTuple):
    """Sparse measures: number i puts `mass` on `node`, both taken at `start[i]:start[i + 1]`."""

    start: Array
    node: Array
    mass: Array


def pair_costs(measures: Measures, pairs: Array, rows: Array, row_of: Array) -> Array:
    """W1 between the two measures of each pair.

    `rows[row_of[u], v]` is the distance from u to v. It is read for u under a pair's first
    measure and v under its second, and must be finite there.
    """
    return converged(_costs(measures, np.ascontiguousarray(pairs, np.int64), rows, row_of))


@kernel
def _costs(measures: Measures, pairs: Array, rows: Array, row_of: Array) -> Array:
    start, support, mass = measures
    sizes = np.diff(start.astype(np.int64))
    most_nodes, most_arcs = 1, 0
    for x, y in pairs:
        most_nodes = max(most_nodes, sizes[x] + sizes[y])
        most_arcs = max(most_arcs, 2 * sizes[x] * sizes[y])
    arcs = empty_arcs(most_nodes + most_arcs // WIDTH)
    tree = empty_tree(most_nodes, len(arcs.owner))
    between = np.empty(most_arcs // 2)
    numbers = np.arange(most_nodes)
    place, supply = np.empty(most_nodes, np.uint32), np.empty(most_nodes)
    net = np.zeros(rows.shape[1])
    costs = np.zeros(len(pairs))

    for index, (x, y) in enumerate(pairs):
        # Mass that both measures put on a node stays there. Sources come first, then sinks.
        for end, sign in ((x, 1.0), (y, -1.0)):
            for entry in range(start[end], start[end + 1]):
                net[support[entry]] += sign * mass[entry]
        nodes = sources = 0
        for end, sign in ((x, 1.0), (y, -1.0)):
            sources = nodes
            for entry in range(start[end], start[end + 1]):
                node = support[entry]
                if sign * net[node] > 0:
                    place[nodes], supply[nodes] = node, net[node]
                    net[node] = 0.0
                    nodes += 1
        sinks = nodes - sources
        if sources == 0 or sinks == 0:
            continue
        # The root absorbs the rounding in the total, which is harmless where the mass is.
        root = supply[:sources].argmax()
        place[0], place[root] = place[root], place[0]
        supply[0], supply[root] = supply[root], supply[0]

        # To start with, every sink hangs on the root and every other source on its best sink.
        table = between[: sources * sinks].reshape(sources, sinks)
        free, unit = nodes, np.inf
        for source in range(sources):
            row, best, lowest = row_of[place[source]], 0, np.inf
            for sink in range(sinks):
                table[source, sink] = distance = rows[row, place[sources + sink]]
                unit = min(unit, distance)
                if distance - table[0, sink] < lowest:
                    best, lowest = sink, distance - table[0, sink]
            tree.parent[source], tree.rise[source] = sources + best, table[source, best]
            free = set_arcs(arcs, source, numbers[sources:nodes], table[source], free)
        for sink in range(sinks):
            tree.parent[sources + sink], tree.rise[sources + sink] = 0, -table[0, sink]
            free = set_arcs(arcs, sources + sink, numbers[:sources], table[:, sink], free)
        costs[index] = solve(arcs, tree, supply[:nodes], unit)
    return costs
