"""The user's reference files: added once, and used by every study."""

from dash import html

from ricciscope.errors import InputError, name_some
from ricciscope.study import targets
from ricciscope.study.references import KINDS, add_reference, references, remove_reference
from ricciscope_dashboard.components import old_controls as controls
from ricciscope_dashboard.components.base import count, remark, row
from ricciscope_dashboard.components.panel import panel
from ricciscope_dashboard.components.upload import upload
from ricciscope_dashboard.routing.edits import edit, edit_button
from ricciscope_dashboard.routing.markup import Node, action
from ricciscope_dashboard.routing.uploads import discard, uploaded
from ricciscope_dashboard.routing.view import Changes, View

_HINTS = {
    "gene_effects": "From depmap.org/portal. With Model.csv, it gives the dependency columns.",
    "cell_lines": "From depmap.org/portal. It names each cell line's disease.",
    "drugs": "interactions.tsv, from dgidb.org. It takes the place of the catalogue's table.",
    "gene_list": "One symbol a line, or a table with a column of them. Each list is a filter.",
    "gene_sets": "On each line a name, a description and genes. For enrichment.",
}
_AS_FILE = "Its file's name"
_LIST_NAMES = (_AS_FILE, "Druggable", "Approved drug")


def answer(_: View) -> Node:
    if not (kept := references()):
        return "Add your own DepMap, drug and gene files once, and every study will use them."
    names = name_some((one.file for one in kept), most=4)
    return f"Every study uses your {count(len(kept), 'file')}: {names}."


def body(view: View) -> Node:
    return [
        html.Div([_kind(view, kind) for kind in _HINTS], className="halves"),
        remark("The files stay on this machine. Removing one here leaves your own copy as it is."),
    ]


def _kind(view: View, kind: str) -> Node:
    about, kept = KINDS[kind], references(kind)
    lines = [
        html.Div(
            [
                html.Span([html.Strong(one.name or one.file), f": {one.summary}"]),
                edit_button("Remove", forget_reference, look="link", kind=kind, name=one.name),
            ],
            className="kept",
        )
        for one in kept
    ]
    title = "Choose or drop " + ("a file" if about.named or not kept else "a newer file")
    waiting = view.texts(kind) and row(
        kind == "gene_list"
        and controls.segments(view, "called", "Call it", _LIST_NAMES, inline=True, size="xs"),
        edit_button("Add this file", keep_reference, kind=kind),
    )
    return panel(
        view, about.label, *lines, upload(view, kind, title, _HINTS[kind]), waiting or None
    )


def ways_to_get(*, download: bool) -> Node:
    """What to do about a missing file; `download` if the catalogue failed to fetch it."""
    return row(
        action("Add your own files", {"section": "files"}),
        download and edit_button("Try the download again", retry_catalogue, look="button"),
    )


@edit
def keep_reference(view: View) -> Changes:
    kind = view.choice("kind", KINDS)
    if not (files := uploaded(view, kind)):
        raise InputError("Choose a file first.")
    called = view.choice("called", _LIST_NAMES) if kind == "gene_list" else _AS_FILE
    add_reference(kind, files[0], name=None if called == _AS_FILE else called)
    discard(files)
    return {kind: None} | ({"called": None} if kind == "gene_list" else {})


@edit
def forget_reference(view: View) -> Changes:
    remove_reference(view.choice("kind", KINDS), view.text("name") or "")
    return {"sets": None}


@edit
def retry_catalogue(_: View) -> Changes:
    targets.retry_downloads()
    return {}
