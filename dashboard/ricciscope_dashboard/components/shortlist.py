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


def chosen_filters(view: View) -> list[str] | None:
    return view[KEEP] if view.has(KEEP) else None


def chosen_disease(view: View) -> str | None:
    return view[DISEASE] if view[DISEASE] and view[DISEASE] in targets.diseases() else None


def shortlist(view: View, screen: Screen) -> Shortlist:
    found = targets.targets(view.study, view.group, screen, disease=chosen_disease(view))
    steps = found.filters(chosen_filters(view))
    named = filter(None, [*view[KEEP], view[DISEASE]])
    return Shortlist(found, steps, [n for n in named if n not in (*steps, chosen_disease(view))])
