"""Whether the findings would survive other patients."""

from ricciscope.study import uncertainty
from ricciscope_dashboard.components.base import Node
from ricciscope_dashboard.components.panel import heading as heading
from ricciscope_dashboard.components.sections import Section, Sections
from ricciscope_dashboard.fragments import fragment as fragment
from ricciscope_dashboard.pages.certainty import edges, stability
from ricciscope_dashboard.view import View

SECTIONS = Sections(
    "How sure",
    {
        "focus": Section("Focus genes", edges.focus_answer, edges.focus_body),
        "edges": Section("Every edge", edges.whole_answer, edges.whole_body),
        "screen": Section("Screen candidates", stability.answer, stability.body),
    },
)


def page(view: View) -> Node:
    uncertainty.resampling(view.study, view.group)  # a group that has none gets one message
    return [*SECTIONS.top(view), SECTIONS.body(view)]
