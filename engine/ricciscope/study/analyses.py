"""A study's analyses. Each takes the `Runner` that decides where its chunks come from."""

from collections.abc import Iterable
from functools import lru_cache

import numpy as np
import pandas as pd

from ricciscope.chunks import Job, Runner
from ricciscope.errors import MissingInputError
from ricciscope.network.arrays import Pair
from ricciscope.network.critical import finish_sweep, sweep_to_critical
from ricciscope.network.dynamic import (
    DynamicCurvature,
    plan_dynamic_curvature,
    plan_strength_response,
)
from ricciscope.network.modules import GeneModules, plan_gene_modules
from ricciscope.samples.distances import plan_sample_distances
from ricciscope.samples.enlarging import enlarged, plan_enlargement
from ricciscope.study.model import Study
from ricciscope.study.running import cached


def critical(
    study: Study, group: str | None = None, *, without: Iterable[str] = (), run: Runner = cached
) -> DynamicCurvature:
    """A group's curvature up to its critical scale, perhaps `without` some genes."""
    return sweep_to_critical(study.arrays(group).without(without), run)


def sweep(study: Study, group: str | None = None, *, run: Runner = cached) -> DynamicCurvature:
    """A group's curvature at all 55 scales."""
    return finish_sweep(critical(study, group, run=run), run)


def evolution(
    result: DynamicCurvature, edges: Iterable[Pair], *, run: Runner = cached
) -> pd.DataFrame:
    """Some edges' curvature at all 55 scales, without waiting for the other edges."""
    network, chosen = result.network, list(edges)
    numbers = np.array([network.edge_number(edge) for edge in chosen], dtype=np.int64)
    curves = run(plan_dynamic_curvature(network, edges=numbers)).curvature
    return curves.set_axis(network.label(network.pair_numbers(chosen)))


def strength_response(result: DynamicCurvature, edge: Pair, *, run: Runner = cached) -> pd.Series:
    """An edge's curvature at the critical scale, at its own strength and over a range of others."""
    network = result.network
    tried = np.linspace(0.1, 1.0, 10) ** 2 * max(1.0, network.strengths.max())
    strengths = np.union1d(tried, network.strengths[network.edge_number(edge)])
    return run(plan_strength_response(network, edge, strengths, scale=result.critical_scale))


def modules(study: Study, group: str | None = None, *, run: Runner = cached) -> GeneModules:
    """The tree of a group's gene modules."""
    return run(plan_gene_modules(critical(study, group, run=run)))


def distances(study: Study, *, run: Runner = cached) -> pd.DataFrame:
    """W1 between every two samples. Adding samples to a study computes only theirs."""
    if study.distances is not None:
        return study.distances
    found = run(_plan_distances(study))
    for across, within in _plan_additions(study):
        found = enlarged(found, run(across), run(within))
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


@lru_cache(maxsize=4)  # with a large cohort, even the plan takes a second
def _plan_distances(study: Study) -> Job[pd.DataFrame]:
    if study.expression is None or study.clustering_graph is None:
        raise MissingInputError(f"This needs samples with expression, and {study.title} has none.")
    first = study.measured.values if study.inputs.added else study.expression
    return plan_sample_distances(first, study.clustering_graph)


@lru_cache(maxsize=4)
def _plan_additions(study: Study) -> list[tuple[Job[pd.DataFrame], Job[pd.DataFrame]]]:
    jobs, values = [], levels(study)
    for batch in study.inputs.added:
        earlier = values.iloc[:, : values.columns.get_loc(batch.values.columns[0])]
        jobs.append(plan_enlargement(batch.values, earlier, study.clustering_graph))
    return jobs
