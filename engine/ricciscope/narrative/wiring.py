"""What wiring gives anyway, beside what was observed, in plain words."""

import math

from ricciscope.columns.network import NETWORK
from ricciscope.narrative.durations import duration
from ricciscope.narrative.network import at_threshold
from ricciscope.network.arrays import Pair, pair_name
from ricciscope.stats.wiring import ROUND, CurvatureParts, ShuffledCurvature
from ricciscope.study import durations
from ricciscope.study.analyses import GroupNetwork

_WRITTEN = NETWORK["amount"].write
_UNSEEN = 0.005  # what is written as 0.00


def shuffled_count(shuffled: ShuffledCurvature, threshold: float) -> str:
    """The edges that pass in a shuffle: their mean ± their standard deviation."""
    counts = shuffled.passing(threshold)
    return f"{counts.mean():,.0f} ± {counts.std(ddof=1):,.0f}"


def of_count(network: GroupNetwork, shuffled: ShuffledCurvature, threshold: float = 0.0) -> str:
    """The filter's count beside the count under shuffling. `shuffled` is of every edge."""
    kept, counts = len(network.critical.filter(threshold)), shuffled.passing(threshold)
    if counts.min() <= kept <= counts.max():
        verdict = "within the range"
    else:
        verdict = f"{'more' if kept > counts.max() else 'fewer'} than in any"
    return (
        f"With the strengths shuffled over the edges, {shuffled_count(shuffled, threshold)} pass"
        f"{at_threshold(threshold)}: the observed count, {kept:,}, is {verdict} of "
        f"{len(counts)} shuffles."
    )


def of_parts(network: GroupNetwork, edge: Pair) -> str:
    """Where an edge's critical curvature comes from."""
    found, arrays = network.parts(edge), network.critical.network
    strength = arrays.strengths[arrays.edge_number(edge)]
    shares = {"weak ": arrays.strengths > strength, "strong ": arrays.strengths < strength}
    size = "".join(word for word, others in shares.items() if others.mean() > 0.75)
    dampened = network.perturbation.dampens(edge)
    kind, measure = ("strength", "strength") if dampened else ("correlation", "|r|")
    sources = {
        "wiring": "the wiring",
        "own": f"its own {size}{kind}",
        "surroundings": "its surroundings",
    }
    main = _main_part(found)
    origin = f"owes most to {sources[main]}" if main else "has no one main source"
    return (
        f"{pair_name(edge)}'s curvature of {_WRITTEN(found.observed)} {origin}: wiring gives "
        f"{_WRITTEN(found.wiring)}, its {measure} of {NETWORK['strength'].write(strength)} "
        f"{_changes(found.own, 's')}, and its surroundings {_changes(found.surroundings, '')}."
    )


def of_cost(network: GroupNetwork) -> str:
    """What it takes to shuffle a whole network."""
    arrays = network.critical.network
    cost = duration(durations.wiring(arrays))
    return (
        f"What wiring predicts takes {ROUND} shuffles of all {len(arrays.edges):,} edges: {cost} "
        "on one core."
    )


def _main_part(found: CurvatureParts) -> str | None:
    """The part that pushes clearly furthest in the direction of the observed value."""
    pushes = (found.parts() * math.copysign(1, found.observed)).nlargest(2)
    clear = abs(found.observed) >= _UNSEEN and pushes.iloc[0] - pushes.iloc[1] > 0.03
    return str(pushes.index[0]) if clear else None


def _changes(amount: float, ending: str) -> str:
    if abs(amount) < _UNSEEN:
        return f"add{ending} next to nothing"
    return f"add{ending} {amount:.2f}" if amount > 0 else f"take{ending} away {-amount:.2f}"
