"""Corrections to a study's samples and labels. As with every edit, each can be undone.

A new label that is close to another raises `AmbiguousError`, unless `similar_labels` says
"merge" or "keep".
"""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace

import pandas as pd

from ricciscope.errors import InputError, name_some
from ricciscope.io import limits
from ricciscope.io.files import FilePath
from ricciscope.io.receipts import counted, items_of
from ricciscope.io.sheets import SampleSheet, read_sample_sheet
from ricciscope.storage.drafts import redraft, sheet_column, usual_group_column
from ricciscope.storage.editing import change_study
from ricciscope.storage.outcomes import after_new_sheet, relabelled
from ricciscope.study import selection
from ricciscope.study.inputs import Settings
from ricciscope.study.model import Study
from ricciscope.study.sheets import (
    respelled,
    sheet_from_frame,
    sheet_rows,
    with_columns_like,
    with_sheet,
)

_FEWEST_BEHIND_A_NETWORK = 4
_FIRST_COLUMN = "group"
_EXPORT_GUARD = re.compile(r"^'(?=[-+=@])")  # our CSV files write "-" so, lest it be a formula


def label_samples(
    study_id: str,
    labels: Mapping[str, object] | pd.Series,
    column: str | None = None,
    *,
    similar_labels: str | None = None,
) -> Study:
    """Set some samples' cells of the sheet; "" empties one.

    column: by default, that of the groups. One that the sheet lacks is added.
    """

    def change(study: Study) -> tuple[Study, str]:
        sheet = study.inputs.sheet.copy()
        given = pd.Series(labels, dtype=object).rename(index=str)
        selection.checked(given.index, sheet.index)
        (name,) = respelled([column or study.group_column or _FIRST_COLUMN], sheet.columns)
        new = sheet_rows(given.to_frame(name), given.index)[name]
        sheet[name] = sheet.get(name, "")
        sheet.loc[new.index, name] = new
        if notes := study.inputs.notes.get("sheet"):  # which may still say that they have no labels
            study = study.with_notes("sheet", selection.unmentioned(notes, new.index[new != ""]))
        study = replace(study, group_column=study.group_column if column else name)
        study = with_sheet(study, sheet, similar_labels)
        cells = study.inputs.sheet.loc[new.index, name]
        said = (
            f"{sample} to “{one}”" if one else f"{sample} to none" for sample, one in cells.items()
        )
        return redraft(study), f"Set the {name} of {name_some(said, most=3)}"

    return change_study(study_id, change)


def rename_label(
    study_id: str,
    old: str,
    new: str,
    column: str | None = None,
    *,
    similar_labels: str | None = None,
) -> Study:
    """Rename a label for every sample. Giving it another's name joins the two.

    column: by default, that of the groups.
    """

    def change(study: Study) -> tuple[Study, str]:
        sheet = study.inputs.sheet.copy()
        if not (name := sheet_column(study.inputs, column or study.group_column)):
            raise InputError(f"{study.title} has no column of groups. Name a column.")
        if not old or not (carriers := sheet[name] == old).any():
            known = name_some(sorted(set(sheet[name]) - {""}), most=12) or "none"
            raise InputError(f"No sample's {name} is “{old}”. There are: {known}.")
        if not new.strip():
            raise InputError(f"Give “{old}” a new name.")
        sheet.loc[carriers, name] = " ".join(new.split())
        renamed = with_sheet(study, sheet, similar_labels).inputs.sheet
        label = renamed.loc[carriers, name].iloc[0]
        study = relabelled(study, name, old, label).with_inputs(sheet=renamed)
        if name == study.group_column:
            networks = {label if one == old else one: net for one, net in study.networks.items()}
            if len(networks) < len(study.networks):
                raise InputError(f"{old} and {label} each have a ready-made network.")
            study = replace(study, networks=networks)
        return redraft(study), f"Rename the label “{old}” to “{label}”"

    return change_study(study_id, change)


def replace_sheet(
    study_id: str,
    sheet: FilePath | SampleSheet | pd.DataFrame,
    *,
    group_column: str | None = None,
    similar_labels: str | None = None,
) -> Study:
    """Put another sheet in place of the study's. For a reader's options, give what it returned.

    Columns of clusters, and those that the expression file gave, stay unless it has their names.
    An endpoint that it does not give is dropped; the receipt and the history say so.
    group_column: by default the one that has the present one's name, or else as in an import.
    """

    def change(study: Study) -> tuple[Study, str]:
        before, inputs, samples = study, study.inputs, _samples(study)
        read = sheet_from_frame(sheet, samples) if isinstance(sheet, pd.DataFrame) else sheet
        read = read if isinstance(read, SampleSheet) else read_sheet(study, read)
        new = with_columns_like(read.values.reindex(samples, fill_value=""), inputs.sheet)
        lasting = [
            *study.cluster_columns,
            *(inputs.measured.annotations if inputs.measured else ()),
        ]
        whole = new.join(inputs.sheet.filter(lasting).drop(columns=new.columns, errors="ignore"))
        usual = usual_group_column(whole, read.receipt)
        group = study.group_column if study.group_column in whole else usual
        group = sheet_column(replace(inputs, sheet=whole), group_column) or group
        pairing = study.patient_column, *items_of(read.receipt, "patients")
        study = replace(
            study.with_notes("sheet", read.receipt),
            group_column=group,
            patient_column=next((one for one in pairing if one in whole and one != group), None),
        )
        study, losses = after_new_sheet(before, with_sheet(study, whole, similar_labels))
        return redraft(study, Settings(group_column)), f"Replace the sample sheet{losses}"

    return change_study(study_id, change)


def read_sheet(study: Study, path: FilePath, **options: str | None) -> SampleSheet:
    """A sheet for a study's samples, with the options of `read_sample_sheet`."""
    read = read_sample_sheet(path, _samples(study), **options)
    return replace(read, values=read.values.map(lambda cell: _EXPORT_GUARD.sub("", cell)))


def remove_samples(study_id: str, samples: str | Iterable[str]) -> Study:
    """As with `add_samples`, the normalisation stays as fitted: no other value changes.

    The samples stay in the study's history until they age out of it, or `clear_history`.
    """

    def change(study: Study) -> tuple[Study, str]:
        gone = selection.checked(samples, study.inputs.sheet.index)
        return redraft(selection.without(study, gone)), f"Remove {name_some(gone, most=3)}"

    return change_study(study_id, change)


def set_network_samples(study_id: str, samples: int | None) -> Study:
    """Say how many samples are behind a ready-made network's weights; None if that is unknown."""
    allowed = range(_FEWEST_BEHIND_A_NETWORK, limits.MAX_SAMPLES + 1)
    if samples is not None and samples not in allowed:
        raise InputError(f"Give a whole number of samples from {allowed[0]} to {allowed[-1]:,}.")

    def change(study: Study) -> tuple[Study, str]:
        if not study.networks:
            raise InputError(f"The networks of {study.title} are weighted by its own samples.")
        networks = {group: network.copy() for group, network in study.networks.items()}
        for network in networks.values():
            network.graph["samples"] = samples and int(samples)
        size = counted(samples, "sample") if samples else "unknown"
        return redraft(replace(study, networks=networks)), f"Set the network's n to {size}"

    return change_study(study_id, change)


def _samples(study: Study) -> pd.Index:
    if not len(study.sheet):
        raise InputError(f"{study.title} is a network alone, so it has no samples.")
    return study.sheet.index
