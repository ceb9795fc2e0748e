"""The one wrapper that gives a result its title, help and exports; and a page's heading."""

from collections.abc import Iterable, Mapping

import dash_mantine_components as dmc
from dash import dcc, html

from ricciscope.study.model import SIMULATED, Study
from ricciscope_dashboard.components.base import icon
from ricciscope_dashboard.figures.style import Figure, marked
from ricciscope_dashboard.routing.exports import Table, file_stem, kinds
from ricciscope_dashboard.routing.markup import Node, data
from ricciscope_dashboard.routing.view import STUDY, View

_FORMAT_NAMES = {"csv": "Table as CSV", "xlsx": "Table as Excel", "graphml": "Network as GraphML"}
_GRAPH_CONFIG = {
    "displaylogo": False,
    "showSendToCloud": False,
    "displayModeBar": False,
    "responsive": True,
}


def heading(title: str, answer: Node) -> Node:
    """A page's title, and the sentence that it opens on."""
    return html.Div([html.H1(title), html.Div(answer, className="answer")], className="heading")


def columns(main: Node, side: Node, *, further: Node = None) -> Node:
    """A wide column, and a narrow one for the details of what was clicked.

    `further` goes on under `main`, with `side` kept in sight. In a narrow window it comes last.
    """
    parts = [html.Div(main, className="stack"), html.Div(side, className="stack side")]
    if further:
        parts.append(html.Div(further, className="stack further"))
    return html.Div(parts, className="columns")


def panel(
    view: View,
    title: str,
    *body: Node,
    help: str | None = None,
    table: Table | None = None,
    given: Mapping[str, str] | None = None,
    figure: bool = False,
    tools: Iterable[Node] = (),
) -> Node:
    """A titled card. `figure` offers the picture in it.

    `table` is an `@exported` function of the view, with any `given` parameters added to it.
    """
    items = [
        html.Button(f"Figure as {kind.upper()}", **data(picture=kind))
        for kind in ("svg", "png")
        if figure
    ]
    if table:
        items += [
            html.Button(_FORMAT_NAMES[kind], **data(download=f"export/{table.__name__}.{kind}"))
            for kind in kinds(table)
        ]
    menu = html.Details(
        [html.Summary([icon("download"), "Export"]), html.Div(items)], className="menu"
    )
    header = [
        html.H2(title),
        help and explained(help),
        html.Div([*tools, (items and menu) or None]),
    ]
    return html.Section(
        [html.Div(header, className="panel-header"), *body],
        className="panel",
        **data(file=file_stem(view, title), given=given or {}),
    )


def explained(text: str) -> Node:
    """A question mark that explains on hover and on focus."""
    mark = html.Button("?", className="help", **{"aria-label": text})
    events = {"hover": True, "focus": True, "touch": True}
    return dmc.Tooltip(mark, label=text, multiline=True, w=340, withArrow=True, events=events)


def graph(view: View, name: str, figure: Figure, *, height: str = "22rem") -> Node:
    """A figure on the page. A trace's `meta` says what a click on it changes."""
    shown = marked(figure, SIMULATED) if view.study.simulated else figure
    plot = dcc.Graph(
        id={"figure": name}, figure=shown, config=_GRAPH_CONFIG, style={"height": "100%"}
    )
    return html.Div(plot, className="figure", style={"--height": height}, **data(figure=name))


def for_figure(view: View, shown: Iterable[Study]) -> View:
    """The view for a `graph` of these studies, which is marked if one of them is simulated."""
    return view.changed({STUDY: [max(shown, key=lambda study: study.simulated).id]})
