"""What curvature measures, on simulated examples that are computed as the controls move."""

from ricciscope_dashboard.components.base import Node
from ricciscope_dashboard.components.panel import heading
from ricciscope_dashboard.components.section_choice import section_choice
from ricciscope_dashboard.components.sections import Section, chosen_section
from ricciscope_dashboard.fragments import fragment
from ricciscope_dashboard.pages.learn import bridges, glossary, mass, noise, wiring
from ricciscope_dashboard.view import View

SECTIONS = {
    "bridges": Section("Bridges", bridges.answer, bridges.body),
    "mass": Section("Moving mass", mass.answer, mass.body),
    "noise": Section("Robustness", noise.answer, noise.body),
    "wiring": Section("Three networks", wiring.answer, wiring.body),
    "glossary": Section("Glossary", glossary.answer, glossary.body),
}


def page(view: View) -> Node:
    return [heading("Learn", answer(view)), section_choice(view, SECTIONS), body(view)]


@fragment
def answer(view: View) -> Node:
    return chosen_section(view, SECTIONS).answer(view)


@fragment
def body(view: View) -> Node:
    return chosen_section(view, SECTIONS).body(view)
