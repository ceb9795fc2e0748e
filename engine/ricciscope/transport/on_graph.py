"""W1 between measures that cover a graph, as a least-cost flow along its edges."""

from typing import NamedTuple

import numpy as np
from scipy import sparse
from scipy.sparse import csgraph

from ricciscope.chunks import Array
from ricciscope.transport.kernel import converged, kernel
from ricciscope.transport.paths import adjacency
from ricciscope.transport.simplex import (
    WIDTH,
    Arcs,
    empty_arcs,
    empty_tree,
    set_arcs,
    solve,
)


class FlowGraph(NamedTuple):
    """A graph made ready for the solver. Nodes are renumbered: the core, then dangling trees."""

    original: Array
    parent: Array  # in a shortest-path tree from node 0; always a lower number
    reach: Array  # the length of the edge to that parent
    core: int
    arcs: Arcs


def flow_graph(size: int, edges: Array, lengths: Array) -> FlowGraph:
    """Prepare a graph. It may be in pieces, if every supply balances within each piece."""
    count, piece = csgraph.connected_components(_matrix(size, edges, lengths), directed=False)
    hub = np.bincount(edges.ravel(), minlength=size).argmax()
    others = np.delete(np.unique(piece, return_index=True)[1], piece[hub])
    # These links make one tree possible; nothing flows over them.
    edges = np.concatenate([edges, np.column_stack([others, np.full(count - 1, hub)])])
    lengths = np.concatenate([lengths, np.full(count - 1, lengths.min())])
    matrix = _matrix(size, edges, lengths)
    _, parent = csgraph.dijkstra(matrix, directed=False, indices=hub, return_predecessors=True)
    parent[hub] = hub

    tree = sparse.csr_array((np.ones(size), (parent, np.arange(size))), shape=(size, size))
    top_down = csgraph.breadth_first_order(tree, hub, return_predecessors=False)
    in_core = _core(edges, parent, top_down)
    original = top_down[np.argsort(~in_core[top_down], kind="stable")]
    number = np.argsort(original)

    inner = in_core[edges].all(axis=1)
    core = adjacency(int(in_core.sum()), number[edges[inner]])
    return FlowGraph(
        original.astype(np.uint32),
        number[parent[original]].astype(np.uint32),
        (matrix + matrix.T)[original, parent[original]],
        core.size,
        _blocks(core.start, core.head, lengths[inner][core.edge]),
    )


def transport_costs(graph: FlowGraph, supplies: Array) -> Array:
    """W1 for each supply μ - ν in an array of series by steps by nodes.

    Each step starts from the one before, and each series from the first step of the one before,
    so put similar supplies next to each other.

    >>> path = flow_graph(3, np.array([[0, 1], [1, 2]]), np.array([1.0, 2.0]))
    >>> transport_costs(path, np.array([[[1.0, 0.0, -1.0], [0.5, -0.5, 0.0]]]))
    array([[3. , 0.5]])
    """
    return converged(_costs(graph, np.ascontiguousarray(supplies, dtype=np.float64)))


def _matrix(size: int, edges: Array, lengths: Array) -> sparse.csr_array:
    return sparse.csr_array((lengths, tuple(edges.T.astype(np.int32))), shape=(size, size))


def _core(edges: Array, parent: Array, top_down: Array) -> Array:
    """Which nodes are not in a dangling tree, where the flow is forced."""
    in_core = np.zeros(len(parent), bool)
    tails, heads = edges.T
    in_core[edges[(parent[tails] != heads) & (parent[heads] != tails)]] = True
    in_core[top_down[0]] = True
    for node in top_down[::-1].tolist():
        in_core[parent[node]] |= in_core[node]
    return in_core


@kernel
def _blocks(start: Array, head: Array, length: Array) -> Arcs:
    free = nodes = len(start) - 1
    arcs = empty_arcs(nodes + len(head) // WIDTH)
    for node in range(nodes):
        own = slice(start[node], start[node + 1])
        free = set_arcs(arcs, node, head[own], length[own], free)
    return arcs


@kernel
def _costs(graph: FlowGraph, supplies: Array) -> Array:
    original, parent, reach, core, arcs = graph
    series, steps, size = supplies.shape
    costs = np.empty((series, steps))
    tree = empty_tree(core, len(arcs.owner))
    supply = np.empty(size)
    first_parent, first_rise = parent[:core].copy(), -reach[:core]
    first_potential = np.zeros(core)
    unit = reach[1:].min()
    for row in range(series):
        for step in range(steps):
            for node in range(size):
                supply[node] = supplies[row, step, original[node]]
            forced = 0.0
            for node in range(size - 1, core - 1, -1):
                forced += abs(supply[node]) * reach[node]
                supply[parent[node]] += supply[node]
            if step == 0:
                # A basis turned upside down is a basis too: take the one that fits better.
                sign = -1.0 if (first_potential * supply[:core]).sum() < 0 else 1.0
                for node in range(core):
                    tree.parent[node], tree.rise[node] = first_parent[node], sign * first_rise[node]
            costs[row, step] = forced + solve(arcs, tree, supply[:core], unit)
            if step == 0:
                for node in range(core):
                    first_parent[node], first_rise[node] = tree.parent[node], tree.rise[node]
                    first_potential[node] = tree.potential[node]
    return costs
