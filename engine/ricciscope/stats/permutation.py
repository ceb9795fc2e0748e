"""p-values and false discovery rates, from permuting patients.

One short job finds each Δ's centre under the null, and a pilot its spread. The permutations that
count are boiled down as they run, so their stored size does not grow with the number in a chunk.
"""

from typing import NamedTuple

import numpy as np

from ricciscope.jobs import Array, Job, content_key, run
from ricciscope.stats.draws import plan_draws
from ricciscope.stats.groups import CENTRING_ORDERS, ROTATIONS, TwoGroups
from ricciscope.stats.measures import families, measure_groups

LEVEL = 0.05
"""A p-value or a false discovery rate counts as a finding up to here."""

_PER_CHUNK = 25
_ROUNDING = 1e-9


class Significance(NamedTuple):
    """`p` and `q` for each Δ."""

    p: Array
    q: Array


def plan_centre(groups: TwoGroups) -> Job[Array]:
    """Each Δ's mean under permutation. It depends on the groups alone."""

    def mean_delta(number: int) -> Array:
        return np.asarray(_deltas(groups, groups.rotated(number)).mean(axis=0))

    return Job(
        "Allowing for the groups' sizes",
        content_key("permutation centre 1", groups.key),
        range(CENTRING_ORDERS),
        lambda _: mean_delta,
        lambda parts: np.mean(parts, axis=0),
    )


def permutation_test(
    groups: TwoGroups, observed: Array, centre: Array, *, permutations: int, seed: int
) -> Significance:
    """Two-sided p = (1 + b)/(1 + B), and q from the pooled null of each family's standardised Δ.

    Like the `observed` Δ, each permuted one is taken less its `centre`.
    """
    parts = list(families(groups.topology).values())

    def null_of(orders: Array) -> Array:
        return np.asarray(_deltas(groups, orders) - centre)

    pilots = _pilots(permutations)
    pilot = plan_draws(
        "Sizing up chance differences",
        content_key("permutation pilot 2", groups.key),
        groups.shuffled,
        count=pilots,
        seed=seed,
        stream=1,
        per_chunk=_PER_CHUNK,
        reduce=lambda orders: (null_of(orders) ** 2).sum(axis=0, keepdims=True),
    )
    spread = np.sqrt(run(pilot).sum(axis=0) / pilots)
    spread = np.concatenate([_with_floor(spread[part]) for part in parts])
    reach = (np.abs(observed) - _ROUNDING) / spread

    def tally(orders: Array) -> Array:
        scores = np.abs(null_of(orders)) / spread
        pooled = [count_reaching(scores[:, part], reach[part]) for part in parts]
        return np.concatenate([(scores >= reach).sum(axis=0), *pooled])[None].astype(np.float32)

    job = plan_draws(
        "Permuting patients",
        content_key("permutations 3", groups.key, pilot.key),
        groups.shuffled,
        count=permutations,
        seed=seed,
        per_chunk=_PER_CHUNK,
        reduce=tally,
    )
    own, pooled = run(job).sum(axis=0, dtype=np.float64).reshape(2, -1)
    q = [false_discovery_rates(reach[part], pooled[part], permutations) for part in parts]
    return Significance((1 + own) / (1 + permutations), np.concatenate(q))


def permutations_in_all(permutations: int, *, unequal: bool) -> int:
    """With those of the pilot, and those that allow for groups of unequal size."""
    return permutations + _pilots(permutations) + CENTRING_ORDERS * ROTATIONS * unequal


def false_discovery_rates(scores: Array, null_counts: Array, permutations: int) -> Array:
    """The scores that chance puts past a threshold, over those observed past it.

    Each score gets the least such ratio of any threshold that it passes. The observed labelling
    counts as one of the permutations, so no rate is 0.

    >>> false_discovery_rates(np.array([5.0, 1.0]), np.array([0, 6]), 9)
    array([0.1, 0.4])
    """
    found = count_reaching(scores, scores)
    rates = (null_counts + found) / ((1 + permutations) * found)
    order = np.argsort(scores)
    rates[order] = np.minimum.accumulate(rates[order])
    return np.asarray(rates.clip(max=1))


def _pilots(permutations: int) -> int:
    return int(np.clip(permutations // 5, 20, 100))


def p_of_any(
    draws: Array, scores: Array, ranks: Array, permutations: int, stands_for: Array | int = 1
) -> float:
    """How often a draw's best false discovery rate is as good as that of draw 0, the observed.

    No q may be lower, so where nothing is real, q ≤ α turns up in at most α of screens, however
    the scores are correlated. Each score has its rank within its draw, from the highest, and
    `stands_for` so many scores if only some ranks are given.

    >>> p_of_any(np.arange(3), np.array([2.0, 3.0, 1.0]), np.ones(3), 3)
    0.5
    """
    order = np.argsort(scores)
    reaching = np.cumsum(np.broadcast_to(stands_for, scores.shape)[order][::-1])[::-1]
    best = np.full(1 + permutations, np.inf)
    np.minimum.at(best, draws, reaching[np.searchsorted(scores[order], scores)] / ranks)
    return float(np.mean(best <= best[0]))


def _deltas(groups: TwoGroups, orders: Array) -> Array:
    case, control = (measure_groups(groups, side) for side in groups.split(orders))
    return np.asarray(case - control)


def count_reaching(scores: Array, thresholds: Array) -> Array:
    """How many of the scores reach each threshold."""
    return np.asarray(scores.size - np.searchsorted(np.sort(scores, axis=None), thresholds))


def _with_floor(spread: Array) -> Array:
    """A value that hardly ever moves must not top the list when it does."""
    moving = spread[spread > _ROUNDING]
    return np.asarray(spread.clip(0.1 * np.median(moving) if len(moving) else 1.0))
