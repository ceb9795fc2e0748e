"""The question that every section is about, and what divides the patients."""

from contextlib import suppress
from typing import Any

from ricciscope.errors import MissingInputError
from ricciscope.narrative.words import name_of
from ricciscope.network.arrays import Metric
from ricciscope.study import outcome, outcome_screen, patients
from ricciscope.study.outcome import Features, Question, Split
from ricciscope_dashboard.components import controls
from ricciscope_dashboard.components.base import row
from ricciscope_dashboard.components.endpoints import outcome_in
from ricciscope_dashboard.components.gene_boxes import BY_ANY_NAME
from ricciscope_dashboard.components.panel import explained
from ricciscope_dashboard.routing.markup import Node
from ricciscope_dashboard.routing.method import METHOD
from ricciscope_dashboard.routing.parameters import Choice, Texts, pair_token
from ricciscope_dashboard.routing.shared import EDGE, GENE, K
from ricciscope_dashboard.routing.view import VALUE, Changes, View

_COLUMN = "column:"
_OF_CURVATURE = {
    "network": "Network curvature",
    "gene": "A gene's curvature",
    "edge": "An edge's curvature",
}
_MOST_LISTED = 5000
_ABOUT_METRIC = (
    "A patient's curvature comes from their own expression, laid on the network. With Hops, every "
    "edge is one step long. With Weighted, its length depends on that expression too."
)


class _Columns(Texts):
    """Columns of the sheet that can be adjusted for."""

    def read(self, view: View) -> list[str]:
        return [name for name in view.given(self) if name in _columns(view)]

    def notices(self, view: View) -> list[str]:
        others = [name for name in view.given(self) if name not in _columns(view)]
        return [f"“{name}” cannot be adjusted for here, and is passed over." for name in others]


def _columns(view: View) -> list[str]:
    return outcome.columns(Question(view.study, outcome_in(view)))


def has_curvature(view: View) -> bool:
    with suppress(MissingInputError):
        return bool(patients.levels(view.study))
    return False


def _splits(view: View) -> dict[str, str]:
    first = sorted(_columns(view), key=lambda name: name != view.study.group_column)
    by_column = {_COLUMN + name: name for name in first}
    return {**(_OF_CURVATURE if has_curvature(view) else {}), **by_column, "clusters": "Clusters"}


def _usual_split(view: View) -> str:
    named = "gene" if view.given(GENE) else "edge" if view.given(EDGE) else ""
    return named if named in _splits(view) else next(iter(_splits(view)))


METRIC = Choice("curvature", {"hop": "Hops", "weighted": "Weighted"})
ADJUST = _Columns("adjust")
BY = Choice("by", _splits, _usual_split)
PARAMETERS = (METRIC, ADJUST, BY, GENE, EDGE, METHOD, K)


def choosing(kind: str, which: object) -> Changes:
    """What a click on a "gene" or an "edge" changes."""
    return {GENE: None, EDGE: None, BY: None, (GENE if kind == "gene" else EDGE): which}


def metric(view: View) -> Metric:
    return "weighted" if view[METRIC] == "weighted" else "hop"


def question(view: View, *, adjusted: bool = True) -> Question:
    adjust = tuple(view[ADJUST] if adjusted else ())
    return Question(view.study, outcome_in(view), adjust, metric(view))


def split(view: View) -> Split:
    if (by := view[BY]).startswith(_COLUMN):
        return Split("column", by.removeprefix(_COLUMN))
    if by == "clusters":
        return Split("clusters", (view[METHOD], view[K]))
    return Split() if by == "network" else one_of_many(view, by)


def one_of_many(view: View, kind: str) -> Split:
    """The chosen "gene" or "edge"; until there is one, the screen's strongest."""
    if kind == "gene":
        return Split("gene", view[GENE] or _ranked(view, "gene")[0])
    return Split("edge", view[EDGE] or _ranked(view, "edge")[0])


def split_control(view: View) -> Node:
    return controls.select(view, BY, "Split by", w="11.5rem", **controls.SMALL)


def which_control(view: View) -> Node:
    """The genes or edges, from the one most tied to outcome."""
    if (kind := view[BY]) not in ("gene", "edge"):
        return None
    chosen = outcome.feature_of(question(view), one_of_many(view, kind))
    places = [*_ranked(view, kind)[:_MOST_LISTED], chosen]
    names = {_token(one): name_of(one) for one in places}
    props = {"changes": choosing(kind, VALUE), "w": "11rem", **BY_ANY_NAME, **controls.SMALL}
    return controls.pick(f"which-{kind}", kind.title(), names, _token(chosen), **props)


def adjust_control(view: View) -> Node:
    if not (columns := _columns(view)):
        return None
    props = {"placeholder": "Add a column", **controls.SMALL}
    return controls.pick_several(ADJUST, "Adjust for", columns, view.shown[ADJUST], **props)


def metric_control(view: View) -> Node:
    choice = controls.segments(view, METRIC, "Distances", **controls.SMALL)
    return has_curvature(view) and row(choice, explained(_ABOUT_METRIC))


def _token(place: str | tuple[str, str]) -> str:
    return place if isinstance(place, str) else pair_token(place)


def _ranked(view: View, kind: str) -> list[Any]:
    which: Features = "genes" if kind == "gene" else "edges"
    return list(outcome_screen.screen(question(view), which, permutations=0).index)
