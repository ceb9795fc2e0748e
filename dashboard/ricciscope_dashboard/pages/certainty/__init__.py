"""Whether the findings would survive other patients."""

from ricciscope.study import uncertainty
from ricciscope_dashboard.components.base import Node
from ricciscope_dashboard.components.panel import heading
from ricciscope_dashboard.components.section_choice import section_choice
from ricciscope_dashboard.components.sections import Section, chosen_section
from ricciscope_dashboard.fragments import fragment
from ricciscope_dashboard.pages.certainty import edges, stability
from ricciscope_dashboard.view import View

SECTIONS = {
    "focus": Section("Focus genes", edges.focus_answer, edges.focus_body),
    "edges": Section("Every edge", edges.whole_answer, edges.whole_body),
    "screen": Section("Screen candidates", stability.answer, stability.body),
}


def page(view: View) -> Node:
    uncertainty.resampling(view.study, view.group)  # a group that has none gets one message
    return [heading("How sure", answer(view)), section_choice(view, SECTIONS), body(view)]


@fragment
def answer(view: View) -> Node:
    return chosen_section(view, SECTIONS).answer(view)


@fragment
def body(view: View) -> Node:
    return chosen_section(view, SECTIONS).body(view)
