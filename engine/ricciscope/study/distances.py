"""The Wasserstein distances between a study's samples."""

import pandas as pd

from ricciscope.errors import MissingInputError
from ricciscope.jobs import Job, Progress, computing, run, slow
from ricciscope.samples.added_distances import plan_added_distances, with_added
from ricciscope.samples.distances import plan_sample_distances
from ricciscope.study.caching import cached
from ricciscope.study.model import Study


@cached
def distances(
    study: Study, *, workers: int | None = None, progress: Progress | None = None
) -> pd.DataFrame:
    """W1 between every two samples. Adding samples to a study computes only theirs."""
    with computing(workers, progress):
        if study.distances is not None:
            return study.distances
        found = run(_plan_distances(study))
        for across, within in _plan_additions(study):
            found = with_added(found, run(across), run(within))
        return found


def levels(study: Study) -> pd.DataFrame:
    """The expression that W1 works on.

    One negative value changes how a whole table becomes weights, so an added sample brings none
    into a cohort that had none.
    """
    values = study.expression_of()
    if study.inputs.added and not (study.measured.values < 0).any(axis=None):
        return values.clip(lower=0.0)
    return values


@slow("Preparing the samples")
def _plan_distances(study: Study) -> Job[pd.DataFrame]:
    if study.expression is None or study.clustering_graph is None:
        raise MissingInputError(f"This needs samples with expression, and {study.title} has none.")
    first = study.measured.values if study.inputs.added else study.expression
    return plan_sample_distances(first, study.clustering_graph)


@slow("Preparing the samples")
def _plan_additions(study: Study) -> list[tuple[Job[pd.DataFrame], Job[pd.DataFrame]]]:
    jobs, values = [], levels(study)
    for batch in study.inputs.added:
        earlier = values.iloc[:, : values.columns.get_loc(batch.values.columns[0])]
        jobs.append(plan_added_distances(batch.values, earlier, study.clustering_graph))
    return jobs
