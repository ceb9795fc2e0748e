"""The time estimates of `network/durations.py`, against CPU time on one core.

    python benchmarks/durations.py                  # every input; about five minutes
    python benchmarks/durations.py freije dense     # only these

Long work is scaled up from a sample of its edges, pairs or draws.
"""

import sys
from collections.abc import Iterator
from functools import partial

import numpy as np
import pandas as pd

from ricciscope.jobs import computing, run
from ricciscope.network import durations
from ricciscope.network.arrays import Metric, NetworkArrays, as_arrays
from ricciscope.network.critical import scales_to_critical
from ricciscope.network.dynamic import SCALES, sweep_function
from ricciscope.network.weighting import weight_quietly
from ricciscope.perturb.screens import plan_knockout_screen, rescreen
from ricciscope.samples.distances import plan_sample_distances
from ricciscope.stats.all_pairs import MAX_GENES
from ricciscope.stats.groups import two_groups
from ricciscope.stats.levels import levels_on
from ricciscope.stats.measures import measure_groups
from ricciscope.stats.per_sample import edge_solver
from ricciscope.stats.recipe import Recipe
from ricciscope.warm_up import compile_kernels
from solver_inputs import cohort
from solvers import spread
from timing import timed

FITTED = ("simulated", "freije", "hprd/armstrong", "string/armstrong", "sparse", "clustered")
FITTED += ("hprd/nakayama",)
HELD_OUT = ("tcga-brca", "hprd/su", "string/su", "dense", "hprd/crc")
Rows = Iterator[tuple[str, float, float]]
"""The work, its estimate, and its measured time."""


def across_scales(arrays: NetworkArrays) -> Rows:
    scales, scouting = timed(lambda: scales_to_critical(arrays))
    curvature, preparing = timed(lambda: sweep_function(arrays))
    batches = spread(len(arrays.edges), 96).reshape(3, -1)

    def every_edge(times: np.ndarray) -> float:
        seconds = timed(lambda: [curvature(batch, times) for batch in batches])[1]
        return preparing + seconds * len(arrays.edges) / batches.size

    yield "sweep", durations.sweep(arrays), scouting + every_edge(scales)
    yield "one scale", durations.one_scale(arrays), every_edge(scales[-2:-1])
    curves = timed(lambda: [curvature(batch[:1], SCALES) for batch in batches])[1]
    yield "one edge", durations.one_edge(arrays), preparing + curves / len(batches)


def screens(arrays: NetworkArrays) -> Rows:
    order = np.argsort(arrays.degrees[arrays.edges].sum(axis=1), kind="stable")
    for name, edges in (("screen", order[spread(len(order), 3)]), ("hub screen", order[-1:])):
        pairs = arrays.edges[edges]
        again = rescreen(run(plan_knockout_screen(arrays, arrays.label(pairs))))
        yield name, durations.screen(arrays, pairs), timed(partial(again, arrays))[1]


def of_samples(expression: pd.DataFrame, arrays: NetworkArrays) -> Rows:
    (job,) = plan_sample_distances(expression.iloc[:, :17], arrays)
    compute = job.prepare(1)
    seconds = timed(lambda: [compute(chunk) for chunk in job.chunks[:2]])[1]
    yield "distance", durations.distance(arrays), seconds / job.chunks[1].stop

    groups = two_groups(expression.iloc[:, 0::2], expression.iloc[:, 1::2], arrays)
    rng = np.random.default_rng(0)
    orders = np.stack([groups.shuffled(rng) for _ in range(25)])
    seconds = timed(lambda: [measure_groups(groups, side) for side in groups.split(orders)])[1]
    yield "permutation", durations.permutation(arrays, expression.shape[1]), seconds / len(orders)

    levels = levels_on(expression, arrays)
    counts: dict[Metric, int] = {"hop": 127, "weighted": 4}
    for metric, count in counts.items():
        weights, solve = levels.weights[:count], edge_solver(levels.topology, metric)
        seconds = timed(partial(solve, weights))[1] / len(weights)
        yield f"sample, {metric}", durations.sample(arrays, metric), seconds


def all_pairs(arrays: NetworkArrays) -> Rows:
    every = np.column_stack(np.triu_indices(len(arrays.genes), 1))
    pairs = every[spread(len(every), 4096)]
    for recipe in (Recipe(metric="hop"), Recipe(metric="weighted")):
        seconds = timed(partial(recipe.curvature(arrays, pairs), pairs))[1] / len(pairs)
        estimate = durations.all_pairs(arrays, recipe.metric)
        yield f"all pairs, {recipe.metric}", estimate, seconds * len(every)


def measured(name: str) -> Rows:
    expression, graph = cohort(name)
    expression = expression.iloc[:, :100]
    arrays = as_arrays(weight_quietly(expression, graph))
    yield from across_scales(arrays)
    yield from screens(arrays)
    yield from of_samples(expression, arrays)
    if len(arrays.genes) <= MAX_GENES:
        yield from all_pairs(arrays)


def main() -> None:
    compile_kernels()
    print(f"{'input':20}{'work':22}{'estimate s':>12}{'measured s':>12}{'ratio':>7}")
    for name in sys.argv[1:] or (*FITTED, *HELD_OUT):
        marked = name if name in FITTED else f"{name} †"
        for work, estimate, seconds in measured(name):
            figures = f"{estimate:12.3g}{seconds:12.3g}{estimate / seconds:7.2f}"
            print(f"{marked:20}{work:22}{figures}", flush=True)
    print("† played no part in fitting the estimates.")


if __name__ == "__main__":
    with computing(1, None):
        main()
