"""Gene sets in GMT files: on each line a name, a description, then the genes."""

import csv
import io
import re
from pathlib import Path

from ricciscope.errors import InputError
from ricciscope.io.files import FilePath, reading_as
from ricciscope.io.genes import map_genes, mapping_receipt
from ricciscope.io.parsed import parsed_json
from ricciscope.io.receipts import Receipt
from ricciscope.io.tables.reading import read_rows

# Enrichr may put a weight after a gene, and ssGSEA a direction.
_WEIGHT = re.compile(r"(,-?[\d.]+|;[ud])$")


def read_gene_sets(path: FilePath, *, sheet: str | None = None) -> dict[str, frozenset[str]]:
    """Each set's genes, as current symbols. Comments, titles and empty sets are passed over."""
    return read_collection(path, sheet=sheet)[0]


def catalogue_gene_sets(name: str) -> dict[str, list[str]]:
    """As `read_gene_sets`, for one of the catalogue's files."""

    def read(path: Path) -> dict[str, list[str]]:
        return {title: sorted(genes) for title, genes in read_gene_sets(path).items()}

    return dict(parsed_json("gene sets 1", name, read))


def read_collection(
    path: FilePath, *, sheet: str | None = None
) -> tuple[dict[str, frozenset[str]], Receipt]:
    """As `read_gene_sets`, with what became of the names."""
    source, text = Path(path).name, read_rows(path, sheet)
    written: dict[str, set[str]] = {}
    with reading_as("a GMT file", source):
        for number, line in enumerate(io.StringIO(text, newline=None), 1):
            cells = [cell.strip() for cell in next(csv.reader([line], delimiter="\t"))]
            genes = {_WEIGHT.sub("", cell) for cell in cells[2:] if cell}
            if not genes or cells[0].startswith("#"):
                continue
            if not cells[0] or written.setdefault(cells[0], genes) != genes:
                raise InputError(
                    f"{source}, row {number}: the name “{cells[0]}” is empty or already taken. "
                    "Start each row with a name of its own."
                )
    mapping = map_genes(sorted({gene for genes in written.values() for gene in genes}))
    symbols = mapping["symbol"].to_dict()
    sets = {name: frozenset(filter(None, map(symbols.get, g))) for name, g in written.items()}
    if not any(sets.values()):
        raise InputError(
            f"{source} holds no gene set. Each line of a GMT file has a name, a description and "
            "then gene symbols, separated by tabs."
        )
    return {name: genes for name, genes in sets.items() if genes}, mapping_receipt(mapping)
