"""A screen's false alarms on noise, and how often it finds a planted effect, on the Ewing wiring.

Each run's strengths are replaced, rank for rank, by those of the first run. All runs then have
the same shuffles, which are computed once.
"""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
import pandas as pd

import ricciscope as rs
from ricciscope.jobs import Array, run
from ricciscope.network.arrays import NetworkArrays, as_arrays
from ricciscope.network.weighting import MIN_STRENGTH, desensitised_correlations
from ricciscope.perturb.ranking import Screen
from ricciscope.perturb.screens import plan_edge_screen, plan_knockout_screen, rescreen
from ricciscope.stats.permutation import LEVEL
from ricciscope.stats.screen_background import SHUFFLES, judge
from ricciscope.stats.shuffled_screens import plan_shuffled_screens

PATIENTS = 12
NOISE_RUNS, PLANTED_RUNS = 600, 100
FOUND_AIM = 0.8
HUB, WATCHED_EDGE = "EWSR1", ("EWSR1", "FLI1")
Judging = Callable[[Array], pd.DataFrame]


def noise(wiring: NetworkArrays, rng: np.random.Generator) -> Array:
    """The strengths of patients whose genes are independent."""
    values = rng.normal(size=(len(wiring.genes), PATIENTS))
    return np.asarray(np.abs(desensitised_correlations(values, wiring.edges)[0]).clip(MIN_STRENGTH))


def judging(screen: Screen) -> Judging:
    """Gives the table of any strengths, taken in the place of the screen's own."""
    arrays, delta = as_arrays(screen.network), rescreen(screen)
    shuffled = run(plan_shuffled_screens(screen, shuffles=SHUFFLES, seed=0))
    ascending = np.sort(arrays.strengths)

    def table(strengths: Array) -> pd.DataFrame:
        alike = replace(arrays, strengths=ascending[strengths.argsort().argsort()])
        found = Screen(pd.DataFrame(delta(alike), screen.delta.index, screen.delta.columns), alike)
        return judge(found, shuffled, shuffles=SHUFFLES, seed=0).table

    return table


def planted(
    screen: Screen, table: Judging, weak: Array, most: float, rng: np.random.Generator
) -> Array:
    """The shares found by p and by q, when one of the hub's `weak` edges is made very strong."""
    wiring, found = as_arrays(screen.network), []
    ends = wiring.label(wiring.edges[weak])
    names = ends if screen.of_edges else pd.Index([a if b == HUB else b for a, b in ends])
    for at in rng.choice(np.flatnonzero(names.isin(screen.delta.index)), PLANTED_RUNS):
        strengths = noise(wiring, rng)
        strengths[weak] = rng.uniform(most / 10, most, len(weak))
        strengths[weak[at]] = 0.9
        found.append(table(strengths).loc[names[at], ["p", "q"]])
    return np.asarray((np.array(found) <= LEVEL).mean(axis=0))


def calibrate(screen: Screen, rng: np.random.Generator) -> bool:
    """Print one screen's rates, and say whether they meet the aims."""
    wiring, table = as_arrays(screen.network), judging(screen)
    alarms = np.mean([table(noise(wiring, rng))["q"].min() <= LEVEL for _ in range(NOISE_RUNS)])
    spokes = np.flatnonzero(wiring.edges_at([HUB]))
    # A weak watched edge is a long one, and that shrinks every change in its curvature.
    faint = planted(screen, table, spokes, 0.1, rng)
    others = np.setdiff1d(spokes, wiring.edge_number(WATCHED_EDGE))
    half, most = (
        planted(screen, table, others, top, np.random.default_rng(1)) for top in (0.1, 0.02)
    )
    print(f"{'Edges' if screen.of_edges else 'Genes'}, at {LEVEL}:")
    print(f"  any q in {alarms:.1%} of {NOISE_RUNS} runs on noise (aim: at most {LEVEL:.0%})")
    for name, (by_p, by_q) in {
        "others under 0.02": most,
        "others under 0.1": half,
        "the watched edge under 0.1 too": faint,
    }.items():
        print(f"  planted, {name}: found by p in {by_p:.0%}, by q in {by_q:.0%}")
    print(f"  (aim: by p in {FOUND_AIM:.0%} of each, and by q in most of the first)")
    return bool(alarms <= LEVEL and min(most[0], half[0], faint[0]) >= FOUND_AIM and most[1] > 0.5)


def main() -> None:
    study, rng = rs.open_study("ewing"), np.random.default_rng(0)
    network = replace(study.arrays(), strengths=noise(study.arrays(), rng))
    plans = plan_knockout_screen, plan_edge_screen
    met = [calibrate(run(plan(network, study.watched_pairs())), rng) for plan in plans]
    if not all(met):
        raise SystemExit("An aim is missed.")
