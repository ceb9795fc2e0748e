"""The story that a view asks for, and its download."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import flask

from ricciscope.narrative.story import Story
from ricciscope_dashboard import tour
from ricciscope_dashboard.components.perturbing import RECOMPUTED, TRIED, perturbation
from ricciscope_dashboard.report import render
from ricciscope_dashboard.report.sections import sections
from ricciscope_dashboard.routing.exports import attachment, file_stem
from ricciscope_dashboard.routing.shared import THRESHOLD
from ricciscope_dashboard.routing.view import Parameter, View
from ricciscope_dashboard.routing.waiting import answering

PARAMETERS: Sequence[Parameter[Any]] = (*tour.PARAMETERS, THRESHOLD, *TRIED, *RECOMPUTED)


def reported_in(view: View) -> Story:
    """The tour's story, at the user's threshold and with the user's knockouts."""
    story = tour.story_in(view)
    if not story.group:
        return story
    change, recomputed = perturbation(view, TRIED), perturbation(view, RECOMPUTED)
    return replace(
        story,
        threshold=view[THRESHOLD],
        knock_out=change.knock_out,
        dampen=change.dampen,
        recomputed=recomputed,
    )


def download() -> flask.Response:
    with answering(flask.request.get_json()["address"]) as view:
        story = reported_in(view)
        sections(story)  # whatever is not computed yet waits as a job of its own
        return attachment(f"{file_stem(view, 'report')}.html", lambda: render(story).encode())
