"""The routes that a pair's curvature rests on: where its mass goes, and by which genes."""

from typing import NamedTuple

import numpy as np

from ricciscope.errors import ConvergenceError
from ricciscope.jobs import Array, library
from ricciscope.network.arrays import NetworkArrays
from ricciscope.transport.paths import distance_rows, last_edges, way_back

ot = library("ot")


class Route(NamedTuple):
    """Mass that moves along a shortest path, given by gene numbers."""

    mass: float
    distance: float
    genes: list[int]


def neighbours(arrays: NetworkArrays, gene: int) -> tuple[Array, Array]:
    """A gene's neighbours, and the edges that lead to them."""
    start, head, edge = arrays.adjacency
    arcs = slice(start[gene], start[gene + 1])
    return head[arcs].astype(np.int64), edge[arcs].astype(np.int64)


def measure(arrays: NetworkArrays, gene: int) -> Array:
    """The mass that a gene puts on each of its `neighbours`."""
    strengths = arrays.strengths[neighbours(arrays, gene)[1]]
    return np.asarray(strengths / strengths.sum())


def routes(arrays: NetworkArrays, pair: Array) -> list[Route]:
    """Two connected genes' shortest path, without mass; then the moves of a cheapest transport."""
    # Curvature is symmetric, so paths may start on the side with fewer neighbours.
    flipped = arrays.degrees[pair[0]] > arrays.degrees[pair[1]]
    near, far = pair[::-1] if flipped else pair
    net = np.zeros(len(arrays.genes))  # mass that both genes put on a node stays there
    net[neighbours(arrays, near)[0]] += measure(arrays, near)
    net[neighbours(arrays, far)[0]] -= measure(arrays, far)
    sources, sinks, lengths = np.flatnonzero(net > 0), np.flatnonzero(net < 0), arrays.lengths()
    rows = distance_rows(arrays.adjacency, lengths, np.append(sources, near))
    via = last_edges(arrays.adjacency, lengths, rows)

    def route(mass: float, row: int, sink: int) -> Route:
        genes, _ = way_back(arrays.edges, via[row], sink)
        return Route(mass, rows[row, sink], genes if flipped else genes[::-1])

    plan = _cheapest_plan(net[sources], -net[sinks], rows[:-1, sinks])
    moves = [route(plan[row, at], row, sinks[at]) for row, at in np.argwhere(plan > 0).tolist()]
    return [route(0.0, -1, far), *moves]


def _cheapest_plan(supply: Array, demand: Array, costs: Array) -> Array:
    if not costs.size:
        return costs
    plan, log = ot.emd(supply, demand, costs / costs.max(), 10**8, log=True)
    if log["warning"]:
        raise ConvergenceError(f"The transport plan is not optimal: {log['warning']}")
    return np.asarray(plan)
