"""The user's reference files: added once, and used by every study."""

from dash import html

from ricciscope.errors import InputError, name_some
from ricciscope.io.receipts import counted
from ricciscope.storage.uploads import discard
from ricciscope.study import targets
from ricciscope.study.references import (
    KINDS,
    Reference,
    add_reference,
    namesake,
    references,
    remove_reference,
)
from ricciscope_dashboard.components import controls
from ricciscope_dashboard.components.asking import ASKING, edit_that_asks, open_question
from ricciscope_dashboard.components.base import remark, row
from ricciscope_dashboard.components.panel import panel
from ricciscope_dashboard.components.receipt import receipt
from ricciscope_dashboard.components.upload import upload
from ricciscope_dashboard.components.worksheets import worksheet_choice
from ricciscope_dashboard.routing.edits import edit, edit_button
from ricciscope_dashboard.routing.markup import Node, action
from ricciscope_dashboard.routing.parameters import Choice
from ricciscope_dashboard.routing.uploads import Files
from ricciscope_dashboard.routing.view import Changes, Text, View

_HINTS = {
    "gene_effects": "From depmap.org/portal. With Model.csv, it gives the dependency columns.",
    "cell_lines": "From depmap.org/portal. It names each cell line's disease.",
    "drugs": "interactions.tsv, from dgidb.org. It takes the place of the catalogue's table.",
    "gene_list": "One symbol a line, or a table with a column of them. Each list is a filter.",
    "gene_sets": "On each line a name, a description and genes. For enrichment.",
}
_AS_FILE = "Its file's name"

_UPLOADS = {kind: Files(kind) for kind in KINDS}
_CALLED = Choice("called", (_AS_FILE, "Druggable", "Approved drug"))
_KIND = Choice("kind", list(KINDS))
_NAME = Text("name")
"""Of the kept file that a button removes or replaces."""
_WORKSHEETS = {kind: Text(f"{kind}_worksheet") for kind in KINDS}
_ANSWERS = _SHEET, _NAME_TABLE = Text("sheet"), Text("name_table")
"""To the questions that adding a file may raise."""
PARAMETERS = (*_UPLOADS.values(), *_WORKSHEETS.values(), _CALLED, _KIND, _NAME, *_ANSWERS, *ASKING)


def answer(_: View) -> Node:
    if not (kept := references()):
        return "Add your own DepMap, drug and gene files once, and every study will use them."
    names = name_some((one.file for one in kept), most=4)
    return f"Every study uses your {counted(len(kept), 'file')}: {names}."


def body(view: View) -> Node:
    return [
        open_question(view, keep_reference),
        html.Div([_kind(view, kind) for kind in _HINTS], className="halves"),
        remark("The files stay on this machine. Removing one here leaves your own copy as it is."),
    ]


def _kind(view: View, kind: str) -> Node:
    about, kept = KINDS[kind], references(kind)
    title = "Choose or drop " + ("a file" if about.named or not kept else "a newer file")
    drop = upload(view, _UPLOADS[kind], title, _HINTS[kind])
    worksheet = worksheet_choice(view, _UPLOADS[kind], _WORKSHEETS[kind])
    return panel(view, about.label, *map(_kept, kept), drop, worksheet, *_offer(view, kind))


def _kept(kept: Reference) -> Node:
    remove = edit_button("Remove", forget_reference, look="link", kind=kept.kind, name=kept.name)
    summary = html.Span([html.Strong(kept.name or kept.file), f": {kept.summary}"])
    line = html.Div([summary, remove], className="kept")
    return html.Div([line, receipt({"How it was read": kept.receipt})]) if kept.receipt else line


def _offer(view: View, kind: str) -> list[Node]:
    """The button that keeps an uploaded file. It asks first, where a namesake would be lost."""
    try:
        files = view[_UPLOADS[kind]]
    except InputError as gone:
        return [remark(str(gone))]
    if not files:
        return []
    called = kind == "gene_list" and controls.segments(view, _CALLED, "Call it", **controls.SMALL)
    if not (kept := namesake(kind, files[0], _name(view, kind))):
        return [row(called, edit_button("Add this file", keep_reference, kind=kind, name=""))]
    return [
        remark(f"You have “{kept.name}” already, with {kept.summary}. Replace it?", warning=True),
        row(
            called,
            edit_button("Replace it", keep_reference, kind=kind, name=kept.name),
            action("Keep the one I have", {kind: None, _WORKSHEETS[kind]: None}),
        ),
    ]


def _name(view: View, kind: str) -> str | None:
    return view[_CALLED] if kind == "gene_list" and view[_CALLED] != _AS_FILE else None


def ways_to_get(*, download: bool) -> Node:
    """What to do about a missing file; `download` if the catalogue failed to fetch it."""
    return row(
        action("Add your own files", {"section": "files"}),
        download and edit_button("Try the download again", retry_catalogue, look="button"),
    )


@edit_that_asks
def keep_reference(view: View) -> Changes:
    kind = view[_KIND]
    if not (files := view[_UPLOADS[kind]]):
        raise InputError("Choose a file first.")
    kept = namesake(kind, files[0], name := _name(view, kind))
    agreed = bool(kept and kept.name == view[_NAME])
    sheet = view[_SHEET] or view[_WORKSHEETS[kind]] or None
    add_reference(
        kind, files[0], name=name, replace=agreed, sheet=sheet, name_table=view[_NAME_TABLE] or None
    )
    discard(files)
    return {kind: None, _WORKSHEETS[kind]: None} | ({_CALLED: None} if kind == "gene_list" else {})


@edit
def forget_reference(view: View) -> Changes:
    remove_reference(view[_KIND], view[_NAME])
    return {"sets": None}


@edit
def retry_catalogue(_: View) -> Changes:
    targets.retry_downloads()
    return {}
