"""Storing, changing and deleting the user's studies. Changing a built-in study stores a copy of it.

Each function returns the study as it is stored now, and its `.id` is the one to go on with.
`undo_change` takes back the latest change.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from pathlib import Path

import pandas as pd

from ricciscope.errors import InputError, name_some
from ricciscope.io.expression import Expression
from ricciscope.io.files import FilePath
from ricciscope.jobs import caching
from ricciscope.narrative.changes import about_rerun
from ricciscope.samples.clustering import FROM_CLUSTERS, Clustering
from ricciscope.storage import history, store
from ricciscope.storage.archive import read_study, write_study
from ricciscope.storage.drafts import MAX_TITLE, checked_title, redraft
from ricciscope.storage.library import BUILT_IN, find_study, list_studies, open_study
from ricciscope.study import selection
from ricciscope.study.inputs import Settings
from ricciscope.study.labels import numbered, settled
from ricciscope.study.model import Study
from ricciscope.study.sheets import sheet_rows, with_rows
from ricciscope.writing import replacing


def store_study(draft: Study, *, title: str | None = None) -> Study:
    """Store a draft as a new study. It never takes the place or the title of another.

    A title that you give is refused if it is taken; a default one gets a number.
    """
    if title is not None:
        draft = replace(draft, title=title, title_is_chosen=True)
    with caching(), store.changing():
        return store.load(_write_new(draft))


def title_for(draft: Study) -> str:
    """The title that a draft would be stored under now. A chosen one that is taken raises."""
    stem, taken = checked_title(draft.title), {entry.title.casefold() for entry in list_studies()}
    if draft.title_is_chosen:
        check_free(stem)
    return next(one for one in numbered(stem, MAX_TITLE - 6) if one.casefold() not in taken)


def rename_study(study_id: str, title: str) -> Study:
    """Its id stays, so that links and scripts go on working."""
    title = checked_title(title)
    if study_id in BUILT_IN:
        with caching(study_id):
            return store_study(open_study(study_id), title=title)

    def change(study: Study) -> tuple[Study, str]:
        if title == study.title:
            return study, ""
        check_free(title, study_id)
        return replace(study, title=title), f"Rename “{study.title}” to “{title}”"

    return change_study(study_id, change)


def rerun_study(study_id: str, settings: Settings) -> Study:
    """Apply other settings to the values as they were read. Those that are None stay."""
    return change_study(study_id, lambda study: (redraft(study, settings), about_rerun(settings)))


def set_groups(
    study_id: str,
    labels: Clustering | pd.Series | Mapping[str, object],
    column: str,
    *,
    from_clusters: bool | None = None,
    similar_labels: str | None = None,
) -> Study:
    """Add labels by sample to the sheet, and make them the groups.

    No column is overwritten: if `column` holds other labels, the new one gets a number.

    from_clusters: whether the labels were found from these same data, which rules out p-values.
        A `Clustering`, its `.labels` and Series made from those say so themselves; a dict cannot.
    similar_labels: "merge" or "keep", for labels so close that one may be a slip.
    """
    series = labels.labels if isinstance(labels, Clustering) else labels
    if from_clusters is None and FROM_CLUSTERS in getattr(series, "attrs", ()):
        from_clusters = True

    def change(study: Study) -> tuple[Study, str]:
        sheet = study.inputs.sheet
        new = sheet_rows(pd.Series(series).to_frame("label"), sheet.index)["label"]
        stem = checked_title(column)
        new = settled(new.rename(stem), set(sheet.get(stem, ())), similar_labels)
        name = next(one for one in numbered(stem) if one not in sheet or (sheet[one] == new).all())
        if name not in sheet:
            study = study.with_inputs(sheet=sheet.join(new.rename(name)))
        marked = study.cluster_columns
        if from_clusters is not None:
            marked = tuple(one for one in marked if one != name) + (name,) * from_clusters
        study = replace(study, cluster_columns=marked)
        return redraft(study, Settings(group_column=name)), f"Group by “{name}”"

    return change_study(study_id, change)


def add_samples(
    study_id: str,
    new: Expression,
    sheet: pd.DataFrame | None = None,
    *,
    only: str | Iterable[str] | None = None,
    similar_labels: str | None = None,
) -> Study:
    """Add samples that were read with `like=study.measured`. The others' values do not change.

    sheet: indexed by new sample; it may have any of the study's columns, or further ones.
    only: those of the samples to add; by default, all.
    similar_labels: "merge" or "keep", for a new label that is close to one of the study's.
    """
    every = new.values.columns
    samples = every if only is None else selection.checked(only, every)
    batch = selection.batch_without(new, every.difference(samples))
    rows = None if sheet is None else sheet_rows(sheet, every).loc[samples]

    def change(study: Study) -> tuple[Study, str]:
        if not new.normalisation.means.equals(study.measured.normalisation.means):
            raise InputError(f"These samples were not read like {study.title}. Read them again.")
        study = with_rows(study, rows, samples, similar_labels)
        study = study.with_inputs(added=(*study.inputs.added, batch))
        return redraft(study), f"Add {name_some(samples, most=3)}"

    return change_study(study_id, change)


def study_history(study_id: str) -> list[history.Step]:
    """The changes that can be undone, the latest first, each with its `what` and `when`."""
    return history.steps(study_id) if find_study(study_id).stored else []


def undo_change(study_id: str, *, made: str | None = None) -> Study:
    """Take back the latest change. There is no redoing it.

    made: the `when.isoformat()` of the change that is meant, if others may have come since.
    """
    with caching(study_id), store.changing():
        if not (steps := study_history(study_id)):
            raise InputError(f"{find_study(study_id).title} has no change to undo.")
        if made not in (None, steps[0].when.isoformat()):
            raise InputError(f"The latest change is now another: {steps[0].what}.")
        title = read_study(steps[0].file, study_id, "The earlier version").title
        if title != find_study(study_id).title:
            check_free(title, study_id, advice="Rename that one first.")
        store.restore(study_id, steps[0])
        return store.load(study_id)


def clear_history(study_id: str) -> None:
    """Erase a study's earlier versions for good, and its cached results and uploads with them."""
    with store.changing():
        if find_study(study_id).stored:
            store.forget_past(study_id)


def delete_study(study_id: str) -> None:
    """Delete a stored study for good, even a damaged one, with its history and results."""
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


def open_study_file(path: FilePath, *, title: str | None = None) -> Study:
    """Check a saved study, and store it as a new one."""
    return store_study(read_study(Path(path), "", Path(path).name), title=title)


def change_study(study_id: str, change: Callable[[Study], tuple[Study, str]]) -> Study:
    """Store what `change` makes of a study. Its words, such as "Remove S01", go in the history."""

    def write(before: Study) -> str:
        study, what = change(before)
        own = study_id
        if study_id in BUILT_IN:  # first as it was, so that this change can be undone too
            own = _write_new(replace(before, title=f"{before.title}, my copy"))
            study = replace(study, title=store.summary(own).title)
        if study is not before:
            store.revise(study, own, what)
        return own

    with caching(study_id), store.changing():
        return store.load(write(open_study(study_id)))  # by then the old version is free


def check_free(title: str, own_id: str = "", advice: str = "Choose another name.") -> None:
    for entry in list_studies():
        if entry.id != own_id and entry.title.casefold() == title.casefold():
            raise InputError(f"There is already a study called “{entry.title}”. {advice}")


def _write_new(study: Study) -> str:
    title = title_for(study)
    study_id = store.free_id(title, BUILT_IN)
    history.erase(study_id)  # of a study whose file was deleted by hand
    store.write(replace(study, title=title), study_id)
    return study_id
