"""What is left of a network when edges below a curvature threshold are removed."""

from collections.abc import Iterable
from itertools import count

import numpy as np
import pandas as pd
from scipy.cluster.hierarchy import DisjointSet
from scipy.sparse import csgraph

from ricciscope.network.arrays import Network, as_arrays
from ricciscope.network.dynamic import DynamicCurvature


def filter_profile(result: DynamicCurvature) -> pd.DataFrame:
    """The edges and components left at each edge's own curvature, from the highest down.

    A gene that has lost all its edges is no component.
    """
    critical = result.critical.to_numpy()
    order = np.argsort(-critical, kind="stable")
    pieces, components = DisjointSet(), []
    for a, b in result.network.edges[order].tolist():
        pieces.add(a)
        pieces.add(b)
        pieces.merge(a, b)
        components.append(pieces.n_subsets)
    left = {"edges": np.arange(1, len(order) + 1), "components": components}
    profile = pd.DataFrame(left, pd.Index(critical[order], name="threshold"))
    return profile[~profile.index.duplicated(keep="last")]


def attachment(
    result: DynamicCurvature, genes: Iterable[str], *, hops: int | None = None
) -> pd.Series:
    """For each gene, the highest threshold that leaves it within `hops` edges of one of `genes`.

    Infinite for those genes themselves. Genes that never are so near are not listed.
    """
    network = result.network
    _, heads, edges = network.adjacency
    on_arcs = result.critical.to_numpy()[edges]
    level = np.full(len(network.genes), -np.inf)
    level[network.numbers(genes)] = np.inf
    for _ in count() if hops is None else range(hops):
        before = level.copy()
        np.maximum.at(level, heads, np.minimum(before[network.tails], on_arcs))
        if np.array_equal(level, before):
            break
    return pd.Series(level, network.genes, name="attachment")[level > -np.inf]


def hops_from(network: Network, genes: Iterable[str]) -> pd.Series:
    """The fewest edges from any of `genes` to each gene; NaN where there is no path."""
    arrays = as_arrays(network)
    hops = csgraph.dijkstra(arrays.matrix(), indices=arrays.numbers(genes), min_only=True)
    return pd.Series(np.where(np.isinf(hops), np.nan, hops), arrays.genes, name="hops")


def surviving_path(
    result: DynamicCurvature, source: str, target: str, *, threshold: float = 0.0
) -> list[str]:
    """The path of fewest edges that passes the filter, and of those the shortest. Empty if none."""
    network = result.network.edge_subgraph(result.critical.to_numpy() >= threshold)
    ((first, last),) = network.pair_numbers([(source, target)])
    lengths, matrix = network.lengths(), network.matrix()
    matrix.data += lengths[network.adjacency.edge] / (2 * lengths.sum())  # only breaks ties
    _, towards = csgraph.dijkstra(matrix, indices=last, return_predecessors=True)
    path = [first]
    while towards[path[-1]] >= 0:
        path.append(towards[path[-1]])
    return list(network.genes[path]) if path[-1] == last else []
