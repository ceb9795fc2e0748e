"""Shortest paths after a few edges get longer. Only what lay behind those edges is found again."""

import heapq

import numpy as np

from ricciscope.jobs import Array
from ricciscope.transport.kernel import kernel
from ricciscope.transport.paths import Adjacency


@kernel
def last_edges(graph: Adjacency, lengths: Array, rows: Array) -> Array:
    """For rows of distances, the edge by which a shortest path reaches each node; -1 for none."""
    start, head, edge = graph
    arc_lengths = lengths[edge]
    via = np.full(rows.shape, -1, np.int32)
    for row, distance in enumerate(rows):
        for node in range(len(distance)):
            best = np.inf if distance[node] > 0 else 0.0
            for arc in range(start[node], start[node + 1]):
                if distance[head[arc]] + arc_lengths[arc] < best:
                    best, via[row, node] = distance[head[arc]] + arc_lengths[arc], edge[arc]
    return via


@kernel
def detours(
    graph: Adjacency, lengths: Array, rows: Array, via: Array, longer: Array, targets: Array
) -> Array:
    """`rows[:, targets]` under new `lengths`, which may be infinite.

    `longer` has a row (edge, one end) for both ends of each edge whose length has grown.
    """
    start, head, edge = graph
    table = np.empty((len(rows), len(targets)))
    size = rows.shape[1]
    behind, fresh, stale_in = np.empty(size, np.int64), np.empty(size), np.full(size, -1)
    is_target = np.zeros(size, np.bool_)
    is_target[targets] = True
    for row, distance in enumerate(rows):
        count = 0
        for changed, end in longer:
            if via[row, end] == changed and stale_in[end] != row:
                behind[count], stale_in[end] = end, row
                count += 1
        seen = wanted = 0
        while seen < count:
            node = behind[seen]
            seen += 1
            wanted += is_target[node]
            for arc in range(start[node], start[node + 1]):
                if via[row, head[arc]] == edge[arc] and stale_in[head[arc]] != row:
                    behind[count], stale_in[head[arc]] = head[arc], row
                    count += 1

        if wanted:  # Dijkstra among the stale nodes, entered from those around them
            for node in behind[:count]:
                best = np.inf
                for arc in range(start[node], start[node + 1]):
                    if stale_in[head[arc]] != row:
                        best = min(best, distance[head[arc]] + lengths[edge[arc]])
                fresh[node] = best
            queue = [(fresh[node], node) for node in behind[:count]]
            heapq.heapify(queue)
            while wanted:
                reached, node = heapq.heappop(queue)
                if reached > fresh[node]:
                    continue
                wanted -= is_target[node]
                for arc in range(start[node], start[node + 1]):
                    other, onward = head[arc], reached + lengths[edge[arc]]
                    if stale_in[other] == row and onward < fresh[other]:
                        fresh[other] = onward
                        heapq.heappush(queue, (onward, np.int64(other)))
        for column, node in enumerate(targets):
            table[row, column] = fresh[node] if stale_in[node] == row else distance[node]
    return table
