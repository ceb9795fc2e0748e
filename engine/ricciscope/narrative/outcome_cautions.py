"""What must stand beside ratios, and beside one finding of many."""

from ricciscope.errors import name_some
from ricciscope.io.receipts import counted
from ricciscope.study.outcome import Question
from ricciscope.study.outcome_ratios import ADJUSTED, Ratios

ONE_OF_MANY = (
    "One picked from so many looks stronger than it is, in the figures and ratios alike. Go by "
    "its false discovery rate."
)
CLEAR_DRIFT = 0.01
_EVENTS_PER_TERM = 10


def about_covariates(asked: Question, patients: int) -> list[str]:
    """The caution for a model that has only so many `patients`."""
    lacking = len(asked.patients) - patients
    said = f"Adjusting leaves out {counted(lacking, 'patient')} with a gap in the sheet."
    return [said] * bool(lacking)


def about_ratios(found: Ratios) -> list[str]:
    rows, asked = found.rows.reset_index(), found.question
    said = [f"One model is missing. {problem}" for problem in found.problems]
    if len(drifting := rows["variable"][rows["drift"] < CLEAR_DRIFT].unique()):
        said.append(
            f"Hazards are clearly not proportional for {name_some(drifting)} (p < {CLEAR_DRIFT}): "
            "the ratio changes over time, and the one shown is an average."
        )
    unbounded = rows[rows["ratio"].isna()]
    if len(names := (unbounded["variable"] + " " + unbounded["level"]).str.strip().unique()):
        said.append(
            f"There is no finite ratio for {name_some(names)}: the outcomes on one side are all "
            "alike, or all come before those on the other."
        )
    adjusted = rows[(rows["model"] == ADJUSTED) & (rows["role"] != "control")]
    if adjusted.empty:
        return said
    said += about_covariates(asked, adjusted["patients"].min())
    if len(adjusted) * _EVENTS_PER_TERM > (events := adjusted["events"].min()):
        what = "patients in the smaller class" if asked.outcome.time is None else "events"
        said.append(
            f"The adjusted model makes {counted(len(adjusted), 'estimate')} from {events} {what}. "
            f"With fewer than {_EVENTS_PER_TERM} for each, its ratios are unsteady."
        )
    return said
