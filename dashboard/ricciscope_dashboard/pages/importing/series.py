"""A GEO series in place of files. Only a button downloads; a link never does."""

import secrets
from contextlib import suppress

from dash import html

from ricciscope.errors import AmbiguousError
from ricciscope.io.geo import checked_accession, fetch_series
from ricciscope_dashboard.components.base import icon, remark
from ricciscope_dashboard.components.study_settings import NAME, text_field
from ricciscope_dashboard.pages.importing import reading
from ricciscope_dashboard.pages.importing.reading import DRAFT, GPL, SERIES, STAGE
from ricciscope_dashboard.routing.edits import edit, edit_button
from ricciscope_dashboard.routing.markup import Node
from ricciscope_dashboard.routing.view import PAGE, Changes, Text, View

TYPED = Text("accession")

_LABEL = [icon("download"), "Fetch the series"]


def form(view: View) -> list[Node]:
    field = text_field(view, TYPED, "Accession, such as GSE63157")
    button = edit_button(_LABEL, fetch_typed_series, look="button")
    return [
        html.Div([field, button], className="row submits"),
        remark("Its matrix and platform are downloaded from NCBI. Only the accession is sent."),
    ]


def offer(accession: str) -> Node:
    """For any page: fetches the series, and goes on to its review."""
    return edit_button(_LABEL, fetch_typed_series, look="button", accession=accession)


@edit
def fetch_typed_series(view: View) -> Changes:
    view = view.changed({PAGE: ["import"]})
    accession = checked_accession(view[TYPED])
    fetch_this_series(view.changed({SERIES: [accession], GPL: []}))
    return {
        **dict.fromkeys([*reading.OPTIONS, reading.EXPRESSION, NAME, GPL]),
        PAGE: "import",
        STAGE: "review",
        TYPED: accession,
        SERIES: accession,
        DRAFT: secrets.token_hex(8),
    }


@edit
def fetch_this_series(view: View) -> Changes:
    with suppress(AmbiguousError):  # the review asks which platform
        fetch_series(view[SERIES], gpl=view[GPL], platform=reading.PLATFORM.first(view))
    return {GPL: view[GPL] or None}
