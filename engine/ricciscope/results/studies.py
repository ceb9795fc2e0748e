"""The studies, and what was read for one."""

import pandas as pd

from ricciscope.columns.column import Column
from ricciscope.narrative.receipts import PREVIEW
from ricciscope.results.table import ResultTable
from ricciscope.storage.drafts import preview
from ricciscope.storage.library import list_studies
from ricciscope.study.inputs import Settings
from ricciscope.study.model import Study

_STUDIES = {
    "id": Column("Id", "The study's name in links and commands."),
    "title": Column("Title"),
    "kind": Column("Kind"),
}
_RECEIPT = {
    "section": Column("Section"),
    "topic": Column("Topic"),
    "entry": Column("Entry", "A sentence of the receipt, or one of the items behind it."),
}


def study_table() -> ResultTable:
    """Every study. A damaged one is a caution."""
    entries = list_studies()
    rows = [
        (one.id, one.title, "yours" if one.stored else "built in" if one.is_here else "to download")
        for one in entries
    ]
    problems = [one.problem for one in entries if one.problem]
    return ResultTable(pd.DataFrame(rows, columns=list(_STUDIES)), _STUDIES, cautions=problems)


def sheet_table(study: Study) -> ResultTable:
    """The sample sheet as text, with the groups first. Its export can be read as a sheet."""
    sheet = study.inputs.sheet
    rows = sheet[sorted(sheet, key=lambda name: name != study.group_column)]
    ids = "#" * (1 + max(map(len, rows), default=0))  # the name of no column
    columns = {name: Column(name) for name in rows} | {ids: Column("Sample")}
    return ResultTable(rows.rename_axis(ids), columns, study.about())


def receipt_table(study: Study, settings: Settings) -> ResultTable:
    """A row for each sentence of the receipt, and then for each item behind it."""
    rows = [
        (section, entry["label"], text)
        for section, notes in preview(study, settings).receipt.items()
        for entry in notes
        for text in (entry["text"], *entry["items"])
    ]
    table = pd.DataFrame(rows, columns=list(_RECEIPT))
    return ResultTable(
        table, _RECEIPT, study.about(), cautions=[PREVIEW] * (settings != Settings())
    )
