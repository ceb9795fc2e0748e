"""Clusters of samples, and how they compare with known labels."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.cluster import hierarchy
from scipy.optimize import linear_sum_assignment
from scipy.spatial.distance import squareform

from ricciscope.chunks import Array, Progress
from ricciscope.errors import InputError
from ricciscope.network.arrays import Network
from ricciscope.samples.distances import sample_distances


@dataclass(frozen=True, eq=False)
class Clustering:
    """Each sample's cluster (`labels`, numbered from 1), and the tree that they were cut from."""

    labels: pd.Series
    k: int
    linkage: Array
    distances: pd.DataFrame

    @property
    def outliers(self) -> list[str]:
        """The samples that are alone in their cluster."""
        return list(self.labels.index[~self.labels.duplicated(keep=False)])


@dataclass(frozen=True, eq=False)
class Agreement:
    """Clusters against labels, over the labelled samples that are not outliers."""

    matched: pd.Series  # by sample: the label paired with its cluster, if any
    disagreeing: list[str]
    compared: int
    adjusted_rand: float

    @property
    def agreeing(self) -> int:
        return self.compared - len(self.disagreeing)


def cluster_samples(
    expression: pd.DataFrame,
    graph: Network,
    *,
    k: int | None = None,
    method: str = "wasserstein",
    workers: int | None = None,
    progress: Progress | None = None,
) -> Clustering:
    """Cluster samples by Ward's method on `sample_distances`."""
    if method != "wasserstein":
        raise InputError(f'method must be "wasserstein", not {method!r}.')
    distances = sample_distances(expression, graph, workers=workers, progress=progress)
    return ward_clusters(distances, k=k)


def ward_clusters(distances: pd.DataFrame, *, k: int | None = None) -> Clustering:
    """Cut Ward's tree into `k` clusters; by default, where its height grows most."""
    count = len(distances)
    if count < 2:
        raise InputError("Clustering needs at least two samples.")
    if k is not None and not (isinstance(k, int | np.integer) and 1 <= k <= count):
        raise InputError(f"k must be a whole number from 1 to {count}, not {k!r}.")
    linkage = hierarchy.ward(squareform(distances.to_numpy(), checks=False))
    if k is None:
        heights = np.append(linkage[::-1, 2], 0.0)[:10]
        k = 2 + int(np.argmax(-np.diff(heights)))
    cut = hierarchy.cut_tree(linkage, n_clusters=k).ravel()
    left_to_right = pd.unique(cut[hierarchy.leaves_list(linkage)])
    labels = pd.Series(np.argsort(left_to_right)[cut] + 1, distances.index, name="cluster")
    return Clustering(labels, int(k), linkage, distances)


def clusters_for_groups(distances: pd.DataFrame, groups: int) -> Clustering:
    """The fewest clusters among which `groups` hold more than one sample, as the paper cuts."""
    for k in range(groups, min(2 * groups, len(distances)) + 1):
        clustering = ward_clusters(distances, k=k)
        if k - len(clustering.outliers) >= groups:
            return clustering
    return ward_clusters(distances, k=min(groups, len(distances)))


def agreement(clustering: Clustering, labels: pd.Series) -> Agreement:
    """Pair clusters with labels one to one, so that most samples agree."""
    from sklearn.metrics import adjusted_rand_score

    clusters = clustering.labels.drop(clustering.outliers)
    known = labels.reindex(clusters.index).dropna()
    counts = pd.crosstab(clusters[known.index], known)
    rows, columns = linear_sum_assignment(counts.to_numpy(), maximize=True)
    matched = clustering.labels.map(
        dict(zip(counts.index[rows], counts.columns[columns], strict=True))
    )
    return Agreement(
        matched.rename("matched"),
        list(known.index[known != matched[known.index]]),
        len(known),
        float(adjusted_rand_score(known, clusters[known.index])),
    )


def nearest_samples(distances: pd.DataFrame, sample: str, *, count: int = 8) -> pd.Series:
    """The distances to a sample's nearest neighbours."""
    if sample not in distances.index:
        raise InputError(f"There is no sample {sample} in this study.")
    return distances[sample].drop(sample).nsmallest(count).rename("distance").rename_axis("sample")
