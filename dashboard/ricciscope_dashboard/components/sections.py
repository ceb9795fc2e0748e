"""A large page's sections, each with a sentence and panels of its own."""

from collections.abc import Mapping
from typing import NamedTuple

from dash import html

from ricciscope.errors import MissingInputError
from ricciscope_dashboard.components import controls
from ricciscope_dashboard.components.panel import heading
from ricciscope_dashboard.routing.fragments import Draw, fragment
from ricciscope_dashboard.routing.markup import Node
from ricciscope_dashboard.routing.parameters import Choice
from ricciscope_dashboard.routing.view import View


class Section(NamedTuple):
    title: str
    answer: Draw
    body: Draw


class Sections(dict[str, Section]):
    """The sections of the page with this title, by their value of the URL's `section`.

    `lacking` stands in for the sentence of a section whose input the study does not have.
    """

    def __init__(self, title: str, sections: Mapping[str, Section], *, lacking: str = "") -> None:
        super().__init__(sections)
        self.title, self._lacking = title, lacking
        self.parameter = Choice("section", {key: one.title for key, one in sections.items()})
        self._sentence = fragment(self._answer, f"{title}-answer")
        self.body = fragment(lambda view: self._chosen(view).body(view), f"{title}-body")
        self._choice = fragment(self._choice_of, f"{title}-choice")

    def top(self, view: View, *tools: Node) -> list[Node]:
        """The heading, then the choice of section with any `tools` beside it."""
        bar = html.Div([self._choice(view), *tools], className="section-bar")
        return [heading(self.title, self._sentence(view)), bar]

    def _choice_of(self, view: View) -> Node:
        return controls.segments(view, self.parameter, "Section", inline=True)

    def _chosen(self, view: View) -> Section:
        return self[view[self.parameter]]

    def _answer(self, view: View) -> Node:
        try:
            return self._chosen(view).answer(view)
        except MissingInputError as error:
            return self._lacking or str(error)


def beside(main: Node, side: Node) -> Node:
    """Panels that scroll, and beside them one that stays in sight."""
    return html.Div(
        [html.Div(part, className="stack") for part in (main, side)], className="beside"
    )
