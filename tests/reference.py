"""The definitions, written plainly on networkx, SciPy and POT, for the engine to agree with."""

import networkx as nx
import numpy as np
import ot
from scipy.linalg import expm

KINDS = ["uniform", "ties", "unit", "wide"]


def random_network(seed, kind="uniform", size=None):
    """A connected graph with leaves, chains and hubs."""
    rng = np.random.default_rng(seed)
    size = size or int(rng.integers(2, 40))
    graph = nx.random_labeled_tree(size, seed=seed)
    graph.add_edges_from(nx.gnm_random_graph(size, int(rng.integers(3 * size)), seed=seed).edges)
    count = graph.number_of_edges()
    strengths = {
        "uniform": rng.uniform(0.01, 1, count),
        "ties": 1 / rng.integers(1, 4, count) ** 2,
        "unit": np.ones(count),
        "wide": 10 ** rng.uniform(-8, 2, count),
    }[kind]
    nx.set_edge_attributes(graph, dict(zip(graph.edges, strengths, strict=True)), "strength")
    return nx.relabel_nodes(graph, "G{}".format)


def with_strength(graph, strength=1.0):
    nx.set_edge_attributes(graph, strength, "strength")
    return graph


def distances(graph, metric="weighted"):
    strengths = nx.to_numpy_array(graph, weight="strength")
    lengths = np.where(strengths > 0, strengths, 1.0) ** (-0.5 if metric == "weighted" else 0.0)
    return nx.floyd_warshall_numpy(nx.from_numpy_array(lengths * (strengths > 0)))


def wasserstein(mu, nu, costs):
    mu, nu = mu.clip(0), nu.clip(0)
    used = np.ascontiguousarray(costs[np.ix_(mu > 0, nu > 0)])
    cost, log = ot.emd2(mu[mu > 0], nu[nu > 0], used, numItermax=10**7, log=True)
    assert log["warning"] is None
    return cost


def curvatures(graph, measures, costs, pairs):
    number = {gene: index for index, gene in enumerate(graph)}
    ends = [(number[a], number[b]) for a, b in pairs]
    return np.array(
        [1 - wasserstein(measures[x], measures[y], costs) / costs[x, y] for x, y in ends]
    )


def one_step(graph, pairs, metric="weighted", idleness=0.0):
    strengths = nx.to_numpy_array(graph, weight="strength")
    walk = strengths / strengths.sum(axis=1, keepdims=True).clip(1e-300)
    measures = idleness * np.eye(len(graph)) + (1 - idleness) * walk
    return curvatures(graph, measures, distances(graph, metric), pairs)


def dynamic(graph, scale):
    costs, adjacent = distances(graph), nx.to_numpy_array(graph, weight=None) > 0
    closeness = np.where(adjacent, costs[np.isfinite(costs)].max() - costs, 0.0)
    closeness = np.where(closeness.sum(axis=1, keepdims=True) > 0, closeness, adjacent)
    walk = closeness / closeness.sum(axis=1, keepdims=True)
    return curvatures(graph, expm(scale * (walk - np.eye(len(graph)))), costs, graph.edges)
