"""W1 for samples that join a cohort, without computing the cohort's own again."""

import numpy as np
import pandas as pd

from ricciscope.jobs import Job
from ricciscope.network.arrays import Network, NetworkArrays
from ricciscope.samples.distances import plan_distances_between, stationary_distributions
from ricciscope.samples.new_samples import line_up


def plan_new_distances(
    new: pd.DataFrame, cohort: pd.DataFrame, graph: Network
) -> Job[pd.DataFrame]:
    """W1, new samples by the cohort's."""
    return plan_distances_between(*_distributions(new, cohort, graph))


def plan_added_distances(
    new: pd.DataFrame, cohort: pd.DataFrame, graph: Network
) -> tuple[Job[pd.DataFrame], Job[pd.DataFrame]]:
    """W1 from the new samples to the cohort's, and among themselves."""
    topology, added, known = _distributions(new, cohort, graph)
    return plan_distances_between(topology, added, known), plan_distances_between(topology, added)


def with_added(distances: pd.DataFrame, across: pd.DataFrame, within: pd.DataFrame) -> pd.DataFrame:
    """The cohort's `distances` as they are, with a row and a column for each new sample."""
    samples, rows = distances.index.append(within.index), across.to_numpy()
    values = np.block([[distances.to_numpy(), rows.T], [rows, within.to_numpy()]])
    return pd.DataFrame(values, samples, samples)


def _distributions(
    new: pd.DataFrame, cohort: pd.DataFrame, graph: Network
) -> tuple[NetworkArrays, pd.DataFrame, pd.DataFrame]:
    topology, known = stationary_distributions(cohort, graph)
    values = line_up(new, cohort)[0].loc[topology.genes]
    # The cohort decides how values become weights, whatever the signs in a new sample.
    has_negatives = (cohort < 0).any(axis=None)
    weights = np.logaddexp2(values, 0.0) if has_negatives else values.clip(lower=0.0)
    return topology, stationary_distributions(weights, graph)[1], known
