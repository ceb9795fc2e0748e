"""From any expression format to its symbols, scale and log2 values."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import takewhile
from os import PathLike
from typing import get_args

import numpy as np
import pandas as pd

from ricciscope.errors import InputError, name_some
from ricciscope.io import limits
from ricciscope.io.expression.matrices import Matrix
from ricciscope.io.expression.matrix_formats import read_matrix
from ricciscope.io.expression.normalisation import Normalisation, normalise, normalise_like
from ricciscope.io.expression.scales import Scale, are_fractions, check_scale, infer_scale
from ricciscope.io.files import FilePath
from ricciscope.io.genes import (
    is_gene_id,
    keep_aliases_apart,
    map_genes,
    mapping_receipt,
    to_symbols,
)
from ricciscope.io.orientation import Orientation, orient
from ricciscope.io.platforms import PROBE, read_platform
from ricciscope.io.receipts import Receipt, listing, note
from ricciscope.io.sheets import read_classes, tidy_labels
from ricciscope.io.tables.numerals import DecimalMark

_FARTHEST_LEVEL = 2.5  # log2 units between a new sample's median and the nearest in the cohort
_SAME_LEVEL = 0.5  # the same, for whole numbers to pass as linear
_RANKED_GENES = 500


@dataclass(frozen=True, eq=False)
class Expression:
    """A cohort's expression, with all that is needed to treat later samples the same way."""

    values: pd.DataFrame
    """log2, gene symbols by samples, without gaps."""
    as_read: pd.DataFrame
    """The file's numbers, by its own gene names, which may repeat."""
    scale: Scale
    scale_reason: str
    genes: pd.DataFrame
    """By the file's gene name: its `symbol`, empty if it was dropped, and a `status`."""
    normalisation: Normalisation
    annotations: pd.DataFrame
    """What the file says about each sample, as text."""
    receipt: Receipt

    @property
    def imputed(self) -> pd.DataFrame:
        """Shaped like `values`: True where the file had no value, so that a mean stands in."""
        symbols = self.genes["symbol"][self.as_read.index].to_numpy()
        given = self.as_read.notna().groupby(symbols).any()
        return ~given.reindex(self.values.index, fill_value=False)


def read_expression(
    path: FilePath | Sequence[FilePath],
    *,
    scale: Scale | None = None,
    like: Expression | None = None,
    platform: FilePath | None = None,
    classes: FilePath | None = None,
    genes_in: Orientation | None = None,
    sheet: str | None = None,
    decimal: DecimalMark | None = None,
    measure: str | None = None,
    leave_out: str | Sequence[str] = (),
) -> Expression:
    """Read a table, GCT, GEO series matrix or h5ad file, or a list or folder of GDC STAR files.

    like: an earlier result, whose genes and fitted normalisation these samples get.
    platform: a table of the array's probes and their genes.
    classes: a CLS file; it becomes the annotation "class".
    measure: one of a sample's several measures, an R file's object or an h5ad layer.
    leave_out: samples to drop, as a list or joined by commas.
    scale, genes_in, sheet, decimal: inferred unless given.
    """
    if not isinstance(path, str | PathLike | Sequence):
        raise InputError(
            f"`read_expression` takes a file's path, not {type(path).__name__}. For a DataFrame, "
            "use `ricciscope.io.expression.expression_from_frame`."
        )
    known = _known_genes(platform, like)
    matrix = read_matrix(path, genes_in=genes_in, known=known.index, sheet=sheet, decimal=decimal)
    if classes is not None:
        labels = read_classes(classes, list(matrix.values.columns))
        matrix = replace(matrix, annotations=matrix.annotations.assign(**{"class": labels}))
    names = leave_out.split(",") if isinstance(leave_out, str) else leave_out
    matrix = replace(matrix, values=matrix.values.drop(columns=list(names), errors="ignore"))
    return _prepare(matrix, scale, like, known)


def expression_from_frame(
    frame: pd.DataFrame,
    *,
    source: str = "The table",
    scale: Scale | None = None,
    like: Expression | None = None,
    platform: FilePath | None = None,
    genes_in: Orientation | None = None,
) -> Expression:
    """As `read_expression`, for a table of numbers in memory. Messages call it `source`."""
    if len(words := frame.select_dtypes(exclude="number").columns):
        raise InputError(f"{source} has text in {name_some(words)}. Put its names in the index.")
    known = _known_genes(platform, like)
    rows, columns = ([str(name).strip() for name in axis] for axis in frame.axes)
    corner = str(frame.index.name)
    side, receipt = orient(
        rows, columns, corner=corner, known=known.index, chosen=genes_in, source=source
    )
    values = pd.DataFrame(frame.to_numpy(float, na_value=np.nan, copy=True), rows, columns)
    matrix = Matrix(source, values if side == "rows" else values.T, receipt)
    return _prepare(matrix, scale, like, known)


def rescale(read: Expression, scale: Scale, *, like: Expression | None = None) -> Expression:
    """The same file and gene mapping, taken to be on another scale."""
    about_file = list(takewhile(lambda entry: entry["code"] != "expression", read.receipt))
    matrix = Matrix("The expression", read.as_read, about_file, read.annotations)
    return _prepare(matrix, scale, like, read.genes)


def _known_genes(platform: FilePath | None, like: Expression | None) -> pd.DataFrame:
    if not isinstance(like, Expression | None):
        raise InputError(
            f"`like` must be what `read_expression` returned, not {type(like).__name__}. "
            "Write `like=cohort`, without `.values`."
        )
    if platform is not None:
        return read_platform(platform)
    return like.genes if like else pd.DataFrame(columns=["symbol", "status"])


def _prepare(
    matrix: Matrix, scale: Scale | None, like: Expression | None, known: pd.DataFrame
) -> Expression:
    if scale not in (None, *get_args(Scale)):
        raise InputError(f"`scale` must be one of {name_some(get_args(Scale))}, not {scale!r}.")
    source = matrix.source
    as_read, emptied = _usable_samples(matrix)
    genes = _map_rows(matrix, known, like)
    reason = "as stated"
    if like:
        scale, reason = _scale_like(as_read, scale, like, source), "the same as the cohort's"
    elif scale is None and matrix.counted_by:
        scale, reason = "counts", f"{matrix.counted_by} writes read counts"
    elif scale is None:
        scale, reason = infer_scale(as_read, array=_are_probes(as_read.index))
    check_scale(as_read, scale, source)
    receipt = note("Scale", f"{scale.capitalize()}: {reason}.") + mapping_receipt(genes)
    merged, merges = _merge_repeats(as_read, genes["symbol"], scale)
    if scale == "linear" and are_fractions(as_read):
        merged = merged * 1e6  # log2(x + 1) would leave fractions all but linear
        merges += note("Fractions", "Multiplied by a million, as TPM are.")
    if like:
        fitted = like.normalisation
        values, steps = normalise_like(merged, scale, fitted, source)
        _check_level(values, like, source)
    else:
        values, fitted, steps = normalise(merged, scale, source)
        steps += _odd_columns(values)
    annotations, merged_labels = tidy_labels(matrix.annotations.reindex(values.columns).fillna(""))
    steps += merged_labels
    size = f"{len(values):,} genes from {len(as_read):,} rows; samples: {values.shape[1]:,}."
    about_file = matrix.receipt + emptied + note("Expression", size, code="expression")
    return Expression(
        values=values,
        as_read=as_read,
        scale=scale,
        scale_reason=reason,
        genes=genes,
        normalisation=fitted,
        annotations=annotations,
        receipt=about_file + receipt + merges + steps,
    )


def _usable_samples(matrix: Matrix) -> tuple[pd.DataFrame, Receipt]:
    values, source = matrix.values.astype(float), matrix.source
    limits.check_matrix(source, *values.shape)
    if len(repeated := values.columns[values.columns.duplicated()].unique()):
        raise InputError(
            f"{source} has more than one sample called {name_some(repeated)}. "
            "Give each sample its own name, in a single header row."
        )
    if "" in values.columns:
        raise InputError(f"{source} has a sample without a name. Name it or remove it.")
    empty = values.isna().all()
    if empty.all():
        raise InputError(f"{source} holds no values. Check that it is the right file.")
    receipt = listing("Empty samples", "Dropped", values.columns[empty], warning=True)
    return values.loc[:, ~empty] if empty.any() else values, receipt


def _odd_columns(values: pd.DataFrame) -> Receipt:
    """Real samples agree on which genes are high; an annotation of unknown name does not."""
    ranks = values.iloc[:: len(values) // _RANKED_GENES + 1].rank()
    if len(ranks) < _RANKED_GENES // 5 or ranks.shape[1] < 4:
        return []
    with np.errstate(invalid="ignore", divide="ignore"):
        likeness = ranks.corrwith(ranks.median(axis=1)).fillna(0)
    odd = likeness.index[(likeness < 0.4) & (likeness.median() > 0.8)]
    text = "Unlike the rest, so either poor samples or annotations to remove from the file"
    return listing("Odd columns", text, odd, warning=True)


def _are_probes(names: pd.Index) -> bool:
    return bool(names.str.fullmatch(PROBE).mean() > 0.5)


def _map_rows(matrix: Matrix, known: pd.DataFrame, like: Expression | None) -> pd.DataFrame:
    names = matrix.values.index.unique().rename("name")
    listed = names.isin(known.index)
    # An array's numbered probes would pass for Entrez ids.
    probes = _are_probes(names) or (matrix.platform and names.str.isdecimal().mean() > 0.5)
    if probes and not listed.any():
        raise InputError(
            f"{matrix.source} names its rows by probe ({name_some(names, most=2)}). Give the "
            f"annotation file of {matrix.platform or 'its array'}, from GEO, as the platform."
        )
    genes = known.reindex(names).fillna({"symbol": "", "status": "unmapped"})
    if not probes and (like or not listed.any()):
        genes.loc[~listed] = map_genes(names[~listed])
    if like and not listed.all():
        spellings = to_symbols(genes["symbol"][~listed], among=like.values.index)
        genes.loc[~listed, "symbol"] = genes["symbol"][~listed].map(spellings).fillna("")
    if (genes["symbol"] != "").mean() < 0.1:
        kind = "ids of human genes" if is_gene_id(names[0]) else "genes"
        raise InputError(
            f"{matrix.source}: few of its rows ({name_some(names, most=2)}) are {kind}. Sum "
            "transcripts by gene, give probes their platform file, and use human gene symbols."
        )
    return keep_aliases_apart(genes)


def _merge_repeats(
    values: pd.DataFrame, symbols: pd.Series, scale: Scale
) -> tuple[pd.DataFrame, Receipt]:
    """Rows of one gene are added if they are counts, and otherwise averaged."""
    genes = pd.Index(list(symbols[values.index]), name="gene")
    first = (genes != "") & ~genes.duplicated()
    repeated = (genes != "") & genes.duplicated(keep=False)
    merged = (values if first.all() else values[first]).set_axis(genes[first])
    if not repeated.any():
        return merged, []
    groups = values[repeated].groupby(genes[repeated], sort=False)
    rows = groups.sum(min_count=1) if scale == "counts" else groups.mean()
    merged.loc[rows.index] = rows.to_numpy()
    text = "Their rows were added" if scale == "counts" else "Their rows were averaged"
    return merged, listing("Repeated genes", text, rows.index)


def _scale_like(values: pd.DataFrame, stated: Scale | None, like: Expression, source: str) -> Scale:
    found, reason = (stated, "as stated") if stated else infer_scale(values)
    if not stated and (found, like.scale) == ("counts", "linear"):
        # Rounded intensities are whole, too. Read counts are seldom at the cohort's level.
        levels, cohort = (np.log2(v[v > 0].median().to_numpy()) for v in (values, like.as_read))
        if (np.abs(levels[:, None] - cohort) < _SAME_LEVEL).any(axis=1).all():
            return like.scale
    # One sample can look otherwise than its cohort, so compare it with each of theirs.
    alone = (infer_scale(like.as_read[[sample]])[0] for sample in like.as_read)
    if found != like.scale and (stated or found not in alone):
        raise InputError(
            f"{source} is on the scale “{found}” ({reason}), but the cohort is on “{like.scale}”. "
            "Give values that were processed as the cohort's were."
        )
    return like.scale


def _check_level(values: pd.DataFrame, like: Expression, source: str) -> None:
    cohort = like.values.median()
    for sample, level in values.median().items():
        if (cohort - level).abs().min() > _FARTHEST_LEVEL:
            raise InputError(
                f"{source}: {sample} is on another scale. Its median log2 value is {level:.1f}, "
                f"and the cohort's are {cohort.min():.1f} to {cohort.max():.1f}. Use their units."
            )
