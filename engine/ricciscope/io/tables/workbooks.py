"""Excel workbooks as tab-separated text, so that one reader serves both."""

import csv
import io
import re
import zipfile

from python_calamine import CalamineWorkbook, SheetVisibleEnum

from ricciscope.errors import InputError, name_some
from ricciscope.io import limits
from ricciscope.io.files import reading_as

_ZIP = b"PK\x03\x04"
WORKBOOK_SIGNATURES = (_ZIP, b"\xd0\xcf\x11\xe0")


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
        for member in archive.infolist():
            # Reading it through also proves its declared size.
            content = archive.read(member)
            # One stray cell far out makes calamine allocate the whole rectangle.
            if corner := re.search(rb'<dimension ref="\w+:([A-Z]+)(\d+)"', content[:4096]):
                width = sum(26**i * (letter - 64) for i, letter in enumerate(corner[1][::-1]))
                cells = width * int(corner[2])
                limits.check_limit(source, cells, limits.MAX_SHEET_CELLS, "cells in a sheet")
