"""Clusters of samples, and how they compare with known labels."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from math import comb

import numpy as np
import pandas as pd

from ricciscope.errors import InputError, name_some
from ricciscope.jobs import Array, Progress, computing, library, run, seed_of
from ricciscope.network.arrays import Network
from ricciscope.network.topology import expression_on
from ricciscope.samples.distances import sample_distances
from ricciscope.samples.geometry import (
    View,
    checked_expression,
    outlying,
    plan_expression_distances,
)
from ricciscope.samples.methods import CONSENSUS, METHODS, TITLES, VOTERS, WASSERSTEIN
from ricciscope.samples.stability import plan_disagreement, plan_partitions, plan_stability
from ricciscope.samples.votes import cut, ward_tree

hierarchy = library("scipy.cluster.hierarchy")
optimize = library("scipy.optimize")

STABLE = 0.85
"""The mean Jaccard index from which a cluster counts as stable."""
FROM_CLUSTERS = "from clusters"
"""Marks `labels` in its attrs, so that `set_groups` can store where they came from."""
_MOST_CLUSTERS = 10
_NEAREST = 8


@dataclass(frozen=True, eq=False)
class Clustering:
    """Each sample's cluster (`labels`, numbered from 1).

    Attributes:
        linkage: Ward's tree of `distances`. Only the hierarchical methods' labels follow it.
        distances: The method's own. For the consensus, √(share of votes that part two samples).
        firmness: By sample, the share of resamples that keep it in its cluster.
        evidence: By k tried: `stability`, its `weakest` cluster's, and whether that is `stable`.
        far: The samples that are far from all others.
        stability: By cluster, its mean Jaccard index with its partners in the resamples.
    """

    labels: pd.Series
    k: int
    linkage: Array
    distances: pd.DataFrame
    method: str = "wasserstein"
    firmness: pd.Series | None = None
    evidence: pd.DataFrame | None = None
    far: tuple[str, ...] = ()
    seed: int | None = None
    stability: pd.Series | None = None

    @property
    def outliers(self) -> list[str]:
        """The samples that are far from all others, or alone in their cluster."""
        alone = ~self.labels.duplicated(keep=False)
        return list(self.labels.index[alone | self.labels.index.isin(self.far)])

    @property
    def order(self) -> pd.Index:
        """The samples in a heatmap's order: by cluster, and within it by the tree."""
        return (
            self.labels.iloc[hierarchy.leaves_list(self.linkage)].sort_values(kind="stable").index
        )

    def table(self) -> pd.DataFrame:
        """By sample: `cluster`, `firmness` and `outlier`."""
        outlier = self.labels.index.isin(self.outliers)
        table = self.labels.to_frame().assign(firmness=self.firmness, outlier=outlier)
        return table.rename_axis("sample")


@dataclass(frozen=True, eq=False)
class Clusterings:
    """One method's clusterings, by k."""

    by_k: dict[int, Clustering]
    evidence: pd.DataFrame

    @property
    def suggested_k(self) -> int:
        """The largest k whose clusters are all stable; failing that, the nearest to it."""
        weakest = self.evidence["weakest"].clip(upper=STABLE)
        return int(weakest[::-1].idxmax())

    def at(self, k: int | None = None) -> Clustering:
        """The clustering into `k` clusters; by default, the suggested number."""
        return self.by_k[self.suggested_k if k is None else k]


@dataclass(frozen=True, eq=False)
class Agreement:
    """Clusters against labels, over the labelled samples; by default, without the outliers.

    Attributes:
        members: How many samples each cluster (row) has of each label.
        matched: By sample, the commonest label in its cluster; all of them, if they tie.
        disagreeing: The samples whose own label is not the commonest in their cluster.
    """

    members: pd.DataFrame
    matched: pd.Series
    disagreeing: list[str]
    adjusted_rand: float

    @property
    def compared(self) -> int:
        return int(self.members.to_numpy().sum())

    @property
    def accuracy(self) -> float:
        """The share that is right when clusters are paired with labels one to one.

        Unlike `agreeing`, it falls when a label is split.
        """
        counts = self.members.to_numpy()
        paired = counts[optimize.linear_sum_assignment(counts, maximize=True)].sum()
        return float(paired / self.compared) if self.compared else np.nan

    @property
    def agreeing(self) -> int:
        """The samples that have their cluster's commonest label. Of labels that tie, one counts."""
        return int(self.members.to_numpy().max(axis=1, initial=0).sum())


def cluster_samples(
    expression: pd.DataFrame,
    graph: Network,
    *,
    k: int | None = None,
    method: str = "wasserstein",
    rng: int | np.random.Generator | None = 0,
    workers: int | None = None,
    progress: Progress | None = None,
) -> Clustering:
    """Cluster samples; by default, into the largest number that is stable under resampling.

    "wasserstein" cuts Ward's tree of `sample_distances` (Elkin et al. 2024). "hierarchical",
    "kmeans", "snf", "pins" and "simlr" use expression alone; so does "consensus", a vote
    of four such clusterings.

    >>> import networkx as nx
    >>> expression = pd.DataFrame([[9, 8, 1, 2], [5, 5, 5, 5], [1, 1, 9, 9]], index=list("ABC"))
    >>> list(cluster_samples(expression, nx.path_graph("ABC"), k=2, method="kmeans").labels)
    [1, 1, 2, 2]
    """
    seed = seed_of(rng)

    def distances(view: View) -> pd.DataFrame:
        if view == WASSERSTEIN:
            return sample_distances(expression, graph)
        return run(plan_expression_distances(expression, view))

    expression_on(expression, graph)  # without the network, genes would pass for samples
    ks = ks_to_try(checked_expression(expression).shape[1], k)
    with computing(workers, progress):
        return clusterings(distances, method, ks, seed).at(k)


def ks_to_try(count: int, k: int | None = None) -> list[int]:
    """A given `k`, checked; or else 2 to 10, while that leaves three samples to a cluster."""
    if count < 2:
        raise InputError("Clustering needs at least two samples.")
    if k is None:
        return list(range(2, max(2, min(_MOST_CLUSTERS, count // 3)) + 1))
    if not (isinstance(k, int | np.integer) and 1 <= k <= count):
        raise InputError(f"k must be a whole number from 1 to {count}, not {k!r}.")
    return [int(k)]


def clusterings(
    distances: Callable[[View], pd.DataFrame],
    method: str,
    ks: Sequence[int],
    seed: int,
) -> Clusterings:
    """The jobs behind `cluster_samples`, given a function that finds each view's distances."""
    if method not in TITLES:
        raise InputError(f"method must be one of {name_some(TITLES, most=7)}, not {method!r}.")
    members = VOTERS if method == CONSENSUS else {method: METHODS[method]}
    views = {view: distances(view) for view in dict.fromkeys(m.view for m in members.values())}
    own = next(iter(views.values()))
    plain = method == WASSERSTEIN  # the paper's cut, in which an outlier is a cluster
    jobs = [
        plan_partitions(views[member.view].to_numpy(float), name, ks, seed, keep_outliers=plain)
        for name, member in members.items()
    ]
    votes = np.array([run(job) for job in jobs])
    far = np.mean([outlying(view.to_numpy()) for view in views.values()], axis=0) >= 0.5
    found, rows = {}, []
    for column, (labels, firmness, jaccard) in enumerate(run(plan_stability(votes, ks))):
        if method == CONSENSUS:
            apart = run(plan_disagreement(votes[:, :, column]))
            own = pd.DataFrame(apart, own.index, own.columns)
        alone = ~pd.Index(labels).duplicated(keep=False)
        clustering = replace(
            _numbered(labels.astype(int), ward_tree(own.to_numpy()), own),
            method=method,
            firmness=pd.Series(firmness, own.index, name="firmness"),
            far=tuple(own.index[far & alone if plain else far]),
            seed=seed,
        )
        held = _stability(clustering, pd.Series(jaccard, own.index))
        found[ks[column]] = replace(clustering, stability=held)
        rows.append({"stability": held.mean(), "weakest": held.min()})
    evidence = pd.DataFrame(rows, pd.Index(ks, name="k"))
    evidence["stable"] = evidence["weakest"] >= STABLE
    return Clusterings({k: replace(c, evidence=evidence) for k, c in found.items()}, evidence)


def _stability(clustering: Clustering, jaccard: pd.Series) -> pd.Series:
    """A sample that is alone in its cluster counts against it, unless it is far from all."""
    labels = clustering.labels
    held = jaccard.where(labels.duplicated(keep=False), 0.0).drop(list(clustering.far))
    by_cluster = held.groupby(labels).first()
    if len(by_cluster) == 1 < clustering.k:  # only outliers were split off
        by_cluster *= 0
    return by_cluster.rename("stability")


def ward_clusters(distances: pd.DataFrame, *, k: int | None = None) -> Clustering:
    """Cut Ward's tree into `k` clusters; by default, where its height grows most."""
    ks_to_try(len(distances), k)
    linkage = ward_tree(distances.to_numpy())
    if k is None:
        heights = np.append(linkage[::-1, 2], 0.0)[:_MOST_CLUSTERS]
        k = 2 + int(np.argmax(-np.diff(heights)))
    return _numbered(cut(linkage, k), linkage, distances)


def _numbered(labels: Array, linkage: Array, distances: pd.DataFrame) -> Clustering:
    left_to_right = pd.Index(pd.unique(labels[hierarchy.leaves_list(linkage)]))
    numbers = pd.Series(left_to_right.get_indexer(labels) + 1, distances.index, name="cluster")
    numbers.attrs = {FROM_CLUSTERS: True}
    return Clustering(numbers, len(left_to_right), linkage, distances)


def clusters_for_groups(distances: pd.DataFrame, groups: int) -> Clustering:
    """The fewest clusters among which `groups` hold more than one sample, as the paper cuts."""
    for k in range(groups, min(2 * groups, len(distances)) + 1):
        clustering = ward_clusters(distances, k=k)
        if k - len(clustering.outliers) >= groups:
            return clustering
    return ward_clusters(distances, k=min(groups, len(distances)))


def agreement(
    clustering: Clustering, labels: pd.Series, *, count_outliers: bool = False
) -> Agreement:
    """Describe each cluster by its members' labels, and score the clusters against them."""
    clusters = clustering.labels.drop([] if count_outliers else clustering.outliers)
    known = labels.reindex(clusters.index).dropna()
    members = pd.crosstab(clusters[known.index], known)
    leading = commonest(members)
    names = {n: found[0] if len(found) == 1 else name_some(found) for n, found in leading.items()}
    return Agreement(
        members,
        clustering.labels.map(names).rename("matched"),
        [sample for sample, label in known.items() if label not in leading[clusters[sample]]],
        adjusted_rand(known, clusters[known.index]),
    )


def adjusted_rand(first: pd.Series, second: pd.Series) -> float:
    """Hubert and Arabie's index of two partitions of the same samples: 0 by chance, 1 if alike.

    scikit-learn has it too, but takes longer to import than a cached command may take in all.
    """

    def pairs_together(*partitions: pd.Series) -> int:
        return sum(comb(size, 2) for size in Counter(zip(*partitions, strict=True)).values())

    a, b, both = pairs_together(first), pairs_together(second), pairs_together(first, second)
    pairs = comb(len(first), 2)
    return 1.0 if a == b == both else 2 * (both * pairs - a * b) / ((a + b) * pairs - 2 * a * b)


def commonest(members: pd.DataFrame) -> dict[int, list[str]]:
    """By cluster, the label that it has most of, or those that tie."""
    return {number: list(row.index[row == row.max()]) for number, row in members.iterrows()}


def nearest_samples(distances: pd.DataFrame, sample: str) -> pd.Series:
    """The distances to a sample's nearest neighbours."""
    if sample not in distances.index:
        raise InputError(f"There is no sample {sample} in this study.")
    return (
        distances[sample].drop(sample).nsmallest(_NEAREST).rename("distance").rename_axis("sample")
    )
