"""The peers in benchmarks/solvers.py. Only their solving is timed, but for ORCO's one call."""

import os
from typing import NamedTuple

import networkx as nx
import numpy as np
import orcut
import pylmcf
from scipy import sparse
from scipy.sparse.linalg import expm_multiply

from ricciscope.jobs import Array, library
from ricciscope.network.arrays import Metric, NetworkArrays
from ricciscope.transport.paths import edge_distances
from timing import timed

MASS_UNITS, LENGTH_UNITS = 1e15, 1e10  # pylmcf takes whole numbers; coarser ones are no faster


class Setting(NamedTuple):
    warm: bool
    pivot_rule: str = "block_search"
    backwards: bool = False


# Its other pivot rules and repair strategies are no faster on both the Ewing network and HPRD.
SWEEP_SETTINGS = [Setting(warm=True), Setting(warm=True, backwards=True)]
DISTANCE_SETTINGS = [Setting(warm=True), Setting(warm=False), Setting(False, "altering_list")]


def lemon_costs(
    edges: Array, lengths: Array, series: Array, setting: Setting
) -> tuple[Array, float]:
    """pylmcf's W1 for supplies given as series by steps by nodes, and its seconds."""
    arcs = np.concatenate([edges, edges[:, ::-1]]).astype(np.int32)
    order = np.lexsort(arcs.T[::-1])
    (tails, heads), lengths = np.ascontiguousarray(arcs[order].T), np.tile(lengths, 2)[order]
    whole = np.rint(lengths * (LENGTH_UNITS if np.ptp(lengths) else 1)).astype(np.int64)
    costs, seconds, graph = np.empty(series.shape[:2]), 0.0, None
    for row, supplies in enumerate(series):
        for step in range(len(supplies))[:: -1 if setting.backwards else 1]:
            if graph is None or not setting.warm:
                graph = pylmcf.Graph(series.shape[2], tails, heads)
                graph.set_edge_costs(whole)
                graph.set_edge_capacities(np.full(len(tails), int(4 * MASS_UNITS)))
                graph.set_pivot_rule(setting.pivot_rule)
            supply = np.rint(supplies[step] * MASS_UNITS).astype(np.int64)
            supply[np.abs(supply).argmax()] -= supply.sum()
            graph.set_node_supply(supply)
            seconds += timed(graph.solve)[1]
            costs[row, step] = graph.result() @ lengths / MASS_UNITS
    return costs, seconds


def best_lemon_costs(
    edges: Array, lengths: Array, series: Array, settings: list[Setting]
) -> tuple[Array, float]:
    """With the setting that is fastest on an eighth of the series."""
    pilot = series[: 1 + len(series) // 8]
    best = min(settings, key=lambda setting: lemon_costs(edges, lengths, pilot, setting)[1])
    return lemon_costs(edges, lengths, series, best)


def lemon_distances(topology: NetworkArrays, supplies: Array) -> tuple[Array, float]:
    costs, seconds = best_lemon_costs(
        topology.edges, topology.lengths("hop"), supplies[:, None], DISTANCE_SETTINGS
    )
    return costs.ravel(), seconds


def lemon_sweep(arrays: NetworkArrays, chosen: Array, scales: Array) -> tuple[Array, float]:
    """The chosen edges' curvatures, from SciPy's diffusion, without edges that are detours."""
    lengths, size = arrays.lengths(), len(arrays.genes)
    distance, diameter = edge_distances(arrays.adjacency, arrays.edges, lengths)
    closeness = sparse.csr_array((diameter - distance, tuple(arrays.edges.T)), shape=(size, size))
    closeness += closeness.T
    generator = closeness / closeness.sum(axis=0) - sparse.eye_array(size)
    mass, series = np.zeros((size, len(chosen))), np.empty((len(chosen), len(scales), size))
    mass[arrays.edges[chosen].T, np.arange(len(chosen))] = [[1.0], [-1.0]]
    for step, wait in enumerate(np.diff(scales, prepend=0)):
        mass = expm_multiply(wait * generator, mass)
        series[:, step] = mass.T
    direct = lengths <= distance * (1 + 1e-12)
    costs, seconds = best_lemon_costs(arrays.edges[direct], lengths[direct], series, SWEEP_SETTINGS)
    return 1 - costs / distance[chosen, None], seconds


def orcut_curvature(arrays: NetworkArrays, metric: Metric, chosen: Array) -> tuple[Array, float]:
    """faster-or-curvature's values for the chosen edges, by its native backend."""
    graph = orcut.Graph.from_edges(arrays.edges)
    order = np.lexsort(np.sort(arrays.edges).T[::-1])  # its order of edges
    walk = orcut.Walk(weights=arrays.strengths[order], idleness=0)
    lengths = None if metric == "hop" else arrays.lengths()[order]
    edges = np.argsort(order)[chosen]
    return timed(lambda: orcut.curvature(graph, walk, edges, 1, lengths=lengths, backend="native"))


def orco_curvature(topology: NetworkArrays, weights: Array, metric: Metric) -> tuple[Array, float]:
    """ORCO's values for one sample, and the seconds of its whole call with one worker process."""
    orco, edges = library("orcomics.ORC"), list(map(tuple, topology.edges.tolist()))
    graph = nx.Graph(edges)
    nx.set_node_attributes(graph, dict(enumerate(weights)), "weight")
    start, distance = sum(os.times()[:4]), "hop" if metric == "hop" else "whop"
    found = orco.ORC(graph, gdist=distance, proc=1, verbose="ERROR").compute_curvature_edges()
    seconds = sum(os.times()[:4]) - start
    return np.array([found.get(edge, found.get(edge[::-1])) for edge in edges]), seconds
