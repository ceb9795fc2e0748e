"""A least-cost flow on a graph, mended after a few edges get longer and the supply changes.

Longer edges leave the optimal potentials feasible. So the simplex starts from the intact flow's
tree, with one pivot for each of its edges that is no longer tight, and finds no distances at all.
"""

from typing import NamedTuple

import numpy as np

from ricciscope.jobs import Array
from ricciscope.transport.cut import Arcs, Cut, empty_cut, graph_arcs, set_length
from ricciscope.transport.kernel import converged, inner, kernel, kernel_input
from ricciscope.transport.paths import Adjacency
from ricciscope.transport.simplex import jitter, pivot, solve
from ricciscope.transport.tree import Tree, empty_tree, enqueue_subtree


class Lengthenings(NamedTuple):
    """Changes to try one at a time: number i gives `edge[first[i]:end[i]]` the `length[i]`.

    That is finite, and leaves an edge that is already longer as it is.
    """

    first: Array
    end: Array
    edge: Array
    length: Array


class _Piece(NamedTuple):
    """The part of a graph that the root reaches, renumbered by distance from it."""

    graph: Adjacency  # its edges keep their numbers
    ends: Array  # of every edge; those outside have numbers past the last node's
    lengths: Array
    jittered: Array  # these choose the flow, and the true lengths price it
    nodes: Array  # those with a supply


class CheapestFlow:
    """The flow of a `supply` on some `nodes`, given one root's `distances` and `last_edges`.

    Attributes:
        cost: W1.
        used: The edges that carry any of it.
    """

    def __init__(
        self,
        graph: Adjacency,
        edges: Array,
        lengths: Array,
        distances: Array,
        via: Array,
        nodes: Array,
        supply: Array,
    ) -> None:
        order, size = np.argsort(distances), int(np.count_nonzero(distances < np.inf))
        jittered = lengths * (1 + np.abs(jitter(len(lengths))))
        self._tree, self._potential = empty_tree(size), np.zeros(size + 1)
        edges, nodes = kernel_input(edges, np.int64), kernel_input(nodes, np.int64)
        self._piece = _reached(graph, edges, lengths, jittered, order, via, nodes, self._tree)
        inside = self._piece.graph
        self._arcs = graph_arcs(inside.start, inside.head, jittered.take(inside.edge))
        nothing = Lengthenings._make([*np.zeros((3, 1), np.int64), np.zeros(1)])
        costs, self._tree, self._potential, carriers = self._solved(nothing, supply[None])
        self.cost, self.used = float(costs[0]), carriers[carriers >= 0]

    def costs_after(self, changes: Lengthenings, supplies: Array) -> Array:
        """W1 after each change, for its row of `supplies`. Threads may call this side by side."""
        return self._solved(changes, supplies)[0]

    def _solved(self, changes: Lengthenings, supplies: Array) -> tuple[Array, Tree, Array, Array]:
        """The costs; then the last change's tree, potentials, and the edge of each node's flow."""
        piece, size = self._piece, len(self._potential)
        arcs = self._arcs._replace(length=self._arcs.length.copy())
        tree, cut = empty_tree(size - 1), empty_cut(size - 1, arcs)
        costs, carriers = np.zeros(len(supplies)), np.full(size - 1, -1)
        intact = self._tree, self._potential
        _fill_costs(costs, piece, changes, supplies, intact, (arcs, tree, cut), carriers)
        return converged(costs), tree, cut.potential, carriers


@kernel
def _reached(
    graph: Adjacency,
    edges: Array,
    lengths: Array,
    jittered: Array,
    order: Array,
    via: Array,
    nodes: Array,
    tree: Tree,
) -> _Piece:
    """The piece of as many nodes as `tree` has room for, and there its tree of shortest paths.

    That is the first basis, as long as only other edges lengthen: so its own lose their jitter.
    """
    size, number = np.int64(tree.none), np.empty(len(order), np.uint32)
    for place in range(len(order)):
        number[order[place]] = place
    start, filled = np.zeros(size + 1, np.uint32), 0
    head, edge = np.empty_like(graph.head), np.empty_like(graph.edge)
    for place in range(size):
        node = order[place]
        for arc in range(graph.start[node], graph.start[node + 1]):
            head[filled], edge[filled] = number[graph.head[arc]], graph.edge[arc]
            if graph.edge[arc] == via[node]:
                jittered[via[node]] = length = lengths[via[node]]
                tree.parent[place], tree.rise[place] = head[filled], -length
            filled += 1
        start[place + 1] = filled
    ends, supplied = np.empty(edges.shape, np.uint32), np.empty(len(nodes), np.uint32)
    for row in range(len(edges)):
        ends[row, 0], ends[row, 1] = number[edges[row, 0]], number[edges[row, 1]]
    for column in range(len(nodes)):
        supplied[column] = number[nodes[column]]
    return _Piece(Adjacency(start, head[:filled], edge[:filled]), ends, lengths, jittered, supplied)


@kernel
def _fill_costs(
    costs: Array,
    piece: _Piece,
    changes: Lengthenings,
    supplies: Array,
    intact: tuple[Tree, Array],
    simplex: tuple[Arcs, Tree, Cut],
    carriers: Array,
) -> None:
    arcs, tree, cut = simplex
    size, unit = len(carriers), piece.lengths.min()
    supply, now = np.zeros(size), piece.lengths.copy()
    for change in range(len(costs)):
        longer = changes.edge[changes.first[change] : changes.end[change]]
        _restore(tree, cut, intact[0], intact[1])
        _lengthen(arcs, piece, longer, changes.length[change], now)
        for edge in longer:
            for side in range(2):
                node, other = piece.ends[edge, side], piece.ends[edge, 1 - side]
                if node < size and tree.parent[node] == other and abs(tree.rise[node]) < now[edge]:
                    pivot(arcs, tree, cut, node)
        for column in range(len(piece.nodes)):
            supply[piece.nodes[column]] = supplies[change, column]
        warm = len(longer) > 0  # the intact flow's own solve has only parents to go by
        if warm:
            enqueue_subtree(tree, np.uint32(0), cut.queue, np.uint64(0))
        costs[change] = solve(arcs, tree, cut, supply, unit, warm)
        if costs[change] == np.inf:
            return
        costs[change] = _price(piece.graph, now, tree, carriers)
        _lengthen(arcs, piece, longer, 0.0, now)


@inner
def _restore(tree: Tree, cut: Cut, intact: Tree, potential: Array) -> None:
    for node in range(len(potential)):
        tree.parent[node], tree.child[node] = intact.parent[node], intact.child[node]
        tree.next[node], tree.previous[node] = intact.next[node], intact.previous[node]
        tree.size[node], tree.slot[node] = intact.size[node], intact.slot[node]
        tree.rise[node], tree.flow[node] = intact.rise[node], intact.flow[node]
        cut.potential[node] = potential[node]


@inner
def _lengthen(arcs: Arcs, piece: _Piece, edges: Array, length: float, now: Array) -> None:
    """Give these edges this length, or their own if that is more."""
    for edge in edges:
        now[edge] = max(length, piece.lengths[edge])
        for side in range(2):
            node, other = piece.ends[edge, side], piece.ends[edge, 1 - side]
            if node < len(piece.graph.start) - 1:
                set_length(arcs, node, other, max(length, piece.jittered[edge]))


@inner
def _price(graph: Adjacency, lengths: Array, tree: Tree, carriers: Array) -> float:
    """The cost of the tree's flow at these lengths. Notes the edge that carries each node's."""
    cost = 0.0
    for node in range(1, len(carriers)):
        if tree.flow[node]:
            arc = np.int64(graph.start[node])
            while graph.head[arc] != tree.parent[node]:
                arc += 1
            carriers[node] = graph.edge[arc]
            cost += abs(tree.flow[node]) * lengths[graph.edge[arc]]
    return cost
