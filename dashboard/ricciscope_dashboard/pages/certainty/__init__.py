"""Whether the findings would survive other patients."""

from ricciscope.study import uncertainty
from ricciscope_dashboard.components.sections import Section, Sections
from ricciscope_dashboard.pages.certainty import edges, stability
from ricciscope_dashboard.routing.markup import Node
from ricciscope_dashboard.routing.view import GROUP, VALUE, Page, View

SECTIONS = Sections(
    "How sure",
    {
        "focus": Section("Focus genes", edges.focus_answer, edges.focus_body),
        "edges": Section("Every edge", edges.whole_answer, edges.whole_body),
        "screen": Section("Screen candidates", stability.answer, stability.body),
    },
)


def _draw(view: View) -> Node:
    uncertainty.resampling(view.study, view.group)  # a group that has none gets one message
    return [*SECTIONS.top(view), SECTIONS.body(view)]


page = Page(
    "certainty", "How sure", "certainty", _draw, [GROUP, SECTIONS.parameter], search={"gene": VALUE}
)
