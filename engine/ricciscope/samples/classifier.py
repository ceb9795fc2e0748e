"""Logistic regression on the most variable genes, and the calibration of its probabilities."""

from typing import NamedTuple

import numpy as np

from ricciscope.jobs import Array, library
from ricciscope.network.weighting import standardised
from ricciscope.samples.geometry import most_variable

linear_model = library("sklearn.linear_model")
optimize = library("scipy.optimize")
special = library("scipy.special")

_SHARPER, _SOFTER = 0.15, 1.0  # the prior's SDs, on either side of a log temperature of 0


class Classifier(NamedTuple):
    """`genes` are row numbers. `centres` and `weights` are classes by those genes."""

    genes: Array
    means: Array
    scale: float
    centres: Array
    weights: Array
    intercepts: Array

    @classmethod
    def of(cls, stored: Array) -> "Classifier":
        """From what `fit` gave."""
        centres, weights = np.split(stored[2:], 2)
        genes, means, scale = stored[0, :-1].astype(int), stored[1, :-1], stored[1, -1]
        return cls(genes, means, scale, centres[:, :-1], weights[:, :-1], weights[:, -1])

    def logits(self, values: Array) -> Array:
        """Samples by classes, from genes by samples."""
        # Not a matrix product, whose rounding depends on how many samples there are.
        sums = [(self.weights * profile).sum(axis=1) for profile in self._profiles(values)]
        return np.asarray(sums + self.intercepts)

    def pulls(self, sample: Array, first: int, second: int) -> Array:
        """By gene: what it adds to the log odds of two classes, from halfway between them."""
        halfway = (self.centres[first] + self.centres[second]) / 2
        apart = self._profiles(sample[:, None])[0] - halfway
        return np.asarray((self.weights[first] - self.weights[second]) * apart)

    def _profiles(self, values: Array) -> Array:
        rows = np.ascontiguousarray(values[self.genes].T)
        return np.asarray(self.scale * standardised(rows) - self.means)


def fit(values: Array, classes: Array, count: int) -> Array:
    """A model of `classes` (numbers under `count`) from genes by samples, as one storable array.

    Rows: the genes' numbers, their means, each class's centre, each class's weights. The last
    column holds the scale in the second row, and the intercepts.
    """
    genes = most_variable(values)
    # Back in log2 units, so that the penalty means the same for every cohort.
    scale = values[genes].std(axis=0).mean()
    profiles = scale * standardised(values[genes].T)
    means = profiles.mean(axis=0)
    profiles -= means
    seen = np.unique(classes)
    centres, weights = np.zeros((2, count, len(genes) + 1))
    centres[seen, :-1] = [profiles[classes == number].mean(axis=0) for number in seen]
    weights[:, -1] = np.where(np.isin(np.arange(count), seen), 0, -np.inf)
    if len(seen) > 1:
        found = linear_model.LogisticRegression(solver="newton-cg").fit(profiles, classes)
        # Of two classes, scikit-learn gives the second's weights alone.
        weights[seen[-len(found.coef_) :]] = np.column_stack([found.coef_, found.intercept_])
    return np.vstack([np.append(genes, 0), np.append(means, scale), centres, weights])


def fit_temperature(logits: Array, classes: Array) -> float:
    """The divisor of held-out logits that makes their true classes likeliest (Guo et al. 2017).

    A prior is slow to let it under 1, or a cohort without errors would make every call certain.

    >>> right_three_in_four = np.tile([[np.log(9), 0]], (4000, 1)), np.arange(4000) % 4 // 3
    >>> round(fit_temperature(*right_three_in_four), 1)
    2.0
    """
    own = np.arange(len(classes)), classes
    known = np.isfinite(logits[own])  # a class of one patient was unknown while it was held out

    def loss(log_temperature: float) -> float:
        logs = special.log_softmax(logits / np.exp(log_temperature), axis=1)
        width = _SHARPER if log_temperature < 0 else _SOFTER
        return float((log_temperature / width) ** 2 / 2 - logs[own][known].sum())

    best = optimize.minimize_scalar(loss, bounds=(-3, 5), method="bounded")
    return float(np.exp(best.x))
