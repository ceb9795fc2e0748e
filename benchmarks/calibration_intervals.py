"""How often an edge's 95% interval holds its true curvature, and what its support is worth."""

from collections.abc import Callable
from typing import NamedTuple
from unittest.mock import patch

import networkx as nx
import numpy as np
import pandas as pd

import ricciscope as rs
from ricciscope.narrative.uncertainty import FIRM
from ricciscope.network.weighting import MIN_STRENGTH
from ricciscope.stats.intervals import percentiles
from ricciscope.stats.resampling import bootstrap

MOST_EDGES = 50  # of a large network, each cohort tries so many, at random


class Population(NamedTuple):
    """A network with its true strengths, and a way to draw so many patients' expression."""

    truth: nx.Graph
    cohort: Callable[[int, np.random.Generator], pd.DataFrame]


def of_factors(graph: nx.Graph, loadings: np.ndarray, *, tails: int | None = None) -> Population:
    """Genes follow hidden factors, with noise: Gaussian, or else Student's with these `tails`."""

    def cohort(size: int, rng: np.random.Generator) -> pd.DataFrame:
        shape = sum(loadings.shape), size
        drawn = rng.normal(size=shape) if tails is None else rng.standard_t(tails, shape)
        return pd.DataFrame(loadings @ drawn[: -len(graph)] + 0.7 * drawn[-len(graph) :])

    covariance = loadings @ loadings.T + 0.7**2 * np.eye(len(graph))
    r = covariance / np.sqrt(np.outer(covariance.diagonal(), covariance.diagonal()))
    truth = graph.copy()
    strengths = {edge: max(abs(r[edge]), MIN_STRENGTH) for edge in graph.edges}
    nx.set_edge_attributes(truth, strengths, "strength")
    return Population(truth, cohort)


def two_factors() -> Population:
    loadings = np.random.default_rng(0).normal([0.7, 0.0], 0.5, (40, 2))
    return of_factors(nx.powerlaw_cluster_graph(40, 3, 0.6, seed=0), loadings)


def modules() -> Population:
    """Four modules, each with a factor of its own, and heavy tails."""
    graph = nx.random_partition_graph([15] * 4, 0.3, 0.025, seed=2)
    loadings = np.random.default_rng(2).normal(0.2, 0.25, (60, 4))
    return of_factors(graph, loadings + 0.6 * np.repeat(np.eye(4), 15, axis=0), tails=5)


def lung_tumours() -> Population:
    """TCGA's lung adenocarcinomas stand for all patients, on the paper's whole network."""
    study = rs.open_study("tcga-luad")
    everyone, truth = study.expression_of("Tumour"), study.network("Tumour")

    def cohort(size: int, rng: np.random.Generator) -> pd.DataFrame:
        chosen = rng.integers(everyone.shape[1], size=size)
        return everyone.loc[list(truth)].iloc[:, chosen].set_axis(range(size), axis=1)

    return Population(truth, cohort)


@patch("ricciscope.stats.intervals.MIN_PATIENTS", 0)  # to see what smaller groups would get
def resampled(population: Population, size: int, cohorts: int) -> pd.DataFrame:
    """For each cohort's edges: the truth, the interval, the plain percentiles and the support.

    The scale is the population's critical one.
    """
    truth, tables = rs.critical_curvature(population.truth, workers=1), []
    true = pd.DataFrame({"truth": truth.critical, "place": truth.critical.rank(pct=True)})
    rng = np.random.default_rng(size)
    for _ in range(cohorts):
        values = population.cohort(size, rng)
        draws = bootstrap(values, rs.weight_network(values, population.truth))
        tried = true if len(true) < 4 * MOST_EDGES else true.sample(MOST_EDGES, random_state=rng)
        found = rs.edge_support(
            draws, list(tried.index), scale=truth.critical_scale, rng=rng, workers=1
        )
        plain = percentiles(found.curvature.to_numpy().T, tried.index)
        tables.append(pd.concat([tried, found.table(), plain.add_suffix(" plain")], axis=1))
    return pd.concat(tables, keys=range(cohorts))


def coverage(edges: pd.DataFrame) -> dict[str, float]:
    measures = {}
    for name, suffix in (("interval", ""), ("plain percentiles", " plain")):
        low, high = edges[f"low{suffix}"], edges[f"high{suffix}"]
        covered = edges["truth"].between(low, high)
        measures |= {
            f"{name}: coverage": covered.mean(),
            f"{name}: its standard error": covered.groupby(level=0).mean().sem(),
            f"{name}: of the highest tenth": covered[edges["place"] > 0.9].mean(),
            f"{name}: of the lowest tenth": covered[edges["place"] <= 0.1].mean(),
            f"{name}: median width": (high - low).median(),
        }
    passes, firm = edges["truth"] >= 0, edges["support"] >= FIRM
    return measures | {
        "the middle 95% of true κ span": np.ptp(edges["truth"].quantile([0.025, 0.975]).to_numpy()),
        "intervals that leave out 0": ((edges["low"] > 0) | (edges["high"] < 0)).mean(),
        "pass in 190 of 200 or more": firm.mean(),
        "  of those, truly pass": passes[firm].mean(),
    }


COHORTS = {  # how many, by their number of patients
    two_factors: {12: 12},
    modules: {6: 6, 9: 6, 12: 12, 25: 6, 50: 6, 100: 6},
    lung_tumours: {12: 6, 25: 2, 50: 2},
}


def main() -> None:
    for make, counts in COHORTS.items():
        population = make()
        table = pd.DataFrame({n: coverage(resampled(population, n, k)) for n, k in counts.items()})
        genes, edges = population.truth.order(), population.truth.size()
        print(f"{make.__name__}: {genes} genes, {edges} edges. Columns are patients.")
        print(table.round(3).to_string(), end="\n\n", flush=True)
