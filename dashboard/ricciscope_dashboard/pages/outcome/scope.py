"""The question that every section is about, and what divides the patients."""

from contextlib import suppress
from typing import Any

from ricciscope.errors import MissingInputError
from ricciscope.network.arrays import Metric, pair_name
from ricciscope.study import outcome, outcome_screen, patients
from ricciscope.study.outcome import Features, Question, Split
from ricciscope_dashboard.components import controls
from ricciscope_dashboard.components.endpoints import outcome_in
from ricciscope_dashboard.components.gene_boxes import BY_ANY_NAME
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


def question(view: View, *, adjusted: bool = True) -> Question:
    metric: Metric = "weighted" if view[METRIC] == "weighted" else "hop"
    return Question(view.study, outcome_in(view), tuple(view[ADJUST] if adjusted else ()), metric)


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
    names = {_token(one): one if isinstance(one, str) else pair_name(one) for one in places}
    props = {"changes": choosing(kind, VALUE), "w": "11rem", **BY_ANY_NAME, **controls.SMALL}
    return controls.pick(f"which-{kind}", kind.title(), names, _token(chosen), **props)


def adjust_control(view: View) -> Node:
    if not (columns := _columns(view)):
        return None
    props = {"placeholder": "Add a column of the sheet", **controls.SMALL}
    return controls.pick_several(ADJUST, "Adjust for", columns, view.shown[ADJUST], **props)


def metric_control(view: View) -> Node:
    return has_curvature(view) and controls.segments(view, METRIC, "Distances", **controls.SMALL)


def _token(place: str | tuple[str, str]) -> str:
    return place if isinstance(place, str) else pair_token(place)


def _ranked(view: View, kind: str) -> list[Any]:
    which: Features = "genes" if kind == "gene" else "edges"
    return list(outcome_screen.screen(question(view), which, permutations=0).index)
