"""All pairs of a metabolic network in two groups, against a POT loop on a sample of the pairs.

    python benchmarks/comparison.py path/to/Recon3D.xml.gz

The expression is simulated. Times are CPU seconds on one core.
"""

import sys

import networkx as nx
import numpy as np
import ot
import pandas as pd
from scipy.sparse import csgraph

from ricciscope.io.sbml import read_metabolic_network
from ricciscope.stats.all_pairs import AllPairs, compare_all_pairs
from timing import peak_megabytes, timed

PATIENTS, SAMPLED = 50, 5_000


def cohort(graph: nx.Graph, rng: np.random.Generator) -> pd.DataFrame:
    shared = rng.normal(0, 0.5, (len(graph), 4)) @ rng.normal(size=(4, PATIENTS))
    return pd.DataFrame(shared + rng.normal(size=shared.shape), list(graph))


def pot_loop(result: AllPairs, case: pd.DataFrame, pairs: pd.Index) -> tuple[list[float], float]:
    """Only the loop is timed: distances and measures are made beforehand."""
    genes, adjacent = result.groups.topology.genes, result.groups.topology.matrix().toarray()
    hops = csgraph.shortest_path(adjacent, unweighted=True)
    strengths = np.maximum((1 + np.corrcoef(case.loc[genes].rank(axis=1))) / 2, 1e-4)
    near = [np.flatnonzero(row) for row in adjacent]
    mu = [row[at] / row[at].sum() for row, at in zip(strengths, near, strict=True)]
    ends = [(genes.get_loc(a), genes.get_loc(b)) for a, b in pairs]
    return timed(
        lambda: [
            1 - ot.emd2(mu[x], mu[y], hops[np.ix_(near[x], near[y])]) / hops[x, y] for x, y in ends
        ]
    )


def main(model: str) -> None:
    graph, seconds = timed(lambda: read_metabolic_network(model))
    print(f"Read in {seconds:.1f} s: {len(graph):,} genes, {graph.size():,} edges")
    rng = np.random.default_rng(0)
    case, control = cohort(graph, rng), cohort(graph, rng)
    compare_all_pairs(case, control, nx.path_graph(list(graph)[:3]))  # loads the kernels

    result, seconds = timed(lambda: compare_all_pairs(case, control, graph, workers=1))
    ours = seconds / (2 * len(result))
    print(f"{len(result):,} pairs in two groups: {seconds:.1f} s, {ours * 1e6:.1f} µs each")
    _, seconds = timed(lambda: result.page(len(result) // 2, 100))
    print(f"A sorted page from the middle: {seconds * 1e3:.0f} ms")
    print(f"Peak memory: {peak_megabytes() / 1000:.2f} GB")

    sample = result.table(rng.choice(len(result), min(SAMPLED, len(result)), replace=False))
    expected, seconds = pot_loop(result, case, sample.index)
    theirs = seconds / len(sample)
    print(f"POT: {theirs * 1e6:.1f} µs each, {theirs / ours:.1f} times as long")
    print(f"Largest difference from POT: {np.abs(sample['case'] - expected).max():.1e}")


if __name__ == "__main__":
    main(sys.argv[1])
