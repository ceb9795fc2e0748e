"""What became of each patient."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import pandas as pd

from ricciscope.outcome.curves import kaplan_meier, median_time
from ricciscope.outcome.follow_up import follow_up

UNITS = ("days", "weeks", "months", "years")
DATE_ORDERS = ("day-first", "month-first")


@dataclass(frozen=True)
class Endpoint:
    """How to read an outcome from the sample sheet. What is left empty is inferred, or asked.

    Attributes:
        event: The column that says whether the event happened; or, without `time`, the class.
        time: The column of times to the event or to the last follow-up, or of their dates.
        follow_up: The column for those without the event, if `time` is only that of the event.
            With it, and without `event`, whoever has a `time` had the event.
        start: The column of dates that time is counted from, if the others hold dates.
        event_is: The labels of `event` that mean that it happened, or the second class. One text
            may name several, with commas.
        no_event_is: Those that mean that it did not, or the first class; by default, the rest.
        dates: One of `DATE_ORDERS`, for dates such as 01/02/2020.
        unit: One of `UNITS`. It names the times, and converts nothing.
    """

    name: str = ""
    event: str = ""
    time: str = ""
    follow_up: str = ""
    start: str = ""
    event_is: tuple[str, ...] = ()
    no_event_is: tuple[str, ...] = ()
    dates: str = ""
    unit: str = ""

    def __post_init__(self) -> None:
        for side in ("event_is", "no_event_is"):  # it is a key of the memo, so it holds no list
            if isinstance(labels := getattr(self, side), list | set):
                object.__setattr__(self, side, tuple(labels))

    @property
    def columns(self) -> dict[str, str]:
        """The sheet's columns that it reads, by attribute."""
        roles = ("start", "time", "follow_up", "event")
        return {role: column for role in roles if (column := getattr(self, role))}


@dataclass(frozen=True, eq=False)
class Outcome:
    """One endpoint: a time to an event, or one of two classes. Each patient counts once.

    Attributes:
        event: By patient, whether the event happened; or whether they are in the second class.
        time: By patient, the time to the event or to the last follow-up. None for two classes.
        patients: By sample that counts, its patient.
        unit: The unit of `time`, in the plural; empty where it is unknown.
        classes: The names of `event`'s False and True.
        left_out: The samples that do not count, by the reason.
        faults: Those reasons that point to a mistake in the sheet.
        endpoint: How it was read.
    """

    name: str
    event: pd.Series
    time: pd.Series | None
    patients: pd.Series
    unit: str = ""
    classes: tuple[str, str] = ("censored", "event")
    left_out: Mapping[str, Sequence[str]] = field(default_factory=dict)
    faults: tuple[str, ...] = ()
    endpoint: Endpoint = Endpoint()

    def by_patient(self, features: pd.DataFrame) -> pd.DataFrame:
        """Features by samples, as each patient's mean, in the order of `event`."""
        counted = features[self.patients.index].T
        return counted.groupby(self.patients).mean().loc[self.event.index].T

    def median_follow_up(self) -> float | None:
        """By reverse Kaplan-Meier (Schemper and Smith 1996); None if it never falls to a half."""
        if self.time is None:
            return None
        median = median_time(kaplan_meier(follow_up(self.time, ~self.event)))
        return None if pd.isna(median) else median
