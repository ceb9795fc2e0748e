"""The second step: the receipt, and the choices that change it."""

from dataclasses import replace

from dash import html

from ricciscope.errors import RicciScopeError
from ricciscope.storage.editing import store_study
from ricciscope.storage.study_receipt import in_a_sentence
from ricciscope.study.model import Study
from ricciscope_dashboard.components import old_controls as controls
from ricciscope_dashboard.components.base import row
from ricciscope_dashboard.components.panel import columns, heading
from ricciscope_dashboard.components.receipt import receipt
from ricciscope_dashboard.components.study_settings import (
    SCALES,
    box,
    settings_form,
    tags,
    text_field,
)
from ricciscope_dashboard.pages.importing import reading
from ricciscope_dashboard.routing.edits import edit, edit_button
from ricciscope_dashboard.routing.markup import Node, action
from ricciscope_dashboard.routing.view import PAGE, Changes, View

_TITLE = "Import · step 2 of 2"
_SIDES = {"rows": "Rows", "columns": "Columns"}
_MARKS = {".": "Point", ",": "Comma"}
_WEIGHTS = {"strength": "Strengths", "length": "Lengths", "correlation": "Correlations"}
_WORKSHEETS = {
    "expression": ("worksheet", "Worksheet of the expression"),
    "sheet": ("sheet_worksheet", "Worksheet of the samples"),
    "network": ("network_worksheet", "Worksheet of the network"),
}


def page(view: View) -> Node:
    back = action("Change the files", {"step": None})
    try:
        draft = reading.draft(view)
    except RicciScopeError as error:
        touched = any(view.texts(key) for key in reading.OPTIONS)
        reset = touched and action("Reset the settings", dict.fromkeys(reading.OPTIONS))
        problem = html.P(str(error), role="alert", className="problem")
        scale = controls.select(
            view, "scale", "Scale of the values", SCALES, placeholder="Inferred"
        )
        options = [scale if view.texts("expression") else None, *_reading_options(view, None)]
        return [
            heading(_TITLE, "These files cannot be used as they are. Nothing has been stored."),
            columns(box("What to mend", problem, row(back, reset)), box("Reading", *options)),
        ]
    options = [html.Summary("How the files are read"), *_reading_options(view, draft)]
    choices = box(
        "Settings",
        text_field(view, "name", "Name of the study", draft.title),
        *settings_form(view, draft),
        None if view.texts("expression") else text_field(view, "n", "Samples behind it, if known"),
        html.Details(options, className="more"),
        row(edit_button("Create the study", create_study), back),
    )
    found = box("What was read", receipt(draft.receipt))
    return [heading(_TITLE, in_a_sentence(draft)), columns(found, choices)]


@edit
def create_study(view: View) -> Changes:
    draft = reading.draft(view)
    study = store_study(replace(draft, title=view.text("name") or draft.title))
    reading.forget(view)
    return {"*": "all", PAGE: "", "study": study.id}


def _reading_options(view: View, draft: Study | None) -> list[Node]:
    def inferred(key: str, title: str, choices: dict[str, str]) -> Node:
        return controls.select(view, key, title, choices, placeholder="Inferred")

    fields = [inferred("weights", "The network's weights are", _WEIGHTS)]
    if view.texts("expression"):
        fields = [
            inferred("genes_in", "Genes are in", _SIDES),
            inferred("decimal", "Decimal mark", _MARKS),
        ]
    if view.texts("sheet"):
        fields.append(text_field(view, "ids", "The sheet's column of sample names"))
    if view.texts("network"):
        notes = draft.inputs.notes["network"] if draft else []
        types = [
            kind for n in notes if n["label"].endswith("nteraction types") for kind in n["items"]
        ]
        if types or not draft:
            fields.append(tags(view, "types", "Interaction types to keep", [], data=types))
    return fields + [text_field(view, *_WORKSHEETS[key]) for key in reading.workbooks(view)]
