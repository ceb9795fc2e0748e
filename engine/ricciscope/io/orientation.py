"""Whether a table's genes are in its rows or in its columns."""

import re
from collections.abc import Collection, Sequence
from typing import Literal, TypeAlias

from ricciscope.errors import InputError
from ricciscope.io.genes import SYMBOL_COLUMNS, share_of_known
from ricciscope.io.platforms import PROBE
from ricciscope.io.receipts import Receipt, note
from ricciscope.io.tables.layout import key

Orientation: TypeAlias = Literal["rows", "columns"]

SAMPLE_COLUMN = re.compile(r"(sample|patient|case|subject|model|cellline|barcode|run)s?(id|name)?")
GENE_COLUMN = re.compile(
    r"(gene|probe|probeset|feature|ensembl|entrez)s?(gene)?(id)?|idref|"
    + "|".join(map(key, SYMBOL_COLUMNS))
)
_CLEAR_LEAD = 0.25


def orient(
    rows: Sequence[str],
    columns: Sequence[str],
    *,
    corner: str,
    known: Collection[str],
    chosen: Orientation | None,
    source: str,
) -> tuple[Orientation, Receipt]:
    """Judge by the names on each side, and by the `corner`, the name of the first column."""
    if chosen not in (None, "rows", "columns"):
        raise InputError(f'`genes_in` must be "rows" or "columns", not {chosen!r}.')
    side, reason = (
        (chosen, "as the format or an option states")
        if chosen
        else _infer(rows, columns, corner, known, source)
    )
    return side, note("Orientation", f"Genes are in {side}: {reason}.")


def _infer(
    rows: Sequence[str], columns: Sequence[str], corner: str, known: Collection[str], source: str
) -> tuple[Orientation, str]:
    rows_seen, columns_seen = (names[:: len(names) // 500 + 1] for names in (rows, columns))
    lead = _gene_share(rows_seen, known) - _gene_share(columns_seen, known)
    if abs(lead) > 2 * _CLEAR_LEAD:
        return "rows" if lead > 0 else "columns", "their names are genes or probes"
    if GENE_COLUMN.fullmatch(key(corner)) or SAMPLE_COLUMN.fullmatch(key(corner)):
        side: Orientation = "rows" if GENE_COLUMN.fullmatch(key(corner)) else "columns"
        return side, f"the first column is called “{corner}”"
    lead += _variety(rows_seen) - _variety(columns_seen)
    if abs(lead) > _CLEAR_LEAD:
        return "rows" if lead > 0 else "columns", "their names vary as gene symbols do"
    if len(rows) >= len(columns):
        return "rows", "there are more rows than columns"
    raise InputError(
        f"{source}: the names do not show whether genes are in rows or in columns. Call the first "
        "column “gene” or “sample”, or state where the genes are."
    )


def _gene_share(names: Sequence[str], known: Collection[str]) -> float:
    given = sum(name in known or bool(PROBE.fullmatch(name)) for name in names)
    return max(share_of_known(names), given / max(1, len(names)))


def _variety(names: Sequence[str]) -> float:
    """Samples share a stem or two (S1, S2, TCGA-…); symbols have many."""
    stems = {re.split(r"[^A-Za-z]", name)[0] for name in names}
    return min(1, (len(stems) - 1) / min(20, max(1, len(names))))
