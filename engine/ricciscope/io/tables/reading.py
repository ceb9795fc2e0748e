"""The one table reader: delimited text or Excel, plain or gzipped."""

import csv
import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv
from numpy.typing import NDArray

from ricciscope.errors import InputError, name_some
from ricciscope.io import limits
from ricciscope.io.files import FilePath, decode, read_bytes
from ricciscope.io.receipts import Receipt, file_note, note
from ricciscope.io.tables.layout import SEPARATORS, Layout, extent, infer_layout, key, split_rows
from ricciscope.io.tables.numerals import (
    MISSING,
    DecimalMark,
    infer_decimal_mark,
    is_number,
    parse_numbers,
)
from ricciscope.io.tables.workbooks import WORKBOOK_SIGNATURES, sheet_as_text

_BLOCK_BYTES = 2**26
_BATCH_CELLS = 2**20
_GLANCE_CELLS = 50_000
_COMMENT = r"^(#( |#|$)|![a-z_]+_end$|[-=_`]{3,}$)"


@dataclass(frozen=True, eq=False)
class Table:
    """A table's cells, kept as text until asked for. Columns are addressed by position."""

    source: str
    columns: list[str]
    cells: list[pa.ChunkedArray]
    rows: NDArray[np.int64]  # each row's number in the file
    short_rows: list[int]  # those with fewer cells than the rest
    preamble: list[list[str]]  # the rows above the header
    separator: str
    decimal: DecimalMark | None
    receipt: Receipt
    worksheet: str | None = None

    def find(self, *names: str) -> int | None:
        """The column with the first of these names, whatever its case and punctuation."""
        keys = [key(column) for column in self.columns]
        return next((keys.index(key(name)) for name in names if key(name) in keys), None)

    def name(self, column: int) -> str:
        """What to call a column in a message or an option, even if it has no name."""
        return self.columns[column] or f"column {column + 1}"

    def chosen(self, name: str) -> int:
        """The column that a user means by a `name`."""
        names = [self.name(column) for column in range(len(self.columns))]
        return names.index(name) if name in names else self.require(name)

    def require(self, *names: str) -> int:
        """As `find`, but an absent column is an error."""
        if (column := self.find(*names)) is None:
            raise InputError(
                f"{self.source} has no column “{names[0]}”; it has {name_some(self.columns)}. "
                "Check that it is the right file, or rename the column."
            )
        return column

    def text(self, column: int) -> pd.Series:
        """One column as trimmed text, by row number."""
        cells = _trim(self.cells[column]).to_numpy()
        return pd.Series(cells, self.rows, dtype=object, name=self.columns[column])

    def glance(self, column: int, count: int = 100) -> list[str]:
        """About `count` trimmed cells, spread over a column."""
        spread = np.arange(0, len(self.rows), max(1, len(self.rows) // count))
        return [cell.strip().strip('"') for cell in self.cells[column].take(spread).to_pylist()]

    def counts_rows(self, column: int) -> bool:
        """Whether a column runs 1, 2, 3… or 0, 1, 2…"""
        start = self.cells[column][:20].to_pylist()
        return any(start == [str(n + first) for n in range(len(start))] for first in (0, 1))

    def holds_numbers(self, column: int) -> bool:
        """Whether a column has numbers and, at a glance, no text."""
        cells = [cell for cell in self.glance(column) if cell.lower() not in MISSING]
        return bool(cells) and all(map(is_number, cells))

    def frame(self) -> pd.DataFrame:
        """The whole table as trimmed text, by row number."""
        return pd.concat(map(self.text, range(len(self.columns))), axis=1)

    def top(self, columns: Sequence[int]) -> list[list[str]]:
        """The names and first rows of some columns, to show with a question."""
        below = zip(*(_trim(self.cells[n][:4]).to_pylist() for n in columns), strict=True)
        return [list(map(self.name, columns)), *map(list, below)]

    def numbers(self, columns: Sequence[int]) -> NDArray[np.float64]:
        """Rows by columns, NaN where missing. A cell that is no number is named and refused."""
        mark = self.decimal or self._decimal_mark(columns)
        values = np.empty((len(columns), len(self.rows)))
        step = max(1, _BATCH_CELLS // max(1, len(self.rows)))
        for start in range(0, len(columns), step):
            batch, block = columns[start : start + step], values[start : start + step]
            chunks = [chunk for column in batch for chunk in self.cells[column].chunks]
            parsed = parse_numbers(pa.chunked_array(chunks, pa.string()), mark)
            block[:] = parsed.reshape(block.shape)
            if np.isinf(block).any():
                row, position = np.argwhere(np.isinf(block).T)[0]
                column = batch[position]
                raise InputError(
                    f"{self.source}, row {self.rows[row]}, column "
                    f"{self.columns[column] or column + 1}: “{self.text(column).iloc[row]}” is "
                    f"not a finite number with the decimal mark “{mark}”. Correct it or empty it."
                )
        return values.T

    def _decimal_mark(self, columns: Sequence[int]) -> DecimalMark:
        some = columns[:: len(columns) // 20 + 1]
        cells = [cell for c in some for cell in self.glance(c, _GLANCE_CELLS // len(some))]
        return infer_decimal_mark(cells, self.source, trust_points=self.separator in ", ")

    def where(self, keep: Sequence[bool] | NDArray[np.bool_]) -> Self:
        """The rows that are marked."""
        mask = np.asarray(keep, dtype=bool)
        if mask.all():
            return self
        selection = pa.array(mask)
        return replace(self, cells=[c.filter(selection) for c in self.cells], rows=self.rows[mask])

    def without_header(self) -> Self:
        """The header as a first row of values, for a file that turns out to have none."""
        pairs = zip(self.columns, self.cells, strict=True)
        return replace(
            self,
            columns=[""] * len(self.columns),
            cells=[pa.chunked_array([pa.array([name]), *cells.chunks]) for name, cells in pairs],
            rows=np.insert(self.rows, 0, len(self.preamble) + 1),
            receipt=[entry for entry in self.receipt if entry["code"] != "header"],
        )


def read_table(
    path: FilePath,
    *,
    header: bool = True,
    sheet: str | None = None,
    decimal: DecimalMark | None = None,
    fits: Callable[[Table], bool] | None = None,
) -> Table:
    """Read a table, passing over comments, titles, and empty rows and columns.

    The separator and the header row are inferred; so are the sheet and decimal mark, unless given.
    With `header=False` rows may have any length, as in SIF and GMT files.
    `fits` tells, from its first rows, whether a worksheet could be the one that is wanted.
    """
    source, data = Path(path).name, read_bytes(path)
    if not data.startswith(WORKBOOK_SIGNATURES):
        return parse_table(data, source, header=header, decimal=decimal)

    def top_fits(text: bytes) -> bool:
        with suppress(InputError):
            return bool(fits and fits(parse_table(text, source, header=header, worksheet="top")))
        return False

    sheet, data = sheet_as_text(data, source, sheet, top_fits if fits else None)
    return parse_table(data, source, header=header, decimal=decimal, worksheet=sheet)


def read_rows(path: FilePath, sheet: str | None = None) -> str:
    """A file's text; of a workbook, a worksheet's rows with tabs between the cells."""
    source, data = Path(path).name, read_bytes(path)
    if data.startswith(WORKBOOK_SIGNATURES):
        data = sheet_as_text(data, source, sheet)[1]
    return decode(data, source)


def parse_table(
    data: bytes,
    source: str,
    *,
    header: bool = True,
    decimal: DecimalMark | None = None,
    separator: str | None = None,
    worksheet: str | None = None,
) -> Table:
    """As `read_table`, for text in memory. That of a `worksheet` is split by tabs."""
    form = worksheet and f"Excel sheet “{worksheet}”"
    separator = "\t" if worksheet else separator
    if not data.isascii() or b"\0" in data:
        data = decode(data, source).encode()
    try:
        layout = infer_layout(data, source, header=header, separator=separator)
        columns, cells, rows, short_rows = _read_body(data, layout, source)
    except (csv.Error, pa.ArrowInvalid) as error:
        raise InputError(
            f"{source} is not a table ({error}). Look for a quote that is never closed."
        ) from error
    receipt = file_note(source, form or f"separated by {SEPARATORS[layout.separator]}")
    if header:
        receipt += note(
            "Header", f"The column names are in row {layout.header_row}.", code="header"
        )
    table = Table(
        source=source,
        columns=columns,
        cells=cells,
        rows=rows,
        short_rows=short_rows,
        preamble=layout.preamble,
        separator="," if form else layout.separator,  # a workbook's points are decimal, too
        decimal=decimal,
        receipt=receipt,
        worksheet=worksheet,
    )
    return table.where(_holds_values(table))


def _trim(cells: pa.ChunkedArray) -> pa.ChunkedArray:
    # Quotes are left over where a space follows the separator.
    return pc.replace_substring_regex(pc.utf8_trim_whitespace(cells), r'^"(.*)"$', r"\1")


def _holds_values(table: Table) -> NDArray[np.bool_]:
    """Marks the rows that are neither empty, nor comments, nor the header again."""
    blank, repeated = np.ones((2, len(table.rows)), dtype=bool)
    for name, cells in zip(table.columns, table.cells, strict=True):
        if not (blank.any() or repeated.any()):
            break
        text = _trim(cells)
        blank &= np.asarray(pc.equal(text, ""))
        repeated &= np.asarray(pc.equal(text, name))
    comment: NDArray[np.bool_] = np.asarray(
        pc.match_substring_regex(_trim(table.cells[0]), _COMMENT)
    )
    # A headless edge list may well repeat its first edge.
    return ~(blank | comment | (repeated & (len(table.columns) > 3)))


def _read_body(
    data: bytes, layout: Layout, source: str
) -> tuple[list[str], list[pa.ChunkedArray], NDArray[np.int64], list[int]]:
    width = max(layout.width, extent(layout.header))
    lines = max(data.count(b"\n"), data.count(b"\r", 0, _BLOCK_BYTES))
    limits.check_limit(source, lines, limits.MAX_ROWS, "rows")
    limits.check_limit(source, lines * width, limits.MAX_CELLS, "cells")
    body = memoryview(data)[layout.body_offset :]
    if layout.separator == " " and b"  " in data:
        body = memoryview(re.sub(rb"(?m)(?:^|(?<= )) +", b"", body))
    even, uneven = _parse(body, layout.separator, width)

    rows = np.setdiff1d(np.arange(1, len(even) + len(uneven) + 1), list(uneven), assume_unique=True)
    uneven = {n: row for n, row in uneven.items() if any(row) and not row[0].startswith(("#", "!"))}
    longest = max([width, *map(extent, uneven.values())])
    limits.check_limit(source, lines * longest, limits.MAX_CELLS, "cells")
    if layout.header and longest > width:
        number = next(n for n, row in uneven.items() if extent(row) > width)
        raise InputError(
            f"{source}, row {number + layout.header_row} has {extent(uneven[number])} cells, and "
            f"the others {width}. Remove the extra ones, or quote a cell that holds a separator."
        )
    cells = even.columns + [pa.chunked_array([pa.repeat("", len(even))])] * (longest - width)
    if uneven:
        padded = [row[:longest] + [""] * (longest - len(row)) for row in uneven.values()]
        rows = np.append(rows, list(uneven))
        order = np.argsort(rows)
        rows = rows[order]
        cells = [
            pa.chunked_array([*column.chunks, pa.array(extra)]).take(order)
            for column, extra in zip(cells, zip(*padded, strict=True), strict=True)
        ]
    names = layout.header + [""] * longest
    used = [n for n in range(longest) if names[n] or pc.any(pc.not_equal(cells[n], "")).as_py()]
    if not used:
        raise InputError(
            f"{source} has none of the columns needed. Check that it is the right file."
        )
    short = [n + layout.header_row for n, row in uneven.items() if len(row) < extent(layout.header)]
    return [names[n] for n in used], [cells[n] for n in used], rows + layout.header_row, short


def _parse(body: memoryview, separator: str, width: int) -> tuple[pa.Table, dict[int, list[str]]]:
    """The rows of the usual width, and the others by their number."""
    names = [str(n) for n in range(width)]
    uneven: dict[int, str] = {}

    def set_aside(row: pyarrow.csv.InvalidRow) -> str:
        uneven[row.number] = row.text
        return "skip"

    even = pyarrow.csv.read_csv(
        pa.BufferReader(body or b"\n"),
        # With threads, Arrow does not know a row's number.
        pyarrow.csv.ReadOptions(column_names=names, use_threads=False, block_size=_BLOCK_BYTES),
        pyarrow.csv.ParseOptions(
            delimiter=separator,
            newlines_in_values=True,
            ignore_empty_lines=False,
            invalid_row_handler=set_aside,
        ),
        pyarrow.csv.ConvertOptions(
            column_types=dict.fromkeys(names, pa.string()), check_utf8=False
        ),
    )
    # A quote that is never closed takes the rest of the file into the last row.
    last = uneven.get(len(even) + len(uneven)) or even.columns[-1][-1].as_py()
    if "\n" in last.strip() and body.tobytes().count(b'"') % 2:
        raise csv.Error(f"from “{last.splitlines()[0][:40]}” on")
    return even, {n: next(split_rows([text], separator)) for n, text in uneven.items()}
