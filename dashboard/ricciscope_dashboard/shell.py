"""The frame around every page: pages on the left; study, group and gene search on top."""

import dash_mantine_components as dmc
from dash import html

from ricciscope.errors import RicciScopeError
from ricciscope.study.library import list_studies
from ricciscope.study.model import SIMULATED
from ricciscope_dashboard.components import controls
from ricciscope_dashboard.components.base import Node, action, data, icon
from ricciscope_dashboard.fragments import FRAGMENTS, fragment, slot
from ricciscope_dashboard.pages import PAGES
from ricciscope_dashboard.view import PAGE, VALUE, View

__all__ = ["FRAGMENTS", "frame"]  # once this module is imported, every fragment is registered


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
    present = action([icon("present"), "Present"], {"present": 1})
    badge = read_only and html.Span("Read-only", className="badge")
    corner = [badge, _unfilled("tour-buttons"), present, theme]
    leave = action("Leave (Esc)", {"present": None}, key="Escape")
    offline = "RicciScope is not answering. Start it again, then reload this page."
    return html.Div(
        [
            html.Nav([brand, _unfilled("shell-links")], className="sidebar"),
            html.Header(
                [_unfilled("shell-pickers"), html.Div(corner, className="corner")],
                className="topbar",
            ),
            html.Div(leave, className="stop-presenting"),
            html.Main([_unfilled("tour-bar"), _unfilled("shell-page")]),
            html.Div(id="said", role="status"),
            html.Div(offline, id="no-server", role="alert", hidden=True),
        ],
        className="shell read-only" if read_only else "shell",
    )


def _unfilled(name: str) -> Node:
    return slot(name, html.Span(hidden=True, **data(fragment=name, stamp="", unfilled="")))


@fragment
def page(view: View) -> Node:
    shown = PAGES[view.text(PAGE) or ""]
    return html.Div(shown.draw(view), className="page", **data(title=shown.title))


@fragment
def links(view: View) -> Node:
    here = view.text(PAGE) or ""
    items = [
        html.A(
            [icon(entry.icon), entry.title],
            href=view.link(path),
            **{"aria-current": "page" if path == here else "false"},
        )
        for path, entry in PAGES.items()
        if entry.in_menu
    ]
    return [
        *items,
        html.P(["For research.", html.Br(), "Not a diagnosis."], className="disclaimer"),
    ]


@fragment
def pickers(view: View) -> Node:
    studies = {entry.id: entry.title for entry in list_studies()}
    chosen = view.text("study")
    choose_study = controls.control(
        dmc.Select,
        "study",
        "Study",
        chosen,
        changes={"*": None, "study": VALUE},
        data=controls.options(studies),
        allowDeselect=False,
        inline=True,
        w="19rem",
    )
    try:
        study, group, genes = view.study, view.group, view.network.genes
    except RicciScopeError:  # the page says what is wrong
        return choose_study
    path = view.text(PAGE) or ""
    searched = PAGES[path].search or {"*": "shared", PAGE: "network", **PAGES["network"].search}
    return [
        choose_study,
        PAGES[path].uses_group
        and controls.select(view, "group", "Group", study.groups, group, inline=True, w="11rem"),
        controls.gene_search("search", "Find a gene", genes, searched),
        study.simulated and html.Span(SIMULATED, className="badge simulated"),
    ]
