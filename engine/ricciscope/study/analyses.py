"""A study's analyses."""

from collections.abc import Iterable

import numpy as np
import pandas as pd

from ricciscope.errors import MissingInputError
from ricciscope.jobs import Job, Progress, computing, run, slow
from ricciscope.network.arrays import Pair
from ricciscope.network.critical import critical_curvature, finish_sweep
from ricciscope.network.dynamic import (
    DynamicCurvature,
    plan_dynamic_curvature,
    plan_strength_response,
)
from ricciscope.network.modules import GeneModules, plan_gene_modules
from ricciscope.samples.added_distances import plan_added_distances, with_added
from ricciscope.samples.distances import plan_sample_distances
from ricciscope.study.caching import cached
from ricciscope.study.model import Study


@cached
def critical(
    study: Study,
    group: str | None = None,
    *,
    without: Iterable[str] = (),
    workers: int | None = None,
    progress: Progress | None = None,
) -> DynamicCurvature:
    """A group's curvature up to its critical scale, perhaps `without` some genes."""
    with computing(workers, progress):
        return critical_curvature(study.arrays(group).without(without))


@cached
def sweep(
    study: Study,
    group: str | None = None,
    *,
    workers: int | None = None,
    progress: Progress | None = None,
) -> DynamicCurvature:
    """A group's curvature at all 55 scales."""
    with computing(workers, progress):
        return finish_sweep(critical(study, group))


@cached
def evolution(result: DynamicCurvature, edges: Iterable[Pair]) -> pd.DataFrame:
    """Some edges' curvature at all 55 scales, without waiting for the other edges."""
    network, chosen = result.network, list(edges)
    numbers = np.array([network.edge_number(edge) for edge in chosen], dtype=np.int64)
    curves = run(plan_dynamic_curvature(network, edges=numbers)).curvature
    return curves.set_axis(network.label(network.pair_numbers(chosen)))


@cached
def strength_response(result: DynamicCurvature, edge: Pair) -> pd.Series:
    """An edge's curvature at the critical scale, at its own strength and over a range of others."""
    network = result.network
    tried = np.linspace(0.1, 1.0, 10) ** 2 * max(1.0, network.strengths.max())
    strengths = np.union1d(tried, network.strengths[network.edge_number(edge)])
    return run(plan_strength_response(network, edge, strengths, scale=result.critical_scale))


@cached
def modules(
    study: Study,
    group: str | None = None,
    *,
    workers: int | None = None,
    progress: Progress | None = None,
) -> GeneModules:
    """The tree of a group's gene modules."""
    with computing(workers, progress):
        return run(plan_gene_modules(critical(study, group)))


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
