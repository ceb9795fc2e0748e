"""From the knockout screen's candidates to drug targets."""

from ricciscope_dashboard.components.base import Node
from ricciscope_dashboard.components.panel import heading
from ricciscope_dashboard.components.sections import Section, chosen_section, section_bar
from ricciscope_dashboard.components.watch_list import watch_list
from ricciscope_dashboard.fragments import fragment
from ricciscope_dashboard.pages.targets import enrichment, files, funnel
from ricciscope_dashboard.view import View

SECTIONS = {
    "funnel": Section("Funnel", funnel.answer, funnel.body),
    "enrichment": Section("Enrichment", enrichment.answer, enrichment.body),
    "files": Section("Your files", files.answer, files.body),
}


def page(view: View) -> Node:
    view.network  # noqa: B018 - a study without one gets one message, not one in each panel
    return [heading("Targets", answer(view)), bar(view), body(view), pairs(view)]


@fragment
def answer(view: View) -> Node:
    return chosen_section(view, SECTIONS).answer(view)


@fragment
def bar(view: View) -> Node:
    return section_bar(view, SECTIONS)


@fragment
def body(view: View) -> Node:
    return chosen_section(view, SECTIONS).body(view)


@fragment
def pairs(view: View) -> Node:
    return None if view.text("section") == "files" else watch_list(view)
