"""Our solvers beside pylmcf, faster-or-curvature and orcomics, in CPU seconds on one core.

    python benchmarks/solvers.py                    # every row but the long ones
    python benchmarks/solvers.py sweep hprd         # the rows that have all these words
    python benchmarks/solvers.py --long string      # the long rows too

Ours is the whole call; a peer's is only its solving, but for orcomics. Each row runs in a new
process, and the command fails if any values disagree.
"""

import argparse
import multiprocessing
import os
import sys
import tempfile
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from importlib.util import find_spec
from typing import NamedTuple

import numpy as np
from threadpoolctl import threadpool_limits

from ricciscope.jobs import Array, computing, run
from ricciscope.network.arrays import Metric
from ricciscope.network.critical import scales_to_critical
from ricciscope.network.dynamic import SCALES, plan_dynamic_curvature
from ricciscope.network.one_step import curvature_function, pair_curvature, step_measures
from ricciscope.samples.distances import sample_distances, stationary_distributions
from ricciscope.stats.groups import two_groups
from ricciscope.stats.levels import levels_on
from ricciscope.stats.measures import families, measure_groups, plan_measures
from ricciscope.stats.per_sample import sample_edge_curvature
from ricciscope.stats.permutation import permutation_test
from ricciscope.stats.recipe import Recipe
from ricciscope.warm_up import compile_kernels
from solver_inputs import cohort, network
from solver_peers import lemon_distances, lemon_sweep, orco_curvature, orcut_curvature
from timing import peak_megabytes, timed

AGREEMENT = 1e-9


class Outcome(NamedTuple):
    size: str
    ours: float
    megabytes: float
    peer: float = np.nan
    difference: float = np.nan


def spread(count: int, most: int) -> Array:
    """The middles of at most this many equal parts of `range(count)`."""
    return np.unique(((np.arange(most) + 0.5) * count / most).astype(int))


def sweep(name: str, *, our_chunks: int | None = None, peer_edges: int) -> Outcome:
    """Up to the critical scale, except for Ewing. Ours is estimated if `our_chunks` is given."""
    arrays, scales, ours = network(name), SCALES, 0.0
    if name != "ewing":
        with computing(1, None):
            scales, ours = timed(lambda: scales_to_critical(arrays))
    job, edges = plan_dynamic_curvature(arrays, scales=scales), np.arange(len(arrays.edges))
    if our_chunks:
        compute, preparing = timed(lambda: job.prepare(1))
        chunks = [job.chunks[index] for index in spread(len(job.chunks), our_chunks)]
        edges = np.concatenate([edges[chunk] for chunk in chunks])
        values, seconds = timed(lambda: np.concatenate([compute(chunk) for chunk in chunks]))
        seconds = preparing + seconds * len(arrays.edges) / len(edges)
    else:
        values, seconds = timed(lambda: run(job, workers=1).curvature.to_numpy())
    megabytes = peak_megabytes()
    # In runs of four, so that the peer too can start from a neighbouring edge.
    chosen = (4 * spread(len(edges) // 4, peer_edges // 4)[:, None] + np.arange(4)).ravel()
    expected, peer = lemon_sweep(arrays, edges[chosen], scales)
    return Outcome(
        f"{len(arrays.edges):,} edges × {len(scales)}{' ~' if our_chunks else ''}",
        ours + seconds,
        megabytes,
        peer * len(arrays.edges) / len(chosen),
        np.abs(values[chosen] - expected).max(),
    )


def distances(name: str, *, samples: int = 17, peer_pairs: int = 32) -> Outcome:
    """Seconds for each pair of samples."""
    expression, graph = cohort(name)
    expression = expression.iloc[:, spread(expression.shape[1], samples)]
    table, ours = timed(lambda: sample_distances(expression, graph, workers=1).to_numpy())
    megabytes = peak_megabytes()
    topology, distributions = stationary_distributions(expression, graph)
    masses, pairs = distributions.to_numpy().T, np.array(np.triu_indices(len(table), 1))
    first, second = pairs[:, spread(pairs.shape[1], peer_pairs)]
    expected, peer = lemon_distances(topology, masses[first] - masses[second])
    difference = np.abs(table[first, second] - expected).max()
    size = f"a pair, {len(topology.genes):,} genes"
    return Outcome(size, ours / pairs.shape[1], megabytes, peer / len(first), difference)


def one_step(name: str, metric: Metric, *, peer_edges: int | None = None) -> Outcome:
    arrays = network(name)
    values, ours = timed(lambda: pair_curvature(arrays, metric=metric, workers=1).to_numpy())
    megabytes, count = peak_megabytes(), len(values)
    chosen = spread(count, peer_edges or count)
    expected, peer = orcut_curvature(arrays, metric, chosen)
    difference = np.abs(values[chosen] - expected).max()
    return Outcome(f"{count:,} edges", ours, megabytes, peer * count / len(chosen), difference)


def per_sample(name: str, metric: Metric, *, samples: int = 100, peer_samples: int = 2) -> Outcome:
    """Seconds for each sample."""
    expression, graph = cohort(name)
    expression = expression.iloc[:, :samples].replace(0.0, 0.01)  # ORCO has no value next to a 0
    table, ours = timed(lambda: sample_edge_curvature(expression, graph, metric=metric, workers=1))
    megabytes, levels, (edges, count) = peak_megabytes(), levels_on(expression, graph), table.shape
    chosen = spread(count, peer_samples)
    peer = [orco_curvature(levels.topology, levels.weights[one], metric) for one in chosen]
    expected, seconds = zip(*peer, strict=True)
    difference = np.abs(table.to_numpy().T[chosen] - expected).max()
    size = f"a sample, {edges:,} edges"
    return Outcome(size, ours / count, megabytes, np.mean(seconds), difference)


def permutations(name: str, metric: Metric, *, count: int = 100) -> Outcome:
    """Seconds a permutation, with our pilot's share. The peer computes both groups afresh."""
    expression, graph = cohort(name)
    halves = expression.iloc[:, 0:60:2], expression.iloc[:, 1:60:2]
    groups = two_groups(*halves, graph, recipe=Recipe(metric=metric))
    case, control = run(plan_measures(groups), workers=1)
    with computing(1, None):
        test = partial(permutation_test, groups, case - control, 0 * case, seed=0)
        _, ours = timed(lambda: test(permutations=count))
    megabytes, topology, rng = peak_megabytes(), groups.topology, np.random.default_rng(0)
    both = [next(side) for side in groups.split(groups.shuffled(rng)[None])]
    edges = np.arange(len(topology.edges))
    peer = [orcut_curvature(groups.recipe.network(topology, one), metric, edges) for one in both]
    expected, seconds = zip(*peer, strict=True)
    difference = np.abs(measure_groups(groups, both)[:, families(topology)["edges"]] - expected)
    size = f"one, {len(edges):,} edges"
    return Outcome(size, ours / count, megabytes, sum(seconds), difference.max())


def all_pairs(name: str) -> Outcome:
    arrays = network(name)
    pairs = np.column_stack(np.triu_indices(len(arrays.genes), 1))
    measures, lengths = step_measures(arrays), arrays.lengths("hop")
    _, ours = timed(lambda: curvature_function(arrays, measures, lengths, pairs)(pairs))
    return Outcome(f"{len(pairs):,} pairs", ours, peak_megabytes())


def use_every_solver() -> Outcome:
    return Outcome("every solver", timed(compile_kernels)[1], peak_megabytes())


ROWS = {
    "sweep ewing": partial(sweep, "ewing", peer_edges=300),
    "sweep hprd/nakayama": partial(sweep, "hprd/nakayama", our_chunks=12, peer_edges=24),
    "sweep hprd/armstrong": partial(sweep, "hprd/armstrong", peer_edges=100),
    "sweep sparse": partial(sweep, "sparse", our_chunks=3, peer_edges=12),
    "sweep dense": partial(sweep, "dense", our_chunks=6, peer_edges=24),
    **{
        f"distances {name}": partial(distances, name)
        for name in ("hprd/nakayama", "hprd/crc", "hprd/su", "sparse", "dense")
    },
    "distances whole hprd/su": partial(distances, "hprd/su", samples=174, peer_pairs=200),
    "distances string/crc": partial(distances, "string/crc", samples=8, peer_pairs=6),
    **{
        f"one-step {metric} {name}": partial(one_step, name, metric)
        for metric in ("hop", "weighted")
        for name in ("ewing", "hprd/nakayama", "string/armstrong", "sparse", "dense")
    },
    "one-step hop string/crc": partial(one_step, "string/crc", "hop", peer_edges=4000),
    **{
        f"per-sample {metric} {name}": partial(per_sample, name, metric)
        for metric in ("hop", "weighted")
        for name in ("freije", "phillips", "tcga-brca", "hprd/armstrong", "string/armstrong")
    },
    **{
        f"permutations hop {name}": partial(permutations, name, "hop")
        for name in ("freije", "hprd/armstrong", "string/armstrong", "hprd/nakayama")
    },
    "permutations weighted freije": partial(permutations, "freije", "weighted"),
    "all-pairs hop clustered": partial(all_pairs, "clustered"),
    "compile": use_every_solver,
}
LONG_ROWS = {
    "one-step weighted string/crc": partial(one_step, "string/crc", "weighted", peer_edges=2000),
    "sweep whole hprd/nakayama": partial(sweep, "hprd/nakayama", peer_edges=200),
}


def measure(row: Callable[[], Outcome]) -> Outcome:
    with threadpool_limits(1):
        compiling = use_every_solver()
        return compiling if row is use_every_solver else row()


def in_new_process(row: Callable[[], Outcome]) -> Outcome:
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(measure, row).result()


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("words", nargs="*", help="run only the rows whose name has all of these")
    parser.add_argument("--long", action="store_true", help="add the rows that take many minutes")
    options = parser.parse_args()
    rows = ROWS | LONG_ROWS if options.long else ROWS
    names = [name for name in rows if all(word in name for word in options.words)]
    if not names:
        parser.error(f"no row has those words. The rows: {', '.join(rows)}")

    print(f"{'row':37}{'size':24}{'ours s':>10}{'peer s':>10}{'ratio':>7}{'MB':>6}{'differ':>8}")
    disagreeing = []
    with tempfile.TemporaryDirectory() as os.environ["NUMBA_CACHE_DIR"]:
        compiling = in_new_process(use_every_solver)  # first, so that no other row pays for it
        for name in names:
            if name.startswith("per-sample") and not find_spec("orcomics"):
                print(f"{name:37}not run: it needs `pip install orcomics`", flush=True)
                continue
            outcome = compiling if name == "compile" else in_new_process(rows[name])
            size, ours, megabytes, peer, difference = outcome
            figures = f"{ours:10.4g}{peer:10.4g}{peer / ours:7.1f}{megabytes:6.0f}{difference:8.0e}"
            print(f"{name:37}{size:24}{figures.replace('nan', '  -')}", flush=True)
            if not name.startswith(("all-pairs", "compile")) and not difference < AGREEMENT:
                disagreeing.append(name)
    print("~ ours is estimated from a sample of the edges.")
    if disagreeing:
        sys.exit(f"The values disagree in: {', '.join(disagreeing)}")


if __name__ == "__main__":
    main()
