"""How far an edge's critical curvature moves when the strengths are redrawn."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from ricciscope.jobs import (
    Array,
    Job,
    Progress,
    Rng,
    computing,
    content_key,
    run,
)
from ricciscope.network.arrays import Pair
from ricciscope.network.dynamic import (
    SCALES,
    DynamicCurvature,
    check_scale,
    curvature_at,
    plan_dynamic_curvature,
)
from ricciscope.stats.draws import plan_draws
from ricciscope.stats.intervals import MIN_RESAMPLES, corrected, has_interval, percentiles
from ricciscope.stats.resampling import Resampling

RESAMPLES = 200


@dataclass(frozen=True, eq=False)
class Support:
    """Edges' curvature at one scale, as edges by draws.

    Attributes:
        interval: Each edge's `low`, `median` and `high`; by default, the draws' percentiles.
    """

    curvature: pd.DataFrame
    settings: dict[str, Any]
    interval: pd.DataFrame | None = None

    def table(self, threshold: float = 0.0) -> pd.DataFrame:
        """Each edge's 95% interval, NaN if it has none; and how often it passes the filter."""
        values = self.curvature.to_numpy()
        passes = (values >= threshold).sum(axis=1)
        table = (
            percentiles(values.T, self.curvature.index) if self.interval is None else self.interval
        )
        table = table.assign(times_passed=passes, support=passes / values.shape[1])
        table.attrs = {**self.settings, "threshold": threshold}
        return table

    def narrow(
        self, result: DynamicCurvature, least: float, threshold: float = 0.0
    ) -> DynamicCurvature:
        """The second filter: `result`, with -∞ for the edges whose support is under `least`."""
        support = self.table(threshold)["support"]
        curvature = result.curvature.copy()
        weak = result.network.edge_numbers(support.index[support < least])
        curvature.iloc[weak, result.critical_index] = -np.inf
        return replace(result, curvature=curvature)


@dataclass(frozen=True)
class EdgeFilter:
    """The critical filter; and with `support`, the second filter, at a share of `least`."""

    threshold: float = 0.0
    support: Support | None = None
    least: float = 0.0

    def narrow(self, result: DynamicCurvature) -> DynamicCurvature:
        """`result`, in which the edges that the second filter takes pass no threshold."""
        return self.support.narrow(result, self.least, self.threshold) if self.support else result


@dataclass(frozen=True, eq=False)
class EdgeUncertainty:
    """One edge's curvature at the critical scale, as `observed` and as `resampled`.

    Attributes:
        band: The 95% interval and the resamples' median at every scale.
    """

    observed: float
    resampled: Array
    band: pd.DataFrame
    settings: dict[str, Any]

    @property
    def interval(self) -> tuple[float, float] | None:
        """The 95% interval. Too small a bootstrap has none."""
        low, _, high = self.band.loc[self.settings["scale"]]
        return (low, high) if has_interval(self.settings) else None

    def passes(self, threshold: float = 0.0) -> int:
        """In how many resamples the edge passes the filter."""
        return int((self.resampled >= threshold).sum())

    def table(self, threshold: float = 0.0) -> pd.DataFrame:
        """As `Support.table`, in one row."""
        method = pd.Index([self.settings["method"]], name="resampling")
        draws = pd.DataFrame([self.resampled], method)
        interval = self.band.loc[[self.settings["scale"]]].set_axis(method)
        return Support(draws, self.settings, interval).table(threshold)


def edge_uncertainty(
    resampling: Resampling,
    edge: Pair,
    *,
    scale: float,
    resamples: int = RESAMPLES,
    rng: Rng = None,
    workers: int | None = None,
    progress: Progress | None = None,
) -> EdgeUncertainty:
    """One edge's interval at `scale`, and its band over all scales.

    `scale` is the observed critical scale, which every resample keeps.
    """
    network, settings = resampling.network, _settings(resampling, scale, resamples, rng)
    number, seed = np.array([network.edge_number(edge)]), settings["seed"]
    scales = np.union1d(SCALES, [scale])
    with computing(workers, progress):
        seen = run(plan_dynamic_curvature(network, scales=scales, edges=number)).curvature.iloc[0]
        curves = run(_plan_curves(resampling, number, scales, resamples, seed))[:, 0]
        band = _intervals(resampling, number, scales, curves, seen, settings)
    at = scales.searchsorted(scale)
    return EdgeUncertainty(float(seen.iloc[at]), curves[:, at], band, settings)


def edge_support(
    resampling: Resampling,
    pairs: list[Pair] | None = None,
    *,
    scale: float,
    resamples: int = RESAMPLES,
    rng: Rng = None,
    workers: int | None = None,
    progress: Progress | None = None,
) -> Support:
    """The curvature at `scale` of some edges, by default all, in each resample.

    With the same seed, the resamples are those of `edge_uncertainty`.

    >>> import networkx as nx
    >>> from ricciscope.stats.resampling import sensitivity_check
    >>> triangle = nx.Graph((*pair, {"strength": 0.9}) for pair in ("AB", "BC", "AC"))
    >>> found = edge_support(sensitivity_check(triangle, 30), scale=0.5, resamples=5)
    >>> found.table()["times_passed"].tolist()
    [5, 5, 5]
    """
    job = plan_edge_support(resampling, pairs, scale=scale, resamples=resamples, rng=rng)
    network, scales = resampling.network, np.array([scale], float)
    numbers = network.edge_numbers(pairs)
    with computing(workers, progress):
        found = run(job)
        seen = run(plan_dynamic_curvature(network, scales=scales, edges=numbers)).curvature
        observed, draws = (
            seen.iloc[:, 0].set_axis(found.curvature.index),
            found.curvature.T.to_numpy(),
        )
        return replace(
            found, interval=_intervals(resampling, numbers, scales, draws, observed, found.settings)
        )


def plan_edge_support(
    resampling: Resampling, pairs: list[Pair] | None, *, scale: float, resamples: int, rng: Rng
) -> Job[Support]:
    """The draws behind `edge_support`."""
    network, settings = resampling.network, _settings(resampling, scale, resamples, rng)
    ends, numbers = network.pair_numbers(pairs), network.edge_numbers(pairs)
    job = _plan_curves(resampling, numbers, np.array([scale], float), resamples, settings["seed"])
    index = network.label(ends)
    return job.then(lambda draws: Support(pd.DataFrame(draws[..., 0].T, index), settings))


def draws_in_all(settings: dict[str, Any]) -> int:
    """The resamples, and those that correct their interval."""
    return int(settings["resamples"] + _denoised_draws(settings))


def _denoised_draws(settings: dict[str, Any]) -> int:
    is_corrected = settings["method"] == "bootstrap" and has_interval(settings)
    return int(max(settings["resamples"] // 2, MIN_RESAMPLES) * is_corrected)


def _intervals(
    resampling: Resampling,
    edges: Array,
    scales: Array,
    draws: Array,
    observed: pd.Series,
    settings: dict[str, Any],
) -> pd.DataFrame:
    """Corrected for a bootstrap, and without ends if it is too small; otherwise percentiles.

    `draws` and `observed` are by edge at one scale, or else by scale for one edge.
    """
    if not has_interval(settings):
        return percentiles(draws, observed.index).assign(low=np.nan, high=np.nan)
    if not (count := _denoised_draws(settings)):
        return percentiles(draws, observed.index)
    denoised = run(_plan_curves(resampling.denoised(), edges, scales, count, settings["seed"]))
    return corrected(draws, denoised.reshape(count, len(observed)), observed, resampling.size)


def _settings(resampling: Resampling, scale: float, resamples: int, rng: Rng) -> dict[str, Any]:
    return {**resampling.settings(resamples, rng), "scale": check_scale(scale)}


def _plan_curves(
    resampling: Resampling, edges: Array, scales: Array, count: int, seed: int
) -> Job[Array]:
    """Curvature as draws by edges by scales."""

    def draw(rng: np.random.Generator) -> Array:
        return curvature_at(resampling.draw(rng), edges, scales)

    key = content_key("resampled curvature 2", resampling.key, edges, scales)
    per_chunk = 10 if len(edges) < 500 else 2
    return plan_draws(
        resampling.method.capitalize(), key, draw, count=count, seed=seed, per_chunk=per_chunk
    )
