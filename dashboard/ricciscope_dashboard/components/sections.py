"""A large page's sections, each with a sentence and panels of its own."""

from collections.abc import Mapping
from typing import NamedTuple

from dash import html

from ricciscope.targets.table import PREDICTIONS
from ricciscope_dashboard.components import controls
from ricciscope_dashboard.components.base import Node, note
from ricciscope_dashboard.fragments import Draw
from ricciscope_dashboard.view import View


class Section(NamedTuple):
    title: str
    answer: Draw
    body: Draw


def chosen_section(view: View, sections: Mapping[str, Section]) -> Section:
    return sections[view.choice("section", sections)]


def section_bar(view: View, sections: Mapping[str, Section], *tools: Node) -> Node:
    """The choice of section, over results that are predictions."""
    titles = {key: section.title for key, section in sections.items()}
    choose = controls.segments(view, "section", "Section", titles, inline=True)
    return html.Div([choose, *tools, note(f"{PREDICTIONS}.")], className="section-bar")


def beside(main: Node, side: Node) -> Node:
    """Panels that scroll, and beside them one that stays in sight."""
    return html.Div(
        [html.Div(part, className="stack") for part in (main, side)], className="beside"
    )
