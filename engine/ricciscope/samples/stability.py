"""Clusterings of resampled cohorts: their consensus, and how firmly clusters and samples hold."""

from collections.abc import Callable, Sequence

import numpy as np

from ricciscope.jobs import Array, Job, content_key, in_one_chunk, library
from ricciscope.samples.centres import nearest_centre
from ricciscope.samples.geometry import outlying
from ricciscope.samples.methods import METHODS, VOTERS
from ricciscope.samples.votes import common_partition, disagreement

optimize = library("scipy.optimize")

RESAMPLES = 20
_SHARE_DRAWN = 0.8
_MOST_DRAWN = 300


def plan_partitions(
    distances: Array, method: str, ks: Sequence[int], seed: int, *, keep_outliers: bool = False
) -> Job[Array]:
    """Labels as runs by `ks` by samples: first of the whole cohort, then of each resample.

    Outliers, and the samples that a resample leaves out, join the cluster with the nearest
    centre. With `keep_outliers` they take part in every run instead.
    """
    member = (METHODS | VOTERS)[method]

    def prepare(_: int) -> Callable[[int], Array]:
        far = outlying(distances)
        core, always = np.flatnonzero(~far), np.flatnonzero(far & keep_outliers)
        size = min(round(_SHARE_DRAWN * len(core)), _MOST_DRAWN)

        def compute(number: int) -> Array:
            rng = np.random.default_rng([seed, number])
            drawn = np.union1d(rng.choice(core, size, replace=False) if number else core, always)
            possible = [min(k, len(drawn)) for k in ks]
            order = np.concatenate([drawn, np.setdiff1d(np.arange(len(distances)), drawn)])
            from_drawn = distances[np.ix_(drawn, order)]
            found = member.split(from_drawn[:, : len(drawn)], possible, int(rng.integers(2**31)))
            whole, squares = np.empty((len(ks), len(order)), np.int16), from_drawn**2
            whole[:, order] = [nearest_centre(squares, labels) for labels in found]
            whole[:, drawn] = found
            return whole

        return compute

    key = content_key("partitions 3", distances, method, list(ks), seed, keep_outliers)
    title = f"Clustering: {member.title}"
    return Job(title, key, range(RESAMPLES + 1), prepare, np.array)


def plan_stability(votes: Array, ks: Sequence[int]) -> Job[Array]:
    """From methods' `plan_partitions`: by k, each sample's label, firmness and cluster's stability.

    One method's labels are those of the whole cohort. Several methods' are the consensus of all
    their runs, and each resample has a consensus of its own to compare with it.
    """

    def compute(column: int) -> Array:
        runs, k = votes[:, :, column], ks[column]
        if len(runs) == 1:
            labels, *resampled = runs[0]
        else:
            weights = vote_weights(runs)
            labels = common_partition(np.concatenate(runs), k, weights.repeat(runs.shape[1]))
            resampled = [common_partition(run, k, weights) for run in runs.swapaxes(0, 1)[1:]]
        return np.array(
            [labels, *np.mean([recovery(labels, other) for other in resampled], axis=0)]
        )

    key = content_key("stability 3", votes, list(ks))
    return Job("Stability of the clusters", key, range(len(ks)), lambda _: compute, np.array)


def plan_disagreement(runs: Array) -> Job[Array]:
    """From methods by runs by samples: √(share of the weighted votes that part two samples)."""

    def compute() -> Array:
        weights = vote_weights(runs).repeat(runs.shape[1])
        return np.asarray(np.sqrt(disagreement(np.concatenate(runs), weights), dtype=np.float32))

    key = content_key("disagreement 2", runs)
    return in_one_chunk("Consensus of the methods", key, compute)


def vote_weights(runs: Array) -> Array:
    """By method, its clusters' mean stability in per cent, so that an erratic one counts less."""
    weights = []
    for whole, *resampled in runs:
        jaccard = np.mean([recovery(whole, other)[1] for other in resampled], axis=0)
        weights.append(jaccard[np.unique(whole, return_index=True)[1]].mean())
    return np.asarray(np.maximum(np.round(100 * np.array(weights)), 1))


def recovery(labels: Array, other: Array) -> tuple[Array, Array]:
    """By sample: whether `other` keeps it in its cluster, and that cluster's Jaccard index.

    Clusters are paired one to one with those of `other`.

    >>> kept, jaccard = recovery(np.array([0, 0, 1, 1]), np.array([1, 1, 1, 0]))
    >>> kept.tolist(), jaccard.round(2).tolist()
    ([True, True, False, True], [0.67, 0.67, 0.5, 0.5])
    """
    size = max(labels.max(), other.max()) + 1
    shared = np.zeros((size, size))
    np.add.at(shared, (labels, other), 1)
    jaccard = shared / np.maximum(shared.sum(axis=0) + shared.sum(axis=1)[:, None] - shared, 1)
    partner = optimize.linear_sum_assignment(jaccard, maximize=True)[1][labels]
    return partner == other, jaccard[labels, partner]
