"""Every method's clusters under the labels (Elkin et al. 2024, Fig. 3)."""

import pandas as pd

from ricciscope.errors import name_some
from ricciscope.samples.clustering import agreement
from ricciscope.samples.methods import TITLES
from ricciscope.study import subtypes
from ricciscope_dashboard.components.base import remark
from ricciscope_dashboard.components.old_tables import short_table
from ricciscope_dashboard.components.panel import graph, panel
from ricciscope_dashboard.figures.style import group_colours
from ricciscope_dashboard.figures.subtypes import partitions
from ricciscope_dashboard.pages.samples.scope import chosen_k
from ricciscope_dashboard.routing.exports import exported
from ricciscope_dashboard.routing.markup import Node
from ricciscope_dashboard.routing.view import View


def _side_by_side(view: View) -> tuple[pd.DataFrame, pd.DataFrame]:
    as_labels = view.text("k") is None and subtypes.known_labels(view.study).nunique() > 1
    return subtypes.by_method(view.study, None if as_labels else chosen_k(view))


@exported
def clusters_by_method(view: View) -> pd.DataFrame:
    return _side_by_side(view)[0].rename(columns=TITLES).join(view.study.labels)


@exported
def method_scores(view: View) -> pd.DataFrame:
    return _side_by_side(view)[1].rename(index=TITLES)


def answer(view: View) -> Node:
    table = method_scores(view)
    if len(table) == 1:
        return f"This study holds only distances, so {table.index[0]} is the only method it allows."
    labelled = "adjusted_rand" in table
    scores = table["adjusted_rand" if labelled else "stability"].round(2)
    best = scores.index[scores == scores.max()]
    measure = "adjusted Rand index against the labels" if labelled else "stability"
    if len(best) == len(scores):
        return f"All {len(best)} methods have the same {measure}, {scores.max():.2f}."
    return (
        f"The best {measure} is {scores.max():.2f}, by {name_some(best, most=3)}. "
        f"The lowest is {scores.min():.2f}, by {scores.idxmin()}."
    )


def body(view: View) -> Node:
    study, (clusters, scores) = view.study, _side_by_side(view)
    labelled = "adjusted_rand" in scores
    guide = (
        subtypes.known_labels(study) if labelled else clusters.iloc[:, -1].map("Cluster {}".format)
    )
    named = pd.DataFrame({"Labels": guide} if labelled else {}, clusters.index)
    for method, k in scores["k"].items():
        found = subtypes.clusters(study, method, k)
        paired = agreement(found, guide, count_outliers=True).matched
        named[TITLES[method]] = paired.astype(object).fillna(found.labels.map("other ({})".format))
    named = named.sort_values([named.columns[0], *named.columns[:0:-1]])
    clicks = [{"method": method, "section": None} for method in scores.index]
    remarks = [f"{share:.0%} agree" for share in scores.get("accuracy", [])]
    drawn = partitions(
        named, group_colours(guide), [""] * labelled + remarks, [{}] * labelled + clicks
    )
    return [
        panel(
            view,
            "Methods side by side",
            graph(view, "partitions", drawn, height=f"{4.5 + 2.1 * named.shape[1]:g}rem"),
            help="Each column is a sample. A cluster takes the colour of the label that it is "
            "paired with; without labels, that of the last method's cluster.",
            table=clusters_by_method,
            figure=True,
        ),
        panel(
            view,
            "Scores",
            short_table(method_scores(view).reset_index(), clicks),
            remark(
                "Outliers count here, so that every method is judged on the same samples. Methods "
                "named “after” another are our simpler versions of it."
            ),
            table=method_scores,
        ),
    ]
