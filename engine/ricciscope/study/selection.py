"""Some of a study's samples, or of a batch's."""

from collections.abc import Collection, Iterable
from dataclasses import replace

import pandas as pd

from ricciscope.errors import InputError, name_some
from ricciscope.io.expression import Expression
from ricciscope.io.receipts import Receipt, counted, listing
from ricciscope.network.weighting import MIN_SAMPLES
from ricciscope.study.model import Study


def checked(names: str | Iterable[str], among: pd.Index) -> pd.Index:
    """The named samples, in the order of `among`. There must be one at least."""
    named = pd.Index([names] if isinstance(names, str) else list(map(str, names)), dtype=object)
    if len(unknown := named.difference(among)):
        known = f" There are {name_some(among)}." if len(among) else ""
        raise InputError(f"There is no sample called {name_some(unknown)}.{known}")
    if not len(named):
        raise InputError("Choose at least one sample.")
    return among[among.isin(named)]


def batch_without(batch: Expression, gone: pd.Index) -> Expression:
    """The other samples, with the values that they had."""
    if not batch.values.columns.isin(gone).any():
        return batch
    return replace(
        batch,
        values=batch.values.drop(columns=gone, errors="ignore"),
        as_read=batch.as_read.drop(columns=gone, errors="ignore"),
        annotations=batch.annotations.drop(gone, errors="ignore"),
        receipt=unmentioned(batch.receipt, gone),
    )


def without(study: Study, gone: pd.Index) -> Study:
    """With its inputs and ready-made distances cut down; `redraft` does the rest."""
    inputs = study.inputs
    measured = inputs.measured and batch_without(inputs.measured, gone)
    left = measured.values.shape[1] if measured else len(inputs.sheet) - len(gone)
    had = inputs.measured.values.shape[1] if inputs.measured else len(inputs.sheet)
    if left < min(had, MIN_SAMPLES):
        raise InputError(
            f"That would leave {counted(left, 'sample')} of those that {study.title} was made "
            f"from, and it needs {MIN_SAMPLES}. Delete the study instead."
        )
    added = (batch_without(batch, gone) for batch in inputs.added)
    if "sheet" in inputs.notes:
        study = study.with_notes("sheet", unmentioned(inputs.notes["sheet"], gone))
    study = study.with_inputs(
        measured=measured,
        added=tuple(batch for batch in added if batch.values.shape[1]),
        sheet=inputs.sheet.drop(gone),
        removed=inputs.removed + len(gone),
    )
    apart = None if study.distances is None else study.distances.drop(index=gone, columns=gone)
    return replace(study, distances=apart)


def unmentioned(receipt: Receipt, samples: Collection[str]) -> Receipt:
    """A receipt whose listings leave out these samples."""
    kept: Receipt = []
    for entry in receipt:
        items = [item for item in entry["items"] if item.rpartition(" → ")[2] not in samples]
        text, is_listing, _ = entry["text"].partition(f": {entry['count']:,} (")
        if is_listing and items != entry["items"]:
            kept += listing(
                entry["label"], text, items, warning=entry["warning"], code=entry["code"]
            )
        else:
            kept.append(entry)
    return kept
