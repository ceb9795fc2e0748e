"""The choice of section, with nothing beside it."""

from collections.abc import Mapping

from dash import html

from ricciscope_dashboard.components import controls
from ricciscope_dashboard.components.base import Node
from ricciscope_dashboard.components.sections import Section
from ricciscope_dashboard.view import View


def section_choice(view: View, sections: Mapping[str, Section]) -> Node:
    titles = {key: section.title for key, section in sections.items()}
    choose = controls.segments(view, "section", "Section", titles, inline=True)
    return html.Div(choose, className="section-bar")
