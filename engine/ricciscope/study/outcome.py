"""A question about a study's outcome, and its patients in groups."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, TypeAlias, cast

import numpy as np
import pandas as pd

from ricciscope.errors import InputError, name_some
from ricciscope.jobs import Array, memoised, slow
from ricciscope.network.arrays import Metric, Pair, pair_name
from ricciscope.outcome import curves
from ricciscope.outcome.design import MAX_GROUPS, Design, design, is_numeric
from ricciscope.outcome.follow_up import FollowUp, follow_up
from ricciscope.outcome.observed import Endpoint, Outcome
from ricciscope.outcome.score import ScoreTest, score_test
from ricciscope.outcome.shuffles import z_of
from ricciscope.samples.methods import TITLES
from ricciscope.study import endpoints, patients, subtypes
from ricciscope.study.caching import cached
from ricciscope.study.model import Study

Features: TypeAlias = Literal["edges", "genes", "expression"]
"""The curvature of each edge or of each gene, or the expression of the network's genes."""

SEED = 0
_FEW_VALUES = 5  # numbers with no more values than this are grades, stages or codes


@dataclass(frozen=True)
class Question:
    """An outcome of a study, the sheet's columns to `adjust` for, and curvature's `metric`."""

    study: Study
    outcome: Outcome
    adjust: tuple[str, ...] = ()
    metric: Metric = "hop"

    @cached_property
    def patients(self) -> FollowUp:
        return follow_up(self.outcome.time, self.outcome.event)

    def covariates(self, but: str = "") -> pd.DataFrame:
        chosen = {name: column(self, name) for name in self.adjust if name != but}
        return pd.DataFrame(chosen, self.patients.patients)

    def design(self) -> Design:
        """The covariates alone, and the patients who have them all."""
        return design(self.covariates(), self.patients)

    def z_sizes(self, columns: Sequence[pd.Series | pd.DataFrame]) -> Array:
        """The size of the z of each of these values by patient, beyond the covariates."""
        covariates = self.design()
        table = pd.concat(columns, axis=1).loc[covariates.patients.patients]
        return np.abs(z_of(table.to_numpy(), covariates, score_test(covariates)))


@dataclass(frozen=True)
class Split:
    """What patients are divided by: the curvature of the "network", of a "gene" or of an "edge";
    a "column" of the sheet; or "clusters", whose `which` may be a method and k."""

    kind: Literal["network", "gene", "edge", "column", "clusters"] = "network"
    which: str | Pair | tuple[str | None, int | None] | None = None

    @property
    def is_curvature(self) -> bool:
        return self.kind in ("network", "gene", "edge")

    @property
    def is_one_of_many(self) -> bool:
        """Whether it may have been picked from the screen, so that only its q is honest."""
        return self.kind in ("gene", "edge")

    @property
    def features(self) -> Literal["edges", "genes"]:
        """Those that a gene or an edge is one of."""
        return "genes" if self.kind == "gene" else "edges"


@dataclass(frozen=True, eq=False)
class Groups:
    """Attributes:
    values: By patient who has one, under the name of what divides them.
    labels: Each one's group: its value, or for numbers its side of the median.
    p: The log-rank test's, or for two classes an exact test's.
    summary: By group, as in `curves.summary`; and its `z`, above 0 if it did worse than the rest.
    curves: By group and time, as in `kaplan_meier`. None for two classes.
    """

    question: Question
    values: pd.Series
    labels: pd.Series
    p: float
    summary: pd.DataFrame
    curves: pd.DataFrame | None

    @property
    def are_halves(self) -> bool:
        return is_numeric(self.values)


def question(
    study: Study,
    endpoint: str | Endpoint | None = None,
    *,
    adjust: Sequence[str] = (),
    metric: Metric = "hop",
) -> Question:
    """By default about the study's first endpoint."""
    named = (adjust,) if isinstance(adjust, str) else tuple(dict.fromkeys(adjust))
    asked = Question(study, endpoints.outcome(study, endpoint), named, metric)
    asked.covariates()  # refuses a column that cannot be used
    return asked


def columns(asked: Question) -> list[str]:
    """The sheet's columns that can divide the patients, or be adjusted for."""
    return list(_usable(asked.study, asked.outcome))


def column(asked: Question, name: str) -> pd.Series:
    """By patient: the mean of their samples' numbers, or the label that these agree on."""
    if name in (usable := _usable(asked.study, asked.outcome)):
        return usable[name].copy()
    if name in asked.outcome.endpoint.columns.values():
        why = f"{name} is part of the outcome itself."
    elif name in asked.study.sheet:
        why = f"For these patients, {name} holds neither numbers nor 2 to {MAX_GROUPS} groups."
    else:
        why = f"The sheet of {asked.study.title} has no column {name}."
    raise InputError(f"{why} These can be used: {name_some(usable, 12) or 'none'}.")


@cached
def features(asked: Question, which: Features) -> pd.DataFrame:
    """Features by patients."""
    return _features(asked.study, asked.outcome, asked.metric, which)


@cached
def values(asked: Question, split: Split) -> pd.Series:
    """By patient who has one, under its name in a sentence."""
    study, which = asked.study, split.which
    if split.kind == "column":
        return column(asked, str(which)).dropna()
    if split.kind == "clusters":
        method, k = cast(tuple[str | None, int | None], which or (None, None))
        found = subtypes.clusters(study, method, k or subtypes.usual_k(study, method))
        name = f"cluster ({TITLES[found.method]}, k = {found.k})"
        return _agreed(subtypes.as_groups(found)[0], asked.outcome).dropna().rename(name)
    if split.kind == "network":
        return features(asked, "edges").mean().rename("network curvature")
    rows = features(asked, split.features)
    place = feature_of(asked, split)
    return rows.loc[place].rename(
        f"{place if isinstance(place, str) else pair_name(place)} curvature"
    )


def feature_of(asked: Question, split: Split) -> str | Pair:
    """A gene's or an edge's row in `features`."""
    topology = patients.levels(asked.study).topology
    if isinstance(split.which, str):
        return str(topology.genes[topology.numbers(split.which)[0]])
    first, second = topology.genes[topology.edges[topology.edge_number(cast(Pair, split.which))]]
    return first, second


@cached
def groups(asked: Question, split: Split = Split()) -> Groups:
    """The patients, divided at the median or by their labels. Nothing is adjusted for here."""
    values(asked, split)  # so that its jobs have bars of their own
    return _groups(asked, split)


def divided(asked: Question, by: pd.Series) -> Groups:
    """As `groups`, for any values by patient."""
    counted = asked.patients[asked.patients.patients.isin(by.index)].checked()
    by = by[counted.patients]
    labels = curves.halves(by) if is_numeric(by) else by.astype("category")
    masks = {name: (labels == name).to_numpy() for name in labels.cat.categories}
    masks = {name: mask for name, mask in masks.items() if mask.any()}
    if not 2 <= len(masks) <= MAX_GROUPS:
        raise InputError(
            f"It takes 2 to {MAX_GROUPS} groups to compare, and among the patients who count "
            f"{by.name} gives {len(masks)}."
        )
    rows = {name: curves.summary(counted[mask]) for name, mask in masks.items()}
    summary = pd.DataFrame.from_dict(rows, "index").rename_axis("group")
    summary["z"] = ScoreTest(counted)(np.column_stack(list(masks.values())).astype(np.float64))
    steps = None
    if counted.time is not None:
        each = {name: curves.kaplan_meier(counted[mask]) for name, mask in masks.items()}
        steps = pd.concat(each, names=["group"])
    return Groups(
        asked, by, labels, curves.difference_p(labels.to_numpy(), counted), summary, steps
    )


@slow("Comparing the groups' outcomes")
def _groups(asked: Question, split: Split) -> Groups:
    return divided(asked, values(asked, split))


@memoised
def _features(study: Study, outcome: Outcome, metric: Metric, which: Features) -> pd.DataFrame:
    if which == "expression":
        return outcome.by_patient(study.expression_of().loc[patients.levels(study).topology.genes])
    measure = patients.edges if which == "edges" else patients.genes
    return outcome.by_patient(measure(study, metric=metric))


@memoised
def _usable(study: Study, outcome: Outcome) -> dict[str, pd.Series]:
    sheet, found = study.sheet.loc[outcome.patients.index], {}
    for name in sheet.columns.difference(
        [*outcome.endpoint.columns.values(), study.patient_column or ""], sort=False
    ):
        cells = sheet[name]
        if is_numeric(cells) and cells.nunique() > _FEW_VALUES:
            means = outcome.by_patient(cells.to_frame().T).iloc[0].astype(np.float64)
            found[name] = means.where(np.isfinite(means))
            continue
        if is_numeric(cells):
            cells = cells.map(lambda number: f"{number:.10g}", na_action="ignore")
        if 2 <= (labels := _agreed(cells, outcome)).nunique() <= MAX_GROUPS:
            found[name] = labels.rename(name)
    return found


def _agreed(labels: pd.Series, outcome: Outcome) -> pd.Series:
    """By patient; missing where their samples have none, or differ."""
    each = labels.reindex(outcome.patients.index).astype(object).groupby(outcome.patients)
    return each.first().where(each.nunique() == 1).reindex(outcome.event.index)
