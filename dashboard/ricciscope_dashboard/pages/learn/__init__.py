"""What curvature measures, on simulated examples that are computed as the controls move."""

from ricciscope_dashboard.components.base import Node
from ricciscope_dashboard.components.panel import heading as heading
from ricciscope_dashboard.components.sections import Section, Sections
from ricciscope_dashboard.fragments import fragment as fragment
from ricciscope_dashboard.pages.learn import bridges, glossary, mass, noise, wiring
from ricciscope_dashboard.view import View

SECTIONS = Sections(
    "Learn",
    {
        "bridges": Section("Bridges", bridges.answer, bridges.body),
        "mass": Section("Moving mass", mass.answer, mass.body),
        "noise": Section("Robustness", noise.answer, noise.body),
        "wiring": Section("Three networks", wiring.answer, wiring.body),
        "glossary": Section("Glossary", glossary.answer, glossary.body),
    },
)


def page(view: View) -> Node:
    return [*SECTIONS.top(view), SECTIONS.body(view)]
