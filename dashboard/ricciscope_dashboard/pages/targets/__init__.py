"""From the knockout screen's candidates to drug targets."""

from ricciscope.targets.table import PREDICTIONS
from ricciscope_dashboard.components.base import Node, note
from ricciscope_dashboard.components.panel import heading as heading
from ricciscope_dashboard.components.sections import Section, Sections
from ricciscope_dashboard.components.watch_list import watch_list
from ricciscope_dashboard.fragments import fragment
from ricciscope_dashboard.pages.targets import enrichment, files, funnel
from ricciscope_dashboard.view import View

SECTIONS = Sections(
    "Targets",
    {
        "funnel": Section("Funnel", funnel.answer, funnel.body),
        "enrichment": Section("Enrichment", enrichment.answer, enrichment.body),
        "files": Section("Your files", files.answer, files.body),
    },
)


def page(view: View) -> Node:
    view.network  # noqa: B018 - a study without one gets one message, not one in each panel
    return [*SECTIONS.top(view, note(f"{PREDICTIONS}.")), SECTIONS.body(view), pairs(view)]


@fragment
def pairs(view: View) -> Node:
    return None if view.text("section") == "files" else watch_list(view)
