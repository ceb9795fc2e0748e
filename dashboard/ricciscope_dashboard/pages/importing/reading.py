"""The wizard's address as a draft. An upload never changes, so what is read is remembered."""

from collections import deque
from contextlib import suppress
from pathlib import Path
from typing import Any

from ricciscope.errors import InputError
from ricciscope.io import limits
from ricciscope.io.tables.workbooks import worksheets
from ricciscope.jobs import memo, slow
from ricciscope.storage import uploads
from ricciscope.storage.from_files import Options, Sources, draft_from_files
from ricciscope.storage.library import Entry, list_studies
from ricciscope.study.labels import SIMILAR_LABELS
from ricciscope.study.model import Study
from ricciscope_dashboard.components.study_settings import SETTINGS, chosen_settings
from ricciscope_dashboard.routing.parameters import Choice, Integer, Texts
from ricciscope_dashboard.routing.uploads import Files
from ricciscope_dashboard.routing.view import Parameter, Text, View


class DraftFiles(Files):
    """They belong to no study yet, so they outlast the deletion of any."""

    def user(self, view: View) -> str:
        return _user(view[DRAFT])

    def first(self, view: View) -> Path | None:
        return next(iter(view[self]), None)

    def worksheets(self, view: View) -> list[str]:
        with suppress(InputError):  # the draft says what is wrong
            if (file := self.first(view)) and file.is_file():
                return _worksheets(file)
        return []


_worksheets = slow("Opening the workbook")(worksheets)


STAGE = Choice("stage", ("files", "review"))
DRAFT = Text("draft")
"""Tells one run of the wizard from another, from its first review on."""

EXPRESSION, SHEET, PLATFORM = map(DraftFiles, ("expression", "sheet", "platform"))
NETWORK, INFO, GENE_LIST = map(DraftFiles, ("network", "info", "list"))
MODEL, SAVED = map(DraftFiles, ("model", "saved"))
UPLOADS = (EXPRESSION, SHEET, PLATFORM, NETWORK, INFO, GENE_LIST, MODEL, SAVED)

SERIES, GPL = Text("geo"), Text("gpl")
"""A GEO series, in place of the expression's upload, and which of its platforms."""

GENES_IN = Choice("genes_in", {"rows": "Rows", "columns": "Columns"}, "")
DECIMAL = Choice("decimal", {".": "Point", ",": "Comma"}, "")
WEIGHTS = Choice(
    "weights",
    {"strength": "Strengths", "length": "Lengths", "correlation": "Correlations"},
    "",
)
CLASS_ORDER = Choice("class_order", {"appearance": "First appearance", "number": "Number"}, "")
SIMILAR = Choice(SIMILAR_LABELS, {"merge": "One group", "keep": "Separate groups"}, "")
MEASURE, LEAVE_OUT, ENDS = map(Text, ("measure", "leave_out", "ends"))
IDS, TYPES, SAMPLES = Text("ids"), Texts("types"), Integer("n", 0, 0, limits.MAX_SAMPLES)
WORKSHEETS = {
    EXPRESSION: Text("worksheet"),
    SHEET: Text("sheet_worksheet"),
    PLATFORM: Text("platform_worksheet"),
    NETWORK: Text("network_worksheet"),
    GENE_LIST: Text("gene_list_worksheet"),
}
_NAMED_ALIKE = (GENES_IN, DECIMAL, WEIGHTS, CLASS_ORDER, SIMILAR, MEASURE, LEAVE_OUT, ENDS)
_READING: dict[str, Parameter[Any]] = {
    **{str(key): key for key in (*_NAMED_ALIKE, *WORKSHEETS.values())},
    "id_column": IDS,
    "network_samples": SAMPLES,
}
OPTIONS: list[Parameter[Any]] = [*SETTINGS, *_READING.values(), TYPES]
"""All that bears on a draft, but for its files."""

_drafted = slow("Reading the files")(draft_from_files)
_made: deque[tuple[tuple[str, ...], str]] = deque(maxlen=100)  # a run, and the study that it made


@slow("Reading the series")
def _with_kept_series(files: Sources, accession: str, gpl: str) -> Sources:
    return files.with_series(accession, gpl, download=False)


def draft(view: View) -> Study:
    """It downloads no series: following a link must not."""
    files = sources(view)
    if view[SERIES]:
        files = _with_kept_series(files, view[SERIES], view[GPL])
    given = {name: view[key] for name, key in _READING.items()}
    options = Options(**given, types=tuple(view[TYPES]))
    return _drafted(files, options, chosen_settings(view), unchanging=True)


def sources(view: View) -> Sources:
    """The uploads."""
    slots = SHEET, PLATFORM, NETWORK, INFO, GENE_LIST, MODEL
    return Sources(tuple(view[EXPRESSION]), *(slot.first(view) for slot in slots))


def key_for(option: str) -> str:
    """The parameter that answers a draft's question."""
    return _READING.get(option, option)


def finish(view: View, study: Study) -> None:
    """Free the uploads, those that they replaced, and the memory that their values take."""
    _made.append((_run(view), study.id))
    for key in UPLOADS:
        with suppress(InputError):  # it is gone already
            uploads.discard(view[key])
    for run in (view[DRAFT], ""):
        uploads.release(_user(run))
    memo.clear()


def made(view: View) -> Entry | None:
    """The study that this address has become, for whoever comes back to it."""
    ids = {study_id for run, study_id in list(_made) if run == _run(view)}
    return next((entry for entry in list_studies() if entry.id in ids), None) if ids else None


def _run(view: View) -> tuple[str, ...]:
    return tuple(value for key in (DRAFT, SERIES, GPL, *UPLOADS) for value in view.given(key))


def _user(run: str) -> str:
    return f"(draft {run})"
