"""Wasserstein distances between samples."""

import warnings
from collections.abc import Callable, Sequence
from itertools import accumulate, pairwise

import numpy as np
import pandas as pd

from ricciscope.errors import InputError, RicciScopeWarning, name_some
from ricciscope.jobs import Array, Job, Progress, computing, content_key, run, slices
from ricciscope.network.arrays import Network, NetworkArrays
from ricciscope.network.centred import refuse_centred, refuse_centred_genes
from ricciscope.network.topology import expression_on, measured_topology
from ricciscope.transport.hops import LANES, hop_solver

_PLAINLY_UNLOGGED = 100


def sample_distances(
    expression: pd.DataFrame,
    graph: Network,
    *,
    workers: int | None = None,
    progress: Progress | None = None,
) -> pd.DataFrame:
    """W1, under the hop metric, between every two samples' stationary distributions.

    A sample's distribution is π_i ∝ w_i Σ w_j, where w is its log2 expression and j runs over
    gene i's neighbours (Elkin et al. 2024, equations 3 and 4).

    >>> import networkx as nx
    >>> expression = pd.DataFrame({"s": [1, 1, 0], "t": [0, 1, 1]}, index=["A", "B", "C"])
    >>> float(sample_distances(expression, nx.path_graph("ABC")).loc["s", "t"])
    1.0
    """
    with computing(workers, progress):
        jobs = plan_sample_distances(expression, graph)
        refuse_centred(expression)
        return distances_from(jobs, expression.columns)


def plan_sample_distances(
    expression: pd.DataFrame, graph: Network, added: Sequence[int] = ()
) -> list[Job[Array]]:
    """A job for the first samples, then one for each batch of the last, `added` being their sizes.

    A job's key does not change when a later batch comes. All share one table of masses.
    """
    topology, masses = _masses(expression, graph)
    first = len(masses) - sum(added)
    # These can take hours, so their key changes only if their values do.
    key = content_key("sample distances 2", topology.edges, masses[:first], first, True)
    jobs = []
    for start, end in pairwise(accumulate([0, first, *added])):
        key = content_key("added distances 1", key, masses[start:end]) if start else key
        earlier = np.arange(end)[:, None] < np.arange(start, end)
        jobs.append(_plan(topology, masses, masses[start:end], earlier, key))
    return jobs


def distances_from(jobs: Sequence[Job[Array]], samples: pd.Index) -> pd.DataFrame:
    """Run the jobs of `plan_sample_distances`, and join their results."""
    upper = np.zeros((len(samples), len(samples)))
    for block in map(run, jobs):
        end, size = block.shape
        upper[:end, end - size : end] = block
    return pd.DataFrame(upper + upper.T, samples, samples)


def new_distances(new: pd.DataFrame, cohort: pd.DataFrame, graph: Network) -> pd.DataFrame:
    """W1, new samples by the cohort's. Both tables have the same genes."""
    topology, known = _masses(cohort, graph)
    # The cohort decides how values become weights, whatever the signs in a new sample.
    weights = np.logaddexp2(new, 0.0) if (cohort < 0).any(axis=None) else new.clip(lower=0.0)
    masses = _masses(weights, graph)[1]
    key = content_key("new distances 1", topology.edges, masses, known)
    job = _plan(topology, masses, known, np.ones((len(masses), len(known)), bool), key)
    return pd.DataFrame(run(job), new.columns, cohort.columns)


def _plan(
    topology: NetworkArrays, first: Array, second: Array, wanted: Array, key: str
) -> Job[Array]:
    """W1 from the masses in `first` to those in `second`, where it is `wanted`; elsewhere 0."""
    rows, columns = np.nonzero(wanted)

    def prepare(_: int) -> Callable[[slice], Array]:
        costs = hop_solver(topology.adjacency)
        return lambda chunk: costs(first[rows[chunk]] - second[columns[chunk]])

    def assemble(parts: list[Array]) -> Array:
        costs = np.zeros(wanted.shape)
        costs[wanted] = np.concatenate([[], *parts])
        return costs

    chunks = slices(len(rows), LANES)
    return Job("Distances between samples", key, chunks, prepare, assemble, memory=32 * len(rows))


def _masses(expression: pd.DataFrame, graph: Network) -> tuple[NetworkArrays, Array]:
    """As `stationary_distributions`, with a row for each sample."""
    topology, distributions = stationary_distributions(expression, graph)
    masses = np.ascontiguousarray(distributions.to_numpy().T)
    return topology, masses / masses.sum(axis=1, keepdims=True)


def stationary_distributions(
    expression: pd.DataFrame, graph: Network
) -> tuple[NetworkArrays, pd.DataFrame]:
    """The measured part of `graph`, and each sample's π on it as genes by samples."""
    rows = expression_on(expression, graph)
    topology = measured_topology(graph, rows.index).arrays
    weights = expression_weights(expression, rows.loc[topology.genes].to_numpy())
    masses = weights * (topology.matrix() @ weights)
    totals = masses.sum(axis=0)
    if not totals.all():
        raise InputError(
            f"No two neighbouring genes are expressed in {name_some(rows.columns[totals == 0])}. "
            "Leave such samples out."
        )
    return topology, pd.DataFrame(masses / totals, topology.genes, rows.columns)


def expression_weights(expression: pd.DataFrame, values: Array) -> Array:
    """Some of a table's log2 `values` as weights: log2(2^x + 1) if the table has negatives."""
    if values.max() > _PLAINLY_UNLOGGED:
        warnings.warn(
            f"Expression reaches {values.max():,.0f}, so it is not log2, as this analysis expects. "
            "Use `read_expression(path).values`, or take log2(x + 1).",
            RicciScopeWarning,
            stacklevel=2,
        )
    if not (expression < 0).any(axis=None):
        return values
    refuse_centred_genes(values)
    return np.asarray(np.logaddexp2(values, 0.0))
