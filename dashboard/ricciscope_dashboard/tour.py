"""The guided tour: a study's story, a step at a time, over the live pages."""

from collections.abc import Callable
from dataclasses import replace

from dash import html

from ricciscope.errors import RicciScopeError
from ricciscope.narrative.story import STEPS, Story, story_of
from ricciscope.study.model import SIMULATED
from ricciscope_dashboard.components.base import link_button
from ricciscope_dashboard.components.caveats import fusion_caveat
from ricciscope_dashboard.routing.fragments import fragment, when_ready
from ricciscope_dashboard.routing.markup import Node, action
from ricciscope_dashboard.routing.view import PAGE, View

Stop = dict[str, list[str]]
"""The keys of the URL that a step is about, with their values."""

_STOPS: dict[str, Callable[[Story], Stop]] = {
    "subtypes": lambda _: {PAGE: ["samples"], "section": [], "method": ["wasserstein"], "k": []},
    "filter": lambda _: {PAGE: ["network"], "threshold": []},
    "core": lambda story: {PAGE: ["network"], "threshold": [f"{story.threshold:g}"]},
    "knockout": lambda story: {
        PAGE: ["knockout"],
        "out": story.knockout.knocked_out if story.knockout else [],
        "dampen": [],
    },
    "screen": lambda _: {PAGE: ["screens"], "section": [], "show": ["candidates"], "out": []},
    "shortlist": lambda _: {PAGE: ["targets"], "section": [], "keep": [], "disease": []},
    "certainty": lambda _: {PAGE: ["certainty"], "section": [], "gene": []},
}


def story_in(view: View) -> Story:
    """The story of the study, group and genes in the URL."""
    story = story_of(view.study, view.text("group"))
    return replace(story, focus=view.focus, watched=view.watched) if story.group else story


def stop_of(story: Story, step: str) -> Stop:
    return {**_STOPS[step](story), "tour": [step]}


@fragment
def buttons(view: View) -> Node:
    try:
        story = story_in(view)
        first = story.steps[:1]
    except RicciScopeError:  # the page says what is wrong
        return None
    report = link_button("Report", view.link("report"))
    return [report, *(_go("Tour", story, step) for step in first)]


@fragment
def bar(view: View) -> Node:
    """Lies over the page's heading, and uncovers it once the presenter strays from the step."""
    if view.text("tour") is None:
        return None
    story = story_in(view)
    if (step := view.choice("tour", STEPS)) not in story.steps:  # another group may lack it
        return None
    at, total = story.steps.index(step), len(story.steps)
    moves = [
        at > 0 and _go("← Back", story, story.steps[at - 1], key="ArrowLeft PageUp"),
        _go("Next →", story, story.steps[at + 1], key="ArrowRight PageDown")
        if at + 1 < total
        else link_button("Make a report", view.link("report"), primary=True),
        action("End the tour", {"tour": None}),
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
    )


def _words(view: View, story: Story, step: str) -> Node:
    if any(view.texts(key) != to for key, to in stop_of(story, step).items()):
        return None
    sentence, caveat, pairs = story.tell(step)
    return html.Div(
        [html.P(sentence, className="told"), html.P(caveat, className="note"), fusion_caveat(pairs)]
    )


def _go(label: str, story: Story, step: str, key: str = "") -> Node:
    """A button to a step, as soon as it is known where that step leads."""
    stop, pending = when_ready(lambda: stop_of(story, step))
    if stop is None:
        return pending
    changes = {name: values[0] for name, values in stop.items() if values}
    return action(label, {"*": "local", **changes}, key=key)
