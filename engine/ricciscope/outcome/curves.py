"""Groups of patients side by side: Kaplan-Meier curves, or each group's share of a class."""

import numpy as np
import pandas as pd

from ricciscope.errors import InputError
from ricciscope.jobs import Array, library
from ricciscope.outcome.follow_up import FollowUp, varying
from ricciscope.outcome.regression import Z_95

stats = library("scipy.stats")
survfunc = library("statsmodels.duration.survfunc")

LOWER, HIGHER = "Lower", "Higher"


def halves(values: pd.Series) -> pd.Series:
    """Above the median or not. No other cut is ever tried: the best of many has no valid p.

    Where the median is also the highest value, those who have it are the higher group.

    >>> halves(pd.Series([3, 1, 2])).tolist(), halves(pd.Series([2, 1, 2])).tolist()
    (['Higher', 'Lower', 'Lower'], ['Higher', 'Lower', 'Higher'])
    """
    if not varying(values.to_numpy(np.float64)):
        raise InputError(f"{values.name} is the same for all {len(values):,} patients who count.")
    above = (values - values.median()) / np.ptp(values)
    higher = above > 1e-9 if (above > 1e-9).any() else above > -1e-9  # rounding breaks no tie
    labels = pd.Categorical(np.where(higher, HIGHER, LOWER), [LOWER, HIGHER], ordered=True)
    return pd.Series(labels, values.index, name=values.name)


def kaplan_meier(patients: FollowUp) -> pd.DataFrame:
    """By time, from 0: those `at_risk`, their `events`, the `censored`, and the share that is
    `free` of the event, with its pointwise 95% band (Greenwood's, on the log-log scale)."""
    assert patients.time is not None
    counts = pd.DataFrame({"events": patients.event, "censored": ~patients.event}, patients.time)
    counts = counts.groupby(level=0).sum().reindex(np.union1d(patients.time, 0), fill_value=0)
    counts.insert(0, "at_risk", counts.sum(axis=1).iloc[::-1].cumsum())
    band = pd.DataFrame({"free": [], "low": [], "high": []}, np.zeros(0))
    if patients.event.any():
        with np.errstate(all="ignore"):  # a curve that has reached 0 has no band
            curve = survfunc.SurvfuncRight(patients.time, patients.event.astype(int))
            free = np.where(curve.n_events == curve.n_risk, 0, curve.surv_prob)
            widening = np.exp(-Z_95 * curve.surv_prob_se / (free * np.log(free)))
            ends = {"low": free**widening, "high": free ** (1 / widening)}
        band = pd.DataFrame({"free": free, **ends}, curve.surv_times)
        band.loc[free == 0, list(ends)] = np.nan
    band = band.reindex(counts.index, method="ffill", fill_value=1.0)
    return counts.join(band).rename_axis("time")


def median_time(curve: pd.DataFrame) -> float:
    """When the curve first reaches one half; missing if it never does."""
    reached = curve.index[curve["free"] <= 0.5 + 1e-12]
    return float(reached[0]) if len(reached) else np.nan


def summary(patients: FollowUp) -> dict[str, float]:
    """The `patients` and their `events`; and the `median` time, or the second class's `share`
    with Wilson's 95% interval."""
    counts = {"patients": len(patients), "events": int(patients.event.sum())}
    if patients.time is not None:
        return counts | {"median": median_time(kaplan_meier(patients))}
    test = stats.binomtest(counts["events"], counts["patients"])
    low, high = test.proportion_ci(method="wilson")
    return counts | {"share": test.statistic, "low": low, "high": high}


def difference_p(groups: Array, patients: FollowUp) -> float:
    """The log-rank test's p. For two classes, Fisher's exact test's, or with more than two groups
    that of chi-squared under permutation. Missing if no two groups can be compared."""
    event, time = patients.event, patients.time
    codes = pd.factorize(groups)[0]
    if time is None:
        return _p_of_classes(codes, event) if codes.any() else np.nan
    at_risk = time >= time[event].min()  # a group that left before any event has no variance
    if (count := len(set(codes[at_risk]))) < 2:
        return np.nan
    try:
        size, _ = survfunc.survdiff(time[at_risk], event[at_risk].astype(int), codes[at_risk])
    except np.linalg.LinAlgError:
        return np.nan
    return float(stats.chi2.sf(size, count - 1))


def _p_of_classes(codes: Array, event: Array) -> float:
    table = stats.contingency.crosstab(codes, event).count
    if len(table) == 2:
        return float(stats.fisher_exact(table).pvalue)
    expected = stats.contingency.expected_freq(table)
    drawn = stats.random_table(table.sum(axis=1), table.sum(axis=0), seed=0).rvs(9999)
    sizes = ((np.concatenate([[table], drawn]) - expected) ** 2 / expected).sum(axis=(1, 2))
    return float(np.mean(sizes >= sizes[0] - 1e-9))
