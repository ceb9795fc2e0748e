"""Wasserstein distances between samples."""

import warnings

import numpy as np
import pandas as pd
from scipy.spatial.distance import squareform

from ricciscope.errors import InputError, RicciScopeWarning, name_some
from ricciscope.jobs import Array, Job, Progress, content_key, run, slices
from ricciscope.network.arrays import Network, NetworkArrays
from ricciscope.network.topology import expression_on, measured_topology
from ricciscope.transport.hops import LANES, hop_costs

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
    return run(plan_sample_distances(expression, graph), workers=workers, progress=progress)


def plan_sample_distances(expression: pd.DataFrame, graph: Network) -> Job[pd.DataFrame]:
    """The job behind `sample_distances`."""
    return plan_distances_between(*stationary_distributions(expression, graph))


def plan_distances_between(
    topology: NetworkArrays, first: pd.DataFrame, second: pd.DataFrame | None = None
) -> Job[pd.DataFrame]:
    """W1 under the hop metric: `first`'s samples by `second`'s, or else by each other.

    Each table is genes by samples, and holds distributions on the genes of a connected `topology`.
    """
    tables = [first] if second is None else [first, second]
    masses = np.concatenate([_masses(topology, table) for table in tables])
    count = first.shape[1]
    if second is None:
        rows, columns = np.triu_indices(count, 1)
    else:
        rows, columns = np.indices((count, second.shape[1])).reshape(2, -1) + np.c_[[0, count]]

    def compute(chunk: slice) -> Array:
        return hop_costs(topology.adjacency, masses[rows[chunk]] - masses[columns[chunk]])

    def assemble(parts: list[Array]) -> pd.DataFrame:
        costs = np.concatenate([[], *parts])
        values = squareform(costs) if second is None else costs.reshape(count, second.shape[1])
        return pd.DataFrame(values, first.columns, tables[-1].columns)

    key = content_key("sample distances 2", topology.edges, masses, count, second is None)
    chunks = slices(len(rows), LANES)
    return Job(
        "Distances between samples", key, chunks, lambda _: compute, assemble, memory=32 * len(rows)
    )


def _masses(topology: NetworkArrays, distributions: pd.DataFrame) -> Array:
    masses = np.ascontiguousarray(distributions.reindex(topology.genes).to_numpy(np.float64).T)
    totals = masses.sum(axis=1, keepdims=True)
    if not ((masses >= 0).all() and (np.abs(totals - 1) < 1e-6).all()):
        raise InputError("Each sample needs a mass on every gene of the network, summing to 1.")
    return np.asarray(masses / totals)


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
    if np.median(np.abs(values.mean(axis=1))) < 0.5 * np.median(values.std(axis=1)) and (
        0.3 < (values < 0).mean() < 0.7
    ):
        raise InputError(
            "These values are centred on 0, like z-scores or log ratios. They do not say how much "
            "a gene is expressed, which this analysis needs. Use counts, TPM or log expression."
        )
    return np.asarray(np.logaddexp2(values, 0.0))
