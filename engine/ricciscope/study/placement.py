"""New patients beside a study's cohort, in plain words."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import pandas as pd

from ricciscope.errors import InputError, name_some
from ricciscope.io.expression import Expression, read_expression
from ricciscope.io.files import FilePath
from ricciscope.io.sheets import read_sample_sheet
from ricciscope.jobs import Progress, caching, computing, memoised, run
from ricciscope.jobs.context import UNOWNED
from ricciscope.network.weighting import is_constant
from ricciscope.samples.added_distances import plan_new_distances
from ricciscope.samples.placement import CONFIDENCE, UNLIKE, SubtypeModel, placed, plan_reference
from ricciscope.study import subtypes
from ricciscope.study.caching import cached
from ricciscope.study.distances import levels
from ricciscope.study.model import Study
from ricciscope.study.sheets import spelled_like

RESEARCH_ONLY = "For research only. This is not a diagnosis."
LOW_PURITY = 0.6
_NEAREST = 5
_CIRCULAR = " That flatters it: these labels are clusters of the same data, not diagnoses."
_SEED = 0
_PURITY_COLUMN = re.compile(r"(?<!im)purity|cellularity|tumou?r\W?_?(content|fraction)", re.I)


@dataclass(frozen=True, eq=False)
class NewSamples:
    """Samples with the cohort's genes and normalisation, their sheet, and the readers' warnings."""

    expression: Expression
    sheet: pd.DataFrame | None
    warnings: tuple[str, ...] = ()


@dataclass(frozen=True, eq=False)
class Placement:
    """New samples against a cohort.

    Attributes:
        samples: As from `place_samples`, with `purity`, and `map_x` and `map_y` if there is W1.
            An unfamiliar sample has no `subtype`.
        distances: W1, new samples by the cohort's; None if the study has no W1.
        reference: The model, with its cross-validated `confusion` and `accuracy`.
    """

    study: Study
    samples: pd.DataFrame
    distances: pd.DataFrame | None
    reference: SubtypeModel

    def nearest(self, sample: str) -> pd.DataFrame:
        """A new sample's nearest patients: their `distance`, `label` and `purity`."""
        self._row(sample)
        found = pd.Series(dtype=float) if self.distances is None else self.distances.loc[sample]
        table = found.nsmallest(_NEAREST).to_frame("distance").rename_axis("sample")
        labels, purity = subtypes.known_labels(self.study), purities(self.study.sheet)
        return table.assign(label=labels.reindex(table.index), purity=purity.reindex(table.index))

    def words(self, sample: str) -> list[str]:
        """The result as sentences: the answer first, `RESEARCH_ONLY` last."""
        row = self._row(sample)
        said = [f"{sample} is unfamiliar, and gets no subtype. {row['why_unfamiliar']}"]
        if not row["unfamiliar"]:
            said = [f"{sample} looks most like {row['subtype']}.", *self._doubts(row)]
        if row["purity"] < LOW_PURITY:
            said.append(
                f"Its tumour purity is low ({row['purity']:.0%}): normal tissue in the sample can "
                "make it look like another subtype."
            )
        if sample in self.study.sheet.index:
            said.append(
                "The cohort has a sample of this name. If it is the same one, this is no "
                "independent check."
            )
        return [*said, RESEARCH_ONLY]

    def check_comparable(self) -> None:
        """Refuse samples that would distort the cohort. One that is merely unlike it may join."""
        for sample, reason in self.samples["why_unfamiliar"].items():
            if reason not in ("", UNLIKE):
                raise InputError(f"{sample} cannot join the study. {reason}")

    def table(self) -> pd.DataFrame:
        """One row for each new sample, ready to export with `about`."""
        names = self.samples.index
        return self.samples.assign(
            candidates=["; ".join(map(str, found)) for found in self.samples["candidates"]],
            nearest=["; ".join(map(str, self.nearest(name).index)) for name in names],
            result=[" ".join(self.words(name)) for name in names],
        )

    def about(self) -> dict[str, object]:
        """What an export says of its origin and settings."""
        return self.study.about() | {
            "use": RESEARCH_ONLY,
            "confidence": CONFIDENCE,
            "too few samples to rule out": name_some(self.reference.too_few, most=100) or "none",
            "cross-validated accuracy": round(self.reference.accuracy, 3),
            "seed": self.reference.seed,
        }

    def _doubts(self, row: pd.Series) -> list[str]:
        others = [name for name in row["candidates"] if name != row["subtype"]]
        rare = [name for name in others if name in self.reference.too_few]
        rivals = [name for name in others if name not in rare]
        level = f"at {CONFIDENCE:.0%} confidence"
        said = [f"{name_some(rivals, most=100)} cannot be ruled out {level}."] if rivals else []
        if rare:
            said.append(f"The cohort has too few samples to rule out {name_some(rare, most=100)}.")
        if not others:
            said.append(f"The cohort's other subtypes are ruled out {level}.")
        return said

    def _row(self, sample: str) -> pd.Series:
        if sample not in self.samples.index:
            raise InputError(f"{sample} is not among the new samples.")
        return self.samples.loc[sample]


def read_new(study: Study, files: Sequence[FilePath], sheet: FilePath | None = None) -> NewSamples:
    """Read new samples as the study's own were read."""
    expression = read_expression(files, like=study.measured)
    rows = None if sheet is None else read_sample_sheet(sheet, expression.values.columns)
    notes = expression.receipt + (rows.receipt if rows else [])
    warnings = tuple(f"{note['label']}: {note['text']}" for note in notes if note["warning"])
    return NewSamples(expression, None if rows is None else rows.values, warnings)


@cached
def place(
    study: Study,
    new: pd.DataFrame,
    *,
    sheet: pd.DataFrame | None = None,
    workers: int | None = None,
    progress: Progress | None = None,
) -> Placement:
    """Place `new` samples, read `like` the study's own. Their `sheet` may give their purity."""
    with computing(workers, progress), caching(UNOWNED):  # these patients are in no study yet
        cohort = study.expression_of()
        table, model = placed(_with_gaps(study, new), cohort, study.labels, _patients(study), _SEED)
        table["subtype"] = table["subtype"].mask(table["unfamiliar"])
        table["purity"] = purities(pd.DataFrame() if sheet is None else sheet).reindex(table.index)
        distances = None
        if subtypes.has_wasserstein(study):
            distances = run(plan_new_distances(new, levels(study), study.clustering_graph))
            table = table.join(subtypes.sample_map(study).locate(distances))
        return Placement(study, table, distances, model)


@cached
def reference(study: Study) -> SubtypeModel:
    """The model of the study's subtypes, with its cross-validated `confusion` matrix."""
    return _reference(study)


def accuracy_in_words(study: Study, model: SubtypeModel) -> str:
    """How often the model was right about samples that it had not seen."""
    right = (model.predicted == model.labels).sum()
    return (
        f"Held out in turn, {right:,} of the cohort's {len(model.labels):,} labelled samples "
        f"({model.accuracy:.0%}) got their own subtype."
    ) + (_CIRCULAR if subtypes.groups_are_clusters(study) else "")


def labels_in_words(study: Study, new: NewSamples) -> str:
    """Which groups the new samples would join."""
    samples = new.expression.values.columns
    rows = pd.DataFrame() if new.sheet is None else spelled_like(study, new.sheet, samples)
    labels = rows.get(study.group_column, pd.Series("", samples)).replace("", "no label")
    sizes = [f"{name} ({size})" for name, size in labels.value_counts().items()]
    return f"Labels come from your sheet alone, never from this result: {name_some(sizes)}."


def purities(sheet: pd.DataFrame) -> pd.Series:
    """By sample, the share of tumour cells, from a column such as "Purity" or "Tumour content".

    >>> purities(pd.DataFrame({"Tumour purity": ["35%", "0,8", "", "90"]})).tolist()
    [0.35, 0.8, nan, 0.9]
    """
    for name, column in sheet.items():
        if _PURITY_COLUMN.search(str(name)):
            text = column.astype(str).str.replace(",", ".")
            numbers = text.str.extract(r"(\d*\.?\d+(?:e-\d+)?)", expand=False).astype(float)
            percent = text.str.contains("%") | (numbers > 1) | ("%" in str(name))
            if numbers.notna().any():
                return numbers.mask(percent, numbers / 100).rename("purity")
    return pd.Series(index=sheet.index, dtype=float, name="purity")


@memoised
def _reference(study: Study) -> SubtypeModel:
    return run(plan_reference(study.expression_of(), study.labels, _patients(study), _SEED))


def _with_gaps(study: Study, new: pd.DataFrame) -> pd.DataFrame:
    """The reader fills gaps with the first cohort's means, from which added samples move it."""
    if not study.inputs.added:
        return new
    first = study.measured
    means = first.normalisation.means[~is_constant(first.values.to_numpy())]
    return new.mask(new.sub(means.reindex(new.index), axis=0).abs() < 1e-9)


def _patients(study: Study) -> pd.Series | None:
    return None if study.patient_column is None else study.sheet[study.patient_column]
