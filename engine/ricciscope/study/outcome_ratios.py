"""Hazard or odds ratios for what divides the patients, beside its genes' expression."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from ricciscope.errors import ConvergenceError, InputError
from ricciscope.jobs import slow
from ricciscope.network.weighting import correlations
from ricciscope.outcome.design import design
from ricciscope.outcome.follow_up import varying
from ricciscope.outcome.regression import Fit, fit, p_of_first
from ricciscope.study import outcome, patients
from ricciscope.study.caching import cached
from ricciscope.study.outcome import Question, Split

PLAIN, ADJUSTED, BEYOND = "plain", "adjusted", "beyond"


@dataclass(frozen=True, eq=False)
class Ratios:
    """Attributes:
    rows: By term and `model`, as in `Fit.ratios`, with its `patients` and `events`, the p of its
        `drift` over time, and its `role`: "tested", "control" or "covariate". A model is `PLAIN`,
        `ADJUSTED` for the covariates, or `BEYOND` the controls' expression as well.
    covariates: Those that were adjusted for.
    adjusted_p: Whether what is tested adds to them; missing if there are none.
    closest: The gene whose expression follows the curvature most closely, with their correlation.
    problems: Why some models could not be fitted.
    """

    question: Question
    split: Split
    rows: pd.DataFrame
    covariates: tuple[str, ...]
    adjusted_p: float
    closest: tuple[str, float] | None
    problems: tuple[str, ...]


@cached
def ratios(asked: Question, split: Split = Split()) -> Ratios:  # noqa: B008 - it is frozen
    """Each variable alone, and adjusted. The covariates' adjusted ratios allow for the tested."""
    outcome.values(asked, split)  # so that its jobs have bars of their own
    return _ratios(asked, split)


@cached
def strongest_control(asked: Question, split: Split) -> float:
    """The size of the largest z among a curvature's controls of expression."""
    return float(asked.z_sizes(_controls(asked, split, outcome.values(asked, split))[0]).max())


@slow("Fitting the ratios")
def _ratios(asked: Question, split: Split) -> Ratios:
    tested = outcome.values(asked, split)
    covariates = asked.covariates(but=str(tested.name))
    controls, closest = _controls(asked, split, tested) if split.is_curvature else ([], None)
    others, problems = [covariates[name] for name in covariates], []
    parts: list[pd.DataFrame] = []
    roles = {one.name: "covariate" for one in others} | {one.name: "control" for one in controls}
    roles[tested.name] = "tested"

    def add(model: str, *variables: pd.Series, shown: int = 1) -> Fit | None:
        try:
            fitted = fit(design(pd.concat(variables, axis=1), asked.patients))
        except (InputError, ConvergenceError) as error:
            if not parts:
                raise
            problems.append(str(error))
            return None
        rows = fitted.ratios.reset_index()
        rows = rows[rows["variable"].isin([one.name for one in variables[:shown]])]
        drift = rows["variable"].map(fitted.drifts).astype(np.float64)
        who = fitted.design.patients
        parts.append(rows.assign(model=model, patients=len(who), events=who.events, drift=drift))
        return fitted

    for variable in (tested, *controls, *others):
        add(PLAIN, variable)
    whole = add(ADJUSTED, tested, *others, shown=1 + len(others)) if others else None
    for control in controls if whole else ():
        add(ADJUSTED, control, *others)
    if controls and (whole or not others):
        add(BEYOND, tested, *others, *controls)
    rows = pd.concat(parts)
    first_seen = rows.groupby(["variable", "level"], sort=False).ngroup().to_numpy()
    rows = rows.assign(role=rows["variable"].map(roles)).iloc[np.argsort(first_seen, kind="stable")]
    return Ratios(
        asked,
        split,
        rows.set_index(["variable", "level", "reference", "model"]),
        tuple(covariates),
        p_of_first(whole) if whole else np.nan,
        closest,
        tuple(dict.fromkeys(problems)),
    )


def _controls(
    asked: Question, split: Split, curvature: pd.Series
) -> tuple[list[pd.Series], tuple[str, float] | None]:
    """The expression of its own genes, and of the gene that follows it most closely among all that
    it is computed from. The outcome plays no part in that choice."""
    expression, topology = (
        outcome.features(asked, "expression"),
        patients.levels(asked.study).topology,
    )
    controls, own, near = [], [], expression
    if split.kind == "network":
        controls.append(expression.mean().rename("mean expression"))
    else:
        place = outcome.feature_of(asked, split)
        own = [place] if isinstance(place, str) else list(place)
        near = expression.iloc[np.unique(topology.edges[topology.edges_at(own)])]
    near, closest = near[varying(near.to_numpy().T)], None
    if len(near) and varying(curvature.to_numpy()):
        levels, target = near[curvature.index].to_numpy(), curvature.to_numpy()[None]
        follows = pd.Series(correlations(levels, target, np.ones_like(target)), near.index)
        closest = (gene := follows.abs().idxmax()), float(follows[gene])
        own.append(gene)
    controls += [expression.loc[gene].rename(f"{gene} expression") for gene in dict.fromkeys(own)]
    return [
        one.rename(f"{one.name} (RNA)") if one.name in asked.adjust else one
        for one in controls
        if varying(one.to_numpy())
    ], closest
