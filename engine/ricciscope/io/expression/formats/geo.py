"""GEO's series matrix: lines about the samples, then a table."""

import re
from collections import defaultdict
from dataclasses import replace

import pandas as pd

from ricciscope.errors import InputError, name_some
from ricciscope.io.expression.formats.source import Source
from ricciscope.io.expression.matrices import Matrix, matrix_from_table
from ricciscope.io.files import read_bytes
from ricciscope.io.receipts import note
from ricciscope.io.species import check_organisms
from ricciscope.io.tables.reading import Table, parse_table

_BEGIN = "!series_matrix_table_begin"
_DESCRIBING = re.compile(r"!Sample_(title|source_name|characteristics)(?:_ch(\d))?")
# A name may hold colons in brackets, as in "event (1:dead, 0:alive): 1".
_NAMED = re.compile(r"((?:\([^()]*\)(?=.*:)|[^:])*+):(.*)", re.DOTALL)


def recognises(file: Source) -> bool:
    return _is_as_served(file) or [_BEGIN] in file.above


def read(file: Source) -> Matrix:
    table = _mended_table(file) if _is_as_served(file) else file.table
    lines = [row for row in table.preamble if row]

    def said(*tags: str) -> list[str]:
        cells = (cell for tag, *cells in lines if tag.startswith(tags) for cell in cells)
        return list(dict.fromkeys(cell for cell in cells if cell not in ("", "NONE")))

    check_organisms(said("!Sample_organism"), table.source)
    if not len(table.rows):
        files = said("!Series_supplementary_file") or said("!Sample_supplementary_file")
        raise no_table(table.source, files)
    matrix = matrix_from_table(table, genes_in="rows", known=file.options.known)
    platform = next(iter(said("!Sample_platform_id")), "its platform")
    return replace(
        matrix,
        annotations=_characteristics(lines, table.columns[1:]),
        platform=platform,
        receipt=matrix.receipt + note("Format", f"GEO series matrix, on {platform}."),
    )


def no_table(source: str, files: list[str]) -> InputError:
    """For a series whose values are in these supplementary files, if it names any."""
    where = f" ({name_some(file.replace('ftp://', 'https://') for file in files)})"
    return InputError(
        f"{source} has no expression table, as is usual for RNA-seq. Its counts are in the series' "
        f"supplementary files on GEO{where if files else ''}. Download them, and give them as the "
        "expression."
    )


def _is_as_served(file: Source) -> bool:
    return read_bytes(file.path, 8) in (b"!Series_", b"!Sample_")


def _mended_table(file: Source) -> Table:
    """Submitters' text may hold line breaks, which GEO passes on."""
    about, begin, rows = read_bytes(file.path).partition(_BEGIN.encode())
    if not begin:
        raise InputError(f"{file.path.name} ends before its table. Download it again.")
    about = re.sub(rb'[\r\n]+(?![\r\n]|"?!|\Z|[\t,;]+[\r\n])', b" ", about)
    return parse_table(about + begin + rows, file.path.name, decimal=file.options.decimal)


def _characteristics(lines: list[list[str]], samples: list[str]) -> pd.DataFrame:
    """A name that a sample uses twice gets a number, and one of the second channel “(ch2)”."""
    fields: dict[str, dict[str, str]] = defaultdict(dict)
    for tag, *cells in lines:
        if not (found := _DESCRIBING.fullmatch(tag)):
            continue
        channel = f" (ch{found[2]})" if found[2] not in (None, "1") else ""
        # Samples need not list their characteristics in one order.
        for sample, cell in zip(samples, cells, strict=False):
            named = found[1] == "characteristics" and _NAMED.fullmatch(cell)
            name, value = named.groups() if named else (found[1], cell)
            column, number = name.strip() + channel, 1
            while sample in fields.get(column, ()):
                number += 1
                column = f"{name.strip()} {number}{channel}"
            if cell:
                fields[column][sample] = value.strip()
    return pd.DataFrame(fields, samples).fillna("")
