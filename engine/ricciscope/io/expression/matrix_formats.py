"""Expression formats that carry more than a table: GEO, GCT, GDC and h5ad."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd

from ricciscope.errors import InputError
from ricciscope.io import limits
from ricciscope.io.expression.matrices import Matrix, matrix_from_table, prefer_symbols
from ricciscope.io.files import FilePath, reading_as, suffix_of
from ricciscope.io.genes import SYMBOL_COLUMNS
from ricciscope.io.orientation import Orientation
from ricciscope.io.receipts import file_note, note
from ricciscope.io.sample_names import names_from_paths
from ricciscope.io.tables.layout import extent, key
from ricciscope.io.tables.numerals import DecimalMark
from ricciscope.io.tables.reading import Table, read_table
from ricciscope.jobs import library

_STAR_COUNTS = "unstranded"


def read_matrix(
    path: FilePath | Sequence[FilePath],
    *,
    genes_in: Orientation | None,
    known: Collection[str],
    sheet: str | None,
    decimal: DecimalMark | None,
) -> Matrix:
    """Tell the format from the file's content, and read it."""
    if isinstance(path, Sequence) and not isinstance(path, str):
        if len(path) != 1:
            return _gdc([Path(file) for file in path])
        path = path[0]
    path = Path(path)
    if path.is_dir():
        return _gdc(_star_files(path))
    if suffix_of(path) == ".h5ad":
        return _h5ad(path, genes_in)
    table = read_table(path, sheet=sheet, decimal=decimal)
    above = [row[: extent(row)] for row in table.preamble if any(row)]
    if table.find(_STAR_COUNTS) is not None:
        return _gdc([path])
    if ["!series_matrix_table_begin"] in above:
        return _geo(table, known)
    if len(above) == 2 and above[0] in (["#1.2"], ["#1.3"]) and "".join(above[1]).isdecimal():
        return _gct(table, [int(size) for size in above[1]], known)
    return matrix_from_table(table, genes_in=genes_in, known=known)


def _geo(table: Table, known: Collection[str]) -> Matrix:
    if not len(table.rows):
        raise InputError(
            f"{table.source} has no expression table, as is usual for RNA-seq. "
            "Its counts are in the series' supplementary file on GEO: give that instead."
        )
    matrix = matrix_from_table(table, genes_in="rows", known=known)
    samples = table.columns[1:]
    fields: dict[str, dict[str, str]] = defaultdict(dict)
    for tag, *cells in filter(None, table.preamble):
        for sample, cell in zip(samples, cells, strict=False):
            if tag.startswith("!Sample_characteristics") and cell:
                # Samples need not list their characteristics in one order.
                name, colon, value = cell.partition(":")
                name, value = (name, value) if colon else ("characteristics", cell)
                fields[name.strip()][sample] = value.strip()
            elif tag in ("!Sample_title", "!Sample_source_name_ch1", "!Sample_platform_id"):
                fields[tag.removeprefix("!Sample_").removesuffix("_ch1")][sample] = cell
    platform = fields.pop("platform_id", {}).get(samples[0], "its platform")
    return replace(
        matrix,
        annotations=pd.DataFrame(fields, samples).fillna(""),
        platform=platform,
        receipt=matrix.receipt + note("Format", f"GEO series matrix, on {platform}."),
    )


def _gct(table: Table, sizes: list[int], known: Collection[str]) -> Matrix:
    genes, samples, gene_fields, sample_fields = [*sizes, 1, 0, 0][:4]
    if (len(table.rows), len(table.columns)) != (sample_fields + genes, 1 + gene_fields + samples):
        raise InputError(
            f"{table.source} announces {genes:,} genes and {samples:,} samples in row 2, but its "
            "table has another size. Correct that row, or copy the file again if it is cut short."
        )
    is_gene = np.arange(len(table.rows)) >= sample_fields
    annotations = pd.DataFrame()
    if sample_fields:
        fields = table.where(~is_gene).frame()
        annotations = fields.iloc[:, -samples:].set_axis(list(fields.iloc[:, 0])).T
    matrix = matrix_from_table(table.where(is_gene), genes_in="rows", known=known)
    values = matrix.values.loc[:, ~matrix.values.columns.isin(table.columns[:-samples])]
    receipt = matrix.receipt + note("Format", "GCT.")
    return replace(matrix, values=values, annotations=annotations, receipt=receipt)


def _star_files(folder: Path) -> list[Path]:
    """GDC puts each file in a folder of its own, beside manifests and sample sheets."""
    tables = sorted(file for file in folder.rglob("[!.]*") if suffix_of(file) == ".tsv")
    named = [file for file in tables if "star_gene_counts" in file.name]
    return named or [file for file in tables if not file.name.startswith("gdc_sample_sheet")]


def _gdc(files: Sequence[Path]) -> Matrix:
    if not files:
        raise InputError("No GDC STAR count files (.tsv) were found. Check the folder.")
    counts, ids, genes = [], None, pd.Series()
    for file in files:
        table = read_table(file)
        column = table.require(_STAR_COUNTS)
        names = table.text(table.require("gene_id"))
        is_gene = ~names.str.startswith("N_")
        if ids is None:
            ids = list(names[is_gene])
            genes = prefer_symbols(table.text(table.require("gene_name")), names)[is_gene]
            limits.check_matrix(table.source, len(ids), len(files))
        elif ids != list(names[is_gene]):
            raise InputError(
                f"{file.name} lists other genes than {files[0].name}. Use files of one GDC release."
            )
        counts.append(table.numbers([column])[is_gene, 0])
    samples = names_from_paths([str(file) for file in files])
    source = files[0].name if len(files) == 1 else f"{files[0].name} and the other GDC files"
    receipt = file_note(source) + note("Format", "GDC STAR; its unstranded counts.")
    values = pd.DataFrame(np.transpose(counts), list(genes), samples)
    return Matrix(source, values, receipt, counted_by="STAR")


def _h5ad(path: Path, genes_in: Orientation | None) -> Matrix:
    h5py, read_elem = library("h5py"), library("anndata.io").read_elem
    with reading_as("h5ad", path.name), h5py.File(path) as file:
        if "X" not in file:
            raise InputError(f"{path.name} has no X. Copy the layer to use into X.")
        sizes: list[int] = []
        file.visititems(lambda _, item: sizes.append(getattr(item, "nbytes", 0)))
        limits.check_limit(path.name, sum(sizes), limits.MAX_BYTES, "bytes after unpacking")
        samples, genes = map(int, file["X"].attrs.get("shape", getattr(file["X"], "shape", ())))
        limits.check_matrix(path.name, max(samples, genes), min(samples, genes))
        values, obs, var = (read_elem(file[part]) for part in ("X", "obs", "var"))
        values = values.toarray() if hasattr(values, "toarray") else values
    if genes_in != "rows":  # AnnData's rows are samples
        values, obs, var = values.T, var, obs
    gene_fields, annotations = (
        part.astype("string").fillna("").astype(object) for part in (obs, var)
    )
    names = gene_fields.index.to_series()
    if symbols := [name for name in gene_fields if key(name) in map(key, SYMBOL_COLUMNS)]:
        names = prefer_symbols(gene_fields[symbols[0]], names)
    frame = pd.DataFrame(values, list(names), list(annotations.index))
    receipt = file_note(path.name) + note("Format", "h5ad; its X.")
    return Matrix(path.name, frame, receipt, annotations)
