"""Gene names of any kind, put into one namespace: current human symbols."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from importlib.resources import files
from pathlib import Path

import pandas as pd

from ricciscope.errors import name_some
from ricciscope.io import catalogue
from ricciscope.io.receipts import Receipt, listing, note
from ricciscope.io.tables.numerals import MISSING
from ricciscope.io.tables.reading import read_table
from ricciscope.jobs import memoised

ID_TABLE = "gene-info-Oct-07-2025.txt"
SYMBOL_COLUMNS = (
    "Hugo Symbol",
    "HGNC symbol",
    "Gene Symbol",
    "Gene Symbols",
    "symbol",
    "external gene name",
    "feature name",
    "gene name",
)
"""Usual names of a column of symbols, the surest first."""

TRANSCRIPT = re.compile(r"(ENS[A-Z]*T\d{11}|[NX][MR]_\d{6}|uc\d{3}[a-z]{3}\.).*")

_ENSEMBL = re.compile(r"(ENS[A-Z]*[GTP]\d{11})(\.\d+)?(_PAR_Y)?")
_ENTREZ = re.compile(r"(\d+)(\.0)?")
_WITH_ID = re.compile(r"ENSG[\d.]+[|_:](?!PAR_Y)(.+)|(.+?)(?:\|\d+|\|ENSG[\d.]+| \(\d+\))")
_MONTH = "(JAN|FEB|MAR|APR|MAY|JUN|JUL|AUG|SEP|SEPT|OCT|NOV|DEC)"
_DATE = re.compile(
    rf"\d\d?[-. /]+{_MONTH}([-. /]\d+)?|{_MONTH}[- ]\d\d"
    r"|\d+[-./]\d+[-./]\d+([ T][\d:]+)?|[34]\d{4}"  # in figures, or as Excel's count of days
)
_FOREIGN = 2 / 3  # a larger share of unknown names suggests another species
# G1, P40 or U2 has been the nickname of too many things.
_TOO_SHORT = re.compile(r"[A-Z]\d*")
# The id table lacks the mitochondrion's genes: symbol, NCBI's symbol, Entrez id, Ensembl's number.
_MITOCHONDRIAL = (
    ("MT-ATP6", "ATP6", 4508, 198899),
    ("MT-ATP8", "ATP8", 4509, 228253),
    ("MT-CO1", "COX1", 4512, 198804),
    ("MT-CO2", "COX2", 4513, 198712),
    ("MT-CO3", "COX3", 4514, 198938),
    ("MT-CYB", "CYTB", 4519, 198727),
    ("MT-ND1", "ND1", 4535, 198888),
    ("MT-ND2", "ND2", 4536, 198763),
    ("MT-ND3", "ND3", 4537, 198840),
    ("MT-ND4", "ND4", 4538, 198886),
    ("MT-ND4L", "ND4L", 4539, 212907),
    ("MT-ND5", "ND5", 4540, 198786),
    ("MT-ND6", "ND6", 4541, 198695),
)

# Each status but "symbol" has a line in the receipt: its label, its words, and whether it warns.
_STATUSES = {
    "id": ("Gene ids", "Turned into symbols", False),
    "outdated": ("Outdated symbols", "Replaced by the current ones", False),
    "dotted": ("Dots for hyphens", "As R writes them, mended", False),
    "ambiguous": ("Ambiguous names", "Used for several genes, so kept as written", False),
    "unclear": ("Ambiguous names", "Left out; write the symbol of the gene that you mean", True),
    "taken": ("Aliases", "Old names of genes that the file also has, so kept as written", False),
    "unknown": ("Unknown names", "Not human symbols, kept as written", False),
    "unmapped": ("Without a symbol", "Dropped", False),
    "several": ("Probes of several genes", "Dropped", False),
    "date": ("Dates", "Symbols that Excel turned into dates, dropped; retype them as text", True),
}


@dataclass(frozen=True)
class KnownNames:
    """What human genes are called. Names are in capitals, and lead to current symbols."""

    symbols: dict[str, str] = field(default_factory=dict)
    ids: dict[str, set[str]] = field(default_factory=dict)
    synonyms: dict[str, set[str]] = field(default_factory=dict)
    annotated: dict[str, set[str]] = field(default_factory=dict)
    """Names of several genes that were lately the approved symbol of one, as TAZ of TAFAZZIN."""
    coding: set[str] = field(default_factory=set)

    def genes_called(self, name: str) -> set[str]:
        """A current symbol is never taken for another gene's synonym."""
        name = name.upper()
        return {self.symbols[name]} if name in self.symbols else self.synonyms.get(name, set())


@memoised
def _read_names(path: Path) -> KnownNames:
    table, known = read_table(path), KnownNames()
    columns = ("symbol", "entrez_id", "ensembl_id", "synonyms", "type")
    for symbol, entrez, ensembl, synonyms, kind in zip(
        *(table.text(table.require(name)) for name in columns), strict=True
    ):
        known.symbols[symbol.upper()] = symbol
        for number in (entrez, ensembl):
            known.ids.setdefault(number, set()).add(symbol)
        for synonym in filter(None, synonyms.upper().split("|")):
            known.synonyms.setdefault(synonym, set()).add(symbol)
        if kind == "protein-coding":
            known.coding.add(symbol)
    # The table gives most shared names to one gene alone: CBP to an opsin, and not to CREBBP.
    for line in files(__package__).joinpath("shared_names.txt").read_text("utf-8").splitlines():
        name, *rest = line.split("\t")
        if genes := known.synonyms.get(name):
            if "annotated" in rest:
                known.annotated[name] = genes
            known.synonyms[name] = genes.union(rest[0].split())
    for symbol, ncbi, entrez_id, ensembl_id in _MITOCHONDRIAL:
        known.symbols[symbol] = symbol
        known.ids[str(entrez_id)] = known.ids[f"ENSG{ensembl_id:011}"] = {symbol}
        known.annotated[ncbi] = {symbol}
        # To a person, COX1 and COX2 are the cyclooxygenases as well.
        also = {"COX1": {"PTGS1"}, "COX2": {"PTGS2"}}.get(ncbi, set())
        known.synonyms[ncbi] = known.synonyms.get(ncbi, set()) | also | {symbol}
    return known


def known_names(*, download: bool = False) -> KnownNames:
    """The id table's names; none if it is absent, and is not to be downloaded."""
    available = download or catalogue.is_present(ID_TABLE)
    return _read_names(catalogue.fetch(ID_TABLE)) if available else KnownNames()


def human_genes() -> frozenset[str]:
    """The symbols of all protein-coding genes. The id table is downloaded if it is absent."""
    return frozenset(known_names(download=True).coding)


def is_gene_id(name: str) -> bool:
    """Whether a name has the form of an Ensembl or Entrez id."""
    return bool(_ENSEMBL.fullmatch(name) or _ENTREZ.fullmatch(name))


def is_date(name: str) -> bool:
    """Whether a name is what Excel makes of MARCH1 or SEPT9."""
    return bool(_DATE.fullmatch(name.upper()))


def map_genes(names: Iterable[str], *, update: bool = True, typed: bool = False) -> pd.DataFrame:
    """By distinct name: its `symbol` (empty if it has none) and a `status` that says why.

    Only a list made mostly of Ensembl or Entrez ids downloads the id table. Symbols use it if
    it is present and `update` is true; otherwise just their case is mended. Names are `typed` if a
    person chose them, as in a gene list, and not a program that annotates with approved symbols.
    """
    texts = {name: name.strip().upper() for name in names}
    numbered = 2 * sum(bool(_ENTREZ.fullmatch(text)) for text in texts.values()) > len(texts)
    mostly_ids = 2 * sum(map(is_gene_id, texts.values())) > len(texts)
    lookup = known_names(download=mostly_ids) if update or mostly_ids else KnownNames()
    rows = [_resolve(text, lookup, numbered=numbered, typed=typed) for text in texts.values()]
    if sum(status == "unknown" for _, status in rows) > max(20, _FOREIGN * len(rows)):
        # Yeast's SSA1 is not an old name of human TRIM21.
        rows = [
            (text, "unknown") if row[1] == "outdated" else row
            for text, row in zip(texts.values(), rows, strict=True)
        ]
    index = pd.Index(list(texts), name="name", dtype=object)
    return pd.DataFrame(rows, index, ["symbol", "status"], dtype=object)


def _resolve(text: str, lookup: KnownNames, *, numbered: bool, typed: bool) -> tuple[str, str]:
    if both := _WITH_ID.fullmatch(text):
        text = both[1] or both[2]
    if text.lower() in MISSING:
        return "", "unmapped"
    if is_date(text) and not (numbered and text.isdecimal()):
        return "", "date"
    if found := _ENSEMBL.fullmatch(text) or _ENTREZ.fullmatch(text):
        # GENCODE repeats some of X's genes on Y, where they get no reads.
        genes = set() if text.endswith("_PAR_Y") else lookup.ids.get(found[1], set())
        return (min(genes), "id") if len(genes) == 1 else ("", "unmapped")
    written = re.sub(r"^(C[\dXY]+)ORF", r"\1orf", text)
    if not lookup.symbols or text in lookup.symbols:
        return lookup.symbols.get(text, written), "symbol"
    if hyphenated := lookup.symbols.get(text.replace(".", "-")):
        return hyphenated, "dotted"
    genes = lookup.genes_called(text)
    if not typed:
        genes = lookup.annotated.get(text, genes)
    if len(genes) == 1 and (typed or not _TOO_SHORT.fullmatch(text)):
        return min(genes), "outdated"
    if not genes:
        return written, "unknown"
    return ("", "unclear") if typed else (written, "ambiguous")


def to_symbols(names: Iterable[str], *, among: Iterable[str] = ()) -> dict[str, str]:
    """Each name's symbol; names that have none are left out.

    Give an expression's genes as `among` to get its own spelling of each gene, even if it was
    read before the id table was on this machine.

    >>> to_symbols(["tp53", "C1ORF159", "2-Sep"])
    {'tp53': 'TP53', 'C1ORF159': 'C1orf159'}
    """
    spellings: dict[str, str] = {}
    for gene, symbol in map_genes(among)["symbol"].items():
        if gene == symbol or symbol not in spellings:
            spellings[symbol] = gene
    symbols = map_genes(names)["symbol"]
    return {name: spellings.get(symbol, symbol) for name, symbol in symbols.items() if symbol}


def keep_aliases_apart(mapping: pd.DataFrame) -> pd.DataFrame:
    """A row under an old name is something else if the gene has a row under its own symbol."""
    written = mapping.index.to_series().str.upper().str.replace(r"[ |].*", "", regex=True)
    taken = (mapping["status"] == "outdated") & mapping["symbol"].str.upper().isin(written)
    return mapping.assign(
        symbol=mapping["symbol"].mask(taken, written), status=mapping["status"].mask(taken, "taken")
    )


def share_of_known(names: Iterable[str]) -> float:
    """The share of names that are human symbols or Ensembl ids; 0 if the id table is absent."""
    symbols = known_names().symbols
    known = [name.upper() in symbols or bool(_ENSEMBL.match(name)) for name in names]
    return sum(known) / max(1, len(known))


def mapping_receipt(mapping: pd.DataFrame) -> Receipt:
    """What `map_genes` changed, dropped or did not know."""
    receipt: Receipt = []
    for status, (label, text, warning) in _STATUSES.items():
        symbols = mapping["symbol"][mapping["status"] == status]
        items = [_itemised(name, symbol, status) for name, symbol in symbols.items()]
        receipt += listing(label, text, items, warning=warning)
    if not catalogue.is_present(ID_TABLE):
        receipt += note("Gene names", f"Not checked for outdated symbols: {ID_TABLE} is absent.")
    elif (mapping["status"] == "unknown").mean() > _FOREIGN:
        text = "Few are human genes, so few will be in a human network. Is it another species?"
        receipt += note("Gene names", text, warning=True)
    return receipt


def _itemised(name: str, symbol: str, status: str) -> str:
    if status == "unclear":
        return f"{name}, a name of {name_some(sorted(known_names().genes_called(name)), most=8)}"
    return f"{name} → {symbol}" if status in ("id", "outdated", "dotted") else name
