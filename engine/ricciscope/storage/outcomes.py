"""Keeping and removing a study's endpoints. As with every edit, each can be undone."""

from dataclasses import replace

import pandas as pd

from ricciscope.errors import InputError
from ricciscope.io.clinical.reading import records
from ricciscope.io.receipts import note
from ricciscope.narrative.endpoints import the_endpoints
from ricciscope.outcome.observed import Endpoint
from ricciscope.storage.drafts import MAX_TITLE, redraft
from ricciscope.storage.editing import change_study
from ricciscope.study import endpoints
from ricciscope.study.model import Study


def keep_endpoint(study_id: str, endpoint: Endpoint) -> Study:
    """Keep an endpoint in a study, in place of any other of its name.

    Give its columns, as in `Endpoint(time="months", event="status")`. A coding that is in doubt
    raises `AmbiguousError`, which names the attribute to add.
    """

    def change(study: Study) -> tuple[Study, str]:
        whole = endpoints.find(study, endpoint)
        if not endpoint.name and (endpoint.time or endpoint.event):
            whole = replace(whole, name=endpoints.free_name(study, whole))
        name = " ".join(whole.name.split())
        if not (name.isprintable() and 0 < len(name) <= MAX_TITLE):
            raise InputError(f"Give the endpoint a name of 1 to {MAX_TITLE} characters.")
        whole = replace(whole, name=name)
        if not len((found := endpoints.observed(study, whole)).event):
            raise InputError(endpoints.too_few(found))
        verb = "Redefine" if name in endpoints.names(study) else "Keep"
        others = [one for one in study.inputs.endpoints if one.name.casefold() != name.casefold()]
        study = study.with_inputs(endpoints=(*others, whole))
        study = study.with_notes("endpoints", [])  # of an earlier loss
        return redraft(study), f"{verb} the endpoint “{name}”"

    return change_study(study_id, change)


def remove_endpoint(study_id: str, name: str) -> Study:
    """Remove an endpoint, whether it was kept or found. Its columns stay in the sheet."""

    def change(study: Study) -> tuple[Study, str]:
        gone = endpoints.named(study, name).name
        others = tuple(one for one in study.inputs.endpoints if one.name != gone)
        without = study.with_inputs(endpoints=others)
        # Or a guess that it stood in for would take its place.
        guesses = endpoints.offered(without).keys() - endpoints.offered(study).keys()
        dismissed = tuple(dict.fromkeys((*study.inputs.dismissed, gone, *sorted(guesses))))
        return redraft(without.with_inputs(dismissed=dismissed)), f"Remove the endpoint “{gone}”"

    return change_study(study_id, change)


def after_new_sheet(before: Study, study: Study) -> tuple[Study, str]:
    """Without the endpoints that its sheet no longer gives; and any such loss, in words."""
    inputs = study.inputs
    kept = tuple(one for one in inputs.endpoints if _can_be_read(one, inputs.sheet))
    study = study.with_inputs(endpoints=kept)
    lost = [name for name in endpoints.names(before) if name not in endpoints.names(study)]
    anew = [one.name for one in inputs.endpoints if one not in kept and one.name not in lost]
    said, told = "", []
    if lost:
        said += f", losing {the_endpoints(lost)}"
        text = f"The new sheet lacks the columns or the coding of {the_endpoints(lost)}."
        told += note("Lost", f"{text} Undo the change, or choose columns again.", warning=True)
    if anew:
        said += f", reading {the_endpoints(anew)} anew"
        text = (
            f"Your definition of {the_endpoints(anew)} did not fit the new sheet, so it is guessed."
        )
        told += note("Read anew", text, warning=True)
    return study.with_notes("endpoints", told), said


def relabelled(study: Study, column: str, old: str, new: str) -> Study:
    """With the endpoints following a label that has been renamed."""

    def following(endpoint: Endpoint) -> Endpoint:
        yes, no = (
            tuple(dict.fromkeys(new if label == old else label for label in side))
            for side in (endpoint.event_is, endpoint.no_event_is)
        )
        if new in yes and new in no:
            raise InputError(
                f"The endpoint “{endpoint.name}” tells “{old}” from “{new}”. Remove it first."
            )
        return replace(endpoint, event_is=yes, no_event_is=no)

    # A guess rests on the labels' words, so it is kept before they change.
    kept = [
        following(one) if one.event == column else one
        for one in endpoints.defined(study).values()
        if one.event == column or one in study.inputs.endpoints
    ]
    return study.with_inputs(endpoints=tuple(kept))


def _can_be_read(endpoint: Endpoint, sheet: pd.DataFrame) -> bool:
    try:
        return bool((records(endpoint, sheet).problem == "").any())
    except InputError:
        return False
