"""Lists of genes: typed by hand, or exported from OncoKB, COSMIC or IntOGen."""

import re
from dataclasses import dataclass

from ricciscope.errors import InputError, name_some
from ricciscope.io import catalogue
from ricciscope.io.files import FilePath
from ricciscope.io.genes import (
    SYMBOL_COLUMNS,
    known_names,
    map_genes,
    mapping_receipt,
    share_of_known,
)
from ricciscope.io.orientation import GENE_COLUMN
from ricciscope.io.receipts import Receipt, counted, listing, note
from ricciscope.io.tables.layout import key
from ricciscope.io.tables.reading import Table, read_table

INTOGEN_FILE = "Compendium_Cancer_Genes.tsv"

_HEADER_ROWS = 50
_NAME_WITH_ID = re.compile(r"\S+ \(\d+\)")


@dataclass(frozen=True)
class GeneList:
    genes: list[str]
    """Distinct symbols, in the file's order."""
    receipt: Receipt


def read_gene_list(path: FilePath, *, sheet: str | None = None) -> GeneList:
    """Read a table's column of genes, or names on lines of any length."""
    table = read_table(path, sheet=sheet, header=False, fits=_lists_genes)
    found = None
    if any(map(_heads_genes, _top_cells(table))):
        headed = read_table(path, sheet=table.worksheet)
        named = filter(_heads_genes, headed.columns)
        found = headed.find(*SYMBOL_COLUMNS, *named)
    table = table if found is None else headed
    cells = _typed_cells(table) if found is None else list(table.text(found))
    names, words = _split(cells)
    mapping = map_genes(names, typed=True)
    genes = list(dict.fromkeys(filter(None, mapping["symbol"])))
    receipt = listing("Passed over", "Not read as genes", words, warning=True)
    receipt += mapping_receipt(mapping)
    just_words = all(map(str.islower, names)) and set(mapping["status"]) == {"unknown"}
    if not genes or just_words:
        raise InputError(f"{table.source} lists no genes. Write one symbol on each line.")
    size = note("Gene list", f"{counted(len(genes), 'gene')}.")
    return GeneList(genes, table.receipt + size + receipt)


def intogen_genes() -> GeneList:
    """The catalogue's cancer genes, from IntOGen."""
    return read_gene_list(catalogue.fetch(INTOGEN_FILE))


def _lists_genes(table: Table) -> bool:
    cells = _top_cells(table)
    return any(map(_heads_genes, cells)) or share_of_known(cells) > 0.25


def _top_cells(table: Table) -> list[str]:
    below = (column[:_HEADER_ROWS].to_pylist() for column in table.cells)
    return [cell for cells in (*table.preamble, *below) for cell in cells if cell]


def _heads_genes(cell: str) -> bool:
    return bool(GENE_COLUMN.fullmatch(key(cell))) or key(cell) in map(key, SYMBOL_COLUMNS)


def _typed_cells(table: Table) -> list[str]:
    rows = [list(filter(None, row)) for row in table.frame().to_numpy()]
    if len(rows) > 1 and table.separator == " ":
        return list(map(" ".join, rows))
    wide = [row for row in rows if len(row) > 1]
    if len(wide) > 1 and not all(_are_names(cell) for row in wide for cell in row):
        raise InputError(
            f"{table.source} has several columns ({name_some(wide[0], most=3)}). "
            "Call the one with the genes “gene”."
        )
    return [cell for row in rows for cell in row]


def _split(cells: list[str]) -> tuple[list[str], list[str]]:
    """The names in some cells, and the phrases that hold other words, such as a title."""
    names, phrases = [], []
    for part in (part.strip() for cell in cells for part in re.split(r"[,;\t]", cell)):
        if _NAME_WITH_ID.fullmatch(part):
            names.append(part)
        elif len(part.split()) < 2 or _are_names(part):
            names += part.split()
        else:
            phrases.append(part)
    return names, phrases


def _are_names(text: str) -> bool:
    words = re.findall(r"[^\s,;]+", text)
    return all(word.isupper() or known_names().genes_called(word) for word in words)
