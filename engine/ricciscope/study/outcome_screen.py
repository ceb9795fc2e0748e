"""A study's edges and genes against its outcome, and what shuffled genes give."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
import pandas as pd

from ricciscope.errors import InputError
from ricciscope.jobs import Array, Progress, computing, memoised, run, slow
from ricciscope.outcome import screen as screening
from ricciscope.outcome.risk import MIN_PATIENTS, draw_folds
from ricciscope.outcome.screen import PERMUTATIONS
from ricciscope.outcome.shuffles import SHUFFLES, Shuffled, plan_shuffled
from ricciscope.stats.draws import check_draws
from ricciscope.study import outcome, patients
from ricciscope.study.caching import cached
from ricciscope.study.outcome import SEED, Features, Question, Split


@dataclass(frozen=True, eq=False)
class Rivals:
    """An `observed` figure beside each of those that chance or shuffled genes give."""

    observed: float
    others: Array

    @property
    def as_good(self) -> int:
        return int((self.others >= self.observed - 1e-9).sum())

    @property
    def p(self) -> float:
        return (1 + self.as_good) / (1 + len(self.others))


@cached
def screen(
    asked: Question,
    which: Features = "edges",
    *,
    permutations: int = PERMUTATIONS,
    workers: int | None = None,
    progress: Progress | None = None,
) -> pd.DataFrame:
    """As `survival_screen`, from the strongest. With no permutations there is only `z`."""
    with computing(workers, progress):
        outcome.features(asked, which)  # so that its job has a bar of its own
        observed = _observed(asked, which)
        if not check_draws("permutations", permutations, least=0):
            return observed
        return _tested(asked, which, permutations).loc[observed.index]


@cached
def finding(asked: Question, split: Split, *, permutations: int = PERMUTATIONS) -> pd.Series:
    """A gene's or an edge's row of the screen, with its `rank` among the `count` that vary."""
    rows = screen(asked, split.features, permutations=permutations)
    if (place := outcome.feature_of(asked, split)) not in rows.index:
        name, apart = outcome.values(asked, split).name, ", apart from the covariates"
        raise InputError(
            f"{name} does not vary between these patients{apart * bool(asked.adjust)}."
        )
    ranks = rows["z"].abs().rank(method="min", ascending=False)
    return pd.Series({**rows.loc[place], "rank": ranks.loc[place], "count": len(rows)})


@cached
def against_shuffles(
    asked: Question,
    split: Split = Split(),  # noqa: B008 - it is frozen
    *,
    shuffles: int = SHUFFLES,
    workers: int | None = None,
    progress: Progress | None = None,
) -> Rivals:
    """The size of a curvature's z, and of each shuffle's. A gene or an edge may have been picked
    as one of the strongest, so it is set against each shuffle's strongest."""
    with computing(workers, progress):
        if split.kind == "network":
            return _of_the_network(asked, check_draws("shuffles", shuffles))
        strongest = best_against_shuffles(asked, split.features, shuffles=shuffles)
        return Rivals(abs(finding(asked, split, permutations=0)["z"]), strongest.others)


@cached
def best_against_shuffles(
    asked: Question, which: Literal["edges", "genes"] = "edges", *, shuffles: int = SHUFFLES
) -> Rivals:
    """The size of the screen's strongest z, and of each shuffle's."""
    observed = screen(asked, which, permutations=0)["z"].abs().max()
    return Rivals(observed, np.abs(getattr(shuffled(asked, shuffles), which)).max(axis=1))


@memoised
def shuffled(asked: Question, shuffles: int) -> Shuffled:
    """Without covariates, this holds each shuffle's risk score too."""
    scored = not asked.adjust and len(asked.patients) >= MIN_PATIENTS
    job = plan_shuffled(
        patients.levels(asked.study),
        asked.metric,
        asked.outcome,
        asked.design(),
        draw_folds(asked.patients, SEED) if scored else None,
        shuffles=check_draws("shuffles", shuffles),
        seed=SEED,
    )
    return run(job)


@slow("Testing each against the outcome")
def _observed(asked: Question, which: Features) -> pd.DataFrame:
    rows = screening.screen(outcome.features(asked, which), asked.design(), permutations=0)
    return rows.iloc[np.argsort(-rows["z"].abs().to_numpy().round(9), kind="stable")]


@memoised
def _tested(asked: Question, which: Features, permutations: int) -> pd.DataFrame:
    features = outcome.features(asked, which)
    return screening.screen(features, asked.design(), permutations=permutations, seed=SEED)


@memoised
def _of_the_network(asked: Question, shuffles: int) -> Rivals:
    means = patients.shuffled(asked.study, metric=asked.metric, shuffles=shuffles, rng=SEED)
    sizes = asked.z_sizes([outcome.values(asked, Split()), asked.outcome.by_patient(means).T])
    return Rivals(float(sizes[0]), sizes[1:])
