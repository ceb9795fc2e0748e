"""One sample's file, as salmon, kallisto, RSEM, StringTie, HTSeq, STAR and GDC write it."""

import re
from dataclasses import replace

import pandas as pd

from ricciscope.errors import InputError
from ricciscope.io.expression.formats.source import Source
from ricciscope.io.expression.matrices import (
    SUMMARY_ROW,
    Matrix,
    check_complete,
    heads_names,
    prefer_symbols,
    refuse_transcripts,
)
from ricciscope.io.expression.measures import choose, measure_note
from ricciscope.io.genes import SYMBOL_COLUMNS, share_of_known
from ricciscope.io.orientation import SAMPLE_COLUMN
from ricciscope.io.receipts import listing, note
from ricciscope.io.tables.layout import key
from ricciscope.io.tables.numerals import is_number
from ricciscope.io.tables.reading import Table

# The columns of read counts that are a tool's own.
_TOOLS = {
    "unstranded": "STAR",
    "numreads": "salmon",
    "estcounts": "kallisto",
    "expectedcount": "RSEM",
}
_COUNTS = re.compile("|".join([*_TOOLS, r"(raw|read)?counts?|reads"]))
_IDS = ("gene_id", "gene", "Name", "target_id", "ID_REF", *SYMBOL_COLUMNS)
_STRANDED = ("stranded_first", "stranded_second")
_NORMALISED = re.compile(r"(tpm|[fr]pkm|cpm)(uq)?(unstranded)?|normalizedcounts?|scaledestimate")
_OTHER_NUMBERS = re.compile(
    r".*(length|id|coverage|conf(lo|hi)|count|tpm|fpkm|isopct|bound|variation).*|start|end|reference"
)


def recognises(file: Source) -> bool:
    table = _with_header(file.table)
    measures = _measures(table)
    if not measures or any(SAMPLE_COLUMN.fullmatch(key(name)) for name in table.columns):
        return False
    others = (n for n in range(1, len(table.columns)) if n not in measures.values())
    return all(
        _OTHER_NUMBERS.fullmatch(key(table.columns[n])) or not table.holds_numbers(n)
        for n in others
    ) and not any(re.search(r"\d", table.columns[n]) for n in range(1, len(table.columns)))


def read(file: Source) -> Matrix:
    table, wanted = _with_header(file.table), file.options.wanted
    check_complete(table)
    ids = table.find(*_IDS) or 0
    if not ids and not heads_names(table.columns[0]) and table.holds_numbers(0):
        raise InputError(f"{table.source} has no column of gene names. Add one, called “gene”.")
    for names in map(table.glance, {0, ids}):
        if not any(name in file.options.known for name in names):
            refuse_transcripts(names, table.source)
    genes = table.text(ids)
    if (symbols := table.find(*SYMBOL_COLUMNS, "gene short name")) is not None:
        genes = prefer_symbols(table.text(symbols), genes)
    summary = table.text(ids).str.fullmatch(SUMMARY_ROW).to_numpy()
    measures = _measures(table)
    numbers = table.where(~summary).numbers(list(measures.values()))
    frame = pd.DataFrame(numbers, list(genes[~summary]), list(measures))
    counts = [name for name in measures if _COUNTS.fullmatch(key(name))]
    normalised = [name for name in measures if _NORMALISED.fullmatch(key(name))]
    usual = counts if counts and wanted.counts else normalised or counts
    name = choose({one: frame[[one]] for one in measures}, usual, wanted.name, table.source)
    tool = "STAR" if name in _STRANDED else _TOOLS.get(key(name))
    receipt = table.receipt + note("Format", "One sample in a file, named after it.")
    receipt += measure_note(name, list(measures))
    receipt += listing("Summary rows", "Not genes", table.text(ids)[summary])
    return Matrix(table.source, frame[[name]].copy(), receipt, counted_by=tool, unnamed=True)


def _with_header(table: Table) -> Table:
    """STAR and HTSeq write none."""
    first, *rest = table.columns
    if heads_names(first) or not rest or not (is_number(rest[-1]) or share_of_known([first])):
        return table
    if first == "N_unmapped" and len(rest) == 3:
        names = ["gene", "unstranded", *_STRANDED]
    elif len(rest) == 1 or (len(rest) == 2 and not table.holds_numbers(1)):
        names = [*["gene", "symbol"][: len(rest)], "value"]
    else:
        return table
    return replace(table.without_header(), columns=names)


def _measures(table: Table) -> dict[str, int]:
    return {
        name: n
        for n, name in enumerate(table.columns)
        if name.lower() in ("value", *_STRANDED)
        or _COUNTS.fullmatch(key(name))
        or _NORMALISED.fullmatch(key(name))
    }
