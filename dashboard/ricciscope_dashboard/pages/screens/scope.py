"""The section, the screen and the pair that the page is about."""

from ricciscope.errors import InputError
from ricciscope.network.arrays import Pair
from ricciscope.perturb.doubles import DoubleKnockouts
from ricciscope.perturb.ranking import Screen
from ricciscope.study import screens
from ricciscope_dashboard.components.watch_list import named_pair
from ricciscope_dashboard.routing.parameters import Choice
from ricciscope_dashboard.routing.shared import WATCH
from ricciscope_dashboard.routing.view import View

MAP, GENES, EDGES, DOUBLES = "map", "genes", "edges", "doubles"
TITLES = {MAP: "Candidates", GENES: "Genes", EDGES: "Edges", DOUBLES: "Two at once"}
SECTION = Choice("section", TITLES)


def watched(view: View) -> list[Pair]:
    if not (pairs := view[WATCH]):
        raise InputError("No pair is watched. Add one under “Pairs to watch”.")
    return pairs


def knockouts(view: View) -> Screen:
    return screens.knockouts(view.study, view.group, watched(view))


def two_at_once(view: View) -> DoubleKnockouts:
    return screens.doubles(view.study, view.group, watched(view))


def chosen_pair(view: View) -> Pair:
    return named_pair(view) or watched(view)[0]
