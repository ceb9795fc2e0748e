"""Whether a finding holds in a second cohort, in plain words."""

import math
from collections.abc import Sequence

import pandas as pd

from ricciscope.columns.replication import REPLICATION
from ricciscope.errors import name_some
from ricciscope.io.receipts import counted
from ricciscope.narrative.counts import agreeing, out_of, so_many
from ricciscope.narrative.network import at_threshold
from ricciscope.network.arrays import Pair, pair_name
from ricciscope.stats.permutation import LEVEL
from ricciscope.stats.replication import Replication
from ricciscope.study.replication import Cohorts

ANY_TWO_AGREE = (
    "Any two cohorts on one network agree somewhat, even on noise, because they share its wiring. "
    "Only agreement above that of shuffled strengths comes from the patients."
)


def of_agreement(found: Replication) -> str:
    """The headline. Each claim is a count of shuffles, so it needs no distribution."""
    if math.isnan(found.agreement):
        return "In one of these cohorts every edge has the same curvature, so none can be ranked."
    shuffled, write = found.shuffled_agreement, REPLICATION["agreement"].write
    as_high = int((shuffled >= found.agreement).sum())
    verdict = f"{out_of(as_high, len(shuffled), 'shuffle', 'agrees', 'agree')} as well"
    verdict += ", so wiring could explain it" * bool(as_high)
    return (
        f"The two cohorts' curvatures agree at {write(found.agreement)}, against "
        f"{write(shuffled.mean())} from wiring alone: {verdict}."
    )


def of_design(chosen: Cohorts, found: Replication) -> str:
    (first, second), sizes, used = chosen.names, chosen.sizes, found.settings
    cut = f" The larger is the mean of {used['subsamples']} subsamples of {used['n']}."
    return (
        f"First: {first}, {sizes[0]} patients. Second: {second}, {sizes[1]} patients."
        f"{cut * (sizes[0] != sizes[1])} They share {counted(len(found.curvature), 'edge')}."
    )


def of_passing(found: Replication, threshold: float) -> str:
    both, by_wiring = found.passing_both(threshold)
    return (
        f"The filter{at_threshold(threshold)} keeps {counted(both, 'edge')} in both cohorts; with "
        f"the smaller one's strengths shuffled, {by_wiring:,.0f}."
    )


def of_focus(rows: pd.DataFrame, threshold: float) -> str:
    """`rows` are the focus genes' edges, from `Replication.table`."""
    here = rows[rows["passes_in"].isin(["first", "both"])]
    test = f"the filter{at_threshold(threshold)}"
    if rows.empty:
        return "The two networks share no edge of these genes."
    if here.empty:
        return f"In the first cohort, {test} keeps no edge of these genes."
    again = list(map(pair_name, here.index[here["passes_in"] == "both"]))
    return (
        f"Of the {counted(len(here), 'edge')} that {test} keeps in the first cohort, it keeps "
        f"{len(again) or 'none'} in the second{f' ({name_some(again, most=3)})' * bool(again)}. "
        f"Wiring alone would keep {here['shuffled_passes'].sum():.1f}."
    )


def of_candidates(rows: pd.DataFrame) -> str:
    """`rows` are from `study.replication.candidates`."""
    if rows.empty:
        return "No knockout has an effect in the first cohort and was screened in the second."
    again = int(rows["recurs"].sum())
    sentence = (
        f"Of the {counted(len(rows), 'candidate')} that both cohorts screen, "
        f"{so_many(again, 'has', 'have')} an effect in the second too"
    )
    if "appears" not in rows:
        return f"{sentence}."
    sentence += f"; wiring alone would give {rows['appears'].sum():.0f}."
    if "p" not in rows:
        return sentence
    beyond = rows.index[rows["p"] <= LEVEL]
    return (
        f"{sentence} There, {len(beyond) or 'none'} of them {agreeing(len(beyond), 'goes', 'go')} "
        f"beyond wiring{f' ({name_some(beyond, most=4)})' * bool(len(beyond))}, and chance gives "
        f"{rows['appears'].clip(upper=LEVEL).sum():.1f}."
    )


def left_out(chosen: Cohorts, pairs: Sequence[Pair], shared: Sequence[Pair]) -> list[str]:
    """The caution for watched pairs that the second cohort lacks."""
    lacking = [pair_name(pair) for pair in pairs if pair not in shared]
    return [f"Left out, as {chosen.names[1]} lacks a gene: {name_some(lacking)}."] * bool(lacking)


def cautions(chosen: Cohorts) -> list[str]:
    """What makes the second cohort less than an independent check."""
    said = []
    if shared := chosen.in_both:
        said.append(
            f"Both cohorts name {counted(len(shared), 'patient')} ({name_some(shared, most=2)}). "
            "If these are the same people, the second is no independent check."
        )
    if chosen.study.simulated != chosen.other.simulated:
        said.append(
            "One of these cohorts is simulated, so their agreement says nothing of patients."
        )
    return said
