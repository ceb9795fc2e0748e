"""The first step: which files."""

from dash import html

from ricciscope.storage.editing import open_study_file
from ricciscope_dashboard.components.base import remark, row
from ricciscope_dashboard.components.panel import heading
from ricciscope_dashboard.components.study_settings import box
from ricciscope_dashboard.components.upload import upload
from ricciscope_dashboard.pages.importing import reading, series
from ricciscope_dashboard.pages.importing.reading import DRAFT, EXPRESSION, NETWORK, SAVED, STAGE
from ricciscope_dashboard.routing.edits import SAID, edit, edit_button
from ricciscope_dashboard.routing.markup import Node, action
from ricciscope_dashboard.routing.view import CLEAR, PAGE, STUDY, Changes, View

_EXPRESSION = (
    "CSV, TSV, Excel, R data, GCT, GEO or h5ad; or a file for each sample, as salmon writes"
)
_SHEET = "A row for each sample, with its subtype; or a CLS file. You can do without."
_OPTIONAL = (
    (reading.PLATFORM, "Platform", "For microarrays: the table of probes and their genes"),
    (NETWORK, "Your own network", "Edge list, SIF, GraphML, HPRD, BioGRID or STRING links"),
    (reading.GENE_LIST, "Your cancer genes", "A list of symbols, or an export of OncoKB or COSMIC"),
    (reading.MODEL, "Metabolic model", "SBML, for curvature on a metabolic network"),
)


def page(view: View) -> Node:
    cohort = [
        upload(view, EXPRESSION, "Expression", _EXPRESSION, several=True),
        upload(view, reading.SHEET, "Sample sheet", _SHEET),
    ]
    optional = [upload(view, *field) for field in _OPTIONAL]
    if view.given(NETWORK):
        optional.append(
            upload(view, reading.INFO, "Protein info", "Only for a file of STRING links")
        )
    onward = remark("Choose an expression file to go on.")
    if tickets := view.given(EXPRESSION) or view.given(reading.SERIES) or view.given(NETWORK):
        # What was chosen for other files may not fit these.
        changes: Changes = {
            **dict.fromkeys(reading.OPTIONS),
            **dict.fromkeys([reading.SERIES, reading.GPL] if view.given(EXPRESSION) else []),
            STAGE: "review",
            DRAFT: view[DRAFT] or tickets[0],
        }
        onward = action("Read the files", changes, look="button primary")
    steps = [
        box("Your cohort", html.Div(cohort, className="halves"), _same_workbook(view)),
        box(
            "Only if you need them",
            html.Div(optional, className="halves"),
            remark(
                "By default, samples are compared on STRING, and curvature runs on the cancer "
                "network of Elkin et al. A weighted network can be a study by itself."
            ),
        ),
        row(onward),
        box("Or fetch a series from GEO", *series.form(view)),
        box(
            "Or open a saved study",
            upload(view, SAVED, "Study file", "A .ricciscope file, such as a colleague's"),
            row(edit_button("Open it", open_saved_study)) if view.given(SAVED) else None,
        ),
    ]
    answer = "Choose your files. They go only to the computer that runs RicciScope."
    return [heading("Import · step 1 of 2", answer), html.Div(steps, className="stack wizard")]


def _same_workbook(view: View) -> Node:
    if view.given(reading.SHEET) or len(reading.EXPRESSION.worksheets(view)) < 2:
        return None
    same = {reading.SHEET: view.given(EXPRESSION)[0]}
    return row(action("The sample sheet is in this workbook too", same))


@edit
def open_saved_study(view: View) -> Changes:
    if (file := SAVED.first(view)) is None:
        return {}
    study = open_study_file(file)
    reading.finish(view, study)
    return {CLEAR: "all", PAGE: "study", STUDY: study.id, SAID: f"Stored as “{study.title}”."}
