"""The tables of a group's screens."""

from collections.abc import Mapping
from dataclasses import replace

import pandas as pd

from ricciscope.columns.perturb import IN_SCREENS, delta_name
from ricciscope.narrative.cautions import about_fusion
from ricciscope.narrative.screens import about_doubles
from ricciscope.network.arrays import Pair, pair_name
from ricciscope.perturb.doubles import DoubleKnockouts
from ricciscope.perturb.explanation import Explanation
from ricciscope.perturb.ranking import Screen
from ricciscope.results.table import ResultTable
from ricciscope.study import screens
from ricciscope.study.model import Study

_MOST_PAIR_COLUMNS = 6


def candidates(study: Study, group: str, screen: Screen) -> ResultTable:
    """The genes whose knockout has an effect on any watched pair."""
    return ResultTable(screen.candidates, screen.columns, screens.about(study, group, screen.pairs))


def at_a_glance(table: ResultTable, screen: Screen, most: int = _MOST_PAIR_COLUMNS) -> ResultTable:
    """A table of candidates, to be read: past `most` pairs, the largest Δ stands for them all."""
    by_pair = [delta_name(pair_name(pair)) for pair in screen.pairs]
    unused = ["disconnects"] * (not table.rows["disconnects"].astype(bool).any())
    return table.without(*unused, *(by_pair if len(by_pair) > most else ["largest"]))


def ranked(study: Study, group: str, screen: Screen, pair: Pair) -> ResultTable:
    """The knockouts or dampened edges that disconnect, weaken and strengthen one pair."""
    rows = screen.ranked(pair)
    if rows.index.nlevels == 2:
        rows = _named(rows, "edge", list(map(pair_name, rows.index)))
    about = screens.about(study, group, screen.pairs)
    return ResultTable(rows, IN_SCREENS, about, {"pair": pair_name(pair)})


def with_outcome(table: ResultTable, outcome: str) -> ResultTable:
    """One part of `ranked`."""
    return table.narrowed(table.rows["outcome"] == outcome, {"only the outcome": outcome})


def counts(study: Study, group: str, screen: Screen) -> ResultTable:
    """How many effects of each kind every pair has."""
    screened = {"screened": "edges" if screen.delta.index.nlevels == 2 else "genes"}
    about = screens.about(study, group, screen.pairs)
    return ResultTable(screen.summary(), IN_SCREENS, about, screened)


def top_curves(study: Study, group: str, edges: Screen, pair: Pair) -> ResultTable:
    about, settings = screens.about(study, group, edges.pairs), {"pair": pair_name(pair)}
    return ResultTable(screens.top_curves(edges, pair), IN_SCREENS, about, settings)


def doubles(study: Study, group: str, found: DoubleKnockouts, pair: Pair) -> ResultTable:
    """Two knockouts at once, against their sum."""
    rows = found.table(pair)
    return ResultTable(
        _named(rows, "both", list(map(" + ".join, rows.index))),
        IN_SCREENS,
        screens.about(study, group, found.pairs),
        {"pair": pair_name(pair), "genes combined": " ".join(found.single.index)},
        about_doubles(found),
    )


def moves(study: Study, group: str, why: Explanation) -> ResultTable:
    """One pair's transport, before and after a knockout."""
    settings = {"pair": pair_name(why.pair), "knocked out": " ".join(why.knocked_out)}
    about = screens.about(study, group, [why.pair]) | {"finding": why.sentence}
    return ResultTable(why.table(), IN_SCREENS, about, settings, about_fusion([why.pair]))


def by_pair(study: Study, group: str, tables: Mapping[Pair, ResultTable]) -> ResultTable:
    """The same table of several pairs, as one."""
    first = next(iter(tables.values()))
    return replace(
        first,
        rows=pd.concat({pair_name(p): table.rows for p, table in tables.items()}, names=["pair"]),
        sources=screens.about(study, group, list(tables)),
        settings={name: value for name, value in first.settings.items() if name != "pair"},
        cautions=list(dict.fromkeys(one for table in tables.values() for one in table.cautions)),
    )


def _named(rows: pd.DataFrame, name: str, names: list[str]) -> pd.DataFrame:
    """Rows of two genes that are no watched pair. The genes become columns."""
    return rows.reset_index().set_axis(pd.Index(names, name=name))
