"""Rows for a study's sample sheet, from tables in memory."""

from collections.abc import Iterable

import pandas as pd

from ricciscope.errors import InputError, name_some
from ricciscope.io.sheets import SampleSheet, tidy_labels, unmatched
from ricciscope.study.inputs import as_text
from ricciscope.study.labels import settled
from ricciscope.study.model import Study


def sheet_from_frame(frame: pd.DataFrame, samples: pd.Index) -> SampleSheet:
    """A table that is indexed by sample, lined up with `samples`."""
    text, merged = tidy_labels(as_text(frame))
    if not (text.index.is_unique and text.columns.is_unique and samples.isin(text.index).any()):
        raise InputError(
            f"The sheet needs one row for each sample, with names such as {samples[0]} as its "
            "index, and a name of its own for each column."
        )
    unlisted, unmeasured = samples.difference(text.index), text.index.difference(samples)
    receipt = unmatched(unlisted, unmeasured)
    return SampleSheet(text.reindex(samples, fill_value=""), receipt + merged)


def sheet_rows(table: pd.DataFrame, samples: pd.Index) -> pd.DataFrame:
    if len(unknown := table.index.map(str).difference(samples)):
        raise InputError(f"There is no sample called {name_some(unknown)}.")
    return sheet_from_frame(table, samples).values


def with_sheet(study: Study, sheet: pd.DataFrame, similar_labels: str | None) -> Study:
    """With another sheet among its inputs, once no new label in it can be a slip."""
    before, sheet = study.inputs.sheet, sheet.copy()
    for name in sheet:
        known = before.get(name, pd.Series(dtype=object))
        repeats = known[known != ""].duplicated().any()  # unlike ids and remarks
        if name == study.group_column or (repeats and name != study.patient_column):
            sheet[name] = settled(sheet[name], set(known), similar_labels)
    return study.with_inputs(sheet=sheet)


def with_rows(
    study: Study, sheet: pd.DataFrame | None, samples: pd.Index, similar_labels: str | None
) -> Study:
    """With new samples in the sheet among its inputs."""
    check_names_free(study, samples)
    rows = pd.DataFrame(index=samples) if sheet is None else spelled_like(study, sheet, samples)
    whole = pd.concat([study.inputs.sheet, rows]).astype(object)
    return with_sheet(study, whole.map(lambda cell: cell if pd.notna(cell) else ""), similar_labels)


def check_names_free(study: Study, samples: pd.Index) -> None:
    if len(taken := samples.intersection(study.inputs.sheet.index)):
        raise InputError(
            f"{study.title} already has {name_some(taken)}. Use other names, or add only the rest."
        )


def respelled(names: Iterable[str], known: Iterable[str]) -> list[str]:
    """The names in the letter case of the known ones."""
    exact = set(known)
    usual = {name.casefold(): name for name in sorted(exact)}
    return [name if name in exact else usual.get(name.casefold(), name) for name in names]


def with_columns_like(rows: pd.DataFrame, sheet: pd.DataFrame) -> pd.DataFrame:
    """With the sheet's own spelling of each column that it has."""
    rows = rows.set_axis(respelled(rows.columns, sheet.columns), axis=1)
    if rows.columns.has_duplicates:
        raise InputError("Two columns of the sheet differ only in letter case. Keep one.")
    return rows


def spelled_like(study: Study, sheet: pd.DataFrame, samples: pd.Index) -> pd.DataFrame:
    """New samples' rows, with columns and labels in the letter case that the study has them."""
    own = study.inputs.sheet
    rows = with_columns_like(sheet_rows(sheet, samples), own)
    for name in rows.columns.intersection(own.columns):
        rows[name] = respelled(rows[name], own[name])
    if study.group_column and study.group_column not in rows:
        groups = set(study.labels.dropna().str.casefold())
        for name in rows.columns.difference(own.columns):
            if groups.intersection(rows[name].str.casefold()):
                raise InputError(
                    f"The sheet's column “{name}” holds labels of {study.title}. Call it "
                    f"“{study.group_column}” for the samples to get them, or remove it."
                )
    return rows
