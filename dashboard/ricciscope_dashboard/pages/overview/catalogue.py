"""The studies that can be opened, fetched or imported, each in a few lines."""

from dash import html

from ricciscope.datasets.cohorts import COHORTS
from ricciscope.errors import RicciScopeError
from ricciscope.io.catalogue import address_of, data_folder
from ricciscope.io.geo import page_of
from ricciscope.storage.library import Entry, list_studies
from ricciscope_dashboard.components.base import icon, remark, row
from ricciscope_dashboard.pages.importing import series
from ricciscope_dashboard.routing.fragments import fragment, meanwhile
from ricciscope_dashboard.routing.markup import Node, action, link
from ricciscope_dashboard.routing.parameters import Texts
from ricciscope_dashboard.routing.view import CLEAR, STUDY, View, toggle

GET = Texts("get")
"""The public cohorts that are being fetched."""

_EWING_SERIES = {
    "GSE63157": "85 primary Ewing sarcomas on exon arrays: the validation cohort of Elkin et al.",
    "GSE17679": "Ewing tumours, cell lines and normal muscle on arrays. Its two subseries are "
    "reported to hold the same 44 tumours; GSE17674 has each of them once.",
}


@fragment
def shelves(view: View) -> Node:
    """No study is opened for this."""
    entries = list_studies()
    by_title = {
        "Your studies": [_study(view, entry) for entry in entries if entry.stored],
        "Public and simulated studies": [_study(view, one) for one in entries if not one.stored],
        "Ewing sarcoma on GEO": [_series(*one) for one in _EWING_SERIES.items()],
    }
    return [
        html.Section([html.H2(title), html.Div(cards)], className="shelf")
        for title, cards in by_title.items()
        if cards
    ]


def _card(title: str, about: Node, way_in: Node, *more: Node, is_open: bool = False) -> Node:
    words = html.Div([html.H3(title), html.P(about, className="source")])
    return html.Div([words, way_in, *more], className="card open" if is_open else "card")


def _series(accession: str, about: str) -> Node:
    record = html.A("Its page on GEO", href=page_of(accession), target="_blank", rel="noreferrer")
    return _card(accession, [about, " ", record], series.offer(accession))


def _study(view: View, entry: Entry) -> Node:
    is_open = entry.id == view[STUDY]
    about = html.Span(entry.contents.get("Samples") or entry.source, title=entry.source)
    if entry.problem:
        parts = [_link(view, entry, "Details", "study"), remark(entry.problem, warning=True)]
    elif is_open:
        parts = [html.Span("Shown above", className="badge")]
    elif entry.id in COHORTS:
        parts = _cohort(view, entry)
    elif entry.is_here:
        parts = [_link(view, entry, "Open")]
    else:
        parts = [_link(view, entry, "Download"), _how_to_get(entry)]
    return _card(entry.title, about, *parts, is_open=is_open)


def _cohort(view: View, entry: Entry) -> list[Node]:
    """It is offered only once it opens at once."""
    cohort, switch = COHORTS[entry.id], {GET: toggle(entry.id)}
    if entry.id in view[GET]:
        try:
            study, progress = meanwhile(view, lambda _: entry.open())
        except RicciScopeError as error:
            return [action("Close", switch), remark(str(error), warning=True)]
        if study is None:
            return [None, progress]
    elif not cohort.is_ready:
        return [action([icon("download"), "Get this study"], switch)]
    return [_link(view, entry, "Open")]


def _link(view: View, entry: Entry, label: str, page: str = "") -> Node:
    """What the user has set for one study does not follow them to another."""
    return link(view, label, page, {CLEAR: "all", STUDY: entry.id})


def _how_to_get(entry: Entry) -> Node:
    files = [html.A(name, href=address_of(name), rel="noreferrer") for name in entry.files]
    return html.Div(
        [
            "Not on this machine yet. Without a connection here, fetch these files elsewhere:",
            row(*files),
            *("Put them in ", html.Code(str(data_folder())), " and reload this page."),
        ],
        className="note",
    )
