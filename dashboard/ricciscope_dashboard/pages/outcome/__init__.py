"""Whether each patient's own curvature goes with what became of them."""

from collections.abc import Callable

from dash import html

from ricciscope_dashboard.components import endpoints
from ricciscope_dashboard.components.base import row
from ricciscope_dashboard.components.sections import Section, Sections
from ricciscope_dashboard.pages.outcome import curves, patients, risk, scope, screen
from ricciscope_dashboard.routing.fragments import Draw, fragment
from ricciscope_dashboard.routing.markup import Node, link
from ricciscope_dashboard.routing.shared import FOCUS, WATCH
from ricciscope_dashboard.routing.view import VALUE, Page, View


def _needing_an_outcome(body: Draw) -> Draw:
    """Without one, the way to choose it stands above what says so."""

    def draw(view: View) -> Node:
        if endpoints.has_outcome(view):
            return body(view)
        return [endpoints.endpoint_panel(view), _way_to_the_sheet(view), no_outcome(view)]

    return draw


def _way_to_the_sheet(view: View) -> Node:
    way = link(view, "Add columns to the sample sheet", "study", {"section": "samples"})
    return len(view.study.sheet) > 0 and html.Div(way, className="row correcting")


SECTIONS = Sections(
    "Outcome",
    {
        "curves": Section("Groups", curves.answer, _needing_an_outcome(curves.body)),
        "screen": Section("Edges and genes", screen.answer, _needing_an_outcome(screen.body)),
        "risk": Section("Risk score", risk.answer, _needing_an_outcome(risk.body)),
        "patients": Section("Patients", patients.answer, patients.body),
    },
    lacking="Does a patient's own curvature go with survival, or with response? To ask that, a "
    "study needs expression and an outcome.",
)
_SETTINGS: dict[str, list[Callable[[View], Node]]] = {
    "curves": [scope.split_control, fragment(scope.which_control), scope.adjust_control],
    "screen": [screen.control, scope.adjust_control],
    "risk": [risk.control],
}


def _draw(view: View) -> Node:
    return [*SECTIONS.top(view, tools(view)), settings(view), SECTIONS.body(view)]


@fragment
def tools(view: View) -> Node:
    return [
        view[SECTIONS.parameter] in _SETTINGS and endpoints.endpoint_control(view),
        scope.metric_control(view),
    ]


@fragment
def settings(view: View) -> Node:
    """These stay in sight when a model is refused, since they may be the way out."""
    own = _SETTINGS.get(view[SECTIONS.parameter])
    return row(*(draw(view) for draw in own)) if own and endpoints.has_outcome(view) else None


@fragment
def no_outcome(view: View) -> Node:
    """Its error offers the studies that have one."""
    endpoints.outcome_in(view)


page = Page(
    "outcome",
    "Outcome",
    "outcome",
    _draw,
    [
        *(FOCUS, WATCH, SECTIONS.parameter),
        *(one for part in (endpoints, scope, screen, risk, patients) for one in part.PARAMETERS),
    ],
    search=scope.choosing("gene", VALUE),
    example="freije",
)
