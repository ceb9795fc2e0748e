"""How a screen compares with what the wiring gives anyway, in a sentence."""

from collections.abc import Sequence

import pandas as pd

from ricciscope.errors import name_some
from ricciscope.io.receipts import counted
from ricciscope.narrative.counts import agreeing, out_of, percent, so_many
from ricciscope.narrative.focus import NO_P_VALUE
from ricciscope.narrative.uncertainty import FIRM, share_as_count
from ricciscope.narrative.words import capital, name_of
from ricciscope.network.arrays import Pair, pair_name
from ricciscope.stats.permutation import LEVEL
from ricciscope.stats.screen_background import ScreenBackground
from ricciscope.study.focus import Origin

NOT_REPLICATION = (
    "Beyond wiring means that an effect rests on this cohort's strengths, "
    "and not that other patients would give it again."
)
UNTESTED = "These pairs have no p here, so nothing can be ranked or filtered by it."
NOT_SHUFFLED = "Not compared with shuffled strengths: wiring alone may give these effects too."
_NAME_A_PAIR = "A pair that you name beforehand does get them."


def of_background(found: ScreenBackground | None) -> str:
    """What a sentence that has counted the effects goes on to say."""
    if found is None or found.candidates.empty:
        return ""
    if not found.tested:
        return f" Wiring alone gives {_by_wiring(found)}.{_without_p(found)}"
    held = int((found.beyond["q"] <= LEVEL).sum())
    holding = f"; {so_many(held, 'holds', 'hold')} up once every test is counted"
    return (
        f" {capital(_against_chance(found, f' (p ≤ {LEVEL})'))}{holding * bool(len(found.beyond))}."
    )


def of_shuffles(found: ScreenBackground) -> str:
    """What the shuffles gave, and which candidates go beyond them."""
    if found.candidates.empty:
        return "There is no effect to compare with shuffled strengths."
    gave = f"{counted(found.shuffles, 'shuffle')} of the strengths "
    gave += f"{agreeing(found.shuffles, 'gives', 'give')} {_by_wiring(found)}."
    return f"{gave} {of_the_first(found)}".rstrip()


def of_the_first(found: ScreenBackground) -> str:
    """The largest effect beside the shuffles', and those that go beyond wiring."""
    rows, said = found.candidates, []
    if rows["effect"].notna().any():
        largest = rows.sort_values("effect", ascending=False, kind="stable").iloc[0]
        said.append(
            f"{name_of(largest.name)} changes curvature most here; "
            f"it is first in {percent(largest['first'])} of the shuffles."
        )
    if count := len(found.beyond):
        said.append(
            f"Beyond wiring: {name_some(map(name_of, found.beyond.index), most=10)}; "
            f"{percent((found.by_chance >= count).mean())} of shuffles have as many."
        )
    return " ".join(said)


def of_one(found: ScreenBackground | None, screened: str | Pair) -> str:
    """What a sentence about one knockout or dampened edge goes on to say."""
    if found is None or screened not in found.candidates.index:
        return ""
    row, name = found.table.loc[screened], name_of(screened)
    start = f" With shuffled strengths, {name} has an effect in {percent(row['appears'])} of runs"
    if not found.tested or pd.isna(row["effect"]):
        return f"{start}."
    if row["p"] > LEVEL:
        return f"{start}; its size cannot be told from wiring (p = {row['p']:.2g})."
    holds = "and still does" if row["q"] <= LEVEL else "but not"
    return (
        f"{start}; its size goes beyond wiring (p = {row['p']:.2g}), "
        f"{holds} once every test is counted (q = {row['q']:.2g})."
    )


def of_funnels_start(found: ScreenBackground | None) -> str:
    """How a sentence ends that has counted the candidates, in few words."""
    if found is None:
        return "."
    if not found.tested:
        return f"; wiring alone gives {_by_wiring(found)}."
    return f"; {_against_chance(found, '')}."


def of_shortlisted(found: ScreenBackground | None, left: Sequence[str]) -> str:
    """Which of the genes that are left go beyond wiring."""
    if found is None or not left:
        return ""
    if not found.tested:
        return _without_p(found)
    among = [gene for gene in found.beyond.index if gene in left]
    if len(left) == 1:
        return f" {left[0]} {'goes beyond' if among else 'cannot be told from'} wiring."
    return (
        f" Beyond wiring: {'all' if len(among) == len(left) else name_some(among, 10) or 'none'}."
    )


def of_stability(
    table: pd.DataFrame, pair: Pair, resamples: int, found: ScreenBackground | None
) -> str:
    """`table` is `ScreenStability.table` for that pair, and `found` its background."""
    if table.empty:
        return f"No candidate changes the curvature of {pair_name(pair)}."
    first, firm = table.iloc[0], (table["same_sign"] >= FIRM).sum()
    start = (
        f"For {pair_name(pair)}, "
        f"{out_of(firm, len(table), 'candidate', 'keeps its', 'keep their')} "
        f"direction in {FIRM:.0%} of resamples. "
        f"The first, {name_of(first.name)},"
    )
    if found is None:  # a high rank would read as support until the shuffles stand beside it
        return f"{start} keeps it in {share_as_count(first['same_sign'], resamples)}."
    return (
        f"{start} stays in the top ten in {percent(first['top_ten'])} of them; with shuffled "
        f"strengths it is there in {percent(found.table.loc[first.name, 'in_top_ten'])}."
    )


def about_background(found: ScreenBackground | None, origin: Origin) -> list[str]:
    """The cautions on a table of candidates. `origin` is that of the pairs that are judged."""
    untested = why_untested(origin)
    if found is None:
        return [NOT_SHUFFLED, *untested]
    return untested or [NOT_REPLICATION] * (not found.beyond.empty)


def why_untested(origin: Origin) -> list[str]:
    """Why these pairs get no p, and what to do; nothing if they do get one."""
    chosen = name_some(map(pair_name, origin.suggested), most=3)
    return [f"This data chose {chosen}. {NO_P_VALUE} {_NAME_A_PAIR}"] * origin.from_data


def _against_chance(found: ScreenBackground, defined: str) -> str:
    return (
        f"{so_many(len(found.beyond), 'goes', 'go')} beyond wiring{defined}, "
        f"where chance would give {found.by_chance.mean():,.1f}"
    )


def _by_wiring(found: ScreenBackground) -> str:
    rows = found.candidates
    if len(rows) == 1:
        return f"this effect {percent(rows['appears'].iloc[0])} of the time"
    return f"{rows['appears'].sum():,.0f} of these {len(rows):,} effects on average"


def _without_p(found: ScreenBackground) -> str:
    several = found.pair is None and len(found.screen.pairs) > 1
    return f" This data chose {'the pairs' if several else 'the pair'}, so there is no p-value."
