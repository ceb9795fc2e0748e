"""A dual network simplex for transport on an undirected graph without capacities.

By duality W1 = max Σ supply·potential over potentials that differ by at most its length along
every edge. A basis is a spanning tree of edges where they differ by exactly that. The tree fixes
the flow, and it is optimal once all flow runs downhill. Supplies play no part in the constraints,
so any earlier tree is a valid start: a similar problem then needs few pivots.

A pivot cuts the tree and shifts one side's potentials until another edge is tight. Where that
edge only leads to a small subtree that cannot take the flow, the subtree changes sides and the
shift goes on, so one scan of a large cut serves many exchanges.
"""

from functools import lru_cache
from typing import Any

import numpy as np

from ricciscope.jobs import Array
from ricciscope.transport.cut import Arcs, Cut, change_sides, moving, next_tight, stop_moving
from ricciscope.transport.kernel import inner
from ricciscope.transport.tree import (
    Tree,
    enqueue_subtree,
    link,
    most_urgent,
    rehang,
    review,
    unlink,
)

_ROOT = np.uint32(0)
_SMALL = 4  # a subtree changes sides in mid-pivot if the moving side is this many times larger
_MARGIN = 0.999  # a flow that the pivot would just cancel ends it
_ROUNDS = 12
_TOLERANCE = 1e-14  # for the cost of uphill flow on one edge, relative to `unit`
_JITTER = 2.5e-13


@lru_cache(2)
def jitter(count: int) -> Array:
    """Relative changes for lengths. Among many equal ones, pivots shift nothing and stall."""
    return np.random.default_rng(0).uniform(-_JITTER, _JITTER, count)


@inner
def solve(
    arcs: Arcs, tree: Tree, cut: Cut, supply: Array, unit: float, warm: bool | np.bool_
) -> float:
    """The least cost of moving `supply`, or infinity if it cannot be proved.

    Starts from `tree.parent` and `tree.rise`, and leaves the optimal basis there. `warm` says that
    the rest of `tree` and the potentials agree with those, and `cut.queue` lists it parents first.
    """
    none, parent, rise, size, flow = tree.none, tree.parent, tree.rise, tree.size, tree.flow
    nodes, potential, order = len(supply), cut.potential, cut.queue
    if not warm:
        for node in range(nodes):
            tree.child[node] = tree.slot[node] = none
        parent[0], rise[0], tree.slot[none] = none, 0.0, 0
        for node in range(1, nodes):
            link(tree, np.uint32(node), parent[node])

    # Each round derives flows and potentials afresh, so the proof rests on no running sum.
    tree.negligible[0] = _TOLERANCE * unit
    for attempt in range(_ROUNDS):
        # A true flow of zero may come out as rounding noise of either sign, round after round.
        tree.negligible[1] = 0.0 if attempt < 2 else (1 << attempt) / 2**55
        if attempt or not warm:
            for position in range(enqueue_subtree(tree, _ROOT, order, np.uint64(0))):
                member = order[position]
                potential[member], size[member] = potential[parent[member]] + rise[member], 1
            for back in range(nodes - 1, 0, -1):
                size[parent[order[back]]] += size[order[back]]
        for node in range(nodes):
            flow[node] = supply[node]
        cost = 0.0
        for back in range(nodes - 1, 0, -1):
            member = order[back]
            flow[parent[member]] += flow[member]
            cost += flow[member] * rise[member]
            review(tree, member)
        if tree.slot[none] == 0:
            return cost
        pivots = 100 + 20 * nodes
        while tree.slot[none] and pivots:
            pivot(arcs, tree, cut, most_urgent(tree))
            pivots -= 1
    return np.inf


@inner
def pivot(arcs: Arcs, tree: Tree, cut: Cut, loose: Any) -> None:
    """Cut the edge above `loose`, and shift one side until its flow has a way."""
    size = tree.size
    sign, members = 1.0 if tree.flow[loose] > 0 else -1.0, min(size[loose], size[0] - size[loose])
    inverse = members < size[loose]  # then the rest of the tree moves, the other way
    direction, done, shift = -sign if inverse else sign, np.uint64(0), 0.0
    if inverse:
        unlink(tree, loose)
    end = enqueue_subtree(tree, _ROOT if inverse else loose, cut.queue, done)
    if inverse:
        link(tree, loose, tree.parent[loose])
    while done < end:
        done = end = change_sides(arcs, cut, done, end, direction, shift)
        shift, node, above, length = next_tight(arcs, cut, end, direction)
        if moving(cut, node) == inverse:
            node, above = above, node
        has_room = np.int64(end) + len(arcs.owner) + 2 <= len(cut.queue)
        limit = has_room * np.int64(min(members, size[loose])) // _SMALL
        top, rise = _blocker(tree, loose, node, sign, limit), sign * length
        other = _blocker(tree, loose, above, -sign, limit)
        if size[other] < size[top]:
            top, node, above, rise = other, above, node, -rise
        if top != loose:
            end = enqueue_subtree(tree, top, cut.queue, end)
        rehang(tree, top, node, above, rise)
    stop_moving(arcs, cut, end, direction * shift)


@inner
def _blocker(tree: Tree, loose: Any, node: Any, sign: float, limit: Any) -> Any:
    """From `node` up, the first small subtree that cannot take the flow of `loose`, else that."""
    mass = _MARGIN * abs(tree.flow[loose])
    while tree.size[node] <= limit:
        if (sign * tree.rise[node] > 0) & (sign * tree.flow[node] < mass):
            return node
        node = tree.parent[node]
    return loose
