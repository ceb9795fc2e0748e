"""DepMap's two files: gene effects by cell line, and each line's disease."""

import re

import numpy as np
import pandas as pd

from ricciscope.errors import InputError, name_some
from ricciscope.io.files import FilePath
from ricciscope.io.genes import to_symbols
from ricciscope.io.tables.numerals import MISSING
from ricciscope.io.tables.reading import Table, read_table

_LINE = r"ACH-\d+"
_LINE_COLUMNS = ("ModelID", "DepMap_ID")
_DISEASE_COLUMNS = ("OncotreePrimaryDisease", "primary_disease")
_ANNOTATION = re.compile(r"(?i)cell.?line.*name|lineage.*|")  # in the portal's custom downloads


def read_gene_effects(path: FilePath, *, sheet: str | None = None) -> pd.DataFrame:
    """CRISPRGeneEffect.csv as genes by cell lines."""
    table = read_table(path, sheet=sheet)
    ids = table.find(*_LINE_COLUMNS, "") or 0  # recent releases leave this column unnamed
    lines = _lines(table, ids)
    if table.find(*_DISEASE_COLUMNS) is not None:
        raise InputError(f"{table.source} describes cell lines. Give CRISPRGeneEffect.csv here.")
    if table.short_rows:
        raise InputError(
            f"{table.source}, row {table.short_rows[0]} is cut short. Download the file again."
        )
    names = [re.sub(r"\s*\(\w*\)$", "", name) for name in table.columns]
    names[ids] = ""
    symbols = to_symbols(name for name in names if not _ANNOTATION.fullmatch(name))
    columns: dict[str, int] = {}
    for position, name in enumerate(names):
        # Where an old name and a current one meet, the current one's column holds.
        if name in symbols and (symbols[name] not in columns or symbols[name] == name):
            columns[symbols[name]] = position
    if not columns:
        raise InputError(f"{table.source} has no gene's column. Give CRISPRGeneEffect.csv.")
    values = table.numbers(list(columns.values()))
    if not (values < 0).any():
        raise InputError(
            f"{table.source} has no negative value, so it holds no gene effects. "
            "Give CRISPRGeneEffect.csv, not CRISPRGeneDependency.csv or an expression file."
        )
    index = pd.Index(list(columns), name="gene", dtype=object)
    return pd.DataFrame(np.transpose(values), index, lines.to_numpy(), copy=False)


def read_cell_lines(path: FilePath, *, sheet: str | None = None) -> pd.Series:
    """Model.csv (or the older sample_info.csv) as each cell line's `disease`."""
    table = read_table(path, sheet=sheet, fits=lambda top: top.find(*_DISEASE_COLUMNS) is not None)
    diseases = table.text(table.require(*_DISEASE_COLUMNS)).str.split().str.join(" ")
    lines = pd.Index(_lines(table, table.require(*_LINE_COLUMNS)), name="line")
    named = diseases.mask(diseases.str.lower().isin(MISSING)).set_axis(lines).dropna()
    if named.empty:
        raise InputError(f"{table.source} gives no cell line a disease. Give DepMap's Model.csv.")
    return named.rename("disease")


def _lines(table: Table, column: int) -> pd.Series:
    text = table.text(column)
    lines = text.str.upper()
    if len(odd := text[~lines.str.fullmatch(_LINE)]):
        raise InputError(
            f"{table.source}, row {odd.index[0]}: “{odd.iloc[0]}” is no cell line's id, such as "
            "ACH-000001. Check that it is DepMap's file, with one row for each cell line."
        )
    if len(again := lines[lines.duplicated()]):
        raise InputError(f"{table.source} lists {name_some(again.unique())} twice. Keep one row.")
    return lines
