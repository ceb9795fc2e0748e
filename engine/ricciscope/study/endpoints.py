"""A study's outcomes: those that the user has kept, and those that its sheet makes plain."""

from dataclasses import replace

import pandas as pd

from ricciscope.errors import InputError, MissingInputError, name_some
from ricciscope.io.clinical import reading
from ricciscope.io.clinical.coding import class_names
from ricciscope.io.clinical.guessing import endpoint_name, guess_endpoints
from ricciscope.io.clinical.headings import OVERALL
from ricciscope.io.receipts import counted
from ricciscope.jobs import memoised
from ricciscope.outcome.follow_up import MIN_EVENTS
from ricciscope.outcome.observed import Endpoint, Outcome
from ricciscope.study import tumours
from ricciscope.study.caching import cached
from ricciscope.study.labels import numbered
from ricciscope.study.model import Study

NORMAL_TISSUE = "Samples of normal or control tissue"
DISAGREE = "Samples of one patient that disagree on the outcome"


def names(study: Study) -> list[str]:
    """The endpoints that need no question: overall survival first, and two classes last."""
    return list(defined(study))


def defined(study: Study) -> dict[str, Endpoint]:
    """Those endpoints, by name."""
    every = *study.inputs.endpoints, *_guessed(study)[0]
    return {one.name: one for one in sorted(every, key=lambda e: (e.name != OVERALL, not e.time))}


def doubtful(study: Study) -> list[Endpoint]:
    """Columns that look like an endpoint, and wait for an answer."""
    return list(_guessed(study)[1])


def offered(study: Study) -> dict[str, Endpoint]:
    """Both, by name."""
    return defined(study) | {one.name: one for one in doubtful(study)}


def named(study: Study, name: str | None = None) -> Endpoint:
    """One of those, in any letter case; by default, the first."""
    if not (every := offered(study)):
        raise MissingInputError(_lacking(study))
    by_case = {one.casefold(): endpoint for one, endpoint in every.items()}
    if not (found := by_case.get((name or next(iter(every))).casefold())):
        listed = name_some((f"“{one}”" for one in every), most=12)
        raise InputError(f"{study.title} has no endpoint “{name}”. It has {listed}.")
    return found


def asked_for(study: Study, endpoint: Endpoint) -> Endpoint:
    """One without `time` and `event` only adds to the study's endpoint of its name."""
    if endpoint.time or endpoint.event:
        return endpoint
    added = {option: value for option, value in vars(endpoint).items() if value not in ("", ())}
    if added.keys() & {"event_is", "no_event_is"}:
        added = {"event_is": (), "no_event_is": ()} | added
    return replace(named(study, added.pop("name", None)), **added)


def find(study: Study, endpoint: str | Endpoint | None = None) -> Endpoint:
    """The whole definition for a name or a choice of columns."""
    wanted = endpoint if isinstance(endpoint, Endpoint) else Endpoint(endpoint or "")
    wanted = asked_for(study, wanted)
    is_whole = wanted in defined(study).values()
    return wanted if is_whole else _settled(study, wanted)


@cached
@memoised  # a page asks dozens of times, and dates are slow to read
def _settled(study: Study, wanted: Endpoint) -> Endpoint:
    return reading.settled(wanted, study.inputs.sheet)


def free_name(study: Study, endpoint: Endpoint) -> str:
    """Its name, with a number if an endpoint of other columns has that."""
    others = offered(study).values()
    taken = {one.name.casefold() for one in others if _source(one) != _source(endpoint)}
    return next(name for name in numbered(endpoint.name) if name.casefold() not in taken)


def _source(endpoint: Endpoint) -> tuple[str, str]:
    return endpoint.time, endpoint.event


def outcome(study: Study, name: str | Endpoint | None = None) -> Outcome:
    """What became of each patient, by an endpoint's name or by a choice of columns.

    Raises `MissingInputError` if there is none or it has too few events, and `AmbiguousError` if
    its coding is in doubt. Answer that in place of the name, as `Endpoint(event_is=("2",))`.
    """
    found = observed(study, find(study, name))
    if shortage := too_few(found):
        raise MissingInputError(shortage)
    return found


def too_few(found: Outcome) -> str:
    """Why it cannot be analysed; empty if it can."""
    sizes = int((~found.event).sum()), int(found.event.sum())
    if not sum(sizes):
        reason = max(found.left_out, key=lambda one: len(found.left_out[one]))
        return (
            f"No patient can be used for “{found.name}”. Left out: {reason[0].lower()}{reason[1:]}."
        )
    if found.time is None and min(sizes) < MIN_EVENTS:
        smaller = found.classes[sizes.index(min(sizes))]
        return (
            f"“{found.name}” has {counted(min(sizes), 'patient')} in the class “{smaller}”. "
            f"A comparison needs at least {MIN_EVENTS} in each."
        )
    if found.time is not None and sizes[1] < MIN_EVENTS:
        return (
            f"“{found.name}” has {counted(sizes[1], 'event')} among "
            f"{counted(sum(sizes), 'patient')}. An analysis needs at least {MIN_EVENTS}."
        )
    return ""


@cached
@memoised
def observed(study: Study, endpoint: Endpoint) -> Outcome:
    """As `outcome`, for a whole definition, however few the events."""
    event, time, problem = reading.records(endpoint, study.inputs.sheet)
    problem = problem.mask(tumours.are_normal(study), NORMAL_TISSUE)
    owners = tumours.patients(study)
    told = pd.DataFrame({"event": event, "time": 0.0 if time is None else time})
    versions = told[problem == ""].groupby(owners).nunique().max(axis=1)
    problem = problem.mask((problem == "") & owners.isin(versions.index[versions > 1]), DISAGREE)
    counts = problem == ""
    each = told[counts].groupby(owners[counts].rename("patient"), sort=False).first()
    left_out = {why: list(problem.index[problem == why]) for why in problem[~counts].unique()}
    found = Outcome(
        endpoint.name,
        each["event"].astype(bool),
        None if time is None else each["time"],
        owners[counts].rename("patient").rename_axis("sample"),
        endpoint.unit,
        left_out=left_out,
        faults=tuple(why for why in left_out if why not in (NORMAL_TISSUE, reading.NOT_RECORDED)),
        endpoint=endpoint,
    )
    classes = class_names(endpoint.event, endpoint.no_event_is, endpoint.event_is)
    return replace(found, classes=classes) if time is None else found


@memoised
def _guessed(study: Study) -> tuple[tuple[Endpoint, ...], tuple[Endpoint, ...]]:
    """The plain ones, and those in doubt. A kept endpoint replaces the guess at its columns."""
    inputs = study.inputs
    taken = {one.name.casefold() for one in inputs.endpoints} | {
        *map(str.casefold, inputs.dismissed)
    }
    used = set(map(_source, inputs.endpoints))
    plain, open_ones = [], []
    for columns in guess_endpoints(inputs.sheet):
        guess = replace(columns, name=endpoint_name(columns))
        if guess.name.casefold() in taken or _source(guess) in used:
            continue
        taken.add(guess.name.casefold())
        try:
            plain.append(reading.settled(guess, inputs.sheet))
        except InputError:
            open_ones.append(guess)
    return tuple(plain), tuple(open_ones)


def _lacking(study: Study) -> str:
    if not len(study.sheet):
        return f"{study.title} is a network alone, so it has no patients."
    return (
        f"No outcome was found in the sample sheet of {study.title}. It needs a column of times "
        "and one that says whether the event happened, such as OS_MONTHS and OS_STATUS, or a "
        "column with two classes, such as response. Choose the columns, or add them to the sheet."
    )
