"""Every method's clusters under the labels (Elkin et al. 2024, Fig. 3)."""

from ricciscope.narrative import samples as sentences
from ricciscope.results import samples as results
from ricciscope.results.table import ResultTable
from ricciscope.samples.methods import WASSERSTEIN
from ricciscope.study import subtypes
from ricciscope_dashboard.components.base import remark
from ricciscope_dashboard.components.panel import graph, panel
from ricciscope_dashboard.components.tables import cautions, short_table
from ricciscope_dashboard.figures.subtypes import partitions
from ricciscope_dashboard.pages.samples import wasserstein
from ricciscope_dashboard.pages.samples.scope import compared_k
from ricciscope_dashboard.routing.exports import exported
from ricciscope_dashboard.routing.fragments import meanwhile
from ricciscope_dashboard.routing.markup import Node
from ricciscope_dashboard.routing.method import METHOD, awaits_agreement
from ricciscope_dashboard.routing.view import CLEAR, View


def _at_hand(view: View, *, bar: bool = False) -> tuple[tuple[str, ...], Node]:
    """The methods to compare now; and the progress of the paper's, while it is computed."""
    names = tuple(subtypes.methods(view.study))
    if not wasserstein.is_optional(view):
        return names, None
    others = tuple(name for name in names if name != WASSERSTEIN)
    if awaits_agreement(view):
        return others, None
    subtypes.by_method(view.study, compared_k(view), only=others)  # the quick ones go first
    _, waiting = meanwhile(view, wasserstein.both_views, bar=bar)
    return (others, waiting) if waiting else (names, None)


@exported
def clusters_by_method(view: View) -> ResultTable:
    return results.clusters_by_method(view.study, compared_k(view), _at_hand(view)[0])


@exported
def method_scores(view: View) -> ResultTable:
    return results.method_scores(view.study, compared_k(view), _at_hand(view)[0])


def answer(view: View) -> Node:
    names, waiting = _at_hand(view)
    said = sentences.best_method(results.method_scores(view.study, compared_k(view), names).rows)
    lacking = len(names) < len(subtypes.methods(view.study))
    return [f"{said} Wasserstein is not yet among them.", waiting] if lacking else said


def body(view: View) -> Node:
    (names, waiting), study, k = _at_hand(view, bar=True), view.study, compared_k(view)
    scores = results.method_scores(study, k, names)
    clusters = results.clusters_by_method(study, k, names).rows
    clicks = [{CLEAR: "local", METHOD: method} for method in names]
    labels = subtypes.known_labels(study)
    drawn = partitions(clusters[scores.rows.index], labels, scores.rows.get("accuracy"), clicks)
    return [
        cautions(scores),
        wasserstein.offer(view) if awaits_agreement(view) else waiting,
        panel(
            view,
            "Methods side by side",
            graph(view, "partitions", drawn, height=f"{6.6 + 2.1 * len(scores):g}rem"),
            help="Each column is a sample. A cluster takes the colour of its commonest label, "
            "fainter if that label leads a larger cluster too; hover to see its members. Without "
            "labels, the first method's clusters stand in for them.",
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
