"""Every method's clusters under the labels (Elkin et al. 2024, Fig. 3)."""

from ricciscope.narrative import samples as sentences
from ricciscope.results import samples as results
from ricciscope.results.table import ResultTable
from ricciscope.study import subtypes
from ricciscope_dashboard.components.base import remark
from ricciscope_dashboard.components.panel import graph, panel
from ricciscope_dashboard.components.tables import cautions, short_table
from ricciscope_dashboard.figures.subtypes import partitions
from ricciscope_dashboard.routing.exports import exported
from ricciscope_dashboard.routing.markup import Node
from ricciscope_dashboard.routing.shared import METHOD, K
from ricciscope_dashboard.routing.view import CLEAR, View


def _k(view: View) -> int | None:
    """None gives each method one cluster for each label."""
    return view[K] if view.has(K) or subtypes.known_labels(view.study).nunique() < 2 else None


@exported
def clusters_by_method(view: View) -> ResultTable:
    return results.clusters_by_method(view.study, _k(view))


@exported
def method_scores(view: View) -> ResultTable:
    return results.method_scores(view.study, _k(view))


def answer(view: View) -> Node:
    return sentences.best_method(method_scores(view).rows)


def body(view: View) -> Node:
    scores, clusters = method_scores(view), clusters_by_method(view).rows
    clicks = [{CLEAR: "local", METHOD: method} for method in subtypes.methods(view.study)]
    labels = subtypes.known_labels(view.study)
    drawn = partitions(clusters[scores.rows.index], labels, scores.rows.get("accuracy"), clicks)
    return [
        cautions(scores),
        panel(
            view,
            "Methods side by side",
            graph(view, "partitions", drawn, height=f"{6.6 + 2.1 * len(scores):g}rem"),
            help="Each column is a sample. A cluster takes the colour of its commonest label, "
            "fainter if that label leads a larger cluster too; hover to see its members. Without "
            "labels, the last method's clusters stand in for them.",
            table=clusters_by_method,
            figure=True,
        ),
        panel(
            view,
            "Scores",
            short_table(scores, clicks),
            remark(
                "Accuracy pairs clusters with labels one to one. Outliers count here, so that "
                "every method is judged on the same samples. Methods named “after” another are "
                "our simpler versions of it."
            ),
            table=method_scores,
        ),
    ]
