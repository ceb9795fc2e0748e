"""A study's clusters: each method's, how they compare with the sheet, the map and marker genes."""

from collections.abc import Callable
from functools import lru_cache
from typing import ParamSpec, cast

import pandas as pd

from ricciscope.chunks import Result, Runner
from ricciscope.errors import InputError, name_some
from ricciscope.samples import clustering
from ricciscope.samples.clustering import (
    Clustering,
    Clusterings,
    agreement,
    clusters_for_groups,
    ks_to_try,
)
from ricciscope.samples.confounding import confounders
from ricciscope.samples.geometry import SampleMap, View, plan_expression_distances, plan_sample_map
from ricciscope.samples.markers import plan_marker_genes
from ricciscope.samples.methods import CONSENSUS, TITLES
from ricciscope.study import analyses
from ricciscope.study.model import Study
from ricciscope.study.running import cached

_SEED = 0
_Arguments = ParamSpec("_Arguments")


def _remembered(function: Callable[_Arguments, Result]) -> Callable[_Arguments, Result]:
    """Keying a large cohort's jobs is too slow for every view, so recent results stay in memory."""
    return cast(Callable[_Arguments, Result], lru_cache(maxsize=16)(function))


def methods(study: Study) -> dict[str, str]:
    """The titles of the methods that the study's data allow, by name."""
    if study.expression is None:
        return {"wasserstein": TITLES["wasserstein"]}
    needs_w1 = () if has_wasserstein(study) else ("wasserstein", CONSENSUS)
    return {name: title for name, title in TITLES.items() if name not in needs_w1}


def has_wasserstein(study: Study) -> bool:
    """Whether W1 exists: it needs a network, and values that are not centred on 0."""
    if study.expression is None or study.clustering_graph is None:
        return study.distances is not None
    return study.settings.scale != "centred"


def clusters(
    study: Study, method: str = "wasserstein", k: int | None = None, *, run: Runner = cached
) -> Clustering:
    """A method's clusters; by default, the suggested number. Every k up to 10 is then ready."""
    usual, asked = ks_to_try(_size(study)), ks_to_try(_size(study), k)
    return _clusterings(study, method, tuple(usual if asked[0] in usual else asked), run).at(k)


def suggestion(study: Study, method: str = "wasserstein", *, run: Runner = cached) -> Clusterings:
    """The `suggested_k`, and the `evidence` for it."""
    return _clusterings(study, method, tuple(ks_to_try(_size(study))), run)


def side_by_side(
    study: Study, k: int | None = None, *, run: Runner = cached
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Each sample's cluster by method; and methods' `stability`, `adjusted_rand`, `accuracy`.

    By default k is the number of labels, or else the one that the last method suggests. Scores
    count every labelled sample, outliers too, so that all methods are judged on the same ones.
    """
    names, labels = list(methods(study)), known_labels(study)
    if k is None and labels.nunique() > 1:
        ks = dict.fromkeys(names, labels.nunique())
        if "wasserstein" in ks:  # as the paper cuts: a lone outlier is an extra cluster
            w1 = distances(study, "wasserstein", run)
            ks["wasserstein"] = clusters_for_groups(w1, labels.nunique()).k
    else:
        chosen = suggestion(study, names[-1], run=run).suggested_k if k is None else k
        ks = dict.fromkeys(names, chosen)
    found = {name: clusters(study, name, ks[name], run=run) for name in names}
    scores = pd.DataFrame(index=pd.Index(names, name="method"), dtype=float)
    for name, result in found.items():
        assert result.evidence is not None
        scores.loc[name, "stability"] = result.evidence.loc[ks[name], "stability"]
        if labels.nunique() > 1:
            match = agreement(result, labels, count_outliers=True)
            scores.loc[name, "adjusted_rand"] = match.adjusted_rand
            scores.loc[name, "accuracy"] = match.agreeing / match.compared
    partitions = pd.DataFrame({name: result.labels for name, result in found.items()})
    return partitions.rename_axis("sample"), scores


def cautions(study: Study, found: Clustering) -> list[str]:
    """In plain words, the reasons to doubt that these clusters are subtypes."""
    said = []
    for column, (theirs, ours) in confounders(found, study.sheet, study.group_column).iterrows():
        rival = "" if pd.isna(ours) else f" better than “{study.group_column}”"
        against = "" if pd.isna(ours) else f" against {ours:.2f}"
        said.append(
            f"The clusters follow “{column}”{rival} (adjusted Rand index {theirs:.2f}{against}). "
            "If that column is technical, such as a batch, they may not be subtypes."
        )
    if found.evidence is not None and not found.evidence["stable"].get(found.k, False):
        said.append("At least one of these clusters does not hold when patients are resampled.")
    return said


def sample_map(study: Study, *, run: Runner = cached) -> SampleMap:
    """The samples in a plane: by W1, or by correlation where there is no W1."""
    return run(plan_sample_map(distances(study, _map_view(study), run)))


def markers(
    study: Study,
    first: str | int,
    second: str | int | None = None,
    *,
    among: Clustering | None = None,
    run: Runner = cached,
) -> pd.DataFrame:
    """The genes that separate two labels, or two clusters `among` those given, which get no q.

    Without a `second`, the first is compared with all the other groups.
    """
    groups = known_labels(study) if among is None else among.labels.drop(among.outliers)
    for name in (first, second):
        if name is not None and not (groups == name).any():
            raise InputError(
                f"There is no group {name}. There are {name_some(groups.unique(), 12)}."
            )
    others = groups != first if second is None else groups == second
    sides = tuple(groups.index[groups == first]), tuple(groups.index[others])
    return _markers(study, *sides, among is not None, run).copy()


def known_labels(study: Study) -> pd.Series:
    """The labels of the samples that have one."""
    return study.labels[study.labels.notna() & (study.labels != "")]


@_remembered
def distances(study: Study, view: View, run: Runner) -> pd.DataFrame:
    """The distances between samples that a method works on."""
    if view == "wasserstein":
        return analyses.distances(study, run=run)
    return run(plan_expression_distances(study.expression_of(), view))


@_remembered
def _clusterings(study: Study, method: str, ks: tuple[int, ...], run: Runner) -> Clusterings:
    return clustering.clusterings(lambda view: distances(study, view, run), method, ks, _SEED, run)


@_remembered
def _markers(
    study: Study, first: tuple[str, ...], second: tuple[str, ...], from_clusters: bool, run: Runner
) -> pd.DataFrame:
    graph = study.clustering_graph if has_wasserstein(study) else None
    values = study.expression_of()
    return run(plan_marker_genes(values, first, second, from_clusters=from_clusters, graph=graph))


def _map_view(study: Study) -> View:
    return "wasserstein" if has_wasserstein(study) else "correlation"


def _size(study: Study) -> int:
    return len((study.expression_of() if study.distances is None else study.distances).columns)
