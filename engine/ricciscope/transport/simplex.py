"""A dual network simplex for transport on an undirected graph without capacities.

By duality W1 = max Σ supply·potential over potentials that differ by at most its length along
every edge. A basis is a spanning tree of edges where they differ by exactly that. The tree fixes
the flow, and it is optimal once all flow runs downhill. Supplies play no part in the constraints,
so any earlier tree is a valid start: a similar problem then needs few pivots.

Most time goes into scanning a cut, where mispredicted branches cost more than arithmetic. So
queues grow without branching, and arcs come in blocks of one width.
"""

from typing import Any, NamedTuple

import numpy as np

from ricciscope.chunks import Array
from ricciscope.transport.kernel import inlined, kernel

WIDTH = 4
_ROUNDS = 12
_TOLERANCE = 1e-14  # for the cost of uphill flow on one edge, relative to `unit`


class Arcs(NamedTuple):
    """Each node's arcs, in blocks of `WIDTH`. Block v is node v's first."""

    head: Array
    length: Array
    owner: Array
    more: Array  # the owner's next block, or 0


class Tree(NamedTuple):
    """A basis rooted at node 0, and room to work. Index `n` stands for no node."""

    parent: Array
    rise: Array  # potential minus the parent's: plus or minus the edge's length
    child: Array
    next: Array
    previous: Array
    size: Array
    flow: Array  # from a node to its parent
    potential: Array
    saved: Array
    queue: Array
    uphill: Array  # the nodes whose flow runs uphill
    urgency: Array
    slot: Array  # a node's place in `uphill`


@kernel
def empty_arcs(blocks: int) -> Arcs:
    return Arcs(
        np.empty((blocks, WIDTH), np.uint32),
        np.empty((blocks, WIDTH)),
        np.empty(blocks, np.uint32),
        np.empty(blocks, np.uint32),
    )


@inlined
def set_arcs(arcs: Arcs, node: int, heads: Array, lengths: Array, free: int) -> int:
    """Give a node its arcs, using blocks from `free` on. Returns the next free block."""
    block, last = node, len(heads) - 1
    for first in range(0, len(heads), WIDTH):
        if first:
            arcs.more[block] = block = free
            free += 1
        arcs.owner[block], arcs.more[block] = node, 0
        for lane in range(WIDTH):  # padded with copies of the last arc
            arcs.head[block, lane] = heads[min(first + lane, last)]
            arcs.length[block, lane] = lengths[min(first + lane, last)]
    return free


@kernel
def empty_tree(nodes: int, blocks: int) -> Tree:
    links, values = np.zeros((7, nodes + 1), np.uint32), np.zeros((5, nodes + 1))
    return Tree(
        links[0], values[0], links[1], links[2], links[3], links[4], values[1], values[2],
        values[3], np.zeros(blocks + 2, np.uint32), links[5], values[4], links[6],
    )  # fmt: skip


@kernel
def solve(arcs: Arcs, tree: Tree, supply: Array, unit: float) -> float:
    """The least cost of moving `supply`, or infinity if it cannot be proved.

    Starts from `tree.parent` and `tree.rise`, and leaves the optimal basis there.
    """
    head, length, owner, more = arcs
    parent, rise, child, following, previous, size, flow, potential = tree[:8]
    saved, queue, uphill, urgency, slot = tree[8:]
    nodes = len(supply)
    none, one = np.uint32(nodes), np.uint64(1)
    tolerance = _TOLERANCE * unit

    def link(node: Any, above: int) -> None:
        parent[node] = above
        following[node], previous[node] = child[above], none
        previous[child[above]] = node
        child[above] = node

    def unlink(node: int) -> None:
        if previous[node] == none:
            child[parent[node]] = following[node]
        else:
            following[previous[node]] = following[node]
        previous[following[node]] = previous[node]
        following[node] = none

    def enqueue_relatives(node: int, end: np.uint64) -> np.uint64:
        queue[end] = child[node]
        end += np.uint64(child[node] != none)
        queue[end] = following[node]
        return end + np.uint64(following[node] != none)

    def review(node: int, count: int, noise: float) -> int:
        """Keep `uphill` true to this node's flow. Returns the new length of that list."""
        place = slot[node]
        if flow[node] * rise[node] < -tolerance and abs(flow[node]) > noise:
            if place == none:
                place = slot[node] = np.uint32(count)
                uphill[place] = node
                count += 1
            urgency[place] = flow[node] ** 2 / size[node]  # steepest edge
        elif place != none:
            count -= 1
            uphill[place], urgency[place] = uphill[count], urgency[count]
            slot[uphill[place]] = place
            slot[node] = none
        return count

    def shift_side(top: Any, members: Any, direction: float) -> tuple[int, int, float]:
        """Move the potentials below `top` until an arc out of there is tight, and return it."""
        queue[0], end = top, one
        for position in range(members):
            node = queue[position]
            saved[node] = potential[node]
            potential[node] = direction * np.inf  # arcs within the side never win
            end = enqueue_relatives(node, end)
        step, best, done = np.inf, queue[0], np.uint64(0)
        while done < end:
            block = queue[done]
            done += one
            reach = min(
                min(
                    length[block, 0] + direction * potential[head[block, 0]],
                    length[block, 1] + direction * potential[head[block, 1]],
                ),
                min(
                    length[block, 2] + direction * potential[head[block, 2]],
                    length[block, 3] + direction * potential[head[block, 3]],
                ),
            )
            slack = reach - direction * saved[owner[block]]
            if slack < step:
                step, best = slack, block
            queue[end] = more[block]
            end += np.uint64(more[block] != 0)
        nearest, tight = np.inf, 0
        for lane in range(WIDTH):
            reach = length[best, lane] + direction * potential[head[best, lane]]
            if reach < nearest:
                nearest, tight = reach, lane
        for position in range(members):
            potential[queue[position]] = saved[queue[position]] + direction * step
        return owner[best], head[best, tight], length[best, tight]

    def pivot(count: int, noise: float) -> int:
        """Cut the edge with the worst uphill flow, and hang its subtree elsewhere."""
        worst, highest = 0, urgency[0]
        for place in range(1, count):
            if urgency[place] > highest:
                worst, highest = place, urgency[place]
        cut = uphill[worst]
        moved, members = flow[cut], np.int64(size[cut])
        direction = 1.0 if moved > 0 else -1.0
        unlink(cut)
        if 2 * members <= nodes:
            node, above, span = shift_side(cut, members, direction)
        else:
            above, node, span = shift_side(np.uint32(0), nodes - members, -direction)

        loser, gainer = parent[cut], above
        while loser != gainer:  # up to their common ancestor
            if size[loser] < size[gainer]:
                flow[loser] -= moved
                size[loser] -= members
                count, loser = review(loser, count, noise), parent[loser]
            else:
                flow[gainer] += moved
                size[gainer] += members
                count, gainer = review(gainer, count, noise), parent[gainer]

        new_rise, new_flow, new_size = direction * span, moved, members
        while True:  # turn the path from the new edge to the cut upside down
            old_parent, old_rise = parent[node], rise[node]
            old_flow, old_size = flow[node], size[node]
            if node != cut:
                unlink(node)
            link(node, above)
            rise[node], flow[node], size[node] = new_rise, new_flow, new_size
            count = review(node, count, noise)
            if node == cut:
                return count
            above, node = node, old_parent
            new_rise, new_flow, new_size = -old_rise, moved - old_flow, members - old_size

    child[: nodes + 1] = none
    slot[:nodes] = none
    following[0], parent[0], rise[0], potential[none] = none, none, 0.0, 0.0
    for node in range(1, nodes):
        link(np.uint32(node), parent[node])

    # Each round derives flows and potentials afresh, so the proof rests on no running sum.
    count = 0
    for attempt in range(_ROUNDS):
        # A true flow of zero may come out as rounding noise of either sign, round after round.
        noise = 0.0 if attempt < 2 else 2.0 ** (attempt - 55)
        queue[0], end = 0, one
        for position in range(nodes):
            member = queue[position]
            flow[member], size[member] = supply[member], 1
            potential[member] = potential[parent[member]] + rise[member]
            end = enqueue_relatives(member, end)
        cost = 0.0
        for position in range(nodes - 1, 0, -1):
            member = queue[position]
            flow[parent[member]] += flow[member]
            size[parent[member]] += size[member]
            cost += flow[member] * rise[member]
            count = review(member, count, noise)
        if count == 0:
            return cost
        for _ in range(100 + 20 * nodes):
            count = pivot(count, noise)
            if count == 0:
                break
    return np.inf
