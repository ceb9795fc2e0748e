"""What a screen found, in a sentence."""

from collections.abc import Sequence

from ricciscope.columns.perturb import PERTURB
from ricciscope.errors import name_some
from ricciscope.io.receipts import counted
from ricciscope.narrative.background import of_background
from ricciscope.narrative.counts import out_of
from ricciscope.narrative.words import capital, name_of
from ricciscope.network.arrays import Pair, pair_name
from ricciscope.perturb.doubles import DoubleKnockouts
from ricciscope.perturb.effects import DISCONNECTED, EFFECT_THRESHOLD
from ricciscope.perturb.ranking import Screen
from ricciscope.stats.screen_background import ScreenBackground
from ricciscope.study.model import Study
from ricciscope.targets.reported import are_the_papers

NOT_LETHALITY = "This is about curvature, and says nothing about cell death."
VERBS = {DISCONNECTED: "disconnect", "lowered": "weaken", "raised": "strengthen"}
"""What a knockout with each outcome does to a pair."""


def of_watched(study: Study, group: str, pairs: Sequence[Pair]) -> str:
    """What a sentence about all watched pairs adds, if they are not the study's own."""
    own = set(map(frozenset, pairs)) == set(map(frozenset, study.watched_pairs(group)))
    return "" if own else f" You watch {name_some(map(pair_name, pairs), most=3)}."


def of_candidates(screen: Screen, background: ScreenBackground | None = None) -> str:
    """How many knockouts have an effect on any watched pair, and how many go beyond wiring.

    It tells of the largest effect if that disconnects a pair, or if there is no `background`.
    """
    found = screen.candidates
    some = out_of(len(found), len(screen.delta), "knockout", "changes", "change")
    start = f"{capital(some)} the curvature of a watched pair"
    if found.empty:
        return f"{start}."
    start += f"{', as in the paper' * are_the_papers(found.index)}."
    wiring = of_background(background)
    if wiring and not found["disconnects"].iloc[0]:
        return start + wiring
    gene, delta = found.index[0], found["largest"].iloc[0]
    pair = pair_name(screen.most_moved([gene])[0])
    verb = "raises" if delta > 0 else "lowers"
    effect = (
        f"disconnects {pair}"
        if found["disconnects"].iloc[0]
        else f"{verb} {pair} by {abs(delta):.3g}"
    )
    return f"{start} {gene} has the largest effect: it {effect}.{wiring}"


def of_pair(screen: Screen, pair: Pair, background: ScreenBackground | None = None) -> str:
    """How many knockouts or dampened edges disconnect, lower and raise one pair."""
    noun = "dampened edge" if screen.of_edges else "knockout"
    parts: list[str] = []
    for outcome, rows in screen.ranked(pair).groupby("outcome", sort=False):
        if outcome == DISCONNECTED or len(rows) == 1:
            which = name_some(map(name_of, rows.index), most=3)
        else:
            which = f"{name_of(rows.index[0])} most"
        whom = "it" if parts else pair_name(pair)
        parts.append(f"{len(rows):,} {VERBS[outcome]}{'s' * (len(rows) == 1)} {whom} ({which})")
    found = name_some(parts) or f"none changes {pair_name(pair)}"
    return f"Of {counted(len(screen.delta), noun)}, {found}.{of_background(background)}"


def of_doubles(doubles: DoubleKnockouts, pair: Pair) -> str:
    """How many double knockouts differ from the sum of their parts, and which most."""
    table, name = doubles.table(pair), pair_name(pair)
    if table.empty:
        return "There are fewer than two candidates, so none can be combined."
    both, top = name_some(table.index[0]), table.iloc[0]
    if (table["joint"].isna() & table["sum"].notna()).any():
        return f"Knocking out both {both} disconnects {name}, which neither does alone."
    differ = int((table["excess"].abs() > EFFECT_THRESHOLD).sum())
    if not differ:
        whom = "of those combined" if doubles.left_out else "candidates"
        return f"No two {whom} move the curvature of {name} by more or less than their sum."
    joint, total = map(PERTURB["delta"].write, top[["joint", "sum"]])
    return (
        f"For {differ:,} of {counted(len(table), 'double knockout')}, the change in the curvature "
        f"of {name} differs from the sum of the two. {both} differ most: {joint} "
        f"together, against a sum of {total}."
    )


def about_doubles(doubles: DoubleKnockouts) -> list[str]:
    left_out = counted(len(doubles.left_out), "candidate")
    return [NOT_LETHALITY, *[f"Not combined: {left_out}."] * bool(doubles.left_out)]
