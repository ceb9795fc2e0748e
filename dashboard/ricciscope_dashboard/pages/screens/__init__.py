"""Every gene knocked out and every edge dampened."""

from ricciscope.targets.table import PREDICTIONS
from ricciscope_dashboard.components import watch_list
from ricciscope_dashboard.components.base import remark
from ricciscope_dashboard.components.sections import Section, Sections
from ricciscope_dashboard.components.wiring import SHUFFLES
from ricciscope_dashboard.pages.screens import candidates, doubles, ranked
from ricciscope_dashboard.pages.screens.scope import (
    DOUBLES,
    EDGES,
    GENES,
    MAP,
    RANK,
    SECTION,
    TITLES,
)
from ricciscope_dashboard.routing.fragments import fragment
from ricciscope_dashboard.routing.markup import Node
from ricciscope_dashboard.routing.shared import OUT, PAIR, WATCH, WHY
from ricciscope_dashboard.routing.view import GROUP, VALUE, Page, View

_PARTS = {MAP: candidates, GENES: ranked, EDGES: ranked, DOUBLES: doubles}
SECTIONS = Sections(
    "Screens", {key: Section(TITLES[key], part.answer, part.body) for key, part in _PARTS.items()}
)
SECTIONS.parameter = SECTION  # the parts that sections share read it too


def _draw(view: View) -> Node:
    view[WATCH]  # a bad list, or a study without a network, gets one message and not several
    tools = [pair_choice(view), watch_list.watch_focus(view), remark(f"{PREDICTIONS}.")]
    return [*SECTIONS.top(view, *tools), SECTIONS.body(view), watch_list.watch_list(view)]


@fragment
def pair_choice(view: View) -> Node:
    """Every section but the map is about one pair at a time."""
    if view[SECTION] == MAP or not view[WATCH]:
        return None
    return watch_list.choose_pair(view, inline=True, w="12rem")


page = Page(
    "screens",
    "Screens",
    "screens",
    _draw,
    [
        GROUP,
        SECTION,
        PAIR,
        OUT,
        WHY,
        RANK,
        SHUFFLES,
        candidates.SHOW,
        ranked.OUTCOME,
        *watch_list.PARAMETERS,
    ],
    search={WHY: VALUE},
)
