"""What kind of file this is, and whether it was given in the right place."""

import re
from contextlib import suppress
from pathlib import Path
from typing import Literal, NamedTuple, TypeAlias

from ricciscope.errors import InputError
from ricciscope.io.files import FilePath, decode, read_bytes, suffix_of
from ricciscope.io.genes import SYMBOL_COLUMNS, share_of_known
from ricciscope.io.tables.layout import key
from ricciscope.io.tables.reading import Table, parse_table, read_table
from ricciscope.io.tables.workbooks import WORKBOOK_SIGNATURES, worksheets

Slot: TypeAlias = Literal["expression", "sheet", "platform", "network"]


class Kind(NamedTuple):
    name: str
    slot: str


EXPRESSION = Kind("an expression table", "expression")
SHEET = Kind("a sample sheet", "sheet")
PLATFORM = Kind("a platform's table of probes", "platform")
EDGES = Kind("an edge list", "network")
CLS = Kind("a CLS file of classes", "sheet")
GRAPHML = Kind("a GraphML network", "network")

# How each format's text starts.
_OPENINGS = {
    Kind("a GCT file", "expression"): r"#1\.[23][\s,;]*\n\d",
    CLS: r"\d+[ \t]+\d+[ \t]+1\s*\n\s*#",
    Kind("a GEO platform's annotation", "platform"): r"(?ims).*^(\^annotation|\^platform\b)",
    Kind("a GEO series matrix", "expression"): r'"?!(Series_|Sample_|series_matrix_)',
    GRAPHML: r"(?s)<.{0,2000}?(?<=<)graphml\b",
    Kind("an SBML model", "model"): r"(?s)<.{0,2000}?(?<=<)sbml\b",
}
_SUFFIXES = {
    ".h5ad": Kind("an h5ad file", "expression"),
    ".sif": Kind("a SIF network", "network"),
    ".gmt": Kind("a GMT file of gene sets", "sets"),
}
_PLACES = {
    "expression": "the expression",
    "sheet": "the sample sheet",
    "platform": "the platform",
    "network": "the network",
    "model": "the metabolic model",
    "sets": "a reference file",
}
END_COLUMN = re.compile(
    r"(source|target|from|to)(gene|node|protein|symbol|genesymbol|name|id)?"
    r"|(gene|protein|node|symbol|genesymbol|interactor|participant|preferredname)[ab12]|tf|regulator"
    r"|bait|prey"
)
"""Matches the `key` of a usual name for one end of an edge."""
_GENES = re.compile(r"(gene|probe|probeset)s?(id)?|idref|" + "|".join(map(key, SYMBOL_COLUMNS)))
_ABOUT_SAMPLES = re.compile(
    r"(sample|patient|case|subject|barcode|run)s?(id|name)?"
    r"|group|subtype|condition|class|diagnosis|label|tissue|treatment"
)
_ABOUT_PROBES = re.compile(r"|id|probe.*|.*entrez.*|gene(id)?|gi|orf|spotid|row|col|.*(start|stop)")
_HEAD_BYTES = 2**18
_SEEN_COLUMNS = 60
_SURELY_GENES = 20  # fewer names could be symbols by chance, as the samples C2, C3 and C5 are


def check_slot(path: FilePath, slot: Slot, *, sheet: str | None = None) -> None:
    """Refuse a file that plainly belongs elsewhere. Only its beginning is read."""
    refuse_misplaced(Path(path).name, kind_of_file(path, sheet=sheet), slot)


def refuse_misplaced(source: str, kind: Kind | None, slot: Slot) -> None:
    """Say what a file is and where it goes, unless that is this slot."""
    # Probes beside their genes make a platform, whatever other columns there are.
    if kind is None or kind.slot == slot or (kind, slot) == (EDGES, "platform"):
        return
    raise InputError(
        f"{source} looks like {kind.name}, but was given as {_PLACES[slot]}. "
        f"Give it as {_PLACES[kind.slot]} instead."
    )


def kind_of_file(path: FilePath, *, sheet: str | None = None) -> Kind | None:
    """None where the file's beginning leaves doubt; its reader then has the last word."""
    if suffix_of(path) in _SUFFIXES:
        return _SUFFIXES[suffix_of(path)]
    with suppress(InputError):
        head = read_bytes(path, _HEAD_BYTES)
        whole = len(head) < _HEAD_BYTES
        if head.startswith(WORKBOOK_SIGNATURES):
            clear = whole and (sheet or len(worksheets(path)) == 1)
            return kind_of_table(read_table(path, sheet=sheet)) if clear else None
        text = decode(head, Path(path).name).lstrip()
        for kind, opening in _OPENINGS.items():
            if re.match(opening, text):
                return kind
        rows = text if whole else text.rpartition("\n")[0]
        return kind_of_table(parse_table(rows.encode(), Path(path).name))
    return None


def kind_of_table(table: Table) -> Kind | None:
    """Judge by which columns hold genes, which numbers, and what they are called."""
    keys = [key(name) for name in table.columns[:_SEEN_COLUMNS]]
    if len(keys) < 2 or not len(table.rows):
        return None
    numeric = [n for n in range(1, len(keys)) if table.holds_numbers(n)]
    worded = [n for n in range(1, len(keys)) if n not in numeric and any(table.glance(n))]
    if sum(bool(END_COLUMN.fullmatch(keys[n])) for n in (0, *worded)) > 1:
        return None if any(map(_ABOUT_SAMPLES.fullmatch, keys)) else EDGES
    genes = [n for n in (0, *worded) if _GENES.fullmatch(keys[n]) or _holds_genes(table, n)]
    if not genes:
        if share_of_known(table.columns[n] for n in numeric) > 0.5:
            return EXPRESSION if len(numeric) >= _SURELY_GENES else None
        about_samples = any(_ABOUT_SAMPLES.fullmatch(keys[n]) for n in (0, *worded))
        return SHEET if about_samples and len(numeric) <= len(worded) else None
    if any(map(_ABOUT_SAMPLES.fullmatch, keys)):
        return None  # such as a sheet that names each sample's mutated gene
    measured = [n for n in numeric if not keys[n] or not _ABOUT_PROBES.fullmatch(keys[n])]
    if not measured and genes[-1] and re.fullmatch(r"id|probe.*", keys[0]):
        return PLATFORM
    if not numeric and genes[:2] == [0, 1] and not any(map(_GENES.fullmatch, keys)):
        return EDGES
    if len(genes) > 1 and not any(map(_GENES.fullmatch, keys)):
        return None  # ids beside their symbols, or edges with their scores
    return EXPRESSION if genes[0] == 0 and len(measured) > len(worded) + 1 else None


def _holds_genes(table: Table, column: int) -> bool:
    names = set(table.glance(column))
    return len(names) >= _SURELY_GENES and share_of_known(names) > 0.7
