"""A study's samples: one is picked in the table, and corrected beside it."""

from dash import html

from ricciscope.errors import InputError
from ricciscope.narrative.changes import about_removal
from ricciscope.results.studies import sheet_table
from ricciscope.results.table import ResultTable
from ricciscope.storage import corrections
from ricciscope.storage.history import MOST_STEPS
from ricciscope.storage.library import BUILT_IN
from ricciscope.storage.uploads import discard
from ricciscope_dashboard.components.asking import ASKED, SIMILAR, edit_that_asks, open_question
from ricciscope_dashboard.components.base import remark, row
from ricciscope_dashboard.components.changed import after
from ricciscope_dashboard.components.controls import select
from ricciscope_dashboard.components.panel import columns, panel
from ricciscope_dashboard.components.study_settings import box, text_field
from ricciscope_dashboard.components.tables import grid
from ricciscope_dashboard.components.upload import upload
from ricciscope_dashboard.components.worksheets import worksheet_choice
from ricciscope_dashboard.pages.study.history import past_changes
from ricciscope_dashboard.routing.edits import Edit, edit, edit_button
from ricciscope_dashboard.routing.exports import exported
from ricciscope_dashboard.routing.fragments import fragment
from ricciscope_dashboard.routing.markup import Node, action
from ricciscope_dashboard.routing.parameters import Choice
from ricciscope_dashboard.routing.shared import SAMPLE
from ricciscope_dashboard.routing.uploads import Files
from ricciscope_dashboard.routing.view import GROUP, STUDY, Changes, Text, View

_MOST_CHIPS = 16


def _labels(view: View) -> list[str]:
    return sorted(set(view.study.inputs.sheet.get(view[_COLUMN], ())) - {""})


_COLUMN = Choice(
    "column", lambda view: list(view.study.sheet), lambda view: view.study.group_column or ""
)
_LABEL, _REMOVING = Text("as"), Text("removing")
_OLD, _NEW = Choice("old", _labels, ""), Text("renamed")
_SHEET = Files("replacement")
_WORKSHEET = Text("sheet")
_READING = (_WORKSHEET, Text("id_column"), Text("class_order"))  # as the reader calls them
PARAMETERS = (SAMPLE, _COLUMN, _LABEL, _REMOVING, _OLD, _NEW, _SHEET, *_READING)


def body(view: View) -> Node:
    copied = view[STUDY] in BUILT_IN and remark("This study is built in: a change makes a copy.")
    side = html.Div([copied, picked(view), renaming(view)], className="stack correcting")
    return columns([every_sample(view), replacing(view)], [side, past_changes(view)])


@exported
def study_sheet(view: View) -> ResultTable:
    return sheet_table(view.study)


@fragment
def every_sample(view: View) -> Node:
    table = study_sheet(view)
    clicks: list[Changes] = [{SAMPLE: one, _LABEL: None, ASKED: None} for one in table.rows.index]
    return panel(view, "Sample sheet", grid(table, clicks, chosen=SAMPLE), table=study_sheet)


@fragment
def picked(view: View) -> Node:
    sheet, sample, column = view.study.inputs.sheet, view[SAMPLE], view[_COLUMN]
    if sample not in sheet.index:
        return box("Correct a sample", remark("Pick one in the table, to label or remove it."))
    if asked := open_question(view, label_this_sample):
        return box(sample, asked)
    now, labels = sheet.loc[sample].get(column, ""), _labels(view)
    offered = labels if len(labels) <= _MOST_CHIPS else [now] * bool(now)
    chips = [
        html.Span(one, className="chip on")
        if one == now
        else edit_button(one, label_this_sample, look="chip", **{str(_LABEL): one})
        for one in offered
    ]
    return box(
        sample,
        len(sheet.columns) > 0 and select(view, _COLUMN, "Column"),
        row(*chips, now and edit_button("No label", unlabel_this_sample, look="link")),
        _typed(text_field(view, _LABEL, "Another label"), "Set", label_this_sample),
        _removal(view, sample),
    )


def _removal(view: View, sample: str) -> Node:
    if view[_REMOVING] != sample:
        return row(action("Remove this sample…", {_REMOVING: sample}, look="link danger"))
    confirm = edit_button("Remove it", remove_this_sample, look="button danger")
    parts = [remark(about_removal(MOST_STEPS)), row(confirm, action("Keep it", {_REMOVING: None}))]
    return html.Div(parts, className="stack")


@fragment
def renaming(view: View) -> Node:
    if not _labels(view):
        return None
    form = [
        select(view, _OLD, f"Label in “{view[_COLUMN]}”", placeholder="Choose one"),
        _typed(text_field(view, _NEW, "Its new name"), "Rename", rename_this_label),
        remark("For every sample. Giving it another label's name joins the two."),
    ]
    asked = open_question(view, rename_this_label)
    return box("Rename a label", *([asked] if asked else form))


@fragment
def replacing(view: View) -> Node:
    hint = "A row for each sample. You can export the sheet above, edit it, and drop it here."
    form = [upload(view, _SHEET, "Another sheet", hint), worksheet_choice(view, _SHEET, _WORKSHEET)]
    if view.given(_SHEET):
        form.append(row(edit_button("Replace the sheet", replace_this_sheet)))
    asked = open_question(view, replace_this_sheet)
    return html.Div(box("Many at once", *([asked] if asked else form)), className="correcting")


def _typed(field: Node, label: str, function: Edit) -> Node:
    return html.Div([field, edit_button(label, function, look="button")], className="typed")


@edit_that_asks
def label_this_sample(view: View) -> Changes:
    if not view[_LABEL].strip():
        raise InputError("Type the label first.")
    return _label(view, view[_LABEL])


@edit
def unlabel_this_sample(view: View) -> Changes:
    return _label(view, "")


def _label(view: View, label: str) -> Changes:
    study = corrections.label_samples(
        view[STUDY], {view[SAMPLE]: label}, view[_COLUMN], similar_labels=view[SIMILAR] or None
    )
    return after(view, study, _LABEL)


@edit
def remove_this_sample(view: View) -> Changes:
    return after(view, corrections.remove_samples(view[STUDY], view[SAMPLE]), SAMPLE, _REMOVING)


@edit_that_asks
def rename_this_label(view: View) -> Changes:
    if not view[_OLD]:
        raise InputError("Choose the label first.")
    study = corrections.rename_label(
        view[STUDY], view[_OLD], view[_NEW], view[_COLUMN], similar_labels=view[SIMILAR] or None
    )
    renamed = view[GROUP] == view[_OLD] and view[_NEW] in study.groups
    return {**after(view, study, _OLD, _NEW), **({GROUP: view[_NEW]} if renamed else {})}


@edit_that_asks
def replace_this_sheet(view: View) -> Changes:
    if not (files := view[_SHEET]):
        raise InputError("Choose the sheet's file first.")
    options = {str(key): view[key] or None for key in _READING}
    sheet = corrections.read_sheet(view.study, files[0], **options)
    study = corrections.replace_sheet(view[STUDY], sheet, similar_labels=view[SIMILAR] or None)
    discard(files)
    return after(view, study, _SHEET, _COLUMN, _OLD, *_READING)
