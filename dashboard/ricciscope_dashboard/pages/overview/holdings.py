"""What the open study holds, and what it would need for the pages that it cannot fill."""

from contextlib import suppress

from dash import html

from ricciscope.errors import RicciScopeError, name_some
from ricciscope.narrative.focus import of_origin
from ricciscope.storage.library import find_study
from ricciscope.study.focus import origin_of
from ricciscope_dashboard.components.base import icon, remark, row
from ricciscope_dashboard.components.receipt import contents
from ricciscope_dashboard.pages.menu import Need, lacking
from ricciscope_dashboard.report.asked import reported_in
from ricciscope_dashboard.routing.deferring import deferred
from ricciscope_dashboard.routing.fragments import meanwhile
from ricciscope_dashboard.routing.markup import Node, link
from ricciscope_dashboard.routing.states import examples
from ricciscope_dashboard.routing.view import PAGE, PAGES, STUDY, View

_PURPOSE = "The robust and the fragile links in a tumour's gene network"


def banner(view: View) -> Node:
    try:
        entry = find_study(view[STUDY])
    except RicciScopeError as error:
        return remark(str(error), warning=True)
    ways = [
        link(view, "Details", "study"),
        link(view, [icon("upload"), "Import your cohort"], "import"),
    ]
    name = [html.P(_PURPOSE, className="eyebrow"), html.H1(entry.title)]
    credit = html.P(entry.source, className="source")
    return html.Section([html.Div(name), row(*ways), facts(view), credit], className="banner")


@deferred("overview-facts")
def facts(view: View) -> Node:
    """It is the one to say why a study does not open, or a link is wrong."""
    held: dict[str, Node] = {**view.study.contents()}
    if (story := reported_in(view)).group:
        whose = of_origin(origin_of(story.study, story.group, genes=story.focus))
        explore = link(view, f"Explore {story.focus[0]}", "network", look="link")
        held["Focus"] = [whose, " ", explore]
    return contents(held)


@deferred("overview-unlocking")
def unlocking(view: View) -> Node:
    lacks = pending = None
    with suppress(RicciScopeError):
        lacks, pending = meanwhile(view, lacking, bar=False)
    if not lacks:
        return pending
    waiting_for: dict[Need, list[str]] = {}
    for path, needs in lacks.items():
        for need in needs:
            waiting_for.setdefault(need, []).append(path)
    entries = [_unlocks(view, need, paths) for need, paths in waiting_for.items()]
    title = html.Div(
        [html.H2("Add these to unlock the rest"), html.Div()], className="panel-header"
    )
    return html.Section([title, html.Ul(entries)], className="panel unlocking")


def _unlocks(view: View, need: Need, paths: list[str]) -> Node:
    pages = name_some([PAGES[path].title for path in paths], most=len(paths))
    there = view.changed({PAGE: paths[:1]})
    words = [html.Strong(need.add), html.P(f"For {pages}."), row(*examples(there, look="link"))]
    return html.Li([icon("lock"), html.Div(words)])
