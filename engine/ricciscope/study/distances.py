"""The Wasserstein distances between a study's samples."""

import pandas as pd

from ricciscope.errors import MissingInputError
from ricciscope.jobs import Array, Job, Progress, computing, slow
from ricciscope.samples.distances import distances_from, plan_sample_distances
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
        raise MissingInputError(f"This needs samples with expression, and {study.title} has none.")
    added = [batch.values.shape[1] for batch in study.inputs.added]
    return plan_sample_distances(levels(study), study.clustering_graph, added)
