"""Everything that changes the user's studies. Changing a built-in study stores a copy of it.

Each function returns the study as it is stored now, and its `.id` is the one to go on with.
"""

from collections.abc import Callable, Mapping
from dataclasses import replace
from itertools import chain, count
from pathlib import Path

import pandas as pd

from ricciscope.errors import InputError, name_some
from ricciscope.io.expression import Expression
from ricciscope.io.files import FilePath
from ricciscope.jobs import caching
from ricciscope.samples.clustering import FROM_CLUSTERS, Clustering
from ricciscope.storage import store
from ricciscope.storage.archive import read_study, write_study
from ricciscope.storage.drafts import MAX_TITLE, checked_title, redraft
from ricciscope.storage.library import BUILT_IN, find_study, list_studies, open_study
from ricciscope.study.inputs import Settings
from ricciscope.study.model import Study
from ricciscope.study.sheets import sheet_rows, spelled_like
from ricciscope.writing import replacing


def store_study(draft: Study) -> Study:
    """Store a draft as a new study. It never takes the place or the title of another."""
    with caching(), store.changing():
        return store.load(_write_new(draft))


def rename_study(study_id: str, title: str) -> Study:
    """Its id stays, so that links and scripts go on working."""
    return _change(study_id, lambda study: replace(study, title=checked_title(title)))


def rerun_study(study_id: str, settings: Settings) -> Study:
    """Apply other settings to the values as they were read. Those that are None stay."""
    return _change(study_id, lambda study: redraft(study, settings))


def set_groups(
    study_id: str,
    labels: Clustering | pd.Series | Mapping[str, object],
    column: str,
    *,
    from_clusters: bool | None = None,
) -> Study:
    """Add labels by sample to the sheet, and make them the groups.

    No column is overwritten: if `column` holds other labels, the new one gets a number.

    from_clusters: whether the labels were found from these same data, which rules out p-values.
        A `Clustering`, its `.labels` and Series made from those say so themselves; a dict cannot.
    """
    series = labels.labels if isinstance(labels, Clustering) else labels
    if from_clusters is None and FROM_CLUSTERS in getattr(series, "attrs", ()):
        from_clusters = True

    def change(study: Study) -> Study:
        sheet = study.inputs.sheet
        new = sheet_rows(pd.Series(series).to_frame("label"), sheet.index)["label"]
        stem = checked_title(column)
        names = chain([stem], (f"{stem} ({number})" for number in count(2)))
        name = next(name for name in names if name not in sheet or (sheet[name] == new).all())
        inputs = replace(
            study.inputs, sheet=sheet if name in sheet else sheet.join(new.rename(name))
        )
        marked = study.cluster_columns
        if from_clusters is not None:
            marked = tuple(one for one in marked if one != name) + (name,) * from_clusters
        study = replace(study, inputs=inputs, cluster_columns=marked)
        return redraft(study, Settings(group_column=name))

    return _change(study_id, change)


def add_samples(study_id: str, new: Expression, sheet: pd.DataFrame | None = None) -> Study:
    """Add samples that were read with `like=study.measured`. The others' values do not change.

    `sheet` is indexed by new sample, and may have any of the study's columns, or further ones.
    """

    def change(study: Study) -> Study:
        inputs, samples = study.inputs, new.values.columns
        if not new.normalisation.means.equals(study.measured.normalisation.means):
            raise InputError(f"These samples were not read like {study.title}. Read them again.")
        if len(taken := samples.intersection(inputs.sheet.index)):
            raise InputError(f"{study.title} already has {name_some(taken)}. Use other names.")
        rows = pd.DataFrame(index=samples) if sheet is None else spelled_like(study, sheet, samples)
        whole = (
            pd.concat([inputs.sheet, rows]).astype(object).map(lambda x: x if pd.notna(x) else "")
        )
        inputs = replace(inputs, added=(*inputs.added, new), sheet=whole)
        return redraft(replace(study, inputs=inputs))

    return _change(study_id, change)


def delete_study(study_id: str) -> None:
    """Delete a stored study for good, even a damaged one, with its results and uploads."""
    with store.changing():
        if not (entry := find_study(study_id)).stored:
            raise InputError(f"{entry.title} is built in, and cannot be deleted.")
        store.remove(study_id)


def save_study(study_id: str, path: FilePath) -> None:
    """Write a study to one file for a colleague. It holds every sample's values and labels."""
    path = Path(path)
    if path.is_dir() or not path.parent.is_dir():
        raise InputError(f"{path}: give a file's name, in a folder that exists.")
    study = open_study(study_id)
    with caching(study_id), replacing(path) as file:
        write_study(study, file)


def open_study_file(path: FilePath) -> Study:
    """Check a saved study, and store it as a new one."""
    return store_study(read_study(Path(path), "", Path(path).name))


def _change(study_id: str, change: Callable[[Study], Study]) -> Study:
    def write(before: Study) -> str:
        study = change(before)
        if study_id not in BUILT_IN:
            store.write(study, study_id)
            return study_id
        title = f"{study.title}, my copy" if study.title == before.title else study.title
        return _write_new(replace(study, title=title))

    with caching(study_id), store.changing():
        return store.load(write(open_study(study_id)))  # by then the old version is free


def _write_new(study: Study) -> str:
    stem, taken = checked_title(study.title), {entry.title for entry in list_studies()}
    titles = chain([stem], (f"{stem[: MAX_TITLE - 6]} ({number})" for number in count(2)))
    title = next(title for title in titles if title not in taken)
    study_id = store.free_id(title, BUILT_IN)
    store.write(replace(study, title=title), study_id)
    return study_id
