"""Tables about a study's samples and their clusters."""

from collections.abc import Sequence
from dataclasses import replace

import pandas as pd

from ricciscope.columns.column import Column, Columns, as_named
from ricciscope.columns.network import NETWORK
from ricciscope.columns.samples import SAMPLES
from ricciscope.narrative import samples as sentences
from ricciscope.results.table import ResultTable
from ricciscope.samples.clustering import Clustering, nearest_samples
from ricciscope.samples.levels import levels, parents
from ricciscope.samples.methods import TITLES, WASSERSTEIN
from ricciscope.study import subtypes
from ricciscope.study.model import Study

_OF_CLUSTERS = SAMPLES | {
    "cluster": Column("Cluster", "The cluster's number.", "d"),
    "stability": Column("Stability", "Its mean Jaccard overlap with resamples' clusters.", ".2f"),
    "members": Column("Labels", "Its samples' labels, outliers too."),
}


def clusters(study: Study, found: Clustering) -> ResultTable:
    """Every sample: outliers first, then those that disagree, then the least firm."""
    match, labels = subtypes.against_labels(study, found), subtypes.known_labels(study)
    members = {number: sentences.members(counts) for number, counts in match.members.iterrows()}
    rows = pd.DataFrame(
        {
            "label": labels,
            "cluster": found.labels,
            "matched": match.matched.astype(object),
            "members": found.labels.map(members),
            "firmness": found.firmness,
            "note": "",
        },
        found.labels.index.rename("sample"),
    ).sort_values("firmness", kind="stable")
    rows.loc[match.disagreeing, "note"] = "disagrees"
    rows.loc[found.outliers, ["matched", "note"]] = "none: outlier", "outlier"
    rows = rows.loc[list(dict.fromkeys([*found.outliers, *match.disagreeing, *rows.index]))]
    cautions = sentences.cautions(study, found)
    table = ResultTable(rows, SAMPLES, study.about(), _settings(found), cautions)
    return table.without("label", "matched", "members") if labels.empty else table


def standing_out(study: Study, found: Clustering) -> ResultTable:
    """The outliers, and the samples in a cluster that another label leads."""
    table, odd = clusters(study, found), subtypes.against_labels(study, found).disagreeing
    kept = table.rows.index.isin([*found.outliers, *odd])
    return table.narrowed(kept, {"samples": "outliers and those that disagree with their label"})


def moving(study: Study, found: Clustering) -> ResultTable:
    """The outliers, and the samples that some resample puts in another cluster."""
    table = clusters(study, found)
    kept = table.rows.index.isin(found.outliers) | (table.rows["firmness"] < 1)
    return table.narrowed(kept, {"samples": "outliers and those that move between clusters"})


def each_cluster(study: Study, found: Clustering) -> ResultTable:
    """Each cluster's size, stability and labels."""
    counts = subtypes.against_labels(study, found, count_outliers=True).members
    rows = found.labels.value_counts().sort_index().to_frame("size").rename_axis("cluster")
    rows["stability"] = found.stability
    if len(counts):
        counts = counts.reindex(rows.index, fill_value=0)
        counts = pd.concat([counts, (rows["size"] - counts.sum(axis=1)).rename("no label")], axis=1)
        rows["members"] = pd.Series({n: sentences.members(row) for n, row in counts.iterrows()})
    return ResultTable(rows, _OF_CLUSTERS, study.about(), _settings(found))


def nesting(study: Study, method: str) -> ResultTable:
    """The clusters of each level, and where they lie in the level above."""
    found, parts, above = subtypes.suggestion(study, method), {}, None
    for k, level in levels(found).items():
        rows = each_cluster(study, own := found.at(k)).rows
        parts[level, k] = rows if above is None else rows.join(parents(above.labels, own.labels))
        above = own
    rows = pd.concat(parts, names=["level", "k"])
    table = ResultTable(rows, _OF_CLUSTERS, study.about(), _settings(found.at()))
    return table.only("size", "stability", "within", "share", "members")


def stability(study: Study, method: str) -> ResultTable:
    found = subtypes.suggestion(study, method)
    settings = {"method": TITLES[method], "suggested k": found.suggested_k, "seed": found.at().seed}
    return ResultTable(found.evidence, SAMPLES, study.about(), settings)


def distance_column(study: Study, method: str | None = None) -> Column:
    """What the heatmap, the map and the neighbours go by."""
    by_w1 = subtypes.shown_view(study, method) == WASSERSTEIN
    return SAMPLES["distance" if by_w1 else "correlation_distance"]


def distances(study: Study, method: str | None = None) -> ResultTable:
    rows = subtypes.shown_distances(study, method).rename_axis("sample")
    distance = distance_column(study, method)
    columns = as_named(rows, format=distance.format) | {"sample": SAMPLES["sample"]}
    return ResultTable(rows, columns, study.about(), {"distance": distance.meaning})


def positions(study: Study, method: str | None = None) -> ResultTable:
    rows = subtypes.sample_map(study, method).positions
    settings = {"distance": distance_column(study, method).meaning}
    return ResultTable(rows, SAMPLES, study.about(), settings)


def neighbours(study: Study, sample: str, method: str | None = None) -> ResultTable:
    nearest = nearest_samples(subtypes.shown_distances(study, method), sample)
    rows = pd.DataFrame({"label": study.labels, "distance": nearest}, nearest.index)
    columns = SAMPLES | {"distance": distance_column(study, method)}
    return ResultTable(rows, columns, study.about(), {"nearest to": sample})


def method_scores(
    study: Study, k: int | None = None, only: Sequence[str] | None = None
) -> ResultTable:
    rows = subtypes.by_method(study, k, only=only)[1].rename(index=TITLES)
    return ResultTable(rows, SAMPLES, study.about(), cautions=sentences.circularity(study))


def clusters_by_method(
    study: Study, k: int | None = None, only: Sequence[str] | None = None
) -> ResultTable:
    scores = method_scores(study, k, only)
    found = subtypes.by_method(study, k, only=only)[0].rename(columns=TITLES)
    return replace(
        scores,
        rows=found.join(study.labels),
        columns=SAMPLES | as_named(found, SAMPLES["cluster"].meaning, "d"),
        settings={f"k of {title}": own_k for title, own_k in scores.rows["k"].items()},
    )


def marker_levels(study: Study, found: Clustering) -> ResultTable:
    """Each cluster's marker genes; then the samples' log2 values, under the samples' positions."""
    genes = subtypes.markers_of_clusters(study, found)
    values = study.expression_of().loc[genes.index]
    named = {at: Column(name, format=".2f") for at, name in enumerate(values.columns)}
    own = {"cluster": Column("Cluster", "The one in which it is highest.", "d")}
    columns: Columns = {**NETWORK, **SAMPLES, **named, **own}
    rows = genes.join(values.set_axis(list(named), axis=1))
    settings = _settings(found) | {"values": "log2 expression"}
    return ResultTable(rows, columns, study.about(), settings, [sentences.NO_Q])


def markers(
    study: Study, first: str | int, second: str | int | None, among: Clustering | None
) -> ResultTable:
    """As `subtypes.markers`, with whether the network of most of the `first` has each gene."""
    rows = subtypes.markers(study, first, second, among=among)
    settings: dict[str, object] = {
        "first group": sentences.group_name(first, among),
        "second group": sentences.group_name(second, among),
        **(_settings(among) if among else {}),
    }
    for group in subtypes.networks_of(study, first, among).index[:1]:
        rows = rows.assign(in_network=rows.index.isin(study.arrays(group).genes))
        settings["network"] = group
    cautions = [] if "marker_q" in rows else [sentences.NO_Q]
    return ResultTable(rows, NETWORK | SAMPLES, study.about(), settings, cautions)


def _settings(found: Clustering) -> dict[str, object]:
    return {"method": TITLES[found.method], "k": found.k, "seed": found.seed}
