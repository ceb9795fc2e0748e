"""The second step: the receipt, and the choices that change it."""

from contextlib import suppress
from dataclasses import replace

from dash import html

from ricciscope.errors import InputError, RicciScopeError
from ricciscope.io.files import suffix_of
from ricciscope.io.receipts import items_of
from ricciscope.narrative.receipts import in_a_sentence
from ricciscope.storage.editing import store_study
from ricciscope.study.model import Study
from ricciscope_dashboard.components.base import row
from ricciscope_dashboard.components.controls import select
from ricciscope_dashboard.components.panel import columns, heading
from ricciscope_dashboard.components.receipt import receipt
from ricciscope_dashboard.components.study_settings import (
    NAME,
    SCALE,
    box,
    problem,
    settings_form,
    tags,
    text_field,
)
from ricciscope_dashboard.pages.importing import reading
from ricciscope_dashboard.pages.importing.reading import EXPRESSION, NETWORK, OPTIONS, SHEET
from ricciscope_dashboard.routing.edits import edit, edit_button
from ricciscope_dashboard.routing.markup import Node, action
from ricciscope_dashboard.routing.view import CLEAR, PAGE, STUDY, Changes, View

_TITLE = "Import · step 2 of 2"
_CONTENTS = {EXPRESSION: "expression", SHEET: "samples", NETWORK: "network"}


def page(view: View) -> Node:
    back = action("Change the files", {reading.STAGE: None})
    try:
        draft = reading.draft(view)
    except RicciScopeError as error:
        reset = any(map(view.given, OPTIONS)) and action(
            "Reset the settings", dict.fromkeys(OPTIONS)
        )
        mend = box("What to mend", problem(error), row(back, reset))
        return [
            heading(_TITLE, "These files cannot be used as they are. Nothing has been stored."),
            columns(mend, box("Reading", *_reading_options(view, None))),
        ]
    options = [html.Summary("How the files are read"), *_reading_options(view, draft)]
    choices = box(
        "Settings",
        text_field(view, NAME, "Name of the study", draft.title),
        *settings_form(view, draft),
        draft.expression is None
        and text_field(view, reading.SAMPLES, "Samples behind it, if known"),
        html.Details(options, className="more"),
        row(edit_button("Create the study", create_study), back),
    )
    found = box("What was read", receipt(draft.receipt))
    return [heading(_TITLE, in_a_sentence(draft)), columns(found, choices)]


@edit
def create_study(view: View) -> Changes:
    draft = reading.draft(view)
    study = store_study(replace(draft, title=view[NAME] or draft.title))
    reading.finish(view)
    return {CLEAR: "all", PAGE: "", STUDY: study.id}


def _reading_options(view: View, draft: Study | None) -> list[Node]:
    """Without a draft, all that could mend the reading."""
    inferred = {reading.WEIGHTS: "The network's weights are"}
    if view.given(EXPRESSION):
        inferred = {} if draft else {SCALE: "Scale of the values"}
        inferred |= {reading.GENES_IN: "Genes are in", reading.DECIMAL: "Decimal mark"}
    fields = [select(view, key, title, placeholder="Inferred") for key, title in inferred.items()]
    if view.given(SHEET):
        fields.append(text_field(view, reading.IDS, "The sheet's column of sample names"))
    types = items_of(draft.inputs.notes.get("network", []), "types") if draft else []
    if types or (view.given(NETWORK) and not draft):
        fields.append(tags(view, reading.TYPES, "Interaction types to keep", data=types))
    for key, worksheet in reading.WORKSHEETS.items():
        with suppress(InputError):  # the draft says which upload is gone
            if (file := key.first(view)) and suffix_of(file).startswith(".xls"):
                fields.append(text_field(view, worksheet, f"Worksheet of the {_CONTENTS[key]}"))
    return fields
