"""Tables about new patients beside a cohort."""

from dataclasses import replace

import pandas as pd

from ricciscope.columns.column import as_named
from ricciscope.columns.samples import SAMPLES
from ricciscope.errors import name_some
from ricciscope.narrative import placement as sentences
from ricciscope.results.table import ResultTable
from ricciscope.samples.placement import CONFIDENCE, SubtypeModel
from ricciscope.study.model import Study
from ricciscope.study.placement import Placement, purities


def placements(found: Placement) -> ResultTable:
    """One row for each new sample."""
    samples, model = found.samples.drop(columns="comparable"), found.reference
    said = ([*sentences.verdict(found, name), sentences.RESEARCH_ONLY] for name in samples.index)
    candidates = samples["candidates"].map(lambda names: "; ".join(map(str, names)))
    rows = samples.assign(
        candidates=candidates.mask(samples["unfamiliar"], "any, or another"),
        nearest=["; ".join(map(str, found.nearest(name).index)) for name in samples.index],
        result=list(map(" ".join, said)),
    )
    settings = {
        "confidence": CONFIDENCE,
        "too few samples to rule out": name_some(model.too_few, most=100) or "none",
        "cross-validated accuracy": round(model.accuracy, 3),
        "seed": model.seed,
    }
    return replace(_table(found, rows), settings=settings)


def nearest_patients(found: Placement, sample: str) -> ResultTable:
    study, nearest = found.study, found.nearest(sample)
    parts = {"distance": nearest, "label": study.labels, "purity": purities(study.sheet)}
    table = _table(found, pd.DataFrame(parts, nearest.index).dropna(axis=1, how="all"))
    doubt = [sentences.NEAREST_TO_UNFAMILIAR] if found.samples.loc[sample, "unfamiliar"] else []
    return replace(table, settings={"nearest to": sample}, cautions=[*doubt, *table.cautions])


def confusion(study: Study, model: SubtypeModel) -> ResultTable:
    """The cohort's held-out samples, by their label and by what they were called."""
    rows = model.confusion.rename_axis(columns=None)
    columns = as_named(rows, "How many were called this.", "d") | {"label": SAMPLES["label"]}
    cautions = sentences.accuracy_cautions(study, model)
    return ResultTable(rows, columns, study.about(), {"seed": model.seed}, cautions)


def _table(found: Placement, rows: pd.DataFrame) -> ResultTable:
    sources = found.study.about() | {"new samples": found.new.source}
    return ResultTable(rows, SAMPLES, sources, cautions=sentences.cautions(found))
