"""The score statistic of many features at once, with nothing fitted for any of them.

Under the model of the covariates alone, Cox's or the logistic, a feature x has the score
U = x·r and the information x'Wx. Then z = U / √(x'Wx less the part that the covariates explain).
"""

from typing import NamedTuple

import numpy as np

from ricciscope.jobs import Array, library, slices
from ricciscope.outcome.design import Design
from ricciscope.outcome.follow_up import FollowUp
from ricciscope.outcome.regression import fit

special = library("scipy.special")

_VALUES_AT_ONCE = 300_000  # so that each step finds them in the processor's cache


class _RiskSets(NamedTuple):
    """For each event, where its risk set ends with and without the events tied with it, and the
    share of those that Efron's method takes as gone."""

    whole: Array
    survivors: Array
    gone: Array

    def sums(self, values: Array) -> Array:
        running = np.zeros((len(values) + 1, values.shape[1]))
        np.cumsum(values, axis=0, out=running[1:])
        sums, tied = running[self.whole], np.flatnonzero(self.gone)
        sums[tied] -= self.gone[tied, None] * (sums[tied] - running[self.survivors[tied]])
        return sums


class ScoreTest:
    """Called with patients by features, it gives each feature's z: above 0 if higher is worse."""

    def __init__(
        self, patients: FollowUp, covariates: Array | None = None, predictor: Array | None = None
    ) -> None:
        event, time = patients.event, patients.time
        covariates = np.empty((len(event), 0)) if covariates is None else covariates
        self.predictor = np.zeros(len(event)) if predictor is None else predictor
        self._sets: _RiskSets | None = None
        if time is None:
            self._order = np.arange(len(event))
            covariates = np.column_stack([covariates, np.ones(len(event))])
            expected = np.full(len(event), event.mean())
            if predictor is not None:
                expected = special.expit(predictor)
            self._weights = expected * (1 - expected)
        else:
            self._order = np.lexsort((event, -time))  # so that each risk set is a first few
            event = event[self._order]
            self._sets = _risk_sets(time[self._order], event)
            logs = self.predictor[self._order]
            self._risks = np.exp(logs - logs.max())[:, None]
            self._totals = self._sets.sums(self._risks)
            expected = self._weights = self._risks[:, 0] * _hazards(
                self._sets, self._totals, len(event)
            )
        self._residuals = event - expected
        self._covariates = covariates[self._order]
        self._means = self._means_at_risk(self._covariates)
        self._inverse = np.linalg.pinv(self._with_covariates(self._covariates, self._means))

    def __call__(self, features: Array, rows: Array | None = None) -> Array:
        """`rows` are those of `features` that stand for the patients, in their order."""
        order, z = self._order if rows is None else rows[self._order], np.empty(features.shape[1])
        for some in slices(len(z), max(_VALUES_AT_ONCE // len(order), 1)):
            z[some] = self._z(features[order, some])
        return z

    def _z(self, values: Array) -> Array:
        values -= values.mean(axis=0)
        means = self._means_at_risk(values)
        whole = np.einsum("i,ij,ij->j", self._weights, values, values)
        shared = self._with_covariates(values, means)
        information = whole - _squares(means) - (shared * (self._inverse @ shared)).sum(axis=0)
        known = information > 1e-10 * whole
        return np.where(known, self._residuals @ values, 0) / np.sqrt(
            np.where(known, information, 1)
        )

    def _means_at_risk(self, values: Array) -> Array:
        if self._sets is None:
            return values[:0]
        return np.asarray(self._sets.sums(values * self._risks) / self._totals)

    def _with_covariates(self, values: Array, means: Array) -> Array:
        weighted = self._covariates * self._weights[:, None]
        return np.asarray(weighted.T @ values - self._means.T @ means)


def score_test(covariates: Design) -> ScoreTest:
    """The test of a feature that is added to these covariates."""
    predictor = fit(covariates).predictor if covariates.terms else None
    return ScoreTest(covariates.patients, covariates.matrix, predictor)


def _risk_sets(time: Array, event: Array) -> _RiskSets:
    """Patients come from the last time to the first, and at one time the events come last."""
    at, times = np.flatnonzero(event), -time[event]
    whole = np.searchsorted(-time, times, "right")
    tied = np.searchsorted(times, times, "right") - np.searchsorted(times, times)
    return _RiskSets(whole, whole - tied, (whole - 1 - at) / tied)


def _hazards(sets: _RiskSets, totals: Array, count: int) -> Array:
    """The baseline hazard that each patient has been exposed to."""
    ending = np.bincount(sets.whole, (1 - sets.gone) / totals[:, 0], count + 1)
    ending += np.bincount(sets.survivors, sets.gone / totals[:, 0], count + 1)
    return np.cumsum(ending[::-1])[::-1][1:]


def _squares(values: Array) -> Array:
    return np.asarray(np.einsum("ij,ij->j", values, values))
