"""Excel workbooks as tab-separated text, so that one reader serves both."""

import csv
import io
import re
import zipfile
from functools import reduce

from python_calamine import CalamineWorkbook, SheetVisibleEnum

from ricciscope.errors import InputError, LimitError, name_some
from ricciscope.io import limits
from ricciscope.io.files import reading_as

_ZIP = b"PK\x03\x04"
WORKBOOK_SIGNATURES = (_ZIP, b"\xd0\xcf\x11\xe0")
# A sheet's row or cell: its kind, its place if it states one, and whether it is empty.
_PLACED = re.compile(
    rb"""<(?:\w+:)?(c|row)\b
    (?:\s*(?: r\s*=\s*["']([A-Za-z]*)(\d+)["'] | [\w:.-]+\s*=\s*(?:"[^"]*"|'[^']*') ))*\s*(/?)""",
    re.VERBOSE,
)
_SPARSEST = 20  # cells in a large sheet's rectangle for each that is filled
_SMALL_CELLS = 2_000_000


def sheet_as_text(data: bytes, source: str, sheet: str | None) -> tuple[str, bytes]:
    """The name and text of the chosen sheet, or else of the one that dwarfs the others."""
    with reading_as("an Excel workbook", source):
        if data.startswith(_ZIP):
            _check_archive(data, source)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        names = [s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
        found = [
            book.get_sheet_by_name(name, load_merged_cells=False)
            for name in names
            if sheet in (None, name)
        ]
        found.sort(key=lambda page: page.height * page.width, reverse=True)
        sizes = [page.height * page.width for page in found if page.width > 1 and page.height > 1]
        if not found or (len(sizes) > 1 and sizes[0] < 3 * sizes[1]):
            raise InputError(
                f"{source} has the sheets {name_some(names)}. Name the worksheet to read."
            )
        text = io.StringIO()
        csv.writer(text, delimiter="\t").writerows(
            [int(cell) if isinstance(cell, float) and cell.is_integer() else cell for cell in row]
            for row in found[0].to_python(skip_empty_area=False)
        )
    return found[0].name, text.getvalue().encode()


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
