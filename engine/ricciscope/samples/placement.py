"""The subtype that a new sample looks like, the ones it could be, and whether it is like none."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from ricciscope.errors import InputError, name_some
from ricciscope.jobs import Array, Job, Progress, computing, content_key, run, seed_of
from ricciscope.network.arrays import Network
from ricciscope.samples import classifier
from ricciscope.samples.distances import new_distances
from ricciscope.samples.geometry import checked_expression
from ricciscope.samples.new_samples import at_the_mean, filled, line_up, oddities

CONFIDENCE = 0.9
FEWEST_TO_RULE_OUT = 9  # with n samples, a conformal p-value is at least 1 / (n + 1)
_UNLIKE = "It is unlike the cohort's samples of every subtype."
_FALSE_ALARMS = 0.08  # under the promised tenth, by a margin for chance
_FAR_BEYOND = 1.5
_FOLDS = 10


@dataclass(frozen=True, eq=False)
class SubtypeModel:
    """A model of a cohort's subtypes, and how it scored each labelled sample when held out."""

    labels: pd.Series
    subtypes: pd.Index
    model: Array
    held_out: Array
    seed: int

    @property
    def too_few(self) -> list[str]:
        """The subtypes with too few samples ever to be ruled out."""
        sizes = self.labels.value_counts()
        return [name for name in self.subtypes if sizes[name] < FEWEST_TO_RULE_OUT]

    @property
    def predicted(self) -> pd.Series:
        """Each labelled sample's likeliest subtype, by a model that never saw it."""
        likeliest = self.subtypes[self.held_out[:, : len(self.subtypes)].argmax(axis=1)]
        return pd.Series(likeliest, self.labels.index, name="subtype")

    @property
    def confusion(self) -> pd.DataFrame:
        """Cross-validated counts: labels in rows, likeliest subtypes in columns."""
        counts = pd.crosstab(self.labels.to_numpy(), self.predicted.to_numpy())
        counts = counts.reindex(index=self.subtypes, columns=self.subtypes, fill_value=0)
        return counts.rename_axis(index="label", columns="subtype")

    @property
    def accuracy(self) -> float:
        return float((self.predicted == self.labels).mean())

    def place(self, new: pd.DataFrame, reasons: pd.Series) -> pd.DataFrame:
        """Judge samples on the model's genes. `reasons` says why any is already unfamiliar."""
        count = len(self.subtypes)
        scores = classifier.score(self.model, new.to_numpy())
        likeliest = scores[:, :count].argmax(axis=1)
        comparable, strange = (reasons == "").to_numpy(), self._is_strange(scores[:, count:])
        unfamiliar = strange | ~comparable
        possible = np.column_stack(
            [
                _tail(-self.held_out[self.labels == name, number], -scores[:, number])
                for number, name in enumerate(self.subtypes)
            ]
        ) > round(1 - CONFIDENCE, 9)
        possible[np.arange(len(scores)), likeliest] = True
        possible[unfamiliar] = True  # the cohort's errors say nothing about such a sample
        ranks = np.argsort(-scores[:, :count], axis=1, kind="stable")
        candidates = [list(self.subtypes[r[p[r]]]) for r, p in zip(ranks, possible, strict=True)]
        table = pd.DataFrame(
            {
                "subtype": self.subtypes[likeliest],
                "candidates": candidates,
                "unfamiliar": unfamiliar,
                "why_unfamiliar": reasons.mask(comparable & strange, _UNLIKE).to_numpy(),
                "comparable": comparable,
            },
            new.columns.rename("sample"),
        )
        table.attrs = {"confidence": CONFIDENCE, "too_few": self.too_few, "seed": self.seed}
        return table

    def _is_strange(self, new: Array) -> Array:
        """Fisher's sum of the three measures' ranks, itself ranked among the cohort's."""
        known = self.held_out[:, len(self.subtypes) :]
        pairs = list(zip(known.T, new.T, strict=True))
        # A cohort sample counts itself once already, as `_tail` makes a new one do.
        usual = -sum(np.log(_tail(old, old) - 1 / (len(old) + 1)) for old, _ in pairs)
        theirs = -sum(np.log(_tail(old, values)) for old, values in pairs)
        rare = _tail(np.asarray(usual), np.asarray(theirs) - 1e-9) <= _FALSE_ALARMS
        # Ranks cannot tell far from very far, nor flag anything in a very small cohort.
        return np.asarray(rare | (new[:, -1] > _FAR_BEYOND * np.quantile(known[:, -1], 0.95)))


def place_samples(
    new: pd.DataFrame,
    expression: pd.DataFrame,
    labels: pd.Series,
    *,
    graph: Network | None = None,
    imputed: pd.DataFrame | None = None,
    rng: int | np.random.Generator | None = 0,
    workers: int | None = None,
    progress: Progress | None = None,
) -> pd.DataFrame:
    """By new sample: the likeliest `subtype`, the `candidates`, and whether it is `unfamiliar`.

    Both tables are log2, genes by samples, processed alike. A subtype of n samples is a candidate
    when (1 + b) / (1 + n) > 0.1, b being how many of them got no more probability for it, held
    out, than the new sample gets. Do not use an unfamiliar sample's `subtype`: `why_unfamiliar`
    says what is wrong. With a `graph`, `nearest` lists the three nearest samples by W1.
    For research, not diagnosis.

    NaN is a missing value, and so is a cell marked `imputed`, as by `read_expression`'s `.imputed`.
    Without that mask, a value that is exactly the cohort's mean counts as missing.

    >>> noise = np.random.default_rng(0).normal(8, 1, (50, 21))
    >>> cohort = pd.DataFrame(noise + 5 * np.outer(np.arange(50) < 9, np.arange(21) % 2))
    >>> labels = pd.Series(["even", "odd"] * 10)
    >>> place_samples(cohort[[20]], cohort.drop(columns=20), labels).loc[20, "subtype"]
    'even'
    """
    new = line_up(new, expression := checked_expression(expression))
    if imputed is None:
        imputed = at_the_mean(new, expression)
    new = new.mask(imputed.reindex(index=new.index, columns=new.columns, fill_value=False))
    with computing(workers, progress):
        table, _ = placed(new, expression, labels, None, seed_of(rng))
        if graph is not None:
            distances = new_distances(filled(new, expression), expression, graph)
            table["nearest"] = [list(row.nsmallest(3).index) for _, row in distances.iterrows()]
    return table


def placed(
    new: pd.DataFrame,
    expression: pd.DataFrame,
    labels: pd.Series,
    patients: pd.Series | None,
    seed: int,
) -> tuple[pd.DataFrame, SubtypeModel]:
    """Place lined-up samples, by a model that uses only genes that they have."""
    gaps = new.isna()
    shared = ~gaps.all(axis=1)
    values, cohort = filled(new, expression)[shared], expression[shared]
    reference = run(plan_reference(cohort, labels, patients, seed))
    return reference.place(values, oddities(values, cohort, gaps)), reference


def plan_reference(
    expression: pd.DataFrame, labels: pd.Series, patients: pd.Series | None, seed: int
) -> Job[SubtypeModel]:
    """Fit the model, and again without each of ten folds. A patient's samples share a fold."""
    expression = checked_expression(expression)
    known = _known_labels(labels, expression.columns)
    values = expression[known.index].to_numpy()
    classes, subtypes = pd.factorize(known, sort=True)
    folds = _folds(classes, None if patients is None else patients.reindex(known.index), seed)

    def compute(fold: int | None) -> Array:
        held = folds == fold
        model = classifier.fit(values[:, ~held], classes[~held], len(subtypes))
        return model if fold is None else classifier.score(model, values[:, held])

    def assemble(parts: list[Array]) -> SubtypeModel:
        held_out = np.concatenate(parts[1:])[np.argsort(np.argsort(folds, kind="stable"))]
        return SubtypeModel(known, subtypes, parts[0], held_out, seed)

    key = content_key("subtype model 1", values, classes, folds)
    return Job("Learning the subtypes", key, [None, *np.unique(folds)], lambda _: compute, assemble)


def _known_labels(labels: pd.Series, samples: pd.Index) -> pd.Series:
    if not isinstance(labels, pd.Series) or labels.index.has_duplicates:
        raise InputError("Labels must be a Series that gives each sample's subtype once, by name.")
    known = labels.astype(object).reindex(samples).dropna()
    known = known[known.astype(str).str.strip() != ""]
    sizes = known.value_counts()
    if (sizes >= 2).sum() < 2 or len(sizes) > len(known) / 2:
        raise InputError(
            "Placing a sample needs a cohort with two subtypes or more, and several samples of "
            f"each. Of its {len(samples):,} samples ({name_some(samples, most=2)}), "
            f"{len(known):,} have a label, and {len(sizes):,} labels differ."
        )
    return known.rename("label")


def _folds(classes: Array, patients: pd.Series | None, seed: int) -> Array:
    """Deal the patients out like cards, subtype by subtype."""
    owners = np.arange(len(classes))
    if patients is not None:
        numbers = pd.factorize(patients.mask(patients == ""))[0]
        owners = np.where(numbers < 0, -1 - owners, numbers)
    dealt = pd.unique(
        owners[np.lexsort((np.random.default_rng(seed).random(len(owners)), classes))]
    )
    if len(dealt) < 2:
        raise InputError("All samples come from one patient, so none can be held out as a check.")
    return np.asarray(pd.Index(dealt).get_indexer(owners) % _FOLDS)


def _tail(known: Array, new: Array) -> Array:
    """Conformal p-values: the share at least as large, each new value counting itself."""
    return np.asarray((len(known) + 1 - np.searchsorted(np.sort(known), new)) / (len(known) + 1))
