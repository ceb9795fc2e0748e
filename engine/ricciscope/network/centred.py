"""Telling values that are centred on 0 from those that say how much a gene is expressed."""

import numpy as np
import pandas as pd

from ricciscope.errors import InputError
from ricciscope.jobs import Array

CENTRED = (
    "These values are centred on 0, like z-scores or log ratios. They do not say how much a gene "
    "is expressed, which Wasserstein distances and each sample's own curvature need. Clusters, "
    "correlations and the groups' curvature still work."
)
_LOOKED_AT = 2_000_000


def some_cells(values: pd.DataFrame) -> Array:
    """Enough of a table's numbers to judge its scale by."""
    cells = values.to_numpy(dtype=float)[:: values.size // _LOOKED_AT + 1].ravel()
    return np.asarray(cells[~np.isnan(cells)])


def are_centred(cells: Array) -> bool:
    """Whether the values gather around 0, as z-scores and log ratios do.

    >>> are_centred(np.array([-1.2, -0.3, 0.4, 1.1])), are_centred(np.array([-1.2, 3, 5, 9]))
    (True, False)
    """
    if np.sum(cells < 0) <= 0.25 * np.count_nonzero(cells):
        return False
    first, median, third = np.percentile(cells, [25, 50, 75])
    return bool(abs(median) < 0.75 and third - first < 3)


def refuse_centred(expression: pd.DataFrame) -> None:
    """For a table whose scale nobody has stated."""
    if are_centred(some_cells(expression)):
        raise InputError(CENTRED)


def refuse_centred_genes(values: Array) -> None:
    """Whatever scale was stated: with each gene's mean taken off, no amounts are left.

    `are_centred` cannot stand in for this: low logarithms can gather around 0 too, and a user who
    states their scale overrules it. Nor can this stand in for that: log ratios pass it.
    """
    means, spreads = np.abs(values.mean(axis=1)), values.std(axis=1)
    if np.median(means) < 0.5 * np.median(spreads) and 0.3 < (values < 0).mean() < 0.7:
        raise InputError(CENTRED)
