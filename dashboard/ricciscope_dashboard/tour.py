"""The guided tour: a study's story, a step at a time, over the live pages."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from dash import html

from ricciscope.errors import RicciScopeError
from ricciscope.narrative.story import STEPS, STILL_TESTING, Story, story_of
from ricciscope.study.model import SIMULATED
from ricciscope_dashboard.components import endpoints
from ricciscope_dashboard.components.base import remark
from ricciscope_dashboard.components.contrasting import AGAINST, PAIRING, RECIPE, chosen_design
from ricciscope_dashboard.components.perturbing import RECOMPUTED
from ricciscope_dashboard.components.shortlist import chosen_disease, chosen_filters
from ricciscope_dashboard.components.wiring import SHUFFLES
from ricciscope_dashboard.routing.fragments import fragment, meanwhile, when_ready
from ricciscope_dashboard.routing.markup import Node, action, data, link
from ricciscope_dashboard.routing.method import METHOD
from ricciscope_dashboard.routing.parameters import pair_token
from ricciscope_dashboard.routing.shared import (
    DAMPEN,
    DISEASE,
    EDGE,
    FOCUS,
    GENE,
    KEEP,
    OUT,
    SUPPORT,
    THRESHOLD,
    UPTO,
    WATCH,
    WHY,
    K,
)
from ricciscope_dashboard.routing.view import (
    BEFORE_THE_TOUR,
    CLEAR,
    GROUP,
    PAGE,
    TOUR,
    Parameter,
    Text,
    View,
)

Stop = dict[str, list[str]]
"""The keys of the URL that a step is about, with their values."""

# The tour sets the focus, the threshold and the knockouts, and gives the user's back at its end.
_BORROWED = (FOCUS, THRESHOLD, SUPPORT, OUT, DAMPEN, *RECOMPUTED)
_UNTOUCHED: Stop = {str(key): [] for key in (*_BORROWED, "section")}
_ENDED = {**dict.fromkeys(_BORROWED, BEFORE_THE_TOUR), TOUR: None}


def _core(story: Story) -> Stop:
    """If an edge fails, a higher threshold has nothing to show; the edges' own curves have."""
    if story.edges_pass:
        return {PAGE: ["network"], THRESHOLD: [f"{story.tightest:g}"]}
    return {PAGE: ["evolution"], "edges": list(map(pair_token, story.edges.index)), GENE: []}


_STOPS: dict[str, Callable[[Story], Stop]] = {
    "subtypes": lambda _: {PAGE: ["samples"]},
    "comparison": lambda _: {PAGE: ["compare"], GENE: [], EDGE: []},
    "filter": lambda _: {PAGE: ["network"]},
    "core": _core,
    "knockout": lambda story: {
        PAGE: ["knockout"],
        OUT: story.knockout.knocked_out if story.knockout else [],
    },
    "screen": lambda _: {PAGE: ["screens"], "show": ["candidates"]},
    "shortlist": lambda _: {PAGE: ["targets"], UPTO: []},
    "certainty": lambda _: {PAGE: ["certainty"], GENE: []},
    "outcome": lambda story: {
        PAGE: ["outcome"],
        "adjust": list(story.question.adjust),
        **{key: [] for key in ("by", "curvature", GENE, EDGE)},
    },
}
PARAMETERS: Sequence[Parameter[Any]] = (
    *(GROUP, FOCUS, WATCH, METHOD, K, KEEP, DISEASE, SHUFFLES),
    *(AGAINST, PAIRING, *RECIPE),
    *endpoints.PARAMETERS,
)
"""The user's choices that a story follows."""


def story_in(view: View) -> Story:
    story = story_of(view.study, view[GROUP] or None)
    observed = endpoints.outcome_in(view) if endpoints.has_outcome(view) else None
    k = view[K] if view.has(K) else None
    story = replace(story, method=view[METHOD], k=k, outcome=observed)
    if not story.group:
        return story
    view = view.changed({GROUP: [story.group]})  # whichever group this page would open on
    story = replace(
        story,
        focus=view[FOCUS],
        watched=view[WATCH],
        against=view[AGAINST] if view.has(AGAINST) and len(view.study.groups) > 1 else None,
        keep=chosen_filters(view),
        disease=chosen_disease(view),
        shuffles=view[SHUFFLES] or None,
        **chosen_design(view),
    )
    # Most steps are about the watched pairs. A gene that was only looked up is no part of that.
    is_one_subject = not story.watched or any(story.focus[0] in pair for pair in story.watched)
    return story if is_one_subject else story.about(story.watched)


def stop_of(story: Story, step: str) -> Stop:
    is_usual = story.group in ("", *story.study.groups[:1])
    group: Stop = {} if is_usual else {GROUP: [story.group]}
    is_own = not story.group or list(story.focus) == story.study.focus_genes(story.group)
    focus: Stop = {} if is_own else {FOCUS: list(story.focus)}
    return {**_UNTOUCHED, **group, **focus, **_STOPS[step](story), TOUR: [step]}


@fragment
def buttons(view: View) -> Node:
    try:
        found, pending = when_ready(lambda: _starts(view))
    except RicciScopeError:  # the page says what is wrong
        return None
    return found or html.Div(pending, hidden=True)


def _starts(view: View) -> list[Node]:
    story = story_in(view)
    return [link(view, "Report", "report"), *(_go("Tour", story, one) for one in story.steps[:1])]


@fragment
def bar(view: View) -> Node:
    """Stands in for the page's heading, until the presenter strays from the step."""
    if not (step := view[TOUR]):
        return None
    story = story_in(view)
    if step not in story.steps:  # another group may lack it
        return None
    at, total = story.steps.index(step), len(story.steps)
    moves = [
        at > 0 and _go("← Back", story, story.steps[at - 1], key="ArrowLeft PageUp"),
        _go("Next →", story, story.steps[at + 1], key="ArrowRight PageDown")
        if at + 1 < total
        else link(view, "Make a report", "report", _ENDED, look="button primary"),
        action("End the tour", _ENDED),
    ]
    title = [
        html.H2(f"{at + 1} of {total} · {STEPS[step].title}"),
        story.study.simulated and html.Span(SIMULATED, className="badge simulated"),
        html.Div(moves, className="moves"),
    ]
    words, pending = when_ready(lambda: _words(view, story, step))
    return html.Section(
        [html.Div(title, className="tour-title"), words or pending],
        className="tour telling" if words or pending else "tour",
        **{"aria-label": "Guided tour", "aria-live": "polite"},
        **data(step=step),
    )


def _words(view: View, story: Story, step: str) -> Node:
    local: Stop = {key: [] for key in view.page.parameters if not key.follows and key != WHY}
    if any(view.given(Text(key)) != to for key, to in (local | stop_of(story, step)).items()):
        return None
    if step == "screen" and (clicked := view[WHY]):  # a slide has no room for the panel that tells
        story, step = replace(story, knock_out=clicked), "knockout"
    observed = replace(story, with_chance=False).tell(step)
    whole, waiting = meanwhile(view, lambda _: story.tell(step), bar=False)
    sentence, cautions, _ = whole or observed._replace(cautions=[*observed.cautions, STILL_TESTING])
    return html.Div([html.P(sentence, className="told"), remark(" ".join(cautions)), waiting])


def _go(label: str, story: Story, step: str, key: str = "") -> Node:
    """A button to a step, as soon as it is known where that step leads."""
    stop, pending = when_ready(lambda: stop_of(story, step))
    if stop is None:
        return pending
    changes = {name: to[0] if len(to) == 1 else to or None for name, to in stop.items()}
    return action(label, {CLEAR: "local", **changes}, key=key)
