"""The Wasserstein distances between a study's samples."""

import numpy as np
import pandas as pd

from ricciscope.jobs import Array, Job, Progress, computing, slow
from ricciscope.jobs.cache import ResultCache
from ricciscope.jobs.context import current
from ricciscope.jobs.workers import worker_count
from ricciscope.samples.distances import distances_from, plan_sample_distances
from ricciscope.study import durations
from ricciscope.study.caching import cached
from ricciscope.study.model import Study


@cached
def distances(
    study: Study, *, workers: int | None = None, progress: Progress | None = None
) -> pd.DataFrame:
    """W1 between every two samples. Adding samples to a study computes only theirs."""
    if study.distances is not None:
        return study.distances
    with computing(workers, progress):
        return distances_from(_plans(study), study.expression_of().columns)


@cached
def seconds_left(study: Study) -> float:
    """About how long this machine's cores need for those that the cache lacks."""
    if not (seconds := durations.distances(study)):
        return 0.0
    jobs, results = _plans(study), ResultCache()
    done = np.average(list(map(results.share_done, jobs)), weights=[len(j.chunks) for j in jobs])
    return float(seconds * (1 - done) / worker_count(current().workers))


def levels(study: Study) -> pd.DataFrame:
    """The expression that W1 works on.

    One negative value changes how a whole table becomes weights, so an added sample brings none
    into a cohort that had none.
    """
    values = study.expression_levels()
    if study.inputs.added and not (study.measured.values < 0).any(axis=None):
        return values.clip(lower=0.0)
    return values


@slow("Preparing the samples")
def _plans(study: Study) -> list[Job[Array]]:
    if study.expression is None or study.clustering_graph is None:
        raise study.lacks("samples with expression")
    added = [batch.values.shape[1] for batch in study.inputs.added]
    return plan_sample_distances(levels(study), study.clustering_graph, added)
