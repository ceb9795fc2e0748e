"""What RicciScope does, and the studies that it can do it on."""

from dash import html

from ricciscope.datasets.cohorts import COHORTS
from ricciscope.errors import RicciScopeError
from ricciscope.io.catalogue import address_of, data_folder
from ricciscope.jobs import run
from ricciscope.storage.library import Entry, find_study, list_studies
from ricciscope_dashboard.components.base import icon, link_button, remark, row
from ricciscope_dashboard.components.receipt import contents
from ricciscope_dashboard.routing.fragments import fragment, when_ready
from ricciscope_dashboard.routing.markup import Node, action
from ricciscope_dashboard.routing.view import Page, View

_COHORTS = {cohort.id: cohort for cohort in COHORTS}


def _draw(view: View) -> Node:
    hero = [
        html.H1("Find the robust and the fragile links in a tumour's gene network"),
        html.P(
            "RicciScope groups tumours by how expression sits on the network, scores each gene "
            "interaction by Ollivier-Ricci curvature, and predicts what a knockout would change."
        ),
        row(link_button([icon("upload"), "Import your cohort"], view.link("import"))),
    ]
    chosen = view.text("study")
    listed = [entry for entry in list_studies() if entry.id not in _COHORTS or entry.id == chosen]
    entries = sorted(listed, key=lambda entry: entry.id != chosen)
    cards = [
        _card(entry, _body(entry, entry.id == chosen), entry.id == chosen) for entry in entries
    ]
    unknown = entries[0].id != chosen and remark(f"There is no study {chosen}.", warning=True)
    return [
        html.Div(hero, className="hero"),
        unknown,
        html.Div(cards, className="cards"),
        html.H2("Public cohorts", className="shelf"),
        public_cohorts(view),
    ]


@fragment
def public_cohorts(view: View) -> Node:
    entries = [find_study(name) for name in _COHORTS if name != view.text("study")]
    return html.Div([_card(e, _cohort(view, e), False) for e in entries], className="cards")


def _card(entry: Entry, body: list[Node], is_open: bool) -> Node:
    title = row(html.H2(entry.title), is_open and html.Span("Open", className="badge"))
    return html.Section(
        [title, html.P(entry.source, className="source"), *body],
        className="panel card open" if is_open else "panel card",
    )


def _body(entry: Entry, is_open: bool) -> list[Node]:
    if not (entry.is_here or is_open):
        return _how_to_get(entry)
    if entry.stored and not (is_open or entry.problem):
        return [contents(entry.contents), _ways_in(entry, "Network" in entry.contents)]
    try:
        study = entry.open()
        held, gene = study.contents(), study.focus_genes()[0] if study.groups else ""
    except RicciScopeError as error:
        return [remark(str(error), warning=True), row(entry.stored and _details(entry))]
    explore = link_button(f"Explore {gene}", f"./network?study={entry.id}", primary=is_open)
    samples = "Samples" in held and _browse(entry)
    return [contents(held), row(gene and explore, samples, _details(entry))]


def _cohort(view: View, entry: Entry) -> list[Node]:
    cohort, known = _COHORTS[entry.id], contents(entry.contents)
    get = action([icon("download"), "Get this study"], {"get": entry.id})
    if view.text("get") == entry.id:
        try:
            _, progress = when_ready(lambda: run(cohort.plan()))
        except RicciScopeError as error:
            return [known, remark(str(error), warning=True), row(action("Close", {"get": None}))]
        if progress:
            return [known, progress]
    return [known, _ways_in(entry, True) if cohort.is_ready else row(get)]


def _ways_in(entry: Entry, has_network: bool) -> Node:
    explore = has_network and link_button("Explore the network", f"./network?study={entry.id}")
    return row(explore, "Samples" in entry.contents and _browse(entry), _details(entry))


def _browse(entry: Entry) -> Node:
    return link_button("Browse the samples", f"./samples?study={entry.id}")


def _details(entry: Entry) -> Node:
    return link_button("Details", f"./study?study={entry.id}")


def _how_to_get(entry: Entry) -> list[Node]:
    files = [html.Li(html.A(name, href=address_of(name), rel="noreferrer")) for name in entry.files]
    return [
        html.P("Not on this machine yet. Without a connection here, fetch these files elsewhere:"),
        html.Ul(files),
        html.P(["Put them in ", html.Code(str(data_folder())), " and reload this page."]),
        row(link_button("Download now", f"./?study={entry.id}")),
    ]


page = Page("", "Studies", "studies", _draw, [])
