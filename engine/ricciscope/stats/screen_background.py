"""Whether a screen's effects go beyond what the wiring gives at any strengths."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd

from ricciscope.jobs import Array, Progress, Rng, run, seed_of
from ricciscope.network.arrays import Network, Pair
from ricciscope.perturb.ranking import Screen, pair_position
from ricciscope.perturb.screens import plan_edge_screen, plan_knockout_screen
from ricciscope.stats.permutation import LEVEL, false_discovery_rates, p_of_any
from ricciscope.stats.shuffled_screens import effects, plan_shuffled_screens

SHUFFLES = 999
_BORROWED_EFFECTS = 3


@dataclass(frozen=True, eq=False)
class ScreenBackground:
    """A screen beside its shuffles.

    Attributes:
        pair: The one whose Δ is judged. With None, the largest over the watched pairs is.
        table: By screened gene or edge: `effect`, `appears`, `p` and `q`; the shuffles' `usual`
            effect and their `reach`, which an effect must pass for p ≤ 0.05; and the shares of
            shuffles in which it is `first` and `in_top_ten`.
        by_chance: For each shuffle, how many of its own effects go beyond wiring.
    """

    screen: Screen
    pair: Pair | None
    table: pd.DataFrame
    by_chance: Array
    seed: int

    @property
    def shuffles(self) -> int:
        return len(self.by_chance)

    @property
    def tested(self) -> bool:
        """Whether there are p and q."""
        return "p" in self.table

    @cached_property
    def candidates(self) -> pd.DataFrame:
        """The rows with an effect: those that disconnect, then by size."""
        return self.table.loc[self.screen.sizes(self.pair).index]

    @property
    def beyond(self) -> pd.DataFrame:
        """The rows that go beyond wiring, from the smallest p; none if nothing was tested."""
        rows = self.candidates
        if not self.tested:
            return rows.iloc[:0]
        return rows[rows["p"] <= LEVEL].sort_values("p", kind="stable")

    def untested(self) -> "ScreenBackground":
        """Without p and q, as befits pairs that were chosen from the same data."""
        return replace(self, table=self.table.drop(columns=["p", "q"]))


def screen_background(
    network: Network,
    pairs: Iterable[Pair],
    *,
    edges: bool = False,
    shuffles: int = SHUFFLES,
    rng: Rng = 0,
    workers: int | None = None,
    progress: Progress | None = None,
) -> pd.DataFrame:
    """The knockout screen, or with `edges` the edge screen, against shuffled strengths.

    By screened gene or edge: `effect` is its largest |Δ| over the pairs that stay connected, and
    `appears` the share of shuffles in which it has an effect at all. p = (1 + b)/(1 + B), where b
    of the B shuffles give it an effect at least as large. q is the false discovery rate, from the
    pooled shuffles. Neither is valid for pairs that were chosen by looking at these strengths.

    >>> import networkx as nx
    >>> screen_background(nx.complete_graph("ABCD"), [("A", "B")], shuffles=9).loc["C"].round(3)
    effect     0.167
    appears    1.000
    p          1.000
    q          1.000
    Name: C, dtype: float64
    """
    plan, seed = plan_edge_screen if edges else plan_knockout_screen, seed_of(rng)
    screen = run(plan(network, pairs), workers=workers)
    job = plan_shuffled_screens(screen, shuffles=shuffles, seed=seed)
    shuffled = run(job, workers=workers, progress=progress)
    table = judge(screen, shuffled, shuffles=shuffles, seed=seed).table
    table = table[["effect", "appears", "p", "q"]].copy()
    table.attrs = {**screen.delta.attrs, "shuffles": int(shuffles), "seed": seed}
    return table


def judge(
    screen: Screen, shuffled: pd.DataFrame, pair: Pair | None = None, *, shuffles: int, seed: int
) -> ScreenBackground:
    """Set a screen against the result of `plan_shuffled_screens`.

    The observed screen is draw 0, and is treated like any other. That makes each p exact.
    """
    delta, found = screen.delta, pd.concat([effects(screen), shuffled])
    if pair is not None:
        column = pair_position(delta.columns, pair)
        delta, found = delta.iloc[:, [column]], found[found["pair"] == column]
    found = found.groupby(["draw", "row"], as_index=False)["size"].max()
    found["p"] = found.groupby("row")["size"].rank(method="max", ascending=False) / (1 + shuffles)
    found["place"] = found.groupby("draw")["size"].rank(method="min", ascending=False)
    observed, null = found[found["draw"] == 0], found[found["draw"] > 0]

    def by_row(rows: pd.Series, values: "Array | pd.Series", otherwise: float) -> Array:
        filled = np.full(len(delta), otherwise)
        filled[rows] = values
        return filled

    def share(some: pd.DataFrame) -> Array:
        return np.bincount(some["row"], minlength=len(delta)) / shuffles

    def nth_largest(n: float) -> Array:
        nth = null[from_largest == max(1, int(n))]
        return by_row(nth["row"], nth["size"], 0.0)

    from_largest = null.groupby("row")["size"].rank(method="first", ascending=False)
    columns = {
        "effect": delta.abs().max(axis=1),
        # What disconnects a pair does so at any strengths.
        "appears": np.where(delta.isna().any(axis=1), 1.0, share(null)),
        "p": by_row(observed["row"], observed["p"], 1.0),
        "q": by_row(observed["row"], _false_discovery_rates(found, shuffles), 1.0),
        "usual": nth_largest((1 + shuffles) / 2),
        "reach": nth_largest(LEVEL * (1 + shuffles)),
        "first": share(null[null["place"] == 1]),
        "in_top_ten": share(null[null["place"] <= 10]),
    }
    by_chance = np.bincount(null["draw"][null["p"] <= LEVEL], minlength=1 + shuffles)[1:]
    return ScreenBackground(screen, pair, pd.DataFrame(columns, delta.index), by_chance, seed)


def _false_discovery_rates(found: pd.DataFrame, shuffles: int) -> Array:
    """For the effects of draw 0, from all draws' standardised effects. None is below its p."""
    is_observed = (found["draw"] == 0).to_numpy()
    if not is_observed.any():
        return np.empty(0)
    scores = _standardised(found)
    reaching = scores.rank(method="max", ascending=False)
    within = scores.groupby(found["draw"]).rank(method="max", ascending=False)
    null_counts = (reaching - within).to_numpy()[is_observed]
    rates = false_discovery_rates(scores.to_numpy()[is_observed], null_counts, shuffles)
    # Genes on one path move together, and pooling alone promises nothing then.
    least = p_of_any(found["draw"].to_numpy(), scores.to_numpy(), within.to_numpy(), shuffles)
    rates = rates.clip(least)
    return np.asarray(rates.clip(found["p"].to_numpy()[is_observed]))


def _standardised(found: pd.DataFrame) -> pd.Series:
    """Each effect over the root mean square of that gene's others, in the draws that give it one.

    Counting the zeros too would let any rare effect outscore a large one of a neighbour. A gene
    with few effects borrows some of the median size.
    """
    squares = found["size"] ** 2
    own, borrowed = squares.groupby(found["row"]), _BORROWED_EFFECTS
    others = own.transform("sum") - squares + borrowed * squares.median()
    return (found["size"] / np.sqrt(others / (own.transform("size") - 1 + borrowed))).round(9)
