"""The curvature that wiring gives anyway, with the strengths shuffled over the edges."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache, partial
from typing import Any

import numpy as np
import pandas as pd

from ricciscope.jobs import Array, Job, Progress, Rng, computing, content_key, run, seed_of, slices
from ricciscope.network.arrays import Network, NetworkArrays, Pair, as_arrays
from ricciscope.network.critical import critical_curvature
from ricciscope.network.dynamic import check_scale, curvature_at, plan_dynamic_curvature
from ricciscope.stats.draws import check_draws

ROUND = 20
"""In so many shuffles, each edge takes one strength from each twentieth of them."""
MOST_EDGES_UNASKED = 4_000
"""A page shuffles a larger network only when it is asked to."""


@dataclass(frozen=True, eq=False)
class ShuffledCurvature:
    """Edges' curvature at one scale, as edges by shuffles."""

    curvature: pd.DataFrame
    settings: dict[str, Any]

    @cached_property
    def wiring(self) -> pd.Series:
        """What wiring predicts for each edge: its mean over the shuffles."""
        return self.curvature.mean(axis=1).rename("wiring")

    def passing(self, threshold: float = 0.0) -> Array:
        """How many edges pass the filter in each shuffle."""
        return np.asarray((self.curvature.to_numpy() >= threshold).sum(axis=0))


@dataclass(frozen=True)
class CurvatureParts:
    """One edge's curvature: `observed` = `wiring` + `own` + `surroundings`.

    Attributes:
        wiring: Its mean with all strengths shuffled over the edges.
        own: What it gains when it keeps its own strength, and the others are shuffled.
        surroundings: The rest, which it owes to where the other strengths lie.
    """

    observed: float
    wiring: float
    own: float
    surroundings: float
    settings: dict[str, Any]

    def parts(self) -> pd.Series:
        """The three parts, by name."""
        named = {"wiring": self.wiring, "own": self.own, "surroundings": self.surroundings}
        return pd.Series(named).rename_axis("part")


def shuffled_curvature(
    network: Network,
    pairs: Iterable[Pair] | None = None,
    *,
    scale: float,
    shuffles: int = ROUND,
    rng: Rng = 0,
    workers: int | None = None,
    progress: Progress | None = None,
) -> ShuffledCurvature:
    """The curvature at `scale` of some edges, by default all, with the strengths shuffled.

    One seed ranks the edges of one topology alike, whatever their strengths: to set two cohorts'
    shuffles against each other, give each its own.

    >>> import networkx as nx
    >>> shuffled_curvature(nx.complete_graph("ABC"), scale=0.5).wiring.round(4).tolist()
    [0.5276, 0.5276, 0.5276]
    """
    job = plan_shuffled_curvature(network, pairs, scale=scale, shuffles=shuffles, rng=rng)
    return run(job, workers=workers, progress=progress)


def plan_shuffled_curvature(
    network: Network,
    pairs: Iterable[Pair] | None = None,
    *,
    scale: float,
    shuffles: int = ROUND,
    rng: Rng = 0,
    keeping: int | None = None,
) -> Job[ShuffledCurvature]:
    """The job behind `shuffled_curvature`. The edge numbered `keeping` keeps its strength."""
    arrays, scale = as_arrays(network), check_scale(scale)
    count, seed = check_draws("shuffles", shuffles), seed_of(rng)
    listed = None if pairs is None else list(pairs)
    edges, scales = arrays.edge_numbers(listed), np.array([scale])

    def prepare(_: int) -> Callable[[slice], Array]:
        shuffle = shuffler(arrays, seed, keeping)
        return lambda some: np.hstack(
            [curvature_at(shuffle(number), edges, scales) for number in range(count)[some]]
        )

    def assemble(parts: list[Array]) -> ShuffledCurvature:
        table = pd.DataFrame(np.hstack(parts), arrays.label(arrays.pair_numbers(listed)))
        return ShuffledCurvature(table, {"scale": scale, "shuffles": count, "seed": seed})

    key = content_key("shuffled curvature 2", arrays.key, edges, scale, count, seed, keeping)
    chunks = slices(count, 10 if len(edges) < 100 else 1)
    return Job("Shuffling the strengths", key, chunks, prepare, assemble)


def curvature_parts(
    network: Network,
    edge: Pair,
    *,
    shuffles: int = 200,
    rng: Rng = 0,
    scale: float | None = None,
    workers: int | None = None,
    progress: Progress | None = None,
) -> CurvatureParts:
    """Split an edge's curvature into what its wiring, its own strength and its surroundings give.

    Every shuffle keeps the topology and the `scale`, which is by default the critical one.

    >>> import networkx as nx
    >>> found = curvature_parts(nx.complete_graph("ABC"), ("A", "B"), shuffles=2, scale=0.5)
    >>> round(found.wiring, 4), found.own, found.surroundings
    (0.5276, 0.0, 0.0)
    """
    arrays, seed = as_arrays(network), seed_of(rng)
    number, count = arrays.edge_number(edge), check_draws("shuffles", shuffles)
    with computing(workers, progress):
        at = critical_curvature(arrays).critical_scale if scale is None else check_scale(scale)
        plan = partial(plan_shuffled_curvature, arrays, [edge], scale=at, shuffles=count, rng=seed)
        shuffled, kept = run(plan()), run(plan(keeping=number))
        seen = run(plan_dynamic_curvature(arrays, scales=[at], edges=np.array([number])))
    observed, wiring = seen.curvature.to_numpy().item(), shuffled.wiring.item()
    own = kept.wiring.item() - wiring
    return CurvatureParts(observed, wiring, own, observed - wiring - own, shuffled.settings)


def shuffler(
    arrays: NetworkArrays, seed: int, keeping: int | None = None
) -> Callable[[int], NetworkArrays]:
    """The network in each shuffle, by number.

    Any one shuffle is a uniformly random permutation. A round of them is a Latin hypercube, so
    a mean over it loses nearly all the noise of which strength an edge happened to get.
    """
    rising = np.sort(arrays.strengths)

    @lru_cache(2)
    def places(round_number: int) -> Array:
        rng = np.random.default_rng([round_number, seed])
        strata = rng.permuted(np.tile(np.arange(ROUND), (len(rising), 1)), axis=1)
        return np.asarray(strata + rng.random(strata.shape))

    def shuffle(number: int) -> NetworkArrays:
        strengths = np.empty_like(rising)
        strengths[places(number // ROUND)[:, number % ROUND].argsort()] = rising
        if keeping is not None:  # a swap leaves the others uniformly shuffled
            holder = (strengths == arrays.strengths[keeping]).argmax()
            strengths[[keeping, holder]] = strengths[[holder, keeping]]
        return arrays.with_strengths(strengths)

    return shuffle
