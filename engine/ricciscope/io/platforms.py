"""Microarray platforms: which gene each probe measures."""

import re
from pathlib import Path

import pandas as pd

from ricciscope.errors import InputError, name_some
from ricciscope.io.files import FilePath, suffix_of
from ricciscope.io.genes import SYMBOL_COLUMNS, map_genes
from ricciscope.io.tables.r_data import R_SUFFIXES, read_r_data
from ricciscope.io.tables.reading import read_table

PROBE = re.compile(r".+_(at|st)|ILMN_\d+|A_\d+_P\d+|TC\w{2}\d{6,}\.hg\.\d", re.IGNORECASE)


def read_platform(path: FilePath) -> pd.DataFrame:
    """By probe, its `symbol` and `status`, from GEO's annotation file or any probe-gene table.

    A probe that measures several genes gets none.
    """
    if suffix_of(path) in R_SUFFIXES:
        frame = read_r_data(path)
        if not isinstance(frame, pd.DataFrame) or frame.shape[1] != 2:
            raise InputError(f"{Path(path).name} must hold a table of two columns: probe and gene.")
        probes, genes = (column.astype("string").fillna("") for _, column in frame.items())
    else:
        probes, genes = _columns_of_text(path)
    pairs = pd.DataFrame({"name": probes, "gene": genes.str.split("///|[,;|]", regex=True)})
    pairs = pairs.explode("gene").astype(object)
    pairs["symbol"] = pairs["gene"].map(map_genes(pairs["gene"])["symbol"])
    control = pairs["name"].str.startswith("AFFX-")  # spike-ins, some named after mouse genes
    found = pairs[(pairs["symbol"] != "") & ~control].drop_duplicates(["name", "symbol"])
    shared = found["name"].duplicated(keep=False)
    mapping = pd.DataFrame({"symbol": "", "status": "unmapped"}, pd.Index(pairs["name"].unique()))
    mapping.loc[found["name"][shared], "status"] = "several"
    mapping.loc[found["name"][~shared], "symbol"] = found["symbol"][~shared].to_numpy()
    mapping.loc[found["name"][~shared], "status"] = "id"
    return mapping


def _columns_of_text(path: FilePath) -> tuple[pd.Series, pd.Series]:
    table = read_table(path)
    if len(table.columns) == 2 and PROBE.fullmatch(table.columns[0]):
        table = table.without_header()
    probes = table.text(table.find("ID", "Probe Set ID", "probe", "probe id") or 0)
    if (column := table.find(*SYMBOL_COLUMNS, "gene", "Entrez Gene ID", "ORF")) is not None:
        return probes, table.text(column)
    if (column := table.find("gene_assignment")) is not None:
        # Affymetrix: accession // symbol // title // ... /// the next transcript
        symbols = table.text(column).str.findall(r"(?:^|/// )[^/]+ // (\S+)")
        return probes, symbols.str.join("///")
    if len(table.columns) == 2:
        return table.text(0), table.text(1)
    raise InputError(
        f"{table.source} has no column of gene symbols among {name_some(table.columns)}. "
        "Name it “Gene Symbol”."
    )
