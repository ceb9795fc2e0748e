"""The second step: the receipt, and the choices that change it."""

import dash_mantine_components as dmc
from dash import html

from ricciscope.errors import AmbiguousError, InputError, RicciScopeError
from ricciscope.io.geo import NotKeptError
from ricciscope.io.receipts import items_of
from ricciscope.narrative.receipts import in_a_sentence
from ricciscope.storage.editing import check_free, store_study, title_for
from ricciscope.storage.importing import possible_groups
from ricciscope.study.model import Study
from ricciscope_dashboard.components.base import remark, row
from ricciscope_dashboard.components.controls import control, pick, select
from ricciscope_dashboard.components.panel import columns, heading
from ricciscope_dashboard.components.question import question
from ricciscope_dashboard.components.receipt import contents, receipt
from ricciscope_dashboard.components.study_settings import (
    NAME,
    SETTINGS,
    box,
    chosen_settings,
    problem,
    settings_form,
    tags,
    text_field,
)
from ricciscope_dashboard.pages.importing import reading, series
from ricciscope_dashboard.pages.importing.reading import EXPRESSION, NETWORK, OPTIONS, SERIES, SHEET
from ricciscope_dashboard.routing.edits import edit, edit_button
from ricciscope_dashboard.routing.fragments import fragment
from ricciscope_dashboard.routing.markup import Node, action, link
from ricciscope_dashboard.routing.parameters import Choice
from ricciscope_dashboard.routing.view import CLEAR, PAGE, STUDY, Changes, View

_TITLE = "Import · step 2 of 2"
_CONTENTS = {
    EXPRESSION: "expression",
    SHEET: "samples",
    reading.PLATFORM: "platform",
    NETWORK: "network",
    reading.GENE_LIST: "gene list",
}
_TITLES = {
    "scale": "Scale of the values",
    "topology": "Network for curvature",
    "genes": "Its genes",
}
_MENDING = {key: _TITLES[key] for key in SETTINGS if isinstance(key, Choice) and key in _TITLES}
"""The settings that can make a draft possible."""
_BACK = action("Change the files", {reading.STAGE: None})


def page(view: View) -> Node:
    if over := _over(view):
        return over
    try:
        draft = reading.draft(view)
    except RicciScopeError as error:
        return _stopped(view, error)
    options = [html.Summary("How the files are read"), *_reading_options(view, draft)]
    choices = box(
        "Settings",
        text_field(view, NAME, "Name of the study", title_for(draft)),
        taken_title(view),
        *settings_form(view, draft),
        draft.expression is None
        and text_field(view, reading.SAMPLES, "Samples behind it, if known"),
        html.Details(options, className="more"),
        row(edit_button("Create the study", create_study), _BACK),
    )
    found = [_groups_on_offer(view, draft), box("What was read", receipt(draft.receipt))]
    return [heading(_TITLE, in_a_sentence(draft)), columns(found, choices)]


@fragment
def taken_title(view: View) -> Node:
    try:
        check_free(view[NAME])
    except InputError as error:
        return remark(str(error), warning=True)
    return None


@edit
def create_study(view: View) -> Changes:
    draft = reading.draft(view)
    study = store_study(draft, title=view[NAME] or None)
    reading.finish(view, study)
    return {CLEAR: "all", PAGE: "", STUDY: study.id}


def _over(view: View) -> Node:
    """What Back shows, after the study was made or its uploads have gone."""
    anew = link(view, "Import another", "import", {CLEAR: "all", STUDY: view[STUDY]})
    if study := reading.made(view):
        changes = {CLEAR: "all", STUDY: study.id}
        onward = link(view, "Open the study", "", changes, look="button primary")
        return [heading("Import", f"This has been stored as “{study.title}”."), row(onward, anew)]
    try:
        reading.sources(view)
    except InputError as error:
        return [heading("Import", str(error)), row(_BACK, anew)]
    return None


def _stopped(view: View, error: RicciScopeError) -> Node:
    if isinstance(error, NotKeptError):
        fetch = row(edit_button("Fetch the series", series.fetch_this_series), _BACK)
        return [heading(_TITLE, f"{view[SERIES]} is not on this computer yet."), fetch]
    reset = any(map(view.given, OPTIONS)) and action("Reset the settings", dict.fromkeys(OPTIONS))
    if isinstance(error, AmbiguousError):
        then = series.fetch_this_series if error.option == reading.GPL else None
        answer = "One choice is needed before the study can be made."
        asked = question(error, reading.key_for(error.option), then)
        return [heading(_TITLE, answer), box("Please choose", asked, row(_BACK, reset))]
    mend = box("What to mend", problem(error), row(_BACK, reset))
    return [
        heading(_TITLE, "These files cannot be used as they are. Nothing has been stored."),
        columns(mend, box("Reading", *_reading_options(view, None))),
    ]


def _groups_on_offer(view: View, draft: Study) -> Node:
    if draft.group_column or chosen_settings(view).group_column is not None:
        return None
    offers = {
        name: row(action("Group by this", {"groups": name}, look="chip"), html.Span(labels))
        for name, labels in possible_groups(draft).items()
    }
    return box("Columns that could be the groups", contents(offers)) if offers else None


def _reading_options(view: View, draft: Study | None) -> list[Node]:
    """Without a draft, all that could mend the reading. Every answer can be taken back here."""
    inferred, typed = {reading.WEIGHTS: "The network's weights are"}, {}
    if view.given(EXPRESSION) or view.given(SERIES):
        inferred = {} if draft else dict(_MENDING)
        inferred |= {reading.GENES_IN: "Genes are in", reading.DECIMAL: "Decimal mark"}
        typed[reading.LEAVE_OUT] = "Samples to leave out, with commas"
        typed[reading.MEASURE] = "Measure, R object or h5ad layer"
    if view.given(reading.CLASS_ORDER):
        inferred[reading.CLASS_ORDER] = "The CLS file's classes go by"
    if view.given(reading.SIMILAR):
        inferred[reading.SIMILAR] = "Labels that are close to each other make"
    if view.given(SHEET):
        typed[reading.IDS] = "The sheet's column of sample names"
    if view.given(NETWORK):
        typed[reading.ENDS] = "The network's two columns, with a comma"
    fields = [select(view, key, title, placeholder="Inferred") for key, title in inferred.items()]
    for key, title in typed.items():
        fields.append(control(dmc.TextInput, key, title, view.shown[key], debounce=True))
    types = items_of(draft.inputs.notes.get("network", []), "types") if draft else []
    if types or (view.given(NETWORK) and not draft):
        fields.append(tags(view, reading.TYPES, "Interaction types to keep", data=types))
    for slot, worksheet in reading.WORKSHEETS.items():
        if len(names := slot.worksheets(view)) > 1:
            title, chosen = f"Worksheet of the {_CONTENTS[slot]}", view.shown[worksheet]
            props = {"clearable": True, "placeholder": "Inferred"}
            fields.append(pick(worksheet, title, names, chosen, **props))
    return fields
