"""What RicciScope does, and the studies that it can do it on."""

from dash import html

from ricciscope.errors import RicciScopeError
from ricciscope.io.catalogue import address_of, data_folder
from ricciscope.study.library import Entry, list_studies
from ricciscope_dashboard.components.base import Node, link_button, note, row
from ricciscope_dashboard.view import View


def page(view: View) -> Node:
    hero = [
        html.H1("Find the robust and the fragile links in a tumour's gene network"),
        html.P(
            "RicciScope groups tumours by how expression sits on the network, scores each gene "
            "interaction by Ollivier-Ricci curvature, and predicts what a knockout would change."
        ),
    ]
    chosen = view.text("study")
    entries = sorted(list_studies(), key=lambda entry: entry.id != chosen)
    cards = [_card(entry, is_open=entry.id == chosen) for entry in entries]
    unknown = entries[0].id != chosen and note(f"There is no study {chosen}.", warning=True)
    return [html.Div(hero, className="hero"), unknown, html.Div(cards, className="cards")]


def _card(entry: Entry, *, is_open: bool) -> Node:
    badges = [is_open and html.Span("Open", className="badge")]
    try:
        body = _contents(entry, is_open=is_open) if entry.is_here or is_open else _how_to_get(entry)
    except RicciScopeError as error:
        body = [note(str(error), warning=True)]
    return html.Section(
        [row(html.H2(entry.title), *badges), html.P(entry.source, className="source"), *body],
        className="panel card open" if is_open else "panel card",
    )


def _contents(entry: Entry, *, is_open: bool) -> list[Node]:
    study = entry.open()
    contents = [
        part for name, text in study.contents().items() for part in (html.Dt(name), html.Dd(text))
    ]
    start = []
    if study.groups:
        explore = f"Explore {study.focus_genes()[0]}"
        start.append(link_button(explore, f"./network?study={entry.id}", primary=is_open))
    if len(study.sheet):
        start.append(link_button("Browse the samples", f"./samples?study={entry.id}"))
    return [html.Dl(contents, className="contents"), row(*start)]


def _how_to_get(entry: Entry) -> list[Node]:
    files = [html.Li(html.A(name, href=address_of(name), rel="noreferrer")) for name in entry.files]
    return [
        html.P("Not on this machine yet. Without a connection here, fetch these files elsewhere:"),
        html.Ul(files),
        html.P(["Put them in ", html.Code(str(data_folder())), " and reload this page."]),
        row(link_button("Download now", f"./?study={entry.id}")),
    ]
