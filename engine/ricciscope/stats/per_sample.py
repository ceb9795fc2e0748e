"""One curvature for each sample: the mass-action variant of Sandhu et al. 2015."""

from dataclasses import replace

import numpy as np
import pandas as pd

from ricciscope.jobs import Array, Job, Progress, content_key, run, slices
from ricciscope.network.arrays import Network
from ricciscope.network.topology import expression_on, measured_topology
from ricciscope.samples.distances import expression_weights
from ricciscope.stats.recipe import SANDHU

_LEAST_WEIGHT = 1e-12


def sample_curvature(
    expression: pd.DataFrame,
    graph: Network,
    *,
    workers: int | None = None,
    progress: Progress | None = None,
) -> pd.Series:
    """Each sample's mean one-step curvature over the edges, under the hop metric.

    μx(y) is in proportion to the sample's log2 expression of x's neighbour y. Where no neighbour
    is expressed, it is uniform.

    >>> import networkx as nx
    >>> expression = pd.DataFrame({"s": [2, 2, 2]}, index=list("ABC"))
    >>> sample_curvature(expression, nx.complete_graph("ABC")).item()
    0.5
    """
    return run(plan_sample_curvature(expression, graph), workers=workers, progress=progress)


def plan_sample_curvature(expression: pd.DataFrame, graph: Network) -> Job[pd.Series]:
    """The job behind `sample_curvature`."""
    rows = expression_on(expression, graph)
    topology = measured_topology(graph, rows.index).arrays
    weights = expression_weights(expression, rows.loc[topology.genes].to_numpy()).T

    def mean_curvature(sample: Array) -> float:
        # A strength of w(x) w(y) gives μx(y) ∝ w(y), since w(x) cancels.
        strengths = sample.clip(_LEAST_WEIGHT)[topology.edges].prod(axis=1)
        curvature = SANDHU.curvature(replace(topology, strengths=strengths), topology.edges)
        return float(curvature(topology.edges).mean())

    return Job(
        "Curvature of each sample",
        content_key("sample curvature 1", topology.edges, weights),
        slices(len(weights), 8),
        lambda _: lambda chunk: np.array([mean_curvature(sample) for sample in weights[chunk]]),
        lambda parts: pd.Series(
            np.concatenate([[], *parts]), rows.columns.rename("sample"), name="sample_curvature"
        ),
    )
