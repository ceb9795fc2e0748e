"""What curvature measures, on simulated examples that are computed as the controls move."""

from ricciscope_dashboard.components.sections import Section, Sections
from ricciscope_dashboard.pages.learn import bridges, glossary, mass, noise, wiring
from ricciscope_dashboard.routing.markup import Node
from ricciscope_dashboard.routing.view import Page, View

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


def _draw(view: View) -> Node:
    return [*SECTIONS.top(view), SECTIONS.body(view)]


_DIALS = (
    bridges.BRIDGES,
    bridges.SCALE,
    mass.SHARED,
    mass.MOVED,
    noise.PULL,
    noise.NOISE,
    wiring.WALKED,
)
page = Page("learn", "Learn", "learn", _draw, [SECTIONS.parameter, *_DIALS])
