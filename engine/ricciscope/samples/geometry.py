"""Distances from expression alone, and what any table of distances says of its samples."""

from dataclasses import dataclass
from functools import partial
from typing import Literal, TypeAlias

import networkx as nx
import numpy as np
import pandas as pd
from scipy import linalg

from ricciscope.errors import InputError
from ricciscope.jobs import Array, Job, check_stop, content_key
from ricciscope.network.topology import expression_on
from ricciscope.network.weighting import is_constant

View: TypeAlias = Literal["wasserstein", "correlation", "euclidean", "standardised"]

VARIABLE_GENES = 1000
_FAR = 1.5  # times the usual distance to a neighbour
_NEIGHBOURS = 5
_MOST_OUTLIERS = 0.1


def plan_expression_distances(expression: pd.DataFrame, view: View) -> Job[pd.DataFrame]:
    """Euclidean distances on all genes, on standardised genes, or as √(2 − 2r).

    r is two samples' correlation over the 1,000 most variable genes.
    """
    values, samples = checked_expression(expression).to_numpy(), expression.columns

    def compute(_: None) -> Array:
        rows = values[~is_constant(values)]
        if not len(rows):
            raise InputError("No gene differs between these samples, so they have no clusters.")
        if view == "correlation":
            rows = (
                standardised(rows[most_variable(rows)].T).T / min(len(rows), VARIABLE_GENES) ** 0.5
            )
        elif view == "standardised":
            rows = standardised(rows)
        rows = rows - rows.mean(axis=1, keepdims=True)
        check_stop()
        products = rows.T @ rows
        lengths = products.diagonal()
        return np.asarray(np.sqrt(np.maximum(lengths[:, None] + lengths - 2 * products, 0)))

    return Job(
        "Distances in expression",
        content_key("expression distances 1", view, values),
        [None],
        lambda _: compute,
        lambda parts: pd.DataFrame(parts[0], samples, samples),
    )


def checked_expression(expression: pd.DataFrame) -> pd.DataFrame:
    """Every gene's row, checked as a network's genes are."""
    genes = expression.index if isinstance(expression, pd.DataFrame) else []
    return expression_on(expression, nx.empty_graph(genes))


def most_variable(values: Array) -> Array:
    """The numbers of the 1,000 rows that vary most."""
    return np.argsort(-values.var(axis=1), kind="stable")[:VARIABLE_GENES]


def standardised(values: Array) -> Array:
    """Each row with mean 0 and standard deviation 1; a constant row becomes 0."""
    spread = np.where(is_constant(values), np.inf, values.std(axis=1))
    return np.asarray((values - values.mean(axis=1, keepdims=True)) / spread[:, None])


def outlying(distances: Array) -> Array:
    """Which samples are far from their second-nearest: 1.5 times as far as is usual.

    That must hold against the whole cohort and against the sample's own neighbours, so that a
    loose subtype is no crowd of outliers. At most a tenth of the samples are flagged.
    """
    count = len(distances)
    if count * _MOST_OUTLIERS < 1:
        return np.zeros(count, bool)
    nearest = np.argsort(distances, axis=1, kind="stable")[:, 1 : _NEIGHBOURS + 1]
    reach = distances[np.arange(count), nearest[:, 1]]
    usual = np.maximum(np.median(reach[nearest], axis=1), np.median(reach))
    return np.asarray((reach > _FAR * usual) & (reach > np.quantile(reach, 1 - _MOST_OUTLIERS)))


def principal_coordinates(distances: Array, most: int) -> Array:
    """Classical scaling: samples by axes, widest first. An axis without extent is 0."""
    squares = distances**2
    means = squares.mean(axis=0)
    products = (means[:, None] + means - means.mean() - squares) / 2
    extents, axes = leading_eigenvectors(products, most)
    axes *= np.sign(axes[np.abs(axes).argmax(axis=0), np.arange(axes.shape[1])])
    return np.asarray(axes * np.sqrt(np.where(extents > 1e-10 * extents[0], extents, 0)))


def leading_eigenvectors(matrix: Array, most: int) -> tuple[Array, Array]:
    """The largest eigenvalues of a symmetric matrix, and their vectors as columns."""
    check_stop()
    # The drivers that find only a few can fail when eigenvalues repeat, as they do for clusters.
    values, vectors = linalg.eigh(matrix, driver="evd", check_finite=False)
    return values[::-1][:most], vectors[:, ::-1][:, :most]


@dataclass(frozen=True, eq=False)
class SampleMap:
    """Each sample's `map_x` and `map_y`, and the share of the squared distances that they show."""

    positions: pd.DataFrame
    shown: float
    mean_squares: pd.Series

    def locate(self, distances: pd.DataFrame) -> pd.DataFrame:
        """Where new samples (rows) fall, by Gower's formula. The cohort (columns) stays put."""
        pull = (self.mean_squares - distances[self.positions.index] ** 2) / 2
        extents = (self.positions**2).sum()
        return pull @ self.positions / extents.where(extents > 0, np.inf)


def plan_sample_map(distances: pd.DataFrame) -> Job[SampleMap]:
    """The plane that keeps the distances best: their first two principal coordinates."""
    values, samples = distances.to_numpy(float), distances.index.rename("sample")
    if len(values) < 2:
        raise InputError("A map needs at least two samples.")

    def assemble(parts: list[Array]) -> SampleMap:
        mean_squares = (values**2).mean(axis=0)
        total = mean_squares.sum() / 2
        return SampleMap(
            pd.DataFrame(parts[0], samples, ["map_x", "map_y"]),
            min(float((parts[0] ** 2).sum() / total), 1.0) if total else 1.0,
            pd.Series(mean_squares, samples),
        )

    key = content_key("sample map 1", values)
    return Job(
        "Map of the samples", key, [2], lambda _: partial(principal_coordinates, values), assemble
    )
