"""Cox's regression for a time to an event, and logistic regression for two classes.

The likelihoods are statsmodels'. SciPy maximises them within a trust region, since plain Newton
steps overshoot where one patient's value is far out.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from ricciscope.errors import ConvergenceError, InputError, name_some
from ricciscope.jobs import Array, library
from ricciscope.outcome.design import Design, Term, checked_covariates, design
from ricciscope.outcome.follow_up import FollowUp, check_unique, follow_up, warn_of_left_out
from ricciscope.outcome.ranking import concordance

discrete_model = library("statsmodels.discrete.discrete_model")
hazard_regression = library("statsmodels.duration.hazard_regression")
optimize = library("scipy.optimize")
special = library("scipy.special")
stats = library("scipy.stats")

Z_95 = 1.959963984540054
_UNBOUNDED = 50.0  # the standard error of a log ratio that is on its way to infinity


@dataclass(frozen=True, eq=False)
class Fit:
    """Attributes:
    ratios: For each term, its `ratio`, the 95% interval from `low` to `high`, and Wald's `p`.
        All are missing where the best ratio is 0 or infinite.
    predictor: Each patient's log hazard or log odds.
    drifts: By variable, the p of Grambsch and Therneau's test that its ratio holds over time.
    """

    design: Design
    ratios: pd.DataFrame
    predictor: Array
    drifts: dict[Any, float]
    log_likelihood: float


@dataclass(frozen=True, eq=False)
class SurvivalTest:
    """Attributes:
    hazard_ratio: Per standard deviation of the values; for two classes, the odds ratio.
    interval: Its 95% confidence interval.
    concordance: Of the values alone, taken in the direction of the ratio.
    proportional_p: Small if the hazard ratio changes over time. None for two classes.
    terms: The same for the values and each covariate: `ratio`, `low`, `high` and `p`.
    """

    hazard_ratio: float
    interval: tuple[float, float]
    p_value: float
    concordance: float
    proportional_p: float | None
    patients: int
    events: int
    terms: pd.DataFrame


def survival_test(
    values: pd.Series,
    time: pd.Series | None,
    event: pd.Series,
    *,
    covariates: pd.DataFrame | None = None,
) -> SurvivalTest:
    """Cox's regression on one value for each patient, with Efron's method for ties.

    Everything is matched by its index. `event` is 1 where it happened. With `time=None` it marks
    one of two classes, and the regression is logistic. `covariates` has a column for each, of
    numbers or of groups. Patients with a gap are left out, with a warning.

    >>> time = pd.Series([1, 2, 3, 4, 5, 6, 7, 8])
    >>> result = survival_test(pd.Series([8, 6, 7, 3, 5, 4, 1, 2]), time, time < 8)
    >>> round(result.hazard_ratio, 1), round(result.concordance, 2)
    (8.2, 0.86)
    """
    if not isinstance(values, pd.Series) or values.infer_objects().dtype.kind not in "iufb":
        raise InputError("values must be a Series of numbers by patient.")
    check_unique(values.index, "The values")
    others = checked_covariates(covariates)
    name = "The value" if others is None or "The value" not in others else "The tested value"
    variables = values.astype(np.float64).to_frame(name)
    if others is not None:
        variables = pd.concat([variables, others.reindex(values.index)], axis=1)
    fitted = fit(design(variables, follow_up(time, event, values.index)))
    patients, (ratio, low, high, p) = fitted.design.patients, fitted.ratios.iloc[0]
    if np.isnan(ratio):
        raise ConvergenceError(
            "The ratio has no finite estimate: the values"
            f"{'' if others is None else ' and covariates'} separate the outcomes perfectly."
        )
    warn_of_left_out(values.index, patients)
    ranked = concordance(np.sign(np.log(ratio)) * fitted.design.matrix[:, 0], patients)
    return SurvivalTest(
        float(ratio),
        (float(low), float(high)),
        float(p),
        ranked,
        fitted.drifts.get(name),
        len(patients),
        int(patients.event.sum()),
        fitted.ratios,
    )


def fit(planned: Design) -> Fit:
    """The ratios of all of a design's terms, each adjusted for the others."""
    patients, count = planned.patients, len(planned.terms)
    model = _model(planned.matrix, patients)
    with np.errstate(all="ignore"):  # a trial step may overflow, and is then turned down
        best = optimize.minimize(
            lambda at: np.nan_to_num(-model.loglike(at), nan=np.inf, neginf=np.inf),
            np.zeros(model.exog.shape[1]),
            jac=lambda at: -np.nan_to_num(model.score(at)),
            hess=lambda at: -np.nan_to_num(model.hessian(at)),
            method="trust-exact",
            options={"gtol": 1e-8, "maxiter": 100, "max_trust_radius": 4.0},
        )
    # The ridge is far below any real information, and gives a flat direction a vast variance.
    covariance = np.linalg.inv(best.hess + 1e-10 * np.eye(len(best.x)))
    variances = np.diag(covariance)[:count]
    bounded = (variances > 0) & (variances < _UNBOUNDED**2)
    if bounded.all() and not abs(best.jac @ covariance @ best.jac) < 1e-8:
        names = name_some(dict.fromkeys(term.variable for term in planned.terms))
        raise ConvergenceError(f"The regression on {names} does not converge. Leave one out.")
    logs = np.where(bounded, best.x[:count], np.nan)
    errors = np.sqrt(np.where(bounded, variances, np.nan))
    ratios = pd.DataFrame(
        {
            "ratio": np.exp(logs),
            "low": np.exp(logs - Z_95 * errors),
            "high": np.exp(logs + Z_95 * errors),
            "p": 2 * special.ndtr(-np.abs(logs / errors)),
        },
        pd.MultiIndex.from_tuples(planned.terms, names=Term._fields),
    )
    drifts = {} if patients.time is None else _drifts(planned, model, best.x, covariance, bounded)
    return Fit(planned, ratios, model.exog @ best.x, drifts, -float(best.fun))


def p_of_first(fitted: Fit) -> float:
    """Whether the first variable adds to the others: Wald's p, as in `ratios`, or where it has
    several terms or no finite ratio, that of the likelihood ratio."""
    planned = fitted.design
    own = sum(term.variable == planned.terms[0].variable for term in planned.terms)
    if own == 1 and np.isfinite(p := fitted.ratios["p"].iloc[0]):
        return float(p)
    others = fit(Design(planned.patients, planned.matrix[:, own:], planned.terms[own:]))
    gain = fitted.log_likelihood - others.log_likelihood
    return float(stats.chi2.sf(2 * gain, own))


def _model(matrix: Array, patients: FollowUp) -> Any:
    event = patients.event.astype(np.float64)
    if patients.time is None:
        with_constant = np.column_stack([matrix, np.ones(len(matrix))])
        return discrete_model.Logit(event, with_constant)
    return hazard_regression.PHReg(patients.time, matrix, status=event, ties="efron")


def _drifts(
    planned: Design, model: Any, logs: Array, covariance: Array, bounded: Array
) -> dict[Any, float]:
    """Whether the scaled Schoenfeld residuals have a slope in the rank of time."""
    event = planned.patients.event
    with np.errstate(all="ignore"):
        results = hazard_regression.PHRegResults(model, logs, covariance)
        residuals = results.schoenfeld_residuals[event][:, bounded]
    ranks = stats.rankdata(model.endog[event])
    ranks -= ranks.mean()
    if not ranks.any():
        return {}
    covariance = covariance[np.ix_(bounded, bounded)]
    slopes = covariance @ (ranks @ residuals)
    variables = [term.variable for term, kept in zip(planned.terms, bounded, strict=True) if kept]
    found = {}
    for variable in dict.fromkeys(variables):
        own = np.array([one == variable for one in variables])
        size = slopes[own] @ np.linalg.solve(covariance[np.ix_(own, own)], slopes[own])
        found[variable] = float(stats.chi2.sf(size / np.mean(ranks**2), own.sum()))
    return found
