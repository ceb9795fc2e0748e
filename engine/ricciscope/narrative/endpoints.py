"""How an outcome was read, and who counts."""

from collections.abc import Sequence

from ricciscope.errors import AmbiguousError, InputError, name_some
from ricciscope.io.clinical.headings import OF_DEATH, heading
from ricciscope.io.receipts import Receipt, counted, listing, note
from ricciscope.narrative.words import time_in
from ricciscope.outcome.observed import Endpoint, Outcome
from ricciscope.study import endpoints, tumours
from ricciscope.study.model import Study

FOLLOW_UP = (
    "Median follow-up is by reverse Kaplan-Meier: the time for which half of the patients would "
    "have been followed, had none had the event."
)
_SHAKY_EVENTS = 10


def in_numbers(found: Outcome) -> str:
    """Patients, events and follow-up in one line."""
    patients, events = counted(len(found.event), "patient"), int(found.event.sum())
    if found.time is None:
        first, second = found.classes
        return f"{patients}: {events:,} “{second}” and {len(found.event) - events:,} “{first}”."
    return f"{patients}, {counted(events, 'event')}; median follow-up {follow_up(found)}."


def follow_up(found: Outcome) -> str:
    if (median := found.median_follow_up()) is None:
        return "unknown, as too few were followed without the event"
    return time_in(found.unit, median) + " (the unit is not stated)" * (not found.unit)


def as_read(endpoint: Endpoint) -> str:
    """The columns and their coding, so that a wrong guess is seen."""
    yes, no = (
        " or ".join(f"“{label}”" for label in side)
        for side in (endpoint.event_is, endpoint.no_event_is)
    )
    if not endpoint.time:
        return f"By “{endpoint.event}”: {yes} against {no or 'no other label'}."
    span = f"from “{endpoint.start}” to" if endpoint.start else "is"
    unit = f" in {endpoint.unit}" if endpoint.unit else ""
    time = f"Time{unit} {'runs ' * bool(endpoint.start)}{span} “{endpoint.time}”"
    if endpoint.follow_up:
        time += f", or “{endpoint.follow_up}” without the event"
    if endpoint.dates:
        time += f"; dates have the {endpoint.dates.replace('-', ' ')}"
    if not endpoint.event:
        return f"{time}. Whoever has a “{endpoint.time}” had the event."
    sides = [f"{yes or 'no label'} is the event", *[f"{no} is censored"] * bool(no)]
    return f"{time}. In “{endpoint.event}”, {' and '.join(sides)}."


def who_counts(study: Study, found: Outcome) -> Receipt:
    """Patients with several samples, the samples that are left out, and a lack of events."""
    sizes, column = found.patients.value_counts(sort=False), tumours.patient_column(study)
    source = f"“{column}”" if column else "their barcodes"
    text = f"Patients, by {source}, who count once with the mean of their samples"
    receipt = listing("Several samples", text, sizes.index[sizes > 1])
    for reason, samples in found.left_out.items():
        receipt += listing("Left out", reason, samples, warning=reason in found.faults)
    time, event = (heading(one).kind for one in (found.endpoint.time, found.endpoint.event))
    if time and event and (time in OF_DEATH) != (event in OF_DEATH):
        text = (
            f"By their names, the time is that of {time.lower()}, and the event of {event.lower()}."
        )
        receipt += note("Columns may not match", text, warning=True)
    events = int(found.event.sum())
    if shortage := endpoints.too_few(found):
        receipt += note("Too few", shortage, warning=True)
    elif found.time is not None and events < _SHAKY_EVENTS:
        text = f"With {counted(events, 'event')}, only a very large difference can show."
        receipt += note("Few events", text, warning=True)
    return receipt


def in_brief(study: Study) -> str:
    """Which endpoints a study has."""
    ready, waiting = endpoints.names(study), [one.name for one in endpoints.doubtful(study)]
    parts = [f"It has {the_endpoints(ready)}."] if ready else []
    parts += [f"A choice is needed for {the_endpoints(waiting)}."] if waiting else []
    return " ".join(parts) or "No outcome was found in its sample sheet."


def the_endpoints(names: Sequence[str]) -> str:
    listed = name_some(f"“{name}”" for name in names)
    return f"the endpoint{'s' * (len(names) > 1)} {listed}"


def about_endpoints(study: Study) -> Receipt:
    """The receipt's section on outcome."""
    receipt = list(study.inputs.notes.get("endpoints", []))
    told: Receipt = []
    earlier = ""
    for name, endpoint in endpoints.defined(study).items():
        try:
            found = endpoints.observed(study, endpoint)
        except InputError as error:
            receipt += note(name, f"It cannot be read. {error}", warning=True)
            continue
        origin = "" if endpoint in study.inputs.endpoints else " Found by the columns' names."
        receipt += note(name, f"{in_numbers(found)} {as_read(endpoint)}{origin}", code="endpoint")
        notes = who_counts(study, found)
        if notes and notes == told:
            receipt[-1]["text"] += f" The same samples count as for “{earlier}”."
        else:
            receipt += [{**one, "label": f"{one['label']} ({name})"} for one in notes]
        told, earlier = notes, name
    for guess in endpoints.doubtful(study):
        try:
            endpoints.find(study, guess)
        except AmbiguousError as error:
            where = "Answer on the Outcome page, or with “ricciscope studies keep-endpoint”."
            receipt += note(guess.name, f"Not used yet. {error.question} {where}", warning=True)
        except InputError as error:
            receipt += note(guess.name, f"Not used. {error}", warning=True)
    return receipt
