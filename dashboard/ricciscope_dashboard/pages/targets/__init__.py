"""From the knockout screen's candidates to drug targets."""

from ricciscope.targets.table import PREDICTIONS
from ricciscope_dashboard.components import watch_list
from ricciscope_dashboard.components.base import remark
from ricciscope_dashboard.components.sections import Section, Sections
from ricciscope_dashboard.pages.targets import enrichment, files, funnel
from ricciscope_dashboard.routing.fragments import fragment
from ricciscope_dashboard.routing.markup import Node
from ricciscope_dashboard.routing.shared import WATCH
from ricciscope_dashboard.routing.view import GROUP, Page, View

SECTIONS = Sections(
    "Targets",
    {
        "funnel": Section("Funnel", funnel.answer, funnel.body),
        "enrichment": Section("Enrichment", enrichment.answer, enrichment.body),
        "files": Section("Your files", files.answer, files.body),
    },
)


def _draw(view: View) -> Node:
    view[WATCH]  # a bad list, or a study without a network, gets one message and not several
    return [*SECTIONS.top(view, remark(f"{PREDICTIONS}.")), SECTIONS.body(view), pairs(view)]


@fragment
def pairs(view: View) -> Node:
    return None if view[SECTIONS.parameter] == "files" else watch_list.watch_list(view)


_OWN = [one for part in (funnel, enrichment, files, watch_list) for one in part.PARAMETERS]
page = Page("targets", "Targets", "targets", _draw, [GROUP, SECTIONS.parameter, *_OWN])
