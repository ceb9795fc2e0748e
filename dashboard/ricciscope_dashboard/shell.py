"""The frame around every page: pages on the left; study, group and gene search on top."""

from contextlib import suppress

import dash_mantine_components as dmc
from dash import html

from ricciscope.errors import RicciScopeError
from ricciscope.jobs.scheduler import NotReadyError
from ricciscope.storage.library import list_studies
from ricciscope.study.model import SIMULATED
from ricciscope_dashboard.components import controls
from ricciscope_dashboard.components.base import icon
from ricciscope_dashboard.components.gene_boxes import gene_search
from ricciscope_dashboard.pages import PAGES
from ricciscope_dashboard.routing.fragments import fragment, slot, when_ready
from ricciscope_dashboard.routing.markup import Node, action, data, link
from ricciscope_dashboard.routing.parameters import typed_symbols
from ricciscope_dashboard.routing.states import waiting
from ricciscope_dashboard.routing.view import (
    CLEAR,
    GROUP,
    PAGE,
    PRESENT,
    STUDY,
    VALUE,
    View,
    declaration,
)

_MOST_NOTICES = 4


def frame(*, read_only: bool) -> Node:
    """The empty shell. The browser fills its slots for the address that it is at."""
    brand = html.Div(
        [html.Img(src="assets/icons/logo.svg", alt=""), "RicciScope"], className="brand"
    )
    theme = dmc.ColorSchemeToggle(
        lightIcon=icon("sun"),
        darkIcon=icon("moon"),
        color="gray",
        size="lg",
        **{"aria-label": "Switch between light and dark"},
    )
    present = action([icon("present"), "Present"], {PRESENT: 1})
    badge = read_only and html.Span("Read-only", className="badge")
    corner = [badge, _unfilled("tour-buttons"), present, theme]
    leave = action("Leave (Esc)", {PRESENT: None}, key="Escape")
    offline = "RicciScope is not answering. Start it again, then reload this page."
    menu = [
        brand,
        _unfilled("shell-links"),
        html.Div(_unfilled("shell-notices"), id="notices", role="status"),
        html.Div(id="jobs", role="group", **{"aria-label": "Running jobs"}),
        html.P(["For research.", html.Br(), "Not a diagnosis."], className="disclaimer"),
    ]
    return html.Div(
        [
            html.Nav(menu, className="sidebar"),
            html.Header(
                [_unfilled("shell-pickers"), html.Div(corner, className="corner")],
                className="topbar",
            ),
            html.Div(leave, className="stop-presenting"),
            html.Main([_unfilled("tour-bar"), _unfilled("shell-page")]),
            html.P(id="said", role="status"),
            html.Div(offline, id="no-server", role="alert", hidden=True),
        ],
        className="shell read-only" if read_only else "shell",
        **data(parameters=declaration()),
    )


def _unfilled(name: str) -> Node:
    return slot(name, html.Span(hidden=True, **data(fragment=name, stamp="", unfilled="")))


@fragment
def page(view: View) -> Node:
    return html.Div(view.page.draw(view), className="page")


@fragment
def links(view: View) -> Node:
    entries = [
        html.Div(
            link(view, [icon(entry.icon), entry.title], path, {CLEAR: "as left"}, look=""),
            **{"aria-current": "page" if path == view[PAGE] else "false"},
        )
        for path, entry in PAGES.items()
        if entry.in_menu
    ]
    return [*entries, html.Span(hidden=True, **data(title=view.page.title))]


@fragment
def pickers(view: View) -> Node:
    studies = {entry.id: entry.title for entry in list_studies()}
    anew = {CLEAR: "all", STUDY: VALUE}
    choose = controls.pick(
        STUDY, "Study", studies, view[STUDY], changes=anew, inline=True, w="19rem"
    )
    try:
        others, pending = when_ready(lambda: _of_the_study(view))
    except RicciScopeError:  # the page says what is wrong
        return choose
    return [choose, *(others or [html.Div(pending, hidden=True)])]


def _of_the_study(view: View) -> list[Node]:
    study, group = view.study, view.shown.group
    searched = view.page.search or {PAGE: "network", **PAGES["network"].search}
    return [
        GROUP in view.page.parameters
        and controls.pick(GROUP, "Group", study.groups, group, inline=True, w="11rem"),
        gene_search(view, "search", "Find a gene", searched),
        study.simulated and html.Span(SIMULATED, className="badge simulated"),
    ]


@fragment
def notices(view: View) -> Node:
    """Where the page does not show what its address says: an old name, or a gene that is absent."""
    said: list[str] = []
    symbols = {}
    try:
        for parameter in view.page.parameters:
            with suppress(RicciScopeError):  # the page says what is wrong
                said += parameter.notices(view)
        with suppress(RicciScopeError):
            symbols = typed_symbols(view)
    except NotReadyError as pending:
        return html.Div(waiting(pending.task), hidden=True)
    said = list(dict.fromkeys(said))
    more = [f"And {len(said) - _MOST_NOTICES:,} more."] * (len(said) > _MOST_NOTICES)
    shown = [html.P(sentence) for sentence in [*said[:_MOST_NOTICES], *more]]
    return [*shown, html.Span(hidden=True, **data(symbols=symbols))]
