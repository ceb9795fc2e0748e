"""The genes that separate two groups of samples."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from ricciscope.errors import InputError, name_some
from ricciscope.jobs import Array, Progress, content_key, in_one_chunk, library, run
from ricciscope.network.arrays import Network
from ricciscope.network.weighting import is_constant
from ricciscope.samples.distances import stationary_distributions
from ricciscope.samples.geometry import checked_expression

stats = library("scipy.stats")

_COLUMNS = ["log2_fold", "marker_t", "marker_p", "marker_q"]
_MOST_MARKERS, _MOST_OF_A_CLUSTER = 40, 12
_ROUNDING = 1e-9


def marker_genes(
    expression: pd.DataFrame,
    first: Sequence[str],
    second: Sequence[str],
    *,
    from_clusters: bool,
    graph: Network | None = None,
    workers: int | None = None,
    progress: Progress | None = None,
) -> pd.DataFrame:
    """By gene, clearest first: `log2_fold` and Welch's `marker_t`, `first` over `second`.

    `marker_p` and Benjamini and Hochberg's `marker_q` are left out if the groups are
    `from_clusters` of these same data: clusters differ by construction. A `graph` adds
    `mass_shift`, the difference in mean stationary mass.

    >>> expression = pd.DataFrame([[5, 7, 1, 3]], index=["A"], columns=list("abcd"))
    >>> found = marker_genes(expression, ["a", "b"], ["c", "d"], from_clusters=True)
    >>> found.round(2).to_dict("list")
    {'log2_fold': [4.0], 'marker_t': [2.83]}
    """
    values = checked_expression(expression)
    if unknown := [name for name in [*first, *second] if name not in values.columns]:
        raise InputError(f"The expression has no sample {name_some(unknown)}.")
    in_first, in_second = values.columns.isin(first), values.columns.isin(second)
    if (both := in_first & in_second).any():
        raise InputError(f"The two groups share {name_some(values.columns[both])}. Choose others.")
    if min(in_first.sum(), in_second.sum()) < 2:
        raise InputError("Comparing genes needs two samples or more in each group.")
    a, b = values.to_numpy()[:, in_first], values.to_numpy()[:, in_second]
    key = content_key("marker genes 1", a, b)
    job = in_one_chunk("Marker genes", key, lambda: _welch(a, b))
    table = pd.DataFrame(run(job, workers=workers, progress=progress), values.index, _COLUMNS)
    if graph is not None:
        masses = stationary_distributions(values, graph)[1]
        table["mass_shift"] = masses @ (in_first / in_first.sum() - in_second / in_second.sum())
    table = table.sort_values("marker_t", key=abs, ascending=False, kind="stable")
    return table.drop(columns=_COLUMNS[2:] if from_clusters else []).rename_axis("gene")


def cluster_markers(expression: pd.DataFrame, clusters: pd.Series) -> pd.DataFrame:
    """The few genes that are most clearly highest in each cluster: their `cluster` and `lead`.

    The lead is the cluster's mean log2 over the next highest cluster's. Genes are ranked by it
    over √(v + median v), v being the variance within clusters, so that a gene which hardly varies
    does not win. There is no test: clusters differ by construction. A cluster of one gets none.

    >>> expression = pd.DataFrame([[5, 7, 1, 3], [2, 2, 2, 2], [0, 1, 3, 4]], index=list("ABC"))
    >>> cluster_markers(expression, pd.Series([1, 1, 2, 2])).to_dict("index")
    {'A': {'cluster': 1, 'lead': 4.0}, 'C': {'cluster': 2, 'lead': 3.0}}
    """
    sizes = clusters.value_counts().sort_index()
    sizes = sizes[sizes > 1].nlargest(_MOST_MARKERS)
    found = pd.DataFrame({"cluster": 0, "lead": 0.0, "rank": 0.0}, expression.index.rename("gene"))
    if len(sizes) > 1:
        values = expression.to_numpy()
        members = clusters.reindex(expression.columns).to_numpy()[:, None] == sizes.index.to_numpy()
        means = values @ (members / sizes.to_numpy())
        squares = np.einsum("ij,ij,j->i", values, values, members.any(axis=1))
        within = np.maximum(squares - means**2 @ sizes.to_numpy(), 0) / (sizes.sum() - len(sizes))
        lead = np.diff(np.sort(means, axis=1)[:, -2:])[:, 0]
        found["cluster"], found["lead"] = sizes.index[means.argmax(axis=1)], lead
        found["rank"] = -lead / np.sqrt(within + np.median(within) + _ROUNDING)
    ranked = found[found["lead"] > _ROUNDING].sort_values(["cluster", "rank"], kind="stable")
    each = min(_MOST_MARKERS // max(len(sizes), 1), _MOST_OF_A_CLUSTER)
    return ranked.groupby("cluster").head(each).drop(columns="rank")


def _welch(a: Array, b: Array) -> Array:
    """A gene that is constant within both groups has a fold change, and no test."""
    found = np.full((len(a), 4), np.nan)
    found[:, 0] = a.mean(axis=1) - b.mean(axis=1)
    varies = ~(is_constant(a) & is_constant(b))
    summaries = [
        (x.mean(axis=1), x.std(axis=1, ddof=1), x.shape[1]) for x in (a[varies], b[varies])
    ]
    t, p = stats.ttest_ind_from_stats(*summaries[0], *summaries[1], equal_var=False)
    found[varies, 1:] = np.column_stack([t, p, stats.false_discovery_control(p)])
    return found
