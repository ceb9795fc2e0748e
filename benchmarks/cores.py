"""What a second core gains on each long job: wall time on one thread over that on two.

    python benchmarks/cores.py            # every job
    python benchmarks/cores.py shuffles   # those whose name has this word

It needs two idle cores. Each time is the whole call, and the lesser of two runs.
"""

import sys
from collections.abc import Callable
from functools import partial

import networkx as nx
import numpy as np
import pandas as pd

import ricciscope as rs
from ricciscope.jobs import computing
from ricciscope.stats.resampling import sensitivity_check
from ricciscope.warm_up import compile_kernels
from solver_inputs import cohort, network
from timing import wall_seconds

HPRD = "hprd/nakayama"
EWING_PAIRS = [("EWSR1", "FLI1"), ("FLI1", "ETV6"), ("EWSR1", "ETV6")]
EWING_SCALE = 0.794


def halves(name: str) -> tuple[pd.DataFrame, pd.DataFrame, nx.Graph]:
    expression, graph = cohort(name)
    return expression.iloc[:, 0:60:2], expression.iloc[:, 1:60:2], graph


def hub_pair() -> list[tuple[str, str]]:
    arrays = network(HPRD)
    return [tuple(arrays.genes[np.argsort(-arrays.degrees)[:2]])]


def survival_screen() -> Callable[[], object]:
    rng = np.random.default_rng(0)
    features = pd.DataFrame(rng.normal(size=(10_000, 200)))
    time, event = pd.Series(rng.exponential(size=200)), pd.Series(rng.random(200) < 0.6)
    return partial(rs.survival_screen, features, time, event)


JOBS: dict[str, Callable[[], Callable[[], object]]] = {
    "sweep, Ewing": lambda: partial(rs.dynamic_curvature, network("ewing")),
    "sample distances, HPRD": lambda: partial(rs.sample_distances, *halves(HPRD)[::2]),
    "one-step weighted, HPRD": lambda: partial(rs.pair_curvature, network(HPRD)),
    "each sample weighted, Freije": lambda: partial(
        rs.sample_edge_curvature, *cohort("freije"), metric="weighted"
    ),
    "each sample hop, HPRD": lambda: partial(rs.sample_edge_curvature, *cohort(HPRD)),
    "permutations, Freije": lambda: partial(rs.compare_groups, *halves("freije"), rng=0),
    "permutations, HPRD": lambda: partial(
        rs.compare_groups, *halves(HPRD), permutations=250, rng=0
    ),
    "edge screen of hubs, HPRD": lambda: partial(rs.edge_screen, network(HPRD), hub_pair()),
    "shuffles of a screen, Ewing": lambda: partial(
        rs.screen_background, network("ewing"), EWING_PAIRS
    ),
    "shuffles of curvature, Ewing": lambda: partial(
        rs.shuffled_curvature, network("ewing"), scale=EWING_SCALE, shuffles=4
    ),
    "resamples, Ewing": lambda: partial(
        rs.edge_support, sensitivity_check(network("ewing"), 12), scale=EWING_SCALE, resamples=4
    ),
    "survival screen, simulated": survival_screen,
}


def on_threads(job: Callable[[], object], workers: int) -> float:
    with computing(workers, None):
        return wall_seconds(job)


def main() -> None:
    compile_kernels()
    print(f"{'job':34}{'one s':>8}{'two s':>8}{'ratio':>7}")
    for name, prepare in JOBS.items():
        if all(word in name for word in sys.argv[1:]):
            job = prepare()
            two, one = np.min([[on_threads(job, n) for n in (2, 1)] for _ in range(2)], axis=0)
            print(f"{name:34}{one:8.2f}{two:8.2f}{one / two:7.2f}", flush=True)


if __name__ == "__main__":
    main()
