"""New patients beside a study's cohort."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from os import PathLike
from pathlib import Path

import pandas as pd

from ricciscope.errors import InputError
from ricciscope.io.expression import Expression, read_expression
from ricciscope.io.files import FilePath
from ricciscope.io.sheets import read_sample_sheet
from ricciscope.io.tables.workbooks import worksheet_option
from ricciscope.jobs import Progress, caching, computing, run, slow
from ricciscope.jobs.context import UNOWNED
from ricciscope.samples.distances import new_distances
from ricciscope.samples.new_samples import line_up
from ricciscope.samples.placement import SubtypeModel, placed, plan_reference
from ricciscope.study import selection, subtypes
from ricciscope.study.caching import cached
from ricciscope.study.distances import levels
from ricciscope.study.model import Study
from ricciscope.study.sheets import check_names_free

_NEAREST = 5
_SEED = 0
_PURITY_COLUMN = re.compile(r"(?<!im)purity|cellularity|tumou?r\W?_?(content|fraction)", re.I)


@dataclass(frozen=True, eq=False)
class NewSamples:
    """Samples that were read `like` the cohort. Their `sheet` may give their purity."""

    expression: Expression
    sheet: pd.DataFrame | None = None
    source: str = ""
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
    new: NewSamples
    samples: pd.DataFrame
    distances: pd.DataFrame | None
    reference: SubtypeModel

    def nearest(self, sample: str) -> pd.Series:
        """The distances to a new sample's nearest patients."""
        found = pd.Series(dtype=float) if self.distances is None else self.distances.loc[sample]
        return found.nsmallest(_NEAREST).rename("distance").rename_axis("sample")

    def check_comparable(self, only: Sequence[str] | None = None) -> None:
        """Refuse samples that would distort the cohort. One that is merely unlike it may join."""
        rows = self.samples if only is None else self.samples.loc[list(only)]
        for sample, reason in rows["why_unfamiliar"][~rows["comparable"]].items():
            raise InputError(f"{sample} cannot join the study. {reason}")

    def check_joining(self, samples: Sequence[str]) -> None:
        """Refuse a choice of samples that cannot be added as it is."""
        chosen = selection.checked(samples, self.samples.index)
        self.check_comparable(samples)
        check_names_free(self.study, chosen)


def read_new(
    study: Study,
    files: FilePath | Sequence[FilePath],
    sheet: FilePath | None = None,
    *,
    worksheet: str | None = None,
    measure: str | None = None,
    leave_out: str | Sequence[str] | None = None,
    sheet_worksheet: str | None = None,
    id_column: str | None = None,
    class_order: str | None = None,
) -> NewSamples:
    """Read files of new samples as one batch, the way that the study's own were read.

    The options are those of `read_expression` and `read_sample_sheet`.
    """
    files = [files] if isinstance(files, str | PathLike) else files
    with worksheet_option("worksheet"):
        expression = read_expression(
            files, like=study.measured, sheet=worksheet, measure=measure, leave_out=leave_out or ()
        )
    with worksheet_option("sheet_worksheet"):
        options = {"sheet": sheet_worksheet, "id_column": id_column, "class_order": class_order}
        samples = expression.values.columns
        rows = None if sheet is None else read_sample_sheet(sheet, samples, **options)
    notes = expression.receipt + (rows.receipt if rows else [])
    return NewSamples(
        expression,
        rows.values if rows else None,
        ", ".join(Path(file).name for file in (*files, sheet) if file),
        tuple(f"{note['label']}: {note['text']}" for note in notes if note["warning"]),
    )


@cached
def place(
    study: Study, new: NewSamples, *, workers: int | None = None, progress: Progress | None = None
) -> Placement:
    """Place what `read_new` gave among the study's subtypes."""
    if not isinstance(new, NewSamples):
        raise InputError("Give what `read_new` returned. For a DataFrame, use `rs.place_samples`.")
    cohort, values = study.expression_of(), new.expression.values
    measured = line_up(values.mask(new.expression.imputed), cohort)
    with computing(workers, progress), caching(UNOWNED):  # these patients are in no study yet
        table, model = placed(measured, cohort, study.labels, _patients(study), _SEED)
        table["subtype"] = table["subtype"].mask(table["unfamiliar"])
        table["purity"] = purities(pd.DataFrame(new.sheet)).reindex(table.index)
        distances = None
        if subtypes.has_wasserstein(study):
            distances = new_distances(values, levels(study), study.clustering_graph)
            table = table.join(subtypes.sample_map(study).locate(distances))
    return Placement(study, new, table, distances, model)


@cached
@slow("Learning the subtypes")
def reference(study: Study) -> SubtypeModel:
    """The model of the study's subtypes, with its cross-validated `confusion` matrix."""
    return run(plan_reference(study.expression_of(), study.labels, _patients(study), _SEED))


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


def _patients(study: Study) -> pd.Series | None:
    return None if study.patient_column is None else study.sheet[study.patient_column]
