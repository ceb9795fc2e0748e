"""Microarray platforms: which gene each probe measures."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import pandas as pd

from ricciscope.errors import InputError, name_some
from ricciscope.io.files import FilePath, read_bytes, suffix_of
from ricciscope.io.formats import check_slot
from ricciscope.io.genes import SYMBOL_COLUMNS, TRANSCRIPT, map_genes, share_of_known
from ricciscope.io.receipts import Receipt, file_note, listing, note
from ricciscope.io.species import check_organisms, foreign_names
from ricciscope.io.tables.numerals import MISSING
from ricciscope.io.tables.r_data import R_SUFFIXES, read_r_data
from ricciscope.io.tables.reading import Table, parse_table, read_table

PROBE = re.compile(r".+_(at|st)|ILMN_\d+|A_\d+_P\d+|TC\w{2}\d{6,}\.hg\.\d", re.IGNORECASE)

_GENE_COLUMNS = (*SYMBOL_COLUMNS, "gene", "Entrez Gene ID", "Entrez Gene", "Entrez ID", "ORF")
_SEPARATOR = re.compile(r"///|[,;|]")
# Affymetrix lists each probe's transcripts, with /// between them and // between their fields.
_ASSIGNMENTS = (
    re.compile(r"// RefSeq // [A-Z][a-z]+ [a-z]+ (?:(?! // ).)*\(([^()\s]+)\),"),
    re.compile(r"(?:^|/// )[^/]+ // (?!RefSeq |ENSEMBL |GenBank )(\S+) //"),
)
_CONTROL = "AFFX-"  # spike-ins, some named after mouse genes
_LARGE_LOSS = 0.1


class Platform(NamedTuple):
    """One array's probes."""

    source: str
    accession: str  # GEO's, if the file states it
    organisms: list[str]
    genes: pd.DataFrame
    """By probe, its `symbol` and `status`. A probe that measures several genes gets none."""


def read_platforms(path: FilePath, sheet: str | None = None) -> list[Platform]:
    """From GEO's annotation or SOFT file, which may hold several, or any probe-gene table."""
    source = Path(path).name
    if suffix_of(path) in R_SUFFIXES:
        frame = read_r_data(path)
        if not isinstance(frame, pd.DataFrame) or frame.shape[1] != 2:
            raise InputError(f"{source} must hold a table of two columns: probe and gene.")
        probes, genes = (column.astype("string").fillna("") for _, column in frame.items())
        return [Platform(source, "", [], _map_probes(probes, genes, source))]
    check_slot(path, "platform", sheet=sheet)
    if re.match(rb"\W*\^(Annotation|DATABASE|PLATFORM|SERIES)", read_bytes(path, 100)):
        return _soft_platforms(read_bytes(path), source)
    return [Platform(source, "", [], _map_table(read_table(path, sheet=sheet)))]


def choose_platform(
    platforms: Sequence[Platform], probes: pd.Index, accession: str | None, source: str
) -> tuple[pd.DataFrame, Receipt]:
    """The genes of the platform that a series names, else of the one with most of its probes."""
    platform = max(
        platforms, key=lambda one: (one.accession == accession, probes.isin(one.genes.index).sum())
    )
    check_organisms(platform.organisms, platform.source)
    receipt = file_note(platform.source, f"the platform {platform.accession}".strip())
    if platform.accession and accession not in (None, platform.accession):
        text = f"{source} is on {accession}, but {platform.source} describes {platform.accession}."
        if probes.isin(["1", "10", "100"]).any():  # many arrays just count their spots
            raise InputError(f"{text} Give the annotation file of {accession}, from GEO.")
        receipt += note("Another platform", text, warning=True, code="other-platform")
    probes = probes[~probes.str.startswith(_CONTROL)]
    absent = probes[~probes.isin(platform.genes.index)]
    large = len(absent) > _LARGE_LOSS * len(probes)
    text = f"Not in {platform.source}, dropped"
    if large:
        text = f"{len(absent) / len(probes):.0%} of the rows are not in {platform.source}, which "
        text += "may be cut short or describe another array. Dropped"
    code = "large-loss" if large else ""
    if len(absent) < len(probes):
        receipt += listing("Unlisted probes", text, absent, warning=large, code=code)
    return platform.genes, receipt


def _soft_platforms(data: bytes, source: str) -> list[Platform]:
    platforms, faults = [], []
    for about, rows in _soft_tables(data):
        accessions = re.findall(r"(?m)^(?:\^PLATFORM|!Annotation_platform) = (\w+)", about)
        organisms = re.findall(r"(?mi)^!(?:Annotation_)?platform_organism = (.*\w)", about)
        try:
            genes = _map_table(parse_table(rows, source))
        except InputError as fault:
            faults.append(fault)  # a series' other array may be of no use
        else:
            platforms.append(Platform(source, "".join(accessions[-1:]), organisms, genes))
    if not platforms:
        no_table = f"{source} has no table of probes. Give the platform's full table, from GEO."
        raise faults[0] if faults else InputError(no_table)
    return platforms


def _soft_tables(data: bytes) -> Iterator[tuple[str, bytes]]:
    """Each platform's description and table. Those of a family's samples are passed over."""
    end = 0
    while (begin := data.find(b"!platform_table_begin", end)) >= 0:
        about = data[max(end, data.rfind(b"\n^", end, begin)) : begin]
        end = data.find(b"!platform_table_end", begin) % (len(data) + 1)
        yield about.decode(errors="replace"), data[begin:end]


def _map_table(table: Table) -> pd.DataFrame:
    if len(table.columns) == 2 and PROBE.fullmatch(table.columns[0]):
        table = table.without_header()
    ids = table.find("ID", "Probe Set ID", "probe", "probe id") or 0
    return _map_probes(table.text(ids), _genes_of(table, ids), table.source)


def _genes_of(table: Table, ids: int) -> pd.Series:
    """The column that names genes. Its heading may mislead, so its cells must bear it out."""
    filled = {
        n: cells
        for n in range(len(table.columns))
        if n != ids and (cells := [c for c in table.glance(n, 300) if c.lower() not in MISSING])
    }

    def first_names(column: int) -> list[str]:
        return [_SEPARATOR.split(cell)[0].strip() for cell in filled[column]]

    def holds_names(column: int) -> bool:
        others = [" " in name or bool(TRANSCRIPT.match(name)) for name in first_names(column)]
        return 4 * sum(others) < len(others)

    for column in map(table.find, _GENE_COLUMNS):
        if column is not None and column in filled and holds_names(column):
            return table.text(column)
    for column, cells in filled.items():
        for pattern in _ASSIGNMENTS:
            if 5 * sum(bool(pattern.search(cell)) for cell in cells) > len(cells):
                return table.text(column).str.findall(pattern).str.join("///")
    for column in filter(holds_names, filled):
        if len(table.columns) == 2 or share_of_known(first_names(column)) > 0.5:
            return table.text(column)
    raise InputError(
        f"{table.source} has no column of gene symbols or Entrez ids among "
        f"{name_some(table.columns)}. Add one, and name it “Gene Symbol”."
    )


def _map_probes(probes: pd.Series, genes: pd.Series, source: str) -> pd.DataFrame:
    pairs = pd.DataFrame({"name": probes, "gene": genes.str.split(_SEPARATOR.pattern, regex=True)})
    pairs = pairs.explode("gene").astype(object)
    foreign_names(pairs["gene"].str.strip(), source)
    pairs["symbol"] = pairs["gene"].map(map_genes(pairs["gene"])["symbol"])
    control = pairs["name"].str.startswith(_CONTROL)
    found = pairs[(pairs["symbol"] != "") & ~control].drop_duplicates(["name", "symbol"])
    shared = found["name"].duplicated(keep=False)
    mapping = pd.DataFrame({"symbol": "", "status": "unmapped"}, pd.Index(pairs["name"].unique()))
    mapping.loc[found["name"][shared], "status"] = "several"
    mapping.loc[found["name"][~shared], "symbol"] = found["symbol"][~shared].to_numpy()
    mapping.loc[found["name"][~shared], "status"] = "id"
    return mapping
