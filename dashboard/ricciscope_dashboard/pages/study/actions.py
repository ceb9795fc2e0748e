"""Renaming a study, saving it to a file, and deleting it."""

import tempfile

import flask
from dash import html

from ricciscope.errors import InputError
from ricciscope.folders import home_folder, private_folder
from ricciscope.storage.archive import SUFFIX, write_study
from ricciscope.storage.editing import delete_study, rename_study
from ricciscope.storage.library import Entry, default_study_id, open_study
from ricciscope_dashboard.components.base import icon, link_button, remark, row
from ricciscope_dashboard.components.study_settings import box, text_field
from ricciscope_dashboard.routing.edits import edit, edit_button
from ricciscope_dashboard.routing.markup import Node, action
from ricciscope_dashboard.routing.view import PAGE, Changes, View


def actions(view: View, entry: Entry) -> Node:
    save = link_button([icon("download"), "Save to a file"], f"study-file?study={entry.id}")
    return box(
        "This study",
        text_field(view, "name", "Name", entry.title) if entry.stored else None,
        row(entry.stored and edit_button("Rename", rename_this_study, look="button"), save),
        remark(
            "The file holds every sample's values and labels. ",
            "In commands, this study is ",
            html.Code(entry.id),
            ".",
        ),
        deletion(view, entry),
    )


def deletion(view: View, entry: Entry) -> Node:
    if not entry.stored:
        return None
    if view.text("delete") != entry.id:
        return row(action("Delete this study…", {"delete": entry.id}, look="link danger"))
    question = remark(f"Delete “{entry.title}” for good? Your original files stay.", warning=True)
    confirm = edit_button("Delete for good", delete_this_study, look="button danger")
    return html.Div(
        [question, row(confirm, action("Keep it", {"delete": None}))], className="stack"
    )


@edit
def rename_this_study(view: View) -> Changes:
    rename_study(view.study.id, view.text("name") or view.study.title)
    return {"name": None}


@edit
def delete_this_study(view: View) -> Changes:
    study_id = view.text("study")
    if study_id is None or view.text("delete") != study_id:
        raise InputError("Confirm first that this study is to be deleted.")
    delete_study(study_id)
    return {"*": "all", PAGE: "", "study": default_study_id()}


def download() -> flask.Response:
    """The study of the request's query, as one file."""
    study = open_study(flask.request.args.get("study", ""))
    file = tempfile.TemporaryFile(dir=private_folder(home_folder()))  # noqa: SIM115 - Flask closes it
    write_study(study, file)
    file.seek(0)
    return flask.send_file(file, as_attachment=True, download_name=f"{study.id}{SUFFIX}")
