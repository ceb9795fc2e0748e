"""What became of groups of patients, in plain words, for pages and commands alike."""

import numpy as np
import pandas as pd

from ricciscope.columns.column import written
from ricciscope.columns.outcome import OUTCOME
from ricciscope.columns.stats import in_a_sentence
from ricciscope.errors import name_some
from ricciscope.io.receipts import counted
from ricciscope.narrative.counts import agreeing, out_of, percent
from ricciscope.narrative.words import AT_THE_RATE, capital, name_of, time_in
from ricciscope.outcome.curves import HIGHER, LOWER
from ricciscope.outcome.observed import Outcome
from ricciscope.stats.permutation import LEVEL
from ricciscope.study.outcome import Groups, Question, Split
from ricciscope.study.outcome_ratios import BEYOND, Ratios
from ricciscope.study.outcome_screen import Rivals

RESEARCH = "For research. This describes groups of patients, and gives no prognosis for a person."
_P = OUTCOME["p"].write


def subject(outcome: Outcome) -> str:
    """The outcome, inside a sentence."""
    name = outcome.name
    if outcome.time is None:
        return f"the share with “{outcome.classes[1]}”"
    if not name.lower().endswith("survival"):
        return "time to event" + f" ({name})" * (name.casefold() != "time to event")
    return name[0].lower() + name[1:] if name[1:2].islower() else name


def direction(outcome: Outcome, z: float) -> str:
    """What a higher value goes with, by the sign of its z."""
    if outcome.time is None:
        return f"“{outcome.classes[int(z > 0)]}”"
    return f"{'shorter' if z > 0 else 'longer'} {subject(outcome)}"


def ways(outcome: Outcome) -> tuple[str, str]:
    """In short, what a z below and above 0 goes with."""
    return outcome.classes if outcome.time is None else ("later events", "earlier events")


def ratio_name(outcome: Outcome) -> str:
    return "odds ratio" if outcome.time is None else "hazard ratio"


def allowing(asked: Question) -> str:
    """The settings that are not the defaults, as a sentence to follow another; often none."""
    parts = [f"allows for {name_some(asked.adjust, 3)}"] * bool(asked.adjust)
    parts += ["uses weighted distances"] * (asked.metric == "weighted")
    return f" This {' and '.join(parts)}." if parts else ""


def groups(found: Groups, split: Split | None = None, ratios: Ratios | None = None) -> str:
    """Whether the groups differ; and with `ratios`, whether they do once covariates are allowed
    for. Not for a gene or an edge, which has no valid p."""
    outcome, name = found.question.outcome, found.values.name
    if np.isnan(found.p):
        return f"The groups of {name} cannot be compared: too few were followed to an event."
    clear, adjusted = found.p <= LEVEL, bool(ratios and ratios.covariates)
    if found.are_halves:
        said, figures = _tie(found, found.summary.loc[HIGHER, "z"], clear=clear), halves(found)
    else:
        differs = "differs" if clear else "does not differ clearly"
        said, figures = f"{capital(subject(outcome))} {differs} by {name}", _extremes(found)
    said += f": {figures}" * (not adjusted)
    said += f" ({'' if outcome.time is None else 'log-rank '}p = {_P(found.p)})."
    if ratios and adjusted:
        p = ratios.adjusted_p
        then = "no model can be fitted" if np.isnan(p) else f"p = {_P(p)}"
        how = "Unsplit, and allowing" if found.are_halves else "Allowing"
        said += f" {how} for {name_some(ratios.covariates, 3)}, {then}."
    weighted = found.question.metric == "weighted" and split is not None and split.is_curvature
    return said + " Distances are weighted." * weighted


def one_of_many(found: Groups, split: Split, finding: pd.Series) -> str:
    """A gene or an edge, with its q once that is known."""
    asked, among = found.question, counted(int(finding["count"]), split.kind)
    if "q" not in finding:
        rank = f"ranks {finding['rank']:,.0f} of {among} in its tie to {_to(asked.outcome)}"
        return f"{found.values.name} {rank}.{allowing(asked)}"
    tie = _tie(found, finding["z"], clear=finding["q"] <= LEVEL)
    return f"{tie} (false discovery rate q = {_P(finding['q'])} among {among}).{allowing(asked)}"


def halves(found: Groups) -> str:
    """The higher group's figure, and the lower's."""
    higher, lower = (_figure(found, name) for name in (HIGHER, LOWER))
    if "median" not in found.summary:
        return f"{higher} have “{found.question.outcome.classes[1]}” if higher, {lower} if lower"
    if found.summary["median"].isna().all():
        return "neither group reaches its median"
    if found.summary["median"].notna().all():
        lower = lower.partition(" ")[0]  # the unit has been said
    return f"median {higher} if higher, {lower} if lower"


def as_well(rivals: Rivals, does: str = "do as well", one_does: str = "does as well") -> str:
    """How many shuffles match the real network."""
    count, every = rivals.as_good, len(rivals.others)
    some = "None of" if not count else "All" if count == every > 1 else f"{count:,} of"
    return f"{some} {counted(every, 'gene shuffle')} {agreeing(count, one_does, does)}."


def shuffles(rivals: Rivals, kind: str = "network") -> str:
    """`kind` is that of the split."""
    if kind == "network":
        return as_well(rivals)
    rest = f"{'an edge' if kind == 'edge' else 'a gene'} as strong"
    return as_well(rivals, f"have {rest}", f"has {rest}")


def shuffles_explained(rivals: Rivals, kind: str = "network") -> str:
    """With what follows from them."""
    if rivals.p <= LEVEL:
        meaning = "That suggests that it matters which gene sits where in the network."
    elif not rivals.as_good:
        meaning = "These are too few shuffles to show that the network matters."
    else:
        meaning = "So this does not show that it matters which gene sits where in the network."
    return f"{shuffles(rivals, kind)} {meaning}"


def against_expression(found: Ratios) -> str:
    """Whether a curvature tells more than its genes' expression does."""
    if found.closest is None:
        return ""
    among = {"network": "the network's genes", "gene": "this gene and its neighbours"}.get(
        found.split.kind, "the edge's genes and their neighbours"
    )
    said = (
        f"Of {among}, {found.closest[0]} follows this curvature most "
        f"closely in expression (r = {written(found.closest[1], '.2f')})."
    )
    beyond = found.rows[found.rows.index.get_level_values("model") == BEYOND].dropna(subset="ratio")
    if beyond.empty:
        return said
    ratio, low, high = beyond.iloc[0][["ratio", "low", "high"]]
    told = " It then tells nothing clear of its own." * bool(low <= 1 <= high)
    controls = found.rows[found.rows["role"] == "control"].index.unique("variable")
    return (
        f"{said} Allowing for {name_some([*found.covariates, *controls], 8)}, the curvature's "
        f"{ratio_name(found.question.outcome)} is {interval(ratio, low, high)}.{told}"
    )


def interval(value: float, low: float, high: float) -> str:
    """
    >>> interval(0.572, 0.431, 0.76), interval(1234.6, 0.0004, 3e9)
    ('0.57 (0.43 to 0.76)', '1,235 (0.0004 to 3e+09)')
    """
    texts = (
        f"{one:.2f}" if 0.095 <= one < 10 else f"{one:,.0f}" if 10 <= one < 1e6 else f"{one:.2g}"
        for one in (value, low, high)
    )
    return "no finite estimate" if np.isnan(value) else "{} ({} to {})".format(*texts)


def about_groups(found: Groups) -> list[str]:
    """The caution for patients who are in no group."""
    lacking = len(found.question.patients) - len(found.values)
    said = f"Left out, for lack of a single value of {found.values.name}"
    return [f"{said}: {counted(lacking, 'patient')}."] * bool(lacking)


def strongest(asked: Question, rows: pd.DataFrame, kind: str) -> str:
    """A screen of each "edge" or "gene": how many stand out, once that is known, and the first."""
    name = name_of(rows.index[0])
    if "q" not in rows:
        said = (
            f"Of {counted(len(rows), kind)}, none is more tied to {_to(asked.outcome)} than {name}."
        )
    else:
        said = f"{discoveries(asked, rows, kind)} {_first(rows)} (q = {_P(rows['q'].iloc[0])})."
    return said + allowing(asked)


def discoveries(asked: Question, rows: pd.DataFrame, kind: str) -> str:
    count = int((rows["q"] <= LEVEL).sum())
    some = capital(out_of(count, len(rows), kind, "is", "are"))
    return f"{some} tied to {_to(asked.outcome)} {AT_THE_RATE}."


def by_expression(asked: Question, rows: pd.DataFrame) -> str:
    """The screen's control."""
    said = discoveries(asked, rows, "gene")
    return f"By expression alone, {in_a_sentence(said)} {_first(rows)}."


def _first(rows: pd.DataFrame) -> str:
    first = "strongest" if rows["q"].iloc[0] <= LEVEL else "nearest"
    return f"The {first} is {name_of(rows.index[0])}"


def _to(outcome: Outcome) -> str:
    return outcome.name if outcome.time is None else subject(outcome)


def _tie(found: Groups, z: float, *, clear: bool) -> str:
    outcome, name = found.question.outcome, str(found.values.name)
    if clear:
        return f"Higher {name} goes with {direction(outcome, z)}"
    return f"{capital(name)} shows no clear tie to {_to(outcome)}"


def _figure(found: Groups, group: str) -> str:
    row, unit = found.summary.loc[group], found.question.outcome.unit
    if "share" in row:
        return percent(row["share"])
    return "not reached" if np.isnan(row["median"]) else time_in(unit, row["median"])


def _extremes(found: Groups) -> str:
    """The lowest and the highest of the groups' figures."""
    timed = "median" in found.summary
    figures = found.summary["median" if timed else "share"].fillna(np.inf)
    least, most = figures.idxmin(), figures.idxmax()
    if least == most:
        if np.isinf(figures[least]):
            return "no group reaches its median"
        return f"{'median ' * timed}{_figure(found, least)} in each group"
    ends = [f"{_figure(found, name)} for {name}" for name in (least, most)]
    span = " and ".join(ends) if len(figures) == 2 else f"from {ends[0]} to {ends[1]}"
    return f"{'median ' * timed}{span}"
