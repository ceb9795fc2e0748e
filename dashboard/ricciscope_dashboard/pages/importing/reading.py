"""The wizard's address as a draft. An upload never changes, so what is read is remembered."""

from contextlib import suppress
from pathlib import Path
from typing import Any

from ricciscope.errors import InputError
from ricciscope.io import limits
from ricciscope.jobs import memo, slow
from ricciscope.storage import uploads
from ricciscope.storage.from_files import draft_from_files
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


STAGE = Choice("stage", ("files", "review"))
DRAFT = Text("draft")
"""Tells one run of the wizard from another, from its first review on."""

EXPRESSION, SHEET, PLATFORM = map(DraftFiles, ("expression", "sheet", "platform"))
NETWORK, INFO, GENE_LIST = map(DraftFiles, ("network", "info", "list"))
MODEL, SAVED = map(DraftFiles, ("model", "saved"))
UPLOADS = (EXPRESSION, SHEET, PLATFORM, NETWORK, INFO, GENE_LIST, MODEL, SAVED)

GENES_IN = Choice("genes_in", {"rows": "Rows", "columns": "Columns"}, "")
DECIMAL = Choice("decimal", {".": "Point", ",": "Comma"}, "")
WEIGHTS = Choice(
    "weights", {"strength": "Strengths", "length": "Lengths", "correlation": "Correlations"}, ""
)
IDS, TYPES, SAMPLES = Text("ids"), Texts("types"), Integer("n", 0, 0, limits.MAX_SAMPLES)
WORKSHEETS = {
    EXPRESSION: Text("worksheet"),
    SHEET: Text("sheet_worksheet"),
    NETWORK: Text("network_worksheet"),
}
OPTIONS: list[Parameter[Any]] = [*SETTINGS, GENES_IN, DECIMAL, WEIGHTS, IDS, TYPES, SAMPLES]
OPTIONS += WORKSHEETS.values()
"""All that bears on a draft, but for the uploads."""

_drafted = slow("Reading the files")(draft_from_files)


def draft(view: View) -> Study:
    return _drafted(
        tuple(view[EXPRESSION]),
        chosen_settings(view),
        sheet=SHEET.first(view),
        platform=PLATFORM.first(view),
        network=NETWORK.first(view),
        string_info=INFO.first(view),
        gene_list=GENE_LIST.first(view),
        metabolic_model=MODEL.first(view),
        genes_in=view[GENES_IN],
        decimal=view[DECIMAL],
        worksheet=view[WORKSHEETS[EXPRESSION]],
        sheet_worksheet=view[WORKSHEETS[SHEET]],
        network_worksheet=view[WORKSHEETS[NETWORK]],
        id_column=view[IDS],
        types=tuple(view[TYPES]),
        weights=view[WEIGHTS],
        network_samples=view[SAMPLES],
        unchanging=True,
    )


def finish(view: View) -> None:
    """Free the uploads, those that they replaced, and the memory that their values take."""
    for key in UPLOADS:
        with suppress(InputError):  # it is gone already
            uploads.discard(view[key])
    for run in (view[DRAFT], ""):
        uploads.release(_user(run))
    memo.clear()


def _user(run: str) -> str:
    return f"(draft {run})"
