"""Lists of genes: typed by hand, or exported from OncoKB, COSMIC or IntOGen."""

import re
from dataclasses import dataclass

from ricciscope.errors import InputError, name_some
from ricciscope.io import catalogue
from ricciscope.io.files import FilePath
from ricciscope.io.genes import SYMBOL_COLUMNS, map_genes, mapping_receipt
from ricciscope.io.orientation import GENE_COLUMN
from ricciscope.io.receipts import Receipt, note
from ricciscope.io.tables.layout import key
from ricciscope.io.tables.reading import Table, read_table

INTOGEN_FILE = "Compendium_Cancer_Genes.tsv"


@dataclass(frozen=True)
class GeneList:
    genes: list[str]
    """Distinct symbols, in the file's order."""
    receipt: Receipt


def read_gene_list(
    path: FilePath, *, column: str | None = None, sheet: str | None = None
) -> GeneList:
    """Read a table's column of genes, or names one to a line or all on one line."""
    table = read_table(path, sheet=sheet)
    named = [name for name in table.columns if GENE_COLUMN.fullmatch(key(name))]
    found = table.require(column) if column else table.find(*SYMBOL_COLUMNS, *named)
    if found is None:
        table = read_table(path, sheet=sheet, header=False)
    mapping = map_genes(_typed_names(table) if found is None else filter(None, table.text(found)))
    genes = list(dict.fromkeys(filter(None, mapping["symbol"])))
    if not genes:
        raise InputError(f"{table.source} lists no genes. Write one symbol on each line.")
    size = note("Gene list", f"{len(genes):,} genes.")
    return GeneList(genes, table.receipt + size + mapping_receipt(mapping))


def intogen_genes() -> GeneList:
    """The catalogue's cancer genes, from IntOGen."""
    return read_gene_list(catalogue.fetch(INTOGEN_FILE))


def _typed_names(table: Table) -> list[str]:
    cells = [cell for cell in table.frame().to_numpy().flat if cell]
    names = [name for cell in cells for name in re.split(r"[,;\s]+", cell) if name]
    if len(table.rows) > 1 and len(table.columns) > 1 and not all(map(str.isupper, names)):
        raise InputError(
            f"{table.source} has several columns ({name_some(table.frame().iloc[0], most=3)}). "
            "Call the one with the genes “gene”."
        )
    # In a column, a cell with spaces is a title.
    return [cell for cell in cells if " " not in cell] if len(table.columns) == 1 else names
