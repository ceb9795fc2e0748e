"""The user's shortlist of targets, as the URL has it."""

from typing import NamedTuple

from ricciscope.perturb.ranking import Screen
from ricciscope.study import targets
from ricciscope.targets.table import TargetTable
from ricciscope_dashboard.routing.shared import DISEASE, KEEP
from ricciscope_dashboard.routing.view import View


class Shortlist(NamedTuple):
    """A link may outlive a list or a DepMap file: what it names in vain is `passed_over`."""

    found: TargetTable
    steps: list[str]
    passed_over: list[str]


def shortlist(view: View, screen: Screen) -> Shortlist:
    named = view[DISEASE]
    disease = named if named and named in targets.diseases() else None
    found = targets.targets(view.study, view.group, screen, disease=disease)
    chosen = view[KEEP] if view.has(KEEP) else found.usual_steps
    gone = [step for step in chosen if step not in found.steps]
    gone += [named] * bool(named and not disease)
    return Shortlist(found, [step for step in chosen if step in found.steps], gone)
