"""Every gene knocked out and every edge dampened. A new section is one more line in `SECTIONS`."""

import dash_mantine_components as dmc

from ricciscope.network.arrays import pair_name
from ricciscope.targets.table import PREDICTIONS
from ricciscope_dashboard.components import old_controls as controls
from ricciscope_dashboard.components.base import remark
from ricciscope_dashboard.components.sections import Section, Sections
from ricciscope_dashboard.components.watch_list import watch_focus, watch_list
from ricciscope_dashboard.pages.screens import candidates, doubles, ranked
from ricciscope_dashboard.pages.screens.scope import MAP, chosen_pair, on_map
from ricciscope_dashboard.routing.fragments import fragment
from ricciscope_dashboard.routing.markup import Node
from ricciscope_dashboard.routing.parameters import pair_token
from ricciscope_dashboard.routing.view import GROUP, VALUE, Page, View

SECTIONS = Sections(
    "Screens",
    {
        MAP: Section("Candidates", candidates.answer, candidates.body),
        "genes": Section("Genes", ranked.answer, ranked.body),
        "edges": Section("Edges", ranked.answer, ranked.body),
        "doubles": Section("Two at once", doubles.answer, doubles.body),
    },
)


def _draw(view: View) -> Node:
    view.network  # noqa: B018 - a study without one gets one message, not one in each panel
    tools = [pair_choice(view), watch_focus(view), remark(f"{PREDICTIONS}.")]
    return [*SECTIONS.top(view, *tools), SECTIONS.body(view), watch_list(view)]


@fragment
def pair_choice(view: View) -> Node:
    """Every section but the map is about one pair at a time."""
    if on_map(view) or not view.watched:
        return None
    pairs = {pair_token(pair): pair_name(pair) for pair in view.watched}
    chosen = pair_token(chosen_pair(view.shown))
    return controls.control(
        dmc.Select,
        "pair",
        "Pair",
        chosen,
        data=controls.options(pairs),
        allowDeselect=False,
        inline=True,
        w="12rem",
    )


page = Page(
    "screens", "Screens", "screens", _draw, [GROUP, SECTIONS.parameter], search={"out": VALUE}
)
