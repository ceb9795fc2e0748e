"""The simplex's spanning tree: its shape, its flows, and which of them run uphill."""

from typing import Any, NamedTuple

import numpy as np

from ricciscope.jobs import Array
from ricciscope.transport.kernel import inner


class Tree(NamedTuple):
    """A tree rooted at node 0. The last index, `none`, stands for no node."""

    none: np.uint32
    parent: Array
    child: Array
    next: Array
    previous: Array
    size: Array
    slot: Array  # a node's place in `uphill`; for `none`, the length of that list
    uphill: Array  # the nodes whose flow runs uphill, each with its urgency in the high bits
    rise: Array  # potential minus the parent's: plus or minus the edge's length
    flow: Array  # from a node to its parent
    negligible: Array  # an uphill cost, and a flow, that are too small to count


def empty_tree(nodes: int) -> Tree:
    links, values = np.full((6, nodes + 1), nodes, np.uint32), np.zeros((3, nodes + 1))
    return Tree._make([np.uint32(nodes), *links, np.zeros(nodes, np.int64), *values])


@inner
def link(tree: Tree, node: Any, above: Any) -> None:
    first = tree.child[above]
    tree.parent[node], tree.next[node], tree.previous[node] = above, first, tree.none
    tree.previous[first] = tree.child[above] = node


@inner
def unlink(tree: Tree, node: Any) -> None:
    before, after = tree.previous[node], tree.next[node]
    if before == tree.none:
        tree.child[tree.parent[node]] = after
    else:
        tree.next[before] = after
    tree.previous[after] = before


@inner
def enqueue_subtree(tree: Tree, top: Any, queue: Array, position: Any) -> Any:
    """Write `top` and all below it from `position` on, parents first. Returns where they end."""
    one = np.uint64(1)
    queue[position], queue[position + one] = top, tree.child[top]
    position += one
    end = position + np.uint64(tree.child[top] != tree.none)
    while position < end:  # without branches, which would be mispredicted
        child, sibling = tree.child[queue[position]], tree.next[queue[position]]
        queue[end] = child
        end += np.uint64(child != tree.none)
        queue[end] = sibling
        end += np.uint64(sibling != tree.none)
        position += one
    return end


@inner
def review(tree: Tree, node: Any) -> None:
    """Keep `uphill` true to this node's flow."""
    none, slot, flow = tree.none, tree.slot, tree.flow[node]
    place = slot[node]
    if flow * tree.rise[node] < -tree.negligible[0] and abs(flow) > tree.negligible[1]:
        if place == none:
            place = slot[node] = slot[none]
            slot[none] += 1
        urgency = np.float64(flow * flow / tree.size[node])  # steepest edge
        tree.uphill[place] = urgency.view(np.int64) >> 32 << 32 | node
    elif place != none:
        slot[none] -= 1
        tree.uphill[place] = last = tree.uphill[slot[none]]
        slot[np.uint32(last)] = place
        slot[node] = none


@inner
def most_urgent(tree: Tree) -> Any:
    highest = 0  # positive floats sort as their bits do, and a plain maximum runs in SIMD
    for place in range(tree.slot[tree.none]):
        highest = max(highest, tree.uphill[place])
    return np.uint32(highest)


@inner
def rehang(tree: Tree, top: Any, node: Any, above: Any, rise: float) -> None:
    """Cut the subtree below `top` loose, and hang it from `above` by its `node`."""
    parent, size, flow = tree.parent, tree.size, tree.flow
    new_flow = mass = flow[top]
    new_size = members = np.int64(size[top])
    loser, gainer = parent[top], above
    while loser != gainer:  # up to their common ancestor
        if size[loser] < size[gainer]:
            flow[loser] -= mass
            size[loser] -= members
            review(tree, loser)
            loser = parent[loser]
        else:
            flow[gainer] += mass
            size[gainer] += members
            review(tree, gainer)
            gainer = parent[gainer]
    while above != top:  # turn the path from the new edge to the cut upside down
        old_parent, old_rise, old_flow, old_size = (
            parent[node],
            tree.rise[node],
            flow[node],
            size[node],
        )
        unlink(tree, node)
        link(tree, node, above)
        tree.rise[node], flow[node], size[node] = rise, new_flow, new_size
        review(tree, node)
        above, node = node, old_parent
        rise, new_flow, new_size = -old_rise, mass - old_flow, members - old_size
