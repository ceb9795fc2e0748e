"""The story's main steps, each a card with its sentence, its cautions and a small figure.

They are worked out one at a time, so the page never has more than one job running, and starts no
other once the user has left it. What was observed comes first, and then what chance would give.
"""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple, TypeAlias

from dash import html

from ricciscope.errors import RicciScopeError
from ricciscope.jobs import memoised
from ricciscope.jobs.peeking import if_cached
from ricciscope.narrative.findings import Finding
from ricciscope.narrative.story import STEPS, STILL_TESTING, Story
from ricciscope.study import subtypes
from ricciscope.study.model import Study
from ricciscope_dashboard import tour
from ricciscope_dashboard.components.base import empty, remark, row
from ricciscope_dashboard.components.panel import graph
from ricciscope_dashboard.figures.style import Figure, group_colours
from ricciscope_dashboard.figures.subtypes import sample_map
from ricciscope_dashboard.report import asked
from ricciscope_dashboard.report.exhibits import Exhibit, edges, groups, knockouts, outcome
from ricciscope_dashboard.routing.deferring import deferred
from ricciscope_dashboard.routing.fragments import Draw, fragment, meanwhile
from ricciscope_dashboard.routing.markup import Node, action, link
from ricciscope_dashboard.routing.parameters import Texts
from ricciscope_dashboard.routing.view import PAGE, PAGES, STUDY, TOUR, Changes, View, toggle

ASKED = Texts("work")
"""The steps that the user wants, though they are long on this study."""

_LONG = "On a study of this size this takes a while, so it waits until you ask."


def _map(story: Story) -> Exhibit:
    """The report's heatmap has too many cells for a card."""
    labels = subtypes.known_labels(story.study)
    places = subtypes.sample_map(story.study, story.method).positions
    drawn = sample_map(places, labels, group_colours(labels), chosen=None)
    return Exhibit(drawn, "Samples that are alike lie close together.")


_EXHIBITS: dict[str, Callable[[Story], Exhibit]] = {
    "subtypes": _map,
    "filter": edges.filtering,
    "screen": knockouts.screen,
    "comparison": groups.comparison,
    "outcome": outcome.tie,
}


class _Stage(NamedTuple):
    step: str
    with_chance: bool


_ORDER = [
    _Stage("subtypes", True),  # it has nothing to shuffle
    *(_Stage(step, False) for step in ("filter", "comparison", "outcome")),
    _Stage("screen", True),  # its figure is the effects over their shuffles
    *(_Stage(step, True) for step in ("filter", "comparison", "outcome")),
]
_FIRST = {stage.step: stage for stage in reversed(_ORDER)}
_Choices: TypeAlias = tuple[tuple[str, tuple[str, ...]], ...]
_Told: TypeAlias = tuple[Finding, Exhibit]


@memoised
def _work_out(_study: Study, choices: _Choices, stage: _Stage) -> _Told:
    story = asked.reported_in(View({key: list(values) for key, values in choices}))
    story = replace(story, with_chance=stage.with_chance)
    is_drawn = stage == _FIRST[stage.step]
    return story.tell(stage.step), _EXHIBITS[stage.step](story) if is_drawn else Exhibit()


def _choices(view: View) -> _Choices:
    own = ((one, tuple(view.query[one])) for one in asked.PARAMETERS if view.has(one))
    return (PAGE, (view[PAGE],)), (STUDY, (view[STUDY],)), *own


def _is_wanted(view: View, story: Story, step: str) -> bool:
    return step in story.steps and (story.is_quick(step) or step in view[ASKED])


def _in_turn(view: View, story: Story, stage: _Stage) -> tuple[_Told | None, Node]:
    """A stage once those before it have ended; until then, what stands in for it."""

    def attempt(which: _Stage) -> tuple[_Told | None, Node]:
        return meanwhile(view, lambda _: _work_out(story.study, _choices(view), which))

    for earlier in _ORDER[: _ORDER.index(stage)]:
        with suppress(RicciScopeError):  # its own card says so
            if _is_wanted(view, story, earlier.step) and (waiting := attempt(earlier)[1]):
                return None, html.Div(waiting, hidden=True)
    return attempt(stage)


def _if_known(view: View, story: Story, step: str) -> tuple[_Told | None, Node]:
    """A long step is shown unasked only if another page, or `prepare`, has worked it out."""
    choices = _choices(view)

    def look() -> _Told:
        finding, _ = _work_out(story.study, choices, _Stage(step, True))
        return finding, _work_out(story.study, choices, _FIRST[step])[1]

    return meanwhile(view, lambda _: if_cached((story.study, choices, step), look), bar=False)


def _said(finding: Finding, *more: Node) -> Node:
    sentence = html.P(finding.sentence, className="finding")
    return html.Div([sentence, remark(" ".join(finding.cautions)), *more], className="said")


def _leading(figure: Figure, there: Changes) -> Figure:
    """A click on the figure opens its page, at what was clicked."""
    traces = []
    for trace in figure["data"]:
        own = trace.get("meta")
        clicks = [{**there, **(one or {})} for one in own] if isinstance(own, list) else there
        traces.append(trace | {"meta": clicks})
    return figure | {"data": traces, "layout": figure["layout"] | {"dragmode": False}}


def _card(step: str) -> Draw:
    def tested(view: View) -> Node:
        """Drawn again as the jobs end, which the figure beside it need not be."""
        story = asked.reported_in(view)
        told, waiting = _in_turn(view, story, _Stage(step, True))
        if told:
            return _said(told[0])
        observed, _ = _work_out(story.study, _choices(view), _FIRST[step])
        return _said(observed, remark(STILL_TESTING, warning=True), waiting)

    words = fragment(tested, f"overview-{step}-words")

    def body(view: View, story: Story, there: Changes) -> Node:
        is_wanted = _is_wanted(view, story, step)
        told, waiting = (
            _in_turn(view, story, _FIRST[step]) if is_wanted else _if_known(view, story, step)
        )
        if waiting:
            return html.Div([waiting, remark("Waiting its turn…")], className="unfinished")
        if told is None:
            ask = action("Work it out", {ASKED: toggle(step)})
            return html.Div([empty(_LONG), row(ask)], className="unfinished")
        finding, (figure, caption, *_) = told
        height = "23rem" if step == "outcome" else "18rem"  # it has a table under its curves
        return [
            words(view) if is_wanted and not _FIRST[step].with_chance else _said(finding),
            figure and graph(view, step, _leading(figure, there), height=height),
            caption and html.P(caption, className="note caption"),
        ]

    @deferred(f"overview-{step}")
    def draw(view: View) -> Node:
        try:
            story, pending = meanwhile(view, asked.reported_in, bar=False)
        except RicciScopeError:  # the banner says what is wrong
            return None
        if story is None or step not in story.steps:
            return pending
        stop = tour.stop_of(story, step)
        path = stop[PAGE][0]
        there = {key: to for key, to in stop.items() if to and key != TOUR} | {PAGE: path}
        try:
            inside = body(view, story, there)
        except RicciScopeError as error:
            view.failures.append(str(error))
            inside = html.Div(remark(str(error), warning=True), className="unfinished")
        onward = link(view, f"Open {PAGES[path].title} →", path, there, look="link")
        header = html.Div([html.H2(STEPS[step].title), html.Div(onward)], className="panel-header")
        return html.Section([header, html.Div(inside)], className="panel")

    return draw


CARDS = [_card(step) for step in _EXHIBITS]
