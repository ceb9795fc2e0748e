"""What becomes of two nodes' measures, and of the distance between them, as edges weaken.

An edge's length is 1/√strength, and a node's measure is on its neighbours by strength.
"""

import numpy as np

from ricciscope.jobs import Array
from ricciscope.transport.kernel import inner, kernel
from ricciscope.transport.paths import Adjacency, distances_from


@kernel
def after_weakening(
    graph: Adjacency,
    strengths: Array,
    ends: Array,
    nodes: Array,
    path: Array,
    start: Array,
    edges: Array,
    weaker: Array,
) -> tuple[Array, Array, Array]:
    """Change i gives `edges[start[i]:start[i + 1]]` the strength `weaker[i]`.

    `path` holds the edges of a shortest path between the two `ends`, and `nodes` their
    neighbours. For each change, returns the ends' distance, the changed edges' length (finite if
    that distance is), and one end's measure less the other's, as a row over `nodes`.
    """
    now, lengths = strengths.copy(), 1 / np.sqrt(strengths)
    on_path, place = np.zeros(len(now), np.bool_), np.empty(len(graph.start), np.int64)
    shortest = widest = 0.0
    for edge in path[::-1]:
        on_path[edge], shortest = True, shortest + lengths[edge]
    for column in range(len(nodes)):
        place[nodes[column]] = column
    for end in ends:
        longest = 0.0
        for edge in graph.edge[graph.start[end] : graph.start[end + 1]]:
            longest = max(longest, lengths[edge])
        widest += longest
    distances, longer = np.full(len(weaker), shortest), 1 / np.sqrt(weaker)
    supplies = np.zeros((len(weaker), len(nodes)))
    for change in range(len(weaker)):
        own, breaks_path = edges[start[change] : start[change + 1]], False
        for edge in own:
            now[edge], lengths[edge] = weaker[change], longer[change]
            breaks_path |= on_path[edge]
        if breaks_path:
            distances[change] = distances_from(graph, lengths, ends[0], ends[1])[ends[1]]
        if distances[change] < np.inf:
            _add_measure(supplies[change], graph, now, ends[0], place, 1.0)
            _add_measure(supplies[change], graph, now, ends[1], place, -1.0)
        if not weaker[change]:  # no mass need go further than by way of the ends themselves
            longer[change] = distances[change] + widest
        for edge in own:
            now[edge], lengths[edge] = strengths[edge], 1 / np.sqrt(strengths[edge])
    return distances, longer, supplies


@inner
def _add_measure(
    supply: Array, graph: Adjacency, strengths: Array, node: int, place: Array, sign: float
) -> None:
    total = 0.0
    for arc in range(graph.start[node], graph.start[node + 1]):
        total += strengths[graph.edge[arc]]
    for arc in range(graph.start[node], graph.start[node + 1]):
        supply[place[graph.head[arc]]] += sign * (strengths[graph.edge[arc]] / total)
