"""Whether what was read makes sense, whatever its format: rows are human genes, columns samples."""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from ricciscope.errors import AmbiguousError, InputError, Reading, name_some
from ricciscope.io import limits
from ricciscope.io.expression.matrices import Matrix, refuse_transcripts
from ricciscope.io.expression.measures import first_rows
from ricciscope.io.expression.scales import are_whole, infer_scale
from ricciscope.io.receipts import Receipt, listing, note
from ricciscope.io.species import foreign_names

KEEP_THE_REST = "nothing else"
"""Among the samples to leave out, it keeps the libraries that seem to have failed."""

_SEEN_ROWS = 1000
_ENOUGH_ROWS = 100  # to judge a column by
_FAILED_DEPTH, _SHALLOW_DEPTH = 0.01, 0.1  # shares of the usual library's reads
_FAILED_GENES = 0.1  # the same, of the genes that are not 0
_ODD, _ALIKE = 0.4, 0.8  # rank correlations with the median sample
_OTHER_SPREAD = 0.25  # Kolmogorov's distance between a column and the whole table
_LARGE_LOSS = 0.5
_SUMMARY = re.compile(
    r"(?<![a-z\d])(mean|median|average|avg|(total|sum)[-._ ](reads|counts?|norm))(?![a-z\d])", re.I
)


def check(
    matrix: Matrix,
    *,
    mapped: pd.Index,
    leave_out: str | Sequence[str],
    cohort: pd.DataFrame | None,
    scale_stated: bool,
) -> Matrix:
    """Refuse what is no human expression, and set aside the rows and columns that are none.

    `mapped` are the names whose genes are known; `cohort` the values, as read, of earlier samples.
    """
    source, values, receipt = matrix.source, matrix.values.astype(float), list(matrix.receipt)
    limits.check_matrix(source, *values.shape)
    _check_sample_names(values.columns, source)

    def set_aside(label: str, text: str, columns: Sequence[str], *, warning: bool = True) -> None:
        nonlocal values
        receipt.extend(listing(label, text, columns, warning=warning, code="set-aside"))
        values = values.drop(columns=columns) if columns else values
        if values.empty:
            raise InputError(f"{source} holds no values. Check that it is the right file.")

    left_out, keep_rest = _named(leave_out, values.columns, source)
    set_aside("Left out", "As you asked", left_out, warning=False)
    set_aside("Empty samples", "Dropped", list(values.columns[values.isna().all()]))
    if values.index.isin(mapped).mean() < 0.5:
        refuse_transcripts(list(_some_rows(values).index), source)
    species, foreign = foreign_names(values.index.tolist(), source)
    if foreign:
        receipt += listing("Another species", f"Genes of {species}, dropped", foreign, warning=True)
        values = values[~values.index.isin(foreign)]
    if not scale_stated:
        _refuse_copy_numbers(_some_rows(values), source)
    set_aside("Summary columns", "Totals or means, not samples", _summaries(_some_rows(values)))
    depth = _depth(values, cohort)
    weak = _check_libraries(values, depth, source, left_out, keep=keep_rest)
    text = "They seem to have failed, and are kept as you asked"
    receipt += listing("Weak libraries", text, weak, warning=True, code="weak")
    odd: list[str] = []
    if cohort is None:  # a new sample may well be unlike the others; placing it will tell
        unrelated, odd = _unlike(_some_rows(values).drop(columns=weak))
        set_aside("Odd columns", "Unlike any sample in order and range, so set aside", unrelated)
    text = "Unlike the rest, so either poor samples or annotations to leave out"
    receipt += listing("Odd columns", text, odd, warning=True, code="odd")
    shallow = values.columns[depth[values.columns] < _SHALLOW_DEPTH].drop(weak, errors="ignore")
    text = f"Under {_SHALLOW_DEPTH:.0%} of the usual reads"
    receipt += listing("Shallow libraries", text, shallow, warning=True, code="shallow")
    text = "The same values twice, or in other units; leave one out"
    receipt += listing("Copies", text, _copies(_some_rows(values)), warning=True, code="copies")
    return replace(matrix, values=values, receipt=receipt)


def large_loss(genes: pd.DataFrame) -> Receipt:
    """A warning if most of the file's rows got no gene."""
    lost = (genes["symbol"] == "").mean()
    text = f"{lost:.0%} of the {len(genes):,} names lead to no single gene, and are dropped."
    return note("Rows lost", text, warning=True, code="large-loss") if lost > _LARGE_LOSS else []


def _some_rows(values: pd.DataFrame) -> pd.DataFrame:
    return values.iloc[:: len(values) // _SEEN_ROWS + 1]


def _check_sample_names(names: pd.Index, source: str) -> None:
    if len(repeated := names[names.duplicated()].unique()):
        raise InputError(
            f"{source} has more than one sample called {name_some(repeated)}. "
            "Give each sample its own name, in a single header row."
        )
    if "" in names:
        raise InputError(f"{source} has a sample without a name. Name it or remove it.")


def _named(
    leave_out: str | Sequence[str], samples: pd.Index, source: str
) -> tuple[list[str], bool]:
    """The samples in a list, or in a text that joins them by commas, which a name may hold.

    With them, whether all the others are to be kept.
    """
    text = leave_out if isinstance(leave_out, str) else ",".join(leave_out)
    text, named = "," + re.sub(r"\s*,\s*", ",", text.strip()) + ",", []
    for sample in sorted(samples, key=len, reverse=True):
        if (entry := "," + re.sub(r"\s*,\s*", ",", sample) + ",") in text:
            text = text.replace(entry, ",").replace(entry, ",")
            named.append(sample)
    rest = list(filter(None, text.split(",")))
    if unknown := [name for name in rest if name.casefold() != KEEP_THE_REST]:
        raise InputError(
            f"{source} has no sample {name_some(unknown)} to leave out. "
            f"It has {name_some(samples)}."
        )
    return list(samples[samples.isin(named)]), bool(rest)


def _refuse_copy_numbers(values: pd.DataFrame, source: str) -> None:
    cells = values.to_numpy()
    cells = cells[~np.isnan(cells)]
    if cells.size < _ENOUGH_ROWS or not are_whole(values).all():
        return
    calls = -2 <= cells.min() < 0 and cells.max() <= 2
    if calls or (np.median(cells) == 2 and np.mean(cells == 2) > 0.4):
        raise InputError(
            f"{source} holds whole numbers from {cells.min():g} to {cells.max():g}, as copy-number "
            "calls do. Give the expression table instead, or state its scale if this is one."
        )


def _summaries(values: pd.DataFrame) -> list[str]:
    """Columns that are named as summaries, or that are the sum or the mean of the others."""
    named = [name for name in values.columns if _SUMMARY.search(name)]
    named = named if 2 * len(named) < values.shape[1] else []
    rest = values.drop(columns=named).dropna()
    if rest.shape[1] < 4 or len(rest) < 10:
        return named
    total = rest.sum(axis=1).to_numpy()
    noise = rest.std(axis=1).to_numpy()
    for share in (total / 2, total / rest.shape[1]):
        near = np.abs(rest.to_numpy() - share[:, None]) <= 0.05 * noise[:, None]
        if (found := near.all(axis=0)).sum() == 1:
            return named + list(rest.columns[found])
    return named


def _depth(values: pd.DataFrame, cohort: pd.DataFrame | None) -> pd.Series:
    """Each library's reads as a share of the usual; 1 where the values are no read counts."""
    usual = values if cohort is None else cohort
    for some in map(_some_rows, (values, usual)):
        if len(some) < _ENOUGH_ROWS or infer_scale(some)[0] != "counts":
            return pd.Series(1.0, values.columns)
    reads = values.sum()
    return reads / max(1, (reads if cohort is None else cohort.sum()).median())


def _check_libraries(
    values: pd.DataFrame, depth: pd.Series, source: str, left_out: list[str], *, keep: bool
) -> list[str]:
    """Ask about failed libraries. Those that still hold something can be kept, and are returned."""
    some = _some_rows(values)
    flat = [name for name in some.columns[some.max() == some.min()] if values[name].nunique() == 1]
    empty = flat if len(values) >= 10 else []
    # TPM hide a library's depth, but not how few genes it has found.
    found = (some != 0).sum()
    sparse = (found < _FAILED_GENES * found.median()) & (len(some) >= _ENOUGH_ROWS)
    weak = [name for name in values.columns[sparse | (depth < _FAILED_DEPTH)] if name not in empty]
    failed = [name for name in values.columns if name in empty or (name in weak and not keep)]
    if not failed:
        return weak
    fault = (
        f"{source}: {name_some(failed)} {'is' if len(failed) == 1 else 'are'} empty or failed, "
        "with next to no reads, or one value throughout."
    )

    def reading(gone: list[str], label: str, *, keeping: bool) -> Reading:
        names = [*left_out, *gone, *[KEEP_THE_REST] * keeping]
        return Reading(",".join(names), label, first_rows(values.drop(columns=gone)))

    readings = []
    if len(failed) < values.shape[1]:
        readings.append(reading(failed, f"the samples without {name_some(failed)}", keeping=keep))
    else:
        fault += " Check that it is the right file."
    if weak and not keep:
        but = f", but without {name_some(empty)}" if empty else ""
        readings.append(reading(empty, f"the samples with {name_some(weak)}{but}", keeping=True))
    raise AmbiguousError(fault, "leave_out", readings) if readings else InputError(fault)


def _unlike(values: pd.DataFrame) -> tuple[list[str], list[str]]:
    """The columns that are no samples, and the doubtful. Samples agree on which genes are high."""
    if len(values) < _ENOUGH_ROWS or values.shape[1] < 4:
        return [], []
    ranks = values.rank().reset_index(drop=True)
    with np.errstate(invalid="ignore", divide="ignore"):
        likeness = ranks.corrwith(ranks.median(axis=1)).fillna(0)
    if likeness.median() <= _ALIKE:
        return [], []
    odd = list(values.columns[likeness < _ODD])
    # A spoilt sample still has a sample's range of values.
    unrelated = [name for name in odd if _distance(values[name], values) > _OTHER_SPREAD]
    return unrelated, [name for name in odd if name not in unrelated]


def _distance(column: pd.Series, values: pd.DataFrame) -> float:
    own, table = column.dropna().to_numpy(), values.to_numpy()
    steps = np.nanpercentile(table, np.arange(5, 100, 5))
    return max(abs(float(np.mean(own <= step) - np.mean(table <= step))) for step in steps)


def _copies(values: pd.DataFrame) -> list[str]:
    if len(values) < 10:
        return []
    varied = values.nunique().min() >= _ENOUGH_ROWS
    first: dict[bytes, str] = {}
    columns = (values.rank() if varied else values).items()
    pairs = [(first.setdefault(cells.to_numpy().tobytes(), name), name) for name, cells in columns]
    return [f"{name} = {original}" for original, name in pairs if name != original]
