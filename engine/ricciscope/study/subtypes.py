"""A study's clusters: each method's, how they compare with the sheet, the map and marker genes."""

import pandas as pd

from ricciscope.errors import InputError, name_some
from ricciscope.jobs import Progress, computing, memoised, run
from ricciscope.samples import clustering
from ricciscope.samples.clustering import (
    Agreement,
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
from ricciscope.study.caching import cached
from ricciscope.study.distances import distances
from ricciscope.study.model import Study

_SEED = 0
_STORED_CLUSTERS = "Clusters by "


def methods(study: Study) -> dict[str, str]:
    """The titles of the methods that the study's data allow, by name."""
    if study.expression is None:
        return {"wasserstein": TITLES["wasserstein"]}
    needs_w1 = () if has_wasserstein(study) else ("wasserstein", CONSENSUS)
    return {name: title for name, title in TITLES.items() if name not in needs_w1}


@cached
def usual_k(study: Study, method: str) -> int:
    """One cluster for each label; without labels, the suggested number."""
    groups = known_labels(study).nunique()
    if groups < 2:
        return suggestion(study, method).suggested_k
    return _papers_k(study) if method == "wasserstein" else int(groups)


def has_wasserstein(study: Study) -> bool:
    """Whether W1 exists: it needs a network, and values that are not centred on 0."""
    if study.expression is None or study.clustering_graph is None:
        return study.distances is not None
    return study.settings.scale != "centred"


@cached
def clusters(
    study: Study,
    method: str = "wasserstein",
    k: int | None = None,
    *,
    workers: int | None = None,
    progress: Progress | None = None,
) -> Clustering:
    """A method's clusters; by default, the suggested number. Every k up to 10 is then ready."""
    with computing(workers, progress):
        usual, asked = ks_to_try(size(study)), ks_to_try(size(study), k)
        return _clusterings(study, method, tuple(usual if asked[0] in usual else asked)).at(k)


@cached
def suggestion(
    study: Study,
    method: str = "wasserstein",
    *,
    workers: int | None = None,
    progress: Progress | None = None,
) -> Clusterings:
    """The `suggested_k`, and the `evidence` for it."""
    with computing(workers, progress):
        return _clusterings(study, method, tuple(ks_to_try(size(study))))


@cached
def by_method(
    study: Study,
    k: int | None = None,
    *,
    workers: int | None = None,
    progress: Progress | None = None,
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Each sample's cluster by method; and their `k`, `stability`, `adjusted_rand`, `accuracy`.

    By default k is the number of labels, or else the one that the last method suggests. Scores
    count every labelled sample, outliers too, so that all methods are judged on the same ones.
    """
    with computing(workers, progress):
        names, labels = list(methods(study)), known_labels(study)
        if k is None and labels.nunique() > 1:
            ks = {name: usual_k(study, name) for name in names}
        else:
            chosen = suggestion(study, names[-1]).suggested_k if k is None else k
            ks = dict.fromkeys(names, chosen)
        found = {name: clusters(study, name, ks[name]) for name in names}
        scores = pd.DataFrame({"k": ks}).rename_axis("method")
        for name, result in found.items():
            assert result.evidence is not None
            scores.loc[name, "stability"] = result.evidence.loc[ks[name], "stability"]
            if labels.nunique() > 1:
                match = agreement(result, labels, count_outliers=True)
                scores.loc[name, "adjusted_rand"] = match.adjusted_rand
                scores.loc[name, "accuracy"] = match.agreeing / match.compared
        partitions = pd.DataFrame({name: result.labels for name, result in found.items()})
        return partitions.rename_axis("sample"), scores


def in_words(study: Study, found: Clustering) -> str:
    """How the clusters compare with the labels, and which samples stand out."""
    match = against_labels(study, found)
    cut = f"Cut into {found.k:,} cluster{'' if found.k == 1 else 's'}"
    parts = [
        f"{cut}, {match.agreeing:,} of {match.compared:,} samples fall with their own label."
        if match.compared
        else f"{cut}, with no labelled members to compare."
    ]
    if alone := found.outliers:
        verb = "is" if len(alone) == 1 else "are"
        parts.append(f"{name_some(alone, most=3)} {verb} unlike any other.")
    if len(match.disagreeing) == 1 and pd.notna(other := match.matched[match.disagreeing[0]]):
        parts.append(f"{match.disagreeing[0]} clusters with {other}.")
    return " ".join(parts)


def suggestion_in_words(found: Clusterings) -> str:
    """The suggested number of clusters, and whether it is stable."""
    k = found.suggested_k
    if found.evidence.loc[k, "stable"]:
        return f"Resampling suggests {k} clusters: the most at which every cluster holds."
    return f"At no number do all clusters hold under resampling; {k} comes nearest."


@cached
@memoised
def against_labels(study: Study, found: Clustering) -> Agreement:
    """The clusters paired with the study's labels."""
    return agreement(found, known_labels(study))


def sample_table(study: Study, found: Clustering) -> pd.DataFrame:
    """By sample: its `label`, `cluster`, the label `matched` to that, `firmness` and a `note`."""
    match = against_labels(study, found)
    parts = [known_labels(study), found.labels, match.matched, found.firmness]
    table = pd.concat(parts, axis=1).reindex(found.labels.index).assign(note="")
    table.loc[match.disagreeing, "note"] = "disagrees"
    table.loc[found.outliers, "note"] = "outlier"
    return table.rename_axis("sample")


def as_groups(found: Clustering) -> tuple[pd.Series, str]:
    """Labels and a column's name for `set_groups`. Outliers get no label."""
    labels = found.labels.drop(found.outliers).map("Cluster {}".format)
    return labels, f"{_STORED_CLUSTERS}{TITLES[found.method]}, k = {found.k}"


def groups_are_clusters(study: Study) -> bool:
    """Whether the labels came from `as_groups`, and so from the very data that they divide."""
    return (study.group_column or "").startswith(_STORED_CLUSTERS)


@cached
@memoised
def cautions(study: Study, found: Clustering) -> list[str]:
    """In plain words, the reasons to doubt that these clusters are subtypes."""
    said = []
    if groups_are_clusters(study):
        said.append("The labels are clusters of these same data, so agreement proves nothing.")
    sheet = study.sheet.loc[:, [not str(c).startswith(_STORED_CLUSTERS) for c in study.sheet]]
    subtype = None if groups_are_clusters(study) else study.group_column
    for column, (theirs, ours) in confounders(found, sheet, subtype).iterrows():
        if groups_are_clusters(study):  # then that column may well be the real subtype
            said.append(f"The clusters follow “{column}” (adjusted Rand index {theirs:.2f}).")
            continue
        rival = "" if pd.isna(ours) else f" better than “{study.group_column}”"
        against = "" if pd.isna(ours) else f" against {ours:z.2f}"
        said.append(
            f"The clusters follow “{column}”{rival} (adjusted Rand index {theirs:.2f}{against}). "
            "If that column is technical, such as a batch, they may not be subtypes."
        )
    if found.evidence is not None and not found.evidence["stable"].get(found.k, False):
        said.append(f"Not all of these {found.k} clusters hold when patients are resampled.")
    return said


@cached
def sample_map(study: Study) -> SampleMap:
    """The samples in a plane: by W1, or by correlation where there is no W1."""
    return _sample_map(study)


@cached
def shown_distances(study: Study) -> pd.DataFrame:
    """The distances of the map and the heatmap, whichever method made the clusters."""
    return _view_distances(study, "wasserstein" if has_wasserstein(study) else "correlation")


@cached
def markers(
    study: Study,
    first: str | int,
    second: str | int | None = None,
    *,
    among: Clustering | None = None,
    workers: int | None = None,
    progress: Progress | None = None,
) -> pd.DataFrame:
    """The genes that separate two labels, or two clusters `among` those given, which get no q.

    Without a `second`, the first is compared with all the other groups.
    """
    with computing(workers, progress):
        groups = known_labels(study) if among is None else among.labels.drop(among.outliers)
        for name in (first, second):
            if name is not None and not (groups == name).any():
                raise InputError(
                    f"There is no group {name}. There are {name_some(groups.unique(), 12)}."
                )
        others = groups != first if second is None else groups == second
        sides = tuple(groups.index[groups == first]), tuple(groups.index[others])
        return _markers(study, *sides, among is not None or groups_are_clusters(study))


def known_labels(study: Study) -> pd.Series:
    """The labels of the samples that have one."""
    return study.labels[study.labels.notna() & (study.labels != "")]


@memoised
def _view_distances(study: Study, view: View) -> pd.DataFrame:
    """The distances between samples that a method works on."""
    if view == "wasserstein":
        if study.expression is not None:
            study.expression_levels()  # which refuses centred values
        return distances(study)
    return run(plan_expression_distances(study.expression_of(), view))


@memoised
def _clusterings(study: Study, method: str, ks: tuple[int, ...]) -> Clusterings:
    return clustering.clusterings(lambda view: _view_distances(study, view), method, ks, _SEED)


@memoised
def _markers(
    study: Study, first: tuple[str, ...], second: tuple[str, ...], from_clusters: bool
) -> pd.DataFrame:
    graph = study.clustering_graph if has_wasserstein(study) else None
    values = study.expression_of()
    return run(plan_marker_genes(values, first, second, from_clusters=from_clusters, graph=graph))


@memoised
def _sample_map(study: Study) -> SampleMap:
    return run(plan_sample_map(shown_distances(study)))


@memoised
def _papers_k(study: Study) -> int:
    """As the paper cuts: a lone outlier is an extra cluster."""
    w1 = _view_distances(study, "wasserstein")
    return clusters_for_groups(w1, known_labels(study).nunique()).k


def size(study: Study) -> int:
    """The number of samples that can be clustered."""
    return len((study.expression_of() if study.distances is None else study.distances).columns)
