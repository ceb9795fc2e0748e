"""Excel workbooks as tab-separated text, so that one reader serves both."""

import csv
import io
import re
import zipfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import reduce
from pathlib import Path

from python_calamine import CalamineSheet, CalamineWorkbook, SheetVisibleEnum

from ricciscope.errors import AmbiguousError, InputError, LimitError, Reading, name_some
from ricciscope.io import limits
from ricciscope.io.files import FilePath, read_bytes, reading_as

_ZIP = b"PK\x03\x04"
WORKBOOK_SIGNATURES = (_ZIP, b"\xd0\xcf\x11\xe0")
# A sheet's row or cell: its kind, its place if it states one, and whether it is empty.
_PLACED = re.compile(
    rb"""<(?:\w+:)?(c|row)\b
    (?:\s*(?: r\s*=\s*["']([A-Za-z]*)(\d+)["'] | [\w:.-]+\s*=\s*(?:"[^"]*"|'[^']*') ))*\s*(/?)""",
    re.VERBOSE,
)
_SPARSEST = 20  # cells in a large sheet's rectangle for each that is filled
_TOP_ROWS = 2000
_SMALL_CELLS = 2_000_000


def worksheets(path: FilePath) -> list[str]:
    """The names of a workbook's visible worksheets; none for any other file."""
    if not read_bytes(path, 4).startswith(WORKBOOK_SIGNATURES):
        return []
    with reading_as("an Excel workbook", Path(path).name):
        return _open(read_bytes(path), Path(path).name)[1]


def sheet_as_text(
    data: bytes, source: str, sheet: str | None, fits: Callable[[bytes], bool] | None = None
) -> tuple[str, bytes]:
    """The name and text of a worksheet.

    Unless it is named, it is the one whose top `fits`, or else the one that dwarfs the others.
    """
    with reading_as("an Excel workbook", source):
        book, names = _open(data, source)
        if sheet is not None and sheet not in names:
            raise InputError(f"{source} has no worksheet “{sheet}”, only {name_some(names, 20)}.")
        pages = [
            book.get_sheet_by_name(name, load_merged_cells=False)
            for name in names
            if sheet in (None, name)
        ]
        pages = [page for page in pages if page.height] or pages[:1]
        if len(pages) > 1:
            fitting = [page for page in pages if fits and fits(_text(page, _TOP_ROWS))]
            pages = fitting or _largest(pages)
        if len(pages) > 1:
            raise AmbiguousError(
                f"{source} has the worksheets {name_some(names)}. Which is meant?",
                "sheet",
                [Reading(page.name, f"the worksheet “{page.name}”", _top(page)) for page in pages],
            )
        return pages[0].name, _text(pages[0])


@contextmanager
def worksheet_option(name: str) -> Iterator[None]:
    """Ask for a worksheet under another option than `sheet`, where several files are read."""
    try:
        yield
    except AmbiguousError as error:
        if error.option != "sheet":
            raise
        raise AmbiguousError(error.question, name, error.readings) from error


def _open(data: bytes, source: str) -> tuple[CalamineWorkbook, list[str]]:
    if data.startswith(_ZIP):
        _check_archive(data, source)
    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    return book, [s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]


def _largest(pages: list[CalamineSheet]) -> list[CalamineSheet]:
    """Those that no other dwarfs. Notes in one row or column yield to any table."""
    tables = [page for page in pages if page.width > 1 and page.height > 1] or pages
    most = max(page.height * page.width for page in tables)
    return [page for page in tables if 3 * page.height * page.width > most]


def _cells(row: Sequence[object]) -> list[object]:
    return [int(cell) if isinstance(cell, float) and cell.is_integer() else cell for cell in row]


def _top(page: CalamineSheet) -> list[list[str]]:
    return [list(map(str, _cells(row[:8]))) for row in page.to_python(nrows=5)]


def _text(page: CalamineSheet, rows: int | None = None) -> bytes:
    text = io.StringIO()
    cells = page.to_python(skip_empty_area=False, nrows=rows)
    csv.writer(text, delimiter="\t").writerows(map(_cells, cells))
    return text.getvalue().encode()


def _check_archive(data: bytes, source: str) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        limits.check_unpacked(source, sum(m.file_size for m in archive.infolist()), len(data))
        if not {"[Content_Types].xml", "mimetype"} & set(archive.namelist()):
            raise InputError(f"{source} is a zip archive. Unzip it and give the file inside.")
        # Reading a member through also proves its declared size.
        sheets = [_extent(archive.read(member)) for member in archive.infolist()]
    # Calamine allocates each sheet's whole rectangle, whatever dimension the sheet declares.
    cells, filled = map(sum, zip(*sheets, strict=True))
    limits.check_limit(source, cells, limits.MAX_SHEET_CELLS, "cells in its sheets")
    if cells > max(_SMALL_CELLS, _SPARSEST * filled):
        raise LimitError(
            f"{source} spreads {filled:,} values over {cells:,} cells. "
            "Delete the stray ones far from the table, or save the table as CSV."
        )


def _extent(xml: bytes) -> tuple[int, int]:
    """The cells from A1 to a sheet's farthest value, and how many of them are filled."""
    row = column = filled = 0
    lines, widths = {0}, {0}
    columns: dict[bytes, int] = {}
    for tag, letters, digits, empty in map(re.Match.groups, _PLACED.finditer(xml)):
        if tag == b"row":
            row, column = int(digits or row + 1), 0
            continue
        if letters and letters not in columns:
            columns[letters] = reduce(lambda total, code: 26 * total + code % 32, letters[:9], 0)
        column = columns.get(letters, column + 1)
        if not empty:
            filled += 1
            lines.add(int(digits or row))
            widths.add(column)
    return max(lines) * max(widths), filled
