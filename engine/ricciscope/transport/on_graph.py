"""W1 between measures that cover a graph, as a least-cost flow along its edges."""

from typing import NamedTuple

import numpy as np
from scipy import sparse
from scipy.sparse import csgraph

from ricciscope.jobs import Array
from ricciscope.transport.cut import Arcs, Cut, empty_arcs, empty_cut, set_arcs
from ricciscope.transport.kernel import converged, kernel, kernel_input
from ricciscope.transport.paths import adjacency
from ricciscope.transport.simplex import solve
from ricciscope.transport.tree import Tree, empty_tree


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
    arcs = empty_arcs(core.size, len(core.head))
    _fill_arcs(arcs, core.start, core.head, lengths[inner][core.edge])
    return FlowGraph(
        original.astype(np.uint32),
        number[parent[original]].astype(np.uint32),
        (matrix + matrix.T)[original, parent[original]],
        core.size,
        arcs,
    )


def transport_costs(graph: FlowGraph, supplies: Array) -> Array:
    """W1 for each supply μ - ν in an array of series by steps by nodes.

    Each step starts from the one before, and each series from the first step of the one before,
    so put similar supplies next to each other.

    >>> path = flow_graph(3, np.array([[0, 1], [1, 2]]), np.array([1.0, 2.0]))
    >>> transport_costs(path, np.array([[[1.0, 0.0, -1.0], [0.5, -0.5, 0.0]]]))
    array([[3. , 0.5]])
    """
    supplies = kernel_input(supplies, np.float64)
    tree, cut = empty_tree(graph.core), empty_cut(graph.core, graph.arcs)
    first = graph.parent[: graph.core].copy(), -graph.reach[: graph.core], np.zeros(graph.core)
    costs, supply = np.zeros(supplies.shape[:2]), np.empty(supplies.shape[2])
    _fill_costs(costs, graph, supplies, graph.reach[1:].min(), tree, cut, first, supply)
    return converged(costs)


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
def _fill_arcs(arcs: Arcs, start: Array, head: Array, length: Array) -> None:
    free = nodes = len(start) - 1
    for node in range(nodes):
        own = slice(start[node], start[node + 1])
        free = set_arcs(arcs, node, head[own], length[own], free)


@kernel
def _fill_costs(
    costs: Array,
    graph: FlowGraph,
    supplies: Array,
    unit: float,
    tree: Tree,
    cut: Cut,
    first: tuple[Array, Array, Array],
    supply: Array,
) -> None:
    original, parent, reach, core, arcs = graph
    first_parent, first_rise, first_potential = first
    series, steps, size = supplies.shape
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
                fit = 0.0
                for node in range(core):
                    fit += first_potential[node] * supply[node]
                for node in range(core):
                    tree.parent[node] = first_parent[node]
                    tree.rise[node] = -first_rise[node] if fit < 0 else first_rise[node]
            costs[row, step] = forced + solve(arcs, tree, cut, supply[:core], unit, step > 0)
            if costs[row, step] == np.inf:
                return  # the tree is no start for the next step
            if step == 0:
                for node in range(core):
                    first_parent[node], first_rise[node] = tree.parent[node], tree.rise[node]
                    first_potential[node] = cut.potential[node]
