"""The tables of a group's screens."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import pandas as pd

from ricciscope.columns.perturb import IN_SCREENS, delta_name
from ricciscope.narrative.background import NOT_SHUFFLED, about_background, of_shuffles
from ricciscope.narrative.cautions import about_fusion
from ricciscope.narrative.focus import of_origin
from ricciscope.narrative.screens import about_doubles
from ricciscope.network.arrays import Pair, pair_name
from ricciscope.perturb.doubles import DoubleKnockouts
from ricciscope.perturb.explanation import Explanation
from ricciscope.perturb.ranking import Screen
from ricciscope.results.table import ResultTable
from ricciscope.stats.permutation import LEVEL
from ricciscope.stats.screen_background import ScreenBackground
from ricciscope.study import screens
from ricciscope.study.focus import origin_of
from ricciscope.study.model import Study

_MOST_PAIR_COLUMNS = 6


def about(study: Study, group: str, pairs: Sequence[Pair]) -> dict[str, object]:
    """What a table about these pairs says of its origin, and of theirs."""
    whose = {"why these pairs": of_origin(origin_of(study, group, pairs))}
    return screens.about(study, group, pairs) | whose


def candidates(
    study: Study, group: str, screen: Screen, background: ScreenBackground | None = None
) -> ResultTable:
    """The genes whose knockout has an effect on any watched pair, and what wiring gives them."""
    return ResultTable(
        _beside(screen.candidates, background, after="largest"),
        screen.columns,
        about(study, group, screen.pairs),
        shuffling(background),
        about_background(background, origin_of(study, group, screen.pairs)),
    )


def against_wiring(study: Study, group: str, background: ScreenBackground) -> ResultTable:
    """Each candidate's effect beside all that is known of its shuffles."""
    rows, pair, watched = background.candidates, background.pair, background.screen.pairs
    return ResultTable(
        _with_edges_named(rows),
        IN_SCREENS,
        about(study, group, watched) | {"finding": of_shuffles(background)},
        ({"pair": pair_name(pair)} if pair else {}) | shuffling(background),
        about_background(background, origin_of(study, group, [pair] if pair else watched)),
    )


def sizes(screen: Screen, pair: Pair | None) -> pd.DataFrame:
    """What is known of the rows of `against_wiring` before the shuffles are."""
    return _with_edges_named(screen.sizes(pair).to_frame())


def by_wiring(table: ResultTable, *, only: bool = False) -> ResultTable:
    """From the smallest p; with `only`, just those beyond wiring. Without p, it stays as it is."""
    if "p" not in table.rows:
        return table
    table = replace(table, rows=table.rows.sort_values("p", kind="stable"))
    beyond = {"only": f"beyond wiring (p ≤ {LEVEL})"}
    return table.narrowed(table.rows["p"] <= LEVEL, beyond) if only else table


def with_shuffled_ranks(table: ResultTable, background: ScreenBackground | None) -> ResultTable:
    """A table of ranks in resamples, with what wiring alone gives beside them."""
    if background is None:
        return replace(table, cautions=[*table.cautions, NOT_SHUFFLED])
    return replace(
        table,
        rows=table.rows.join(background.table["in_top_ten"]),
        columns={**table.columns, "in_top_ten": IN_SCREENS["in_top_ten"]},
        settings={**table.settings, **shuffling(background)},
    )


def shuffling(background: ScreenBackground | None) -> dict[str, object]:
    """The settings that repeat a background."""
    if background is None:
        return {}
    return {"shuffles of the strengths": background.shuffles, "shuffles' seed": background.seed}


def at_a_glance(table: ResultTable, screen: Screen, most: int = _MOST_PAIR_COLUMNS) -> ResultTable:
    """A table of candidates, to be read: past `most` pairs, the largest Δ stands for them all.

    What wiring gives is about the largest, so beside it each pair's own Δ comes last.
    """
    by_pair = [delta_name(pair_name(pair)) for pair in screen.pairs]
    unused = ["disconnects"] * (not table.rows["disconnects"].astype(bool).any())
    if len(by_pair) > most:
        return table.without(*unused, *by_pair)
    if len(by_pair) == 1 or "appears" not in table.rows:
        return table.without(*unused, "largest")
    return table.only(*table.without(*unused, *by_pair).rows, *by_pair)


def ranked(
    study: Study, group: str, screen: Screen, pair: Pair, background: ScreenBackground | None = None
) -> ResultTable:
    """The knockouts or dampened edges that disconnect, weaken and strengthen one pair.

    `background` is that of this pair.
    """
    return ResultTable(
        _with_edges_named(_beside(screen.ranked(pair), background, after="delta")),
        IN_SCREENS,
        about(study, group, screen.pairs),
        {"pair": pair_name(pair)} | shuffling(background),
        about_background(background, origin_of(study, group, [pair])),
    )


def with_outcome(table: ResultTable, outcome: str) -> ResultTable:
    """One part of `ranked`."""
    return table.narrowed(table.rows["outcome"] == outcome, {"only the outcome": outcome})


def counts(study: Study, group: str, screen: Screen) -> ResultTable:
    """How many effects of each kind every pair has."""
    screened = {"screened": "edges" if screen.of_edges else "genes"}
    return ResultTable(screen.summary(), IN_SCREENS, about(study, group, screen.pairs), screened)


def top_curves(study: Study, group: str, edges: Screen, pair: Pair) -> ResultTable:
    sources, settings = about(study, group, edges.pairs), {"pair": pair_name(pair)}
    return ResultTable(screens.top_curves(edges, pair), IN_SCREENS, sources, settings)


def doubles(study: Study, group: str, found: DoubleKnockouts, pair: Pair) -> ResultTable:
    """Two knockouts at once, against their sum."""
    rows = found.table(pair)
    return ResultTable(
        _named(rows, "both", list(map(" + ".join, rows.index))),
        IN_SCREENS,
        about(study, group, found.pairs),
        {"pair": pair_name(pair), "genes combined": " ".join(found.single.index)},
        about_doubles(found),
    )


def moves(study: Study, group: str, why: Explanation) -> ResultTable:
    """One pair's transport, before and after a knockout."""
    settings = {"pair": pair_name(why.pair), "knocked out": " ".join(why.knocked_out)}
    sources = about(study, group, [why.pair]) | {"finding": why.sentence}
    return ResultTable(why.table(), IN_SCREENS, sources, settings, about_fusion([why.pair]))


def by_pair(study: Study, group: str, tables: Mapping[Pair, ResultTable]) -> ResultTable:
    """The same table of several pairs, as one."""
    first = next(iter(tables.values()))
    return replace(
        first,
        rows=pd.concat({pair_name(p): table.rows for p, table in tables.items()}, names=["pair"]),
        sources=about(study, group, list(tables)),
        settings={name: value for name, value in first.settings.items() if name != "pair"},
        cautions=list(dict.fromkeys(one for table in tables.values() for one in table.cautions)),
    )


def _beside(rows: pd.DataFrame, background: ScreenBackground | None, *, after: str) -> pd.DataFrame:
    if background is None:
        return rows
    names, added = list(rows), background.table.filter(["appears", "p", "q"]).loc[rows.index]
    at = names.index(after) + 1
    return pd.concat([rows[names[:at]], added, rows[names[at:]]], axis=1)


def _with_edges_named(rows: pd.DataFrame) -> pd.DataFrame:
    return (
        _named(rows, "edge", list(map(pair_name, rows.index))) if rows.index.nlevels == 2 else rows
    )


def _named(rows: pd.DataFrame, name: str, names: list[str]) -> pd.DataFrame:
    """Rows of two genes that are no watched pair. The genes become columns."""
    return rows.reset_index().set_axis(pd.Index(names, name=name))
