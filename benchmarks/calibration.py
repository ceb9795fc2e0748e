"""Coverage, false alarms and power by group size, on simulated cohorts with a known truth.

python benchmarks/calibration.py
"""

import time

import networkx as nx
import numpy as np
import pandas as pd

import ricciscope as rs
from ricciscope.stats.comparison import Comparison, compare_groups
from ricciscope.stats.resampling import bootstrap
from ricciscope.stats.support import edge_support

SIZES = (6, 12, 25, 50, 100)
BOOTSTRAPPED, SHIFTED, PLANTED = 12, 300, 50  # cohorts of each size
GRAPH = nx.powerlaw_cluster_graph(40, 3, 0.6, seed=0)
REWIRED = sorted(GRAPH, key=GRAPH.degree)[-7:-4]  # three well-connected genes, below the hubs
LOADINGS = np.random.default_rng(0).normal([0.7, 0.0], 0.5, (len(GRAPH), 2))


def cohort(size: int, rng: np.random.Generator, *, rewired: bool = False) -> pd.DataFrame:
    """Genes follow two hidden factors. A rewired gene's correlations all change sign."""
    values = LOADINGS @ rng.normal(size=(2, size)) + rng.normal(0, 0.7, (len(GRAPH), size))
    values[REWIRED] *= -1 if rewired else 1
    return pd.DataFrame(values)


def true_network() -> nx.Graph:
    covariance = LOADINGS @ LOADINGS.T + 0.7**2 * np.eye(len(GRAPH))
    r = covariance / np.sqrt(np.outer(covariance.diagonal(), covariance.diagonal()))
    network = GRAPH.copy()
    nx.set_edge_attributes(network, {edge: abs(r[edge]) for edge in GRAPH.edges}, "strength")
    return network


def coverage(size: int, rng: np.random.Generator) -> dict[str, float]:
    truth, tables = rs.dynamic_curvature(true_network(), workers=1).curvature, []
    for _ in range(BOOTSTRAPPED):
        values = cohort(size, rng)
        network = rs.weight_network(values, GRAPH)
        scale = rs.critical_curvature(network, workers=1).critical_scale
        support = edge_support(bootstrap(values, network), scale=scale, rng=rng, workers=1)
        tables.append(support.table().assign(truth=truth[scale]))
    edges = pd.concat(tables)
    covered = edges["truth"].between(edges["low"], edges["high"])
    return {
        "coverage": covered.mean(),
        "  of the tenth with the highest true κ": covered[
            edges["truth"] >= edges["truth"].quantile(0.9)
        ].mean(),
        "median width": (edges["high"] - edges["low"]).median(),
    }


def false_alarms(size: int, rng: np.random.Generator) -> dict[str, float]:
    """The groups differ only in their means. 19 permutations are enough for a test at 0.05."""
    rows = []
    for _ in range(SHIFTED):
        shifted = cohort(size, rng) + rng.normal(0, 2, (len(GRAPH), 1))
        result = compare_groups(
            shifted, cohort(size, rng), GRAPH, permutations=19, rng=rng, workers=1
        )
        rows.append({**findings(result), "edges' p": _edges_found(result)})
    return pd.DataFrame(rows).mean().add_prefix("means only: ").to_dict()


def unequal(size: int, rng: np.random.Generator) -> dict[str, float]:
    """One population, split `size` against 65."""
    rows = []
    for _ in range(SHIFTED):
        groups = cohort(size, rng), cohort(65, rng)
        result = compare_groups(*groups, GRAPH, permutations=19, rng=rng, workers=1)
        deltas = {"raw Δ": result.raw_mean_delta, "Δ": result.mean_delta}
        rows.append({**deltas, **findings(result), "edges' p": _edges_found(result)})
    table = pd.DataFrame(rows)
    return {**table.mean(), "standard error of Δ": table["Δ"].sem()}


def _edges_found(result: Comparison) -> float:
    return (result.edges["p_value"] <= 0.05).mean()


def power(size: int, rng: np.random.Generator) -> dict[str, float]:
    rows = []
    for _ in range(PLANTED):
        groups = cohort(size, rng, rewired=True), cohort(size, rng)
        result = compare_groups(*groups, GRAPH, permutations=99, rng=rng, workers=1)
        named = (result.genes.loc[REWIRED, "q_value"] <= 0.05).mean()
        rows.append({**findings(result), "those genes' q": named})
    return pd.DataFrame(rows).mean().add_prefix("rewired: ").to_dict()


def findings(result: Comparison) -> dict[str, bool]:
    return {
        "headline p": result.p_value <= 0.05,
        "any edge's q": result.edges["q_value"].min() <= 0.05,
    }


if __name__ == "__main__":
    print(f"Simulated: {len(GRAPH)} genes, {GRAPH.size()} edges. Columns are patients a group.")
    for measure in (coverage, false_alarms, power):
        table = pd.DataFrame({size: measure(size, np.random.default_rng(size)) for size in SIZES})
        print(table.round(3).to_string(), end="\n\n", flush=True)
    split = pd.DataFrame({size: unequal(size, np.random.default_rng(size)) for size in (7, 25)})
    print("One population, against 65 patients:", split.round(4).to_string(), sep="\n")
    print(f"{time.process_time():.0f} s of CPU")
