"""Each sample's own curvature in a study. Every result has a column, or an entry, for a sample."""

from dataclasses import dataclass

import pandas as pd

from ricciscope.errors import InputError
from ricciscope.jobs import Progress, Rng, memoised, run, slow
from ricciscope.network.arrays import Metric
from ricciscope.stats import departures, per_sample
from ricciscope.stats.departures import Departures
from ricciscope.stats.levels import Levels, levels_on
from ricciscope.stats.per_sample import Part
from ricciscope.stats.resampling import patient_names
from ricciscope.study.caching import cached
from ricciscope.study.model import Study

FEWEST_IN_GROUP = 5
"""With fewer other patients in its group, a sample is set against the whole cohort."""

_MOST_VALUES = 2**24  # past this, means do without the table of edges by samples


@dataclass(frozen=True, eq=False)
class Patient:
    """One sample against the other patients of its `group`; or, if that is None, of the cohort.

    `label` is its group in the sheet, which may be too small for that.
    """

    study: Study
    sample: str
    metric: Metric
    label: str | None
    group: str | None
    edges: Departures
    genes: Departures


@cached
@memoised
def levels(study: Study) -> Levels:
    """The expression of the genes in the study's curvature network, as weights."""
    expression = study.expression_levels()
    if (graph := study.curvature_graph) is None:
        raise study.lacks("a gene network")
    return levels_on(expression, graph, scale_is_known=study.settings.scale is not None)


@cached
def edges(
    study: Study,
    *,
    metric: Metric = "hop",
    workers: int | None = None,
    progress: Progress | None = None,
) -> pd.DataFrame:
    """Edges by samples: see `sample_edge_curvature`."""
    return run(per_sample.plan_edges(levels(study), metric), workers=workers, progress=progress)


@cached
def genes(
    study: Study,
    *,
    metric: Metric = "hop",
    workers: int | None = None,
    progress: Progress | None = None,
) -> pd.DataFrame:
    """Genes by samples: see `sample_gene_curvature`."""
    curvature = edges(study, metric=metric, workers=workers, progress=progress)
    return per_sample.of_genes(levels(study), curvature)


@cached
def means(
    study: Study,
    *,
    metric: Metric = "hop",
    workers: int | None = None,
    progress: Progress | None = None,
) -> pd.Series:
    """Each sample's mean over the edges."""
    known = levels(study)
    if len(known.samples) * len(known.topology.edges) > _MOST_VALUES:
        return run(per_sample.plan_means(known, metric), workers=workers, progress=progress)
    curvature = edges(study, metric=metric, workers=workers, progress=progress)
    return curvature.mean().rename("sample_curvature")


@cached
def shuffled(
    study: Study,
    part: Part = None,
    *,
    metric: Metric = "hop",
    shuffles: int = 100,
    rng: Rng = 0,
    workers: int | None = None,
    progress: Progress | None = None,
) -> pd.DataFrame:
    """Shuffles by samples: the curvature of a gene, of an edge or (by default) the mean of all
    edges, with the genes' expression dealt out anew over the network."""
    job = per_sample.plan_shuffled(levels(study), part, metric, shuffles=shuffles, rng=rng)
    return run(job, workers=workers, progress=progress)


@cached
def most_variable(study: Study, *, metric: Metric = "hop", count: int = 30) -> pd.DataFrame:
    """The rows of `edges` that vary most, with rows and samples in the order of a heatmap."""
    return departures.most_variable(edges(study, metric=metric), study.labels, count)


@cached
def patient(study: Study, sample: str, *, metric: Metric = "hop") -> Patient:
    """How a sample's curvature departs from its group's.

    None of that patient's samples is among the others, and each of those counts by their first.
    """
    if sample not in levels(study).samples:
        raise InputError(f"There is no sample {sample} in this study.")
    edges(study, metric=metric)  # so that a page shows this job's progress
    return _patient(study, sample, metric)


@slow("Setting the sample against its group")
def _patient(study: Study, sample: str, metric: Metric) -> Patient:
    curvature = edges(study, metric=metric)
    names = pd.Series(patient_names(curvature, study.patients), curvature.columns)
    labels = study.labels.reindex(names.index)
    label = None if pd.isna(labels[sample]) else labels[sample]
    others = names[names != names[sample]]
    alike = others[labels.isin([label]) & labels.notna()]
    group = label if alike.nunique() >= FEWEST_IN_GROUP else None
    members = [sample, *(others if group is None else alike).drop_duplicates().index]
    tables = curvature, per_sample.of_genes(levels(study), curvature)
    found = (departures.departures(table[members], sample) for table in tables)
    return Patient(study, sample, metric, label, group, *found)
