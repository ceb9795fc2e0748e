"""The first page: what the open study holds and shows, and the other studies."""

from dash import html

from ricciscope.study.comparison import usual_case
from ricciscope_dashboard.pages.overview import catalogue, findings, holdings
from ricciscope_dashboard.report import asked
from ricciscope_dashboard.routing.markup import Node
from ricciscope_dashboard.routing.view import Page, View


def _draw(view: View) -> Node:
    """This opens no study. All that needs one is deferred."""
    cards = [*(card(view) for card in findings.CARDS), holdings.unlocking(view)]
    return [holdings.banner(view), html.Div(cards, className="findings"), catalogue.shelves(view)]


page = Page(
    "",
    "Overview",
    "overview",
    _draw,
    [catalogue.GET, findings.ASKED, *asked.PARAMETERS],
    usual_group=usual_case,
)
