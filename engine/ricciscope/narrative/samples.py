"""Clusters of samples, in plain words."""

from collections import Counter
from itertools import chain

import numpy as np
import pandas as pd

from ricciscope.columns.column import Column
from ricciscope.errors import name_some
from ricciscope.io.receipts import counted
from ricciscope.narrative.counts import agreeing, out_of
from ricciscope.narrative.durations import duration
from ricciscope.narrative.words import AT_THE_RATE, capital
from ricciscope.network.weighting import MIN_SAMPLES
from ricciscope.samples.clustering import Agreement, Clustering, Clusterings, commonest
from ricciscope.samples.levels import by_level, levels, nested
from ricciscope.samples.methods import CONSENSUS, TITLES, WASSERSTEIN
from ricciscope.stats.permutation import LEVEL
from ricciscope.study import distances, subtypes
from ricciscope.study.model import Study

ALL_OTHERS = "all other groups"
NO_Q = "Clusters found from these same data differ by construction, so they get no p-value."
CLEAR_MATCH = 0.8
"""The adjusted Rand index from which clusters are said to be the groups."""
_SCORE = Column("Score", format=".2f").write


def clusters(study: Study, found: Clustering) -> str:
    """How the clusters compare with the labels, and which samples stand out."""
    match = subtypes.against_labels(study, found)
    cut = f"Cut into {counted(found.k, 'cluster')}{_method(study, found)}"
    parts = [
        f"{cut}, {against_labels(study, match)}."
        if match.compared
        else f"{cut}, with no labelled members to compare."
    ]
    parts += baseline(match)
    led = Counter(chain(*commonest(match.members).values()))
    if split := [label for label, count in led.items() if count > 1]:
        parts.append(f"More than one cluster is led by {name_some(split, most=3)}.")
    if alone := found.outliers:
        verb = agreeing(len(alone), "is an outlier", "are outliers")
        parts.append(f"{name_some(alone, most=3)} {verb}.")
    if len(odd := match.disagreeing) == 1:
        parts.append(f"{odd[0]} clusters with {match.matched[odd[0]]}.")
    return " ".join(parts)


def against_labels(study: Study, match: Agreement) -> str:
    noun = "labelled sample" if len(subtypes.known_labels(study)) < len(match.matched) else "sample"
    some = out_of(match.agreeing, match.compared, noun, "has its", "have their")
    return f"{some} cluster's commonest label"


def baseline(match: Agreement) -> list[str]:
    """What that count would be without any clustering, unless the agreement is plain."""
    if match.adjusted_rand >= CLEAR_MATCH:
        return []
    return [f"One cluster of them all would give {match.members.sum().max():,}."]


def members(counts: pd.Series) -> str:
    """A cluster, from how many members have each label.

    >>> members(pd.Series({"EWS": 1, "ERMS": 0, "OST": 23}))
    'OST (23) and EWS (1)'
    """
    sizes = counts[counts > 0].sort_values(ascending=False, kind="stable")
    return name_some((f"{label} ({size:,})" for label, size in sizes.items()), most=len(sizes))


def cautions(study: Study, found: Clustering) -> list[str]:
    """The reasons to doubt that these clusters are subtypes."""
    said = circularity(study)
    for column, (theirs, ours) in subtypes.against_sheet(study, found).iterrows():
        rival = "" if pd.isna(ours) else f" better than “{study.group_column}”"
        against = "" if pd.isna(ours) else f" against {_SCORE(ours)}"
        doubt = " If that column is technical, such as a batch, they may not be subtypes."
        said.append(
            f"The clusters follow “{column}”{rival} "
            f"(adjusted Rand index {_SCORE(theirs)}{against})."
            + ("" if study.groups_are_clusters else doubt)  # it may well be the real subtype
        )
    if found.evidence is not None and not found.evidence["stable"].get(found.k, False):
        said.append(f"Not all of these {found.k} clusters hold when patients are resampled.")
    return said


def circularity(study: Study) -> list[str]:
    """The caution for any score against the labels, if they call for one."""
    said = "The labels are clusters of these same data, so agreement proves nothing."
    return [said] * study.groups_are_clusters


def suggestion(study: Study, found: Clusterings) -> str:
    """The suggested number of clusters, and whether it is stable."""
    k, method = found.suggested_k, _method(study, found.at())
    tried = f"up to {found.evidence.index.max()}"
    if found.evidence.loc[k, "stable"]:
        why = f"the most, {tried}, at which every cluster holds"
        return f"Resampling suggests {k} clusters{method}: {why}."
    return f"At no number {tried} do all clusters{method} hold under resampling; {k} comes nearest."


def other_levels(found: Clusterings) -> str:
    """The coarse and the fine level."""
    said = {
        "coarse": "A coarse level of {} holds too.",
        "fine": "A fine level of {} holds fairly well.",
    }
    others = [said[level].format(k) for k, level in levels(found).items() if level in said]
    return " ".join(others) or "No coarser or finer level holds."


def nesting(found: Clusterings) -> str:
    """How far the clusters of each level lie inside those of the one above."""
    if (inside := nested(by_level(found))).all():
        return "Each finer cluster lies wholly inside a coarser one."
    return (
        f"The levels nest for {inside.sum():,} of {len(inside):,} samples: each lies in the "
        "coarser cluster that holds most of its finer one."
    )


def how_found(found: Clustering) -> str:
    """What follows "clustered by"."""
    return {
        CONSENSUS: "a consensus of four clusterings of expression",
        WASSERSTEIN: "expression on the network",
    }.get(found.method, f"the method “{TITLES[found.method]}”")


def wasserstein_cost(study: Study) -> str:
    """What is left to compute of the paper's view."""
    return (
        f"The Wasserstein view moves expression along the network between every two of "
        f"{subtypes.size(study):,} samples, which will take "
        f"{duration(distances.seconds_left(study))} on this computer."
    )


def networks_as_groups(study: Study, found: Clustering) -> str:
    """Which clusters would have a network, if they became the groups."""
    sizes = subtypes.groups_of(study, found).value_counts()
    small = [str(n) for n in np.unique(found.labels) if sizes.get(n, 0) < MIN_SAMPLES]
    outliers = " Outliers get no group." * bool(found.outliers)
    if study.curvature_graph is None:
        return f"None gets a network, since this study has no topology.{outliers}"
    if not small:
        return f"Each gets a network.{outliers}"
    which = f"cluster {small[0]} gets" if len(small) == 1 else f"clusters {name_some(small)} get"
    which = "they get" if len(small) == found.k > 1 else which
    return f"A network takes {MIN_SAMPLES} samples, so {which} none.{outliers}"


def unmarked(genes: pd.DataFrame, found: Clustering) -> str:
    """The clusters that the heatmap of marker `genes` has no row for, if there are any."""
    lacking = np.setdiff1d(found.labels, genes["cluster"])
    if genes.empty:
        return "Marker genes need two clusters that differ, each of several samples."
    which = f"cluster{'s' * (len(lacking) > 1)} {name_some(map(str, lacking))}"
    return f"No marker is shown for {which}." if len(lacking) else ""


def best_method(table: pd.DataFrame) -> str:
    """From the methods' scores, by title."""
    if len(table) == 1:
        return f"This study holds only distances, so {table.index[0]} is the only method it allows."
    labelled = "adjusted_rand" in table
    scores = table["adjusted_rand" if labelled else "stability"].round(2)
    best = scores.index[scores == scores.max()]
    measure = "agreement with the labels (adjusted Rand index)" if labelled else "stability"
    at = f"With {counted(table['k'].min(), 'cluster')}"
    at = at if table["k"].nunique() == 1 else "With one cluster a label"
    if len(best) == len(scores):
        return f"{at}, all {len(best)} methods have the same {measure}, {_SCORE(scores.max())}."
    return (
        f"{at}, the best {measure} is {_SCORE(scores.max())}, by {name_some(best, most=3)}. "
        f"The lowest is {_SCORE(scores.min())}, by {scores.idxmin()}."
    )


def group_name(group: str | int | None, among: Clustering | None) -> str:
    """What one side of a comparison of genes is called."""
    return ALL_OTHERS if group is None else f"cluster {group}" if among else str(group)


def markers(
    study: Study, genes: pd.DataFrame, first: str, second: str, among: Clustering | None
) -> str:
    """What separates two groups, which may be `among` some clusters."""
    pair = f"{first} from {second}"
    if among:
        pair += f", among {among.k} clusters{_method(study, among)}"
    if "marker_q" not in genes:
        verb = agreeing(len(genes), "separates", "separate")
        return f"{name_some(genes.index[:3])} best {verb} {pair}."
    found = int((genes["marker_q"] <= LEVEL).sum())
    clearest = f" The clearest: {name_some(genes.index[: min(found, 3)])}." if found else ""
    verb = "separates" if found == 1 else "separate"
    return f"{capital(AT_THE_RATE)}, {counted(found, 'gene')} {verb} {pair}.{clearest}"


def where_genes_open(study: Study, group: str | int, among: Clustering | None) -> str:
    """Which network shows the marker genes of a label, or of a cluster, which has none itself."""
    name, networks = group_name(group, among), subtypes.networks_of(study, group, among)
    if networks.empty:
        return f"No sample of {name} is in a group that has a network, so its genes open nowhere."
    opens = f"A click on a gene opens it in the network of {networks.index[0]}"
    if among is None:
        return f"{opens}."
    size = (subtypes.groups_of(study, among) == group).sum()
    return (
        f"A cluster has no network until it is made a group. {opens}, the group of "
        f"{networks.iloc[0]:,} of the {counted(size, 'sample')} in {name}."
    )


def _method(study: Study, found: Clustering) -> str:
    return "" if found.method == subtypes.default_method(study) else f" ({TITLES[found.method]})"
