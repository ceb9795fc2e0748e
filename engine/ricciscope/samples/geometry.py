"""Distances from expression alone, and what any table of distances says of its samples."""

from dataclasses import dataclass
from functools import partial
from typing import Literal, TypeAlias

import networkx as nx
import numpy as np
import pandas as pd

from ricciscope.errors import InputError
from ricciscope.jobs import Array, Job, check_stop, content_key, in_one_chunk, library
from ricciscope.network.topology import expression_on
from ricciscope.network.weighting import is_constant, standardised

linalg = library("scipy.linalg")

View: TypeAlias = Literal["wasserstein", "correlation", "euclidean", "standardised"]

VARIABLE_GENES = 1000
_FAR = 1.5  # times the usual distance to a neighbour
_NEIGHBOURS = 5
_MOST_OUTLIERS = 0.1


def plan_expression_distances(expression: pd.DataFrame, view: View) -> Job[pd.DataFrame]:
    """Euclidean distances on all genes, on standardised genes, or as √(2 − 2r).

    r is the correlation of two samples' departures from the cohort's mean, over the 1,000 most
    variable genes. Uncentred, it would mostly say that abundant genes are abundant in both.
    """
    values, samples = checked_expression(expression).to_numpy(), expression.columns

    def compute() -> Array:
        rows = values[_compared_genes(values, view)]
        rows = standardised(rows) if view == "standardised" else _centred(rows, rows)
        points = _directions(rows) if view == "correlation" else rows
        check_stop()
        apart = euclidean(points, points)
        np.fill_diagonal(apart, 0)
        return apart

    key = content_key("expression distances 2", view, values)
    job = in_one_chunk("Distances in expression", key, compute)
    return job.then(lambda apart: pd.DataFrame(apart, samples, samples))


def correlation_distances(new: pd.DataFrame, cohort: pd.DataFrame) -> pd.DataFrame:
    """√(2 − 2r), new samples by the cohort's, on the genes and means of the cohort alone.

    A value or a gene that a new sample lacks counts as the cohort's mean.
    """
    values = cohort.to_numpy(float)
    genes = _compared_genes(values, "correlation")
    known, others = values[genes], new.reindex(cohort.index[genes]).to_numpy(float)
    sides = (_directions(np.nan_to_num(_centred(side, known))) for side in (others, known))
    return pd.DataFrame(euclidean(*sides), new.columns, cohort.columns)


def _compared_genes(values: Array, view: View) -> Array:
    varying = ~is_constant(values)
    if not varying.any():
        raise InputError("No gene differs between these samples, so they have no clusters.")
    genes = most_variable(values) if view == "correlation" else np.arange(len(values))
    return np.asarray(genes[varying[genes]])


def _centred(rows: Array, cohort: Array) -> Array:
    return np.asarray(rows - cohort.mean(axis=1, keepdims=True))


def _directions(rows: Array) -> Array:
    """Each column with mean 0 and length 1, so that their products are correlations."""
    return np.asarray(standardised(rows.T).T / len(rows) ** 0.5)


def euclidean(first: Array, second: Array) -> Array:
    """Euclidean distances between two tables' columns."""
    lengths = [np.einsum("ij,ij->j", side, side) for side in (first, second)]
    squares = np.add.outer(*lengths) - 2 * (first.T @ second)
    return np.asarray(np.sqrt(np.maximum(squares, 0)))


def checked_expression(expression: pd.DataFrame) -> pd.DataFrame:
    """Every gene's row, checked as a network's genes are."""
    genes = expression.index if isinstance(expression, pd.DataFrame) else []
    return expression_on(expression, nx.empty_graph(genes))


def most_variable(values: Array) -> Array:
    """The numbers of the 1,000 rows that vary most."""
    return np.argsort(-values.var(axis=1), kind="stable")[:VARIABLE_GENES]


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

    def labelled(positions: Array) -> SampleMap:
        mean_squares = (values**2).mean(axis=0)
        total = mean_squares.sum() / 2
        return SampleMap(
            pd.DataFrame(positions, samples, ["map_x", "map_y"]),
            min(float((positions**2).sum() / total), 1.0) if total else 1.0,
            pd.Series(mean_squares, samples),
        )

    key = content_key("sample map 1", values)
    job = in_one_chunk("Map of the samples", key, partial(principal_coordinates, values, 2))
    return job.then(labelled)
