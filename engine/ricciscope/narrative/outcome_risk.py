"""A risk score in plain words, and the outcome's part of the methods paragraph."""

from dataclasses import replace

from ricciscope.columns.column import written
from ricciscope.errors import name_some
from ricciscope.io.receipts import counted
from ricciscope.narrative.outcome import allowing, subject
from ricciscope.outcome.screen import PERMUTATIONS
from ricciscope.outcome.shuffles import SHUFFLES
from ricciscope.stats.permutation import LEVEL
from ricciscope.study import outcome_risk
from ricciscope.study.outcome import Question
from ricciscope.study.outcome_risk import SOURCES, Trial
from ricciscope.study.outcome_screen import Rivals

HELD_OUT = (
    "Each patient's score comes from folds that lacked them. These groups have no log-rank p, "
    "which would be too small: the test is to permute the outcomes and fit it all again."
)
NO_COVARIATES = "The score is not adjusted, so it may only repeat what age or grade already tell."


def score(asked: Question, chance: Rivals | None) -> str:
    """The cross-validated concordances, and once it is known whether the first is chance."""
    curvature, expression = (outcome_risk.score(asked, one).concordance for one in SOURCES)
    verdict = ""
    if chance is not None:
        than = "better than chance" if chance.p <= LEVEL else "not clearly better than chance"
        verdict = f", {than} (p = {chance.p:.2g})"
    return (
        f"A score from the edges' curvature ranks {curvature:.0%} of unseen pairs of patients "
        f"rightly{verdict}; one from the same genes' expression, {expression:.0%}."
    ) + allowing(replace(asked, adjust=()))


def trial(found: Trial) -> str:
    """How the scores did in the second study."""
    second, (curvature, expression) = found.groups.question, found.scores.to_dict("records")
    than = "better than" if curvature["low"] > 0.5 else "not clearly better than"
    if curvature["high"] < 0.5:
        than = "worse than"
    return (
        f"In {second.study.title}, the unchanged score ranks {curvature['concordance']:.0%} of "
        f"pairs of patients rightly ({curvature['low']:.0%} to {curvature['high']:.0%}), {than} "
        f"chance; that from expression, {expression['concordance']:.0%}.{allowing(second)}"
    )


def lead(found: Trial) -> str:
    """Whether curvature carried over better than expression."""
    difference, low, high = (written(one, "+.3f") for one in found.lead)
    verdict = "Neither score is clearly the better"
    if found.lead[1] > 0 or found.lead[2] < 0:
        verdict = f"{'Curvature' if found.lead[0] > 0 else 'Expression'} does better here"
    return (
        f"{verdict}: curvature's concordance less expression's is {difference} (95% interval "
        f"{low} to {high})."
    )


def carried(found: Trial) -> str:
    """What was applied to what."""
    second, (edges, genes) = found.groups.question, found.scores.to_dict("records")
    lacks = (
        f"{int(row['lacking']) or 'none'} of the {counted(int(row['features']), noun)}"
        for row, noun in ((edges, "edge"), (genes, "gene"))
    )
    return (
        f"Tried on {subject(second.outcome)} in {counted(len(second.patients), 'patient')}, "
        f"standardised among themselves. The second study lacks {' and '.join(lacks)}."
    )


def about_trial(found: Trial) -> list[str]:
    """Cautions."""
    first, second, said = found.question.outcome, found.groups.question.outcome, []
    if found.shared:
        said.append(
            f"The two studies share the names of {counted(found.shared, 'sample')}. If those are "
            "the same patients, this is no independent test."
        )
    if {*map(str.casefold, first.classes)} != {*map(str.casefold, second.classes)}:
        said.append(
            f"The classes have other names there: “{second.classes[1]}” is taken to stand for "
            f"“{first.classes[1]}”."
        )
    elif first.time is not None and first.name.casefold() != second.name.casefold():
        said.append(f"The score was fitted to “{first.name}”, and is tried on “{second.name}”.")
    edges = found.scores.loc["edges"]
    if edges["lacking"] > edges["features"] / 2:
        said.append("The second study lacks most of the score's edges, so this says little of it.")
    return said


def methods(asked: Question) -> str:
    """For the methods paragraph: the curves, the screen and their control."""
    outcome, timed = asked.outcome, asked.outcome.time is not None
    events = counted(int(outcome.event.sum()), "event")
    if not timed:
        events = f"{int(outcome.event.sum()):,} with “{outcome.classes[1]}”"
    tests = (
        "Kaplan-Meier curves and the log-rank test, and hazard ratios came from Cox regression "
        "with Efron's method for ties"
        if timed
        else "exact tests, and odds ratios came from logistic regression"
    )
    adjusted = f", adjusted for {name_some(asked.adjust, 12)}" * bool(asked.adjust)
    return (
        f"Each patient's own one-step curvature ({asked.metric} metric) was related to "
        f"“{outcome.name}” in {counted(len(outcome.event), 'patient')} ({events}). Groups, split "
        f"at the median, were compared by {tests}{adjusted}. Edges were screened by the score "
        f"statistic, with false discovery rates from {PERMUTATIONS} permutations of the outcomes."
        f" The controls were the same genes' expression, and {SHUFFLES} shuffles of "
        "the genes over the network."
    )
