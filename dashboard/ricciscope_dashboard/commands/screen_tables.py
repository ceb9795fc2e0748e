"""What `ricciscope screen` says, prints and writes for each of its tables."""

from dataclasses import dataclass, field

import pandas as pd

from ricciscope.columns import written
from ricciscope.errors import InputError
from ricciscope.narrative import screens as sentences
from ricciscope.narrative.targets import of_enrichment, of_funnel
from ricciscope.network.arrays import NetworkArrays, Pair, pair_name
from ricciscope.perturb.doubles import NOT_LETHALITY, DoubleKnockouts
from ricciscope.perturb.explanation import Explanation
from ricciscope.perturb.ranking import Screen
from ricciscope.study import targets
from ricciscope.study.model import Study


@dataclass(frozen=True)
class Result:
    """`table` is written whole; `printed` is what of it fits a terminal."""

    sentences: list[str]
    table: pd.DataFrame
    printed: list[pd.DataFrame]
    about: dict[str, object] = field(default_factory=dict)


def read_pair(network: NetworkArrays, typed: str) -> Pair:
    if len(genes := typed.split(",")) != 2:
        raise InputError(f"{typed} is not a pair. Write two genes with a comma, as in FLI1,ETV6.")
    return network.symbol(genes[0]), network.symbol(genes[1])


def candidates(screen: Screen) -> Result:
    table = screen.candidates
    return Result([sentences.of_candidates(screen)], table, [_brief(table, [])])


def ranked(screen: Screen) -> Result:
    """Each outcome of each pair is printed apart, so that the first rows show them all."""
    table = _by_pair({pair: screen.ranked(pair) for pair in screen.pairs})
    shown = table.assign(
        delta=[written("largest", value) for value in table["delta"]],  # with all its digits
        direct=table["direct"].map({True: "direct", False: ""}),
    ).drop(columns=["place", "hops"])
    parts = [rows for _, rows in shown.groupby(["pair", "outcome"], sort=False)]
    return Result([sentences.of_pair(screen, pair) for pair in screen.pairs], table, parts)


def doubles(found: DoubleKnockouts) -> Result:
    tables = {pair: found.table(pair) for pair in found.joint.columns}
    said = [*(sentences.of_doubles(found, pair) for pair in tables), NOT_LETHALITY]
    parts = [_by_pair({pair: table.drop(columns="outcome")}) for pair, table in tables.items()]
    return Result(said, _by_pair(tables), parts, {"caution": NOT_LETHALITY})


def explanations(found: list[Explanation]) -> Result:
    table = _by_pair({why.pair: why.table() for why in found})
    moves = table.drop(columns=["origin", "destination"]).groupby(["pair", "state"], sort=False)
    about: dict[str, object] = {"knocked out": " ".join(found[0].knocked_out)}
    return Result([why.sentence for why in found], table, [rows for _, rows in moves], about)


def target_list(
    study: Study, group: str, screen: Screen, disease: str | None, keep: list[str] | None
) -> Result:
    """Every candidate under the usual funnel; or only those that pass the filters to `keep`."""
    found = targets.targets(study, group, screen, disease=disease)
    steps, table = keep or found.usual_steps, found.passing(keep or [])
    advice = [f"{found.columns[name].label}: no data. {how}" for name, how in found.missing.items()]
    funnel = [
        f"  {row.Index}: {row.remaining:,}"
        + f" (no data on {row.no_data:,} more)" * bool(row.no_data)
        for row in found.funnel(steps).iloc[1:].itertuples()
    ]
    said = [of_funnel(found, steps), *funnel, *advice]
    return Result(said, table, [_brief(table, steps)], found.about(keep or []))


def enrichment(
    screen: Screen, sets: str | None, genes: list[str] | None, *, genome: bool
) -> Result:
    table = targets.enrichment(
        screen,
        sets or targets.collections()[0],
        genes=genes,
        background="genome" if genome else "screened",
    )
    said = [of_enrichment(table), f"The background is {table.attrs['background'].lower()}."]
    return Result(said, table, [table[["overlap", "set_size", "p", "q"]]], table.attrs)


def _by_pair(tables: dict[Pair, pd.DataFrame]) -> pd.DataFrame:
    return pd.concat({pair_name(pair): table for pair, table in tables.items()}, names=["pair"])


def _brief(table: pd.DataFrame, more: list[str]) -> pd.DataFrame:
    cut = ["disconnects"] if table["disconnects"].any() else []
    return table[["hops", "largest", *cut, *more]]
