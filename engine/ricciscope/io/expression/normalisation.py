"""From values as measured to log2, by a fit that later samples can reuse."""

import warnings
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from threadpoolctl import threadpool_limits

from ricciscope.errors import InputError, OtherPlatformError, name_some
from ricciscope.io.expression.scales import Scale
from ricciscope.io.receipts import Receipt, listing, note
from ricciscope.jobs import library

dds = library("pydeseq2.dds")

Floats: TypeAlias = NDArray[np.float64]

MIN_READS = 10
MIN_SAMPLES = 10
MAX_MISSING = 0.2
"""The share of a gene's values, or of a new sample's, that may be filled in."""

_TREND_GENES = 1000  # as many as DESeq2's own vst() fits the trend on
_FEWEST_GENES = 10


@dataclass(frozen=True, eq=False)
class Normalisation:
    """What was fitted on a cohort. With it, a sample's values depend on that sample alone."""

    means: pd.Series
    """Mean log2 value by kept gene; it fills missing values."""
    reference: pd.Series | None = None
    """Counts only: by gene, the mean log count that size factors are measured against."""
    trend: dict[str, float] | None = None
    """Counts only: dispersion = `asymptote` + `extra_poisson` / mean."""


def normalise(
    values: pd.DataFrame, scale: Scale, source: str
) -> tuple[pd.DataFrame, Normalisation, Receipt]:
    """Filter the genes, fit the transform and apply it."""
    missing, samples = values.isna().sum(axis=1), values.shape[1]
    sparse = missing > max(MAX_MISSING * samples, 1 if samples > 2 else 0)
    text = f"Missing in over {MAX_MISSING:.0%} of the samples, dropped"
    receipt = listing("Genes with gaps", text, values.index[sparse], warning=True)
    keep = ~sparse
    if scale == "counts":
        needed = min(MIN_SAMPLES, (samples + 1) // 2)
        low = keep & ((values >= MIN_READS).sum(axis=1) < needed)
        text = f"Without {MIN_READS} reads in {needed} of the samples, dropped"
        receipt += listing("Genes with few reads", text, values.index[low], code="too-few-reads")
        keep &= ~low
    if not keep.any():
        raise InputError(f"{source} has no gene left. {receipt[-1]['text']} Check its scale.")
    values = values if keep.all() else values[keep]
    reference = trend = None
    if scale == "counts":
        reference = _fit_reference(values)
        trend = _fit_trend(values)
    logs = _to_log2(values, scale, reference, trend, source)
    fitted = Normalisation(logs.mean(axis=1), reference, trend)
    filled, gaps = _fill(logs, fitted.means)
    return filled, fitted, receipt + note("Transform", _describe(scale, trend)) + gaps


def normalise_like(
    values: pd.DataFrame, scale: Scale, fitted: Normalisation, source: str
) -> tuple[pd.DataFrame, Receipt]:
    """Give new samples a cohort's genes and transform."""
    genes = fitted.means.index
    absent = genes.difference(values.index, sort=False)
    if len(absent) > MAX_MISSING * len(genes):
        raise OtherPlatformError(
            f"{source} lacks {len(absent):,} of the cohort's {len(genes):,} genes "
            f"({name_some(absent, most=3)}). Give the full table, measured as the cohort was."
        )
    logs = _to_log2(values.reindex(genes), scale, fitted.reference, fitted.trend, source)
    filled, gaps = _fill(logs.drop(absent), fitted.means)
    filled = filled.reindex(genes).T.fillna(fitted.means).T if len(absent) else filled
    receipt = note("Transform", f"As fitted on the cohort. {_describe(scale, fitted.trend)}")
    receipt += listing("Other genes", "Not in the cohort, dropped", values.index.difference(genes))
    receipt += listing("Absent genes", "Given the cohort's mean", absent, warning=True)
    return filled, receipt + gaps


def _describe(scale: Scale, trend: dict[str, float] | None) -> str:
    if trend:
        return "Size factors, then DESeq2's variance-stabilising transform."
    return {
        "counts": "Size factors, then log2(x + 1): the table is too small to fit dispersions.",
        "linear": "log2(x + 1), with negative values taken as 0.",
    }.get(scale, "None: the values are used as they are.")


def _fill(logs: pd.DataFrame, means: pd.Series) -> tuple[pd.DataFrame, Receipt]:
    gaps = np.isnan(logs.to_numpy())
    if not gaps.any():
        return logs, []
    filled = np.where(gaps, means[logs.index].to_numpy()[:, None], logs)
    counts = pd.Series(gaps.sum(axis=1), logs.index)
    text = f"{gaps.sum():,} filled with their gene's mean. Genes"
    receipt = listing("Missing values", text, counts.index[counts > 0], warning=True)
    patchy = logs.columns[gaps.mean(axis=0) > MAX_MISSING]
    receipt += listing("Samples with gaps", f"Over {MAX_MISSING:.0%} filled", patchy, warning=True)
    return pd.DataFrame(filled, logs.index, logs.columns), receipt


def _to_log2(
    values: pd.DataFrame,
    scale: Scale,
    reference: pd.Series | None,
    trend: dict[str, float] | None,
    source: str,
) -> pd.DataFrame:
    if scale in ("log", "centred"):
        return values
    cells = values.to_numpy()
    logs = np.empty(cells.shape, order="F")
    anchors = None if reference is None else values.index.get_indexer(reference.index)
    for column, sample in enumerate(values.columns):
        linear = np.maximum(cells[:, column], 0)
        if reference is not None:
            linear /= _size_factor(linear[anchors], reference.to_numpy(), f"{source}: {sample}")
        logs[:, column] = _stabilise(linear, **trend) if trend else np.log2(linear + 1)
    return pd.DataFrame(logs, values.index, values.columns, copy=False)


def _size_factor(counts: Floats, reference: Floats, sample: str) -> float:
    """DESeq2's median of ratios."""
    seen = counts > 0
    if not seen.any():
        raise InputError(f"{sample} has no reads in the genes that are kept. Remove that sample.")
    return float(np.exp(np.median(np.log(counts[seen]) - reference[seen])))


def _stabilise(counts: Floats, asymptote: float, extra_poisson: float) -> Floats:
    """DESeq2's closed form, written out because pydeseq2 cannot be restored from its numbers."""
    scaled, shift = asymptote * counts, 1 + extra_poisson
    grown: Floats = shift + 2 * scaled + 2 * np.sqrt(scaled * (shift + scaled))
    return np.log2(grown / (4 * asymptote))


def _fit_reference(counts: pd.DataFrame) -> pd.Series:
    """The genes that every sample has; if those are too few, each gene's samples that have it."""
    seen = counts > 0
    complete = seen.all(axis=1)
    enough = complete.sum() >= min(_FEWEST_GENES, len(counts))
    return np.log(counts[complete] if enough else counts.where(seen)).mean(axis=1)


def _fit_trend(counts: pd.DataFrame) -> dict[str, float] | None:
    ranked = counts.mean(axis=1, skipna=False).dropna().sort_values(kind="stable").index
    if counts.shape[1] < 2 or len(ranked) < _FEWEST_GENES:
        return None
    spread = np.linspace(0, len(ranked) - 1, min(_TREND_GENES, len(ranked))).round().astype(int)
    chosen = counts.loc[ranked[spread]].T.round().astype(np.int64)
    # Its thousands of tiny matrix products are several times slower on BLAS threads.
    with threadpool_limits(1), warnings.catch_warnings():
        # It warns when it takes the mean dispersion for a trend, which is handled below.
        warnings.simplefilter("ignore")
        fit = dds.DeseqDataSet(
            counts=chosen,
            metadata=pd.DataFrame(index=chosen.index),
            design="~1",
            size_factors_fit_type="ratio"
            if (chosen > 0).all().sum() >= _FEWEST_GENES
            else "poscounts",
            n_cpus=1,
            quiet=True,
        )
        fit.vst_fit()
    asymptote, extra = fit.uns.get("vst_trend_coeffs", (fit.uns.get("mean_disp"), 0))
    return {"asymptote": float(asymptote), "extra_poisson": float(extra)} if asymptote > 0 else None
