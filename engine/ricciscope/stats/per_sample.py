"""Each sample's own curvature: the mass-action variant of Sandhu et al. 2015."""

from collections.abc import Callable
from dataclasses import replace
from itertools import product
from typing import TypeAlias

import numpy as np
import pandas as pd

from ricciscope.errors import InputError
from ricciscope.jobs import Array, Job, Progress, Rng, content_key, run, seed_of, slices
from ricciscope.jobs.memory import check_memory
from ricciscope.network.arrays import Metric, Network, NetworkArrays, Pair
from ricciscope.network.one_step import curvature_function, distance_bytes, hops_around
from ricciscope.stats.draws import check_draws
from ricciscope.stats.levels import Levels, levels_on, steps
from ricciscope.transport.local import Measures, empty_bases
from ricciscope.transport.many_hops import edge_hop_costs

Part: TypeAlias = str | Pair | None
"""A gene, an edge, or None for the whole network."""

_SOLVES_AT_ONCE = {"hop": 4_000_000, "weighted": 40_000}
_HOP_SOLVES_PER_CHUNK = 400_000
_FEWEST_AT_ONCE = 8  # samples share the work of the first
_ALL = slice(None)
_MOST_AT_ONCE = 127  # with their mean, they fill a whole number of SIMD registers


def sample_edge_curvature(
    expression: pd.DataFrame,
    graph: Network,
    *,
    metric: Metric = "hop",
    workers: int | None = None,
    progress: Progress | None = None,
) -> pd.DataFrame:
    """One-step curvature from each sample's expression alone: edges by samples.

    μx(y) is in proportion to the sample's log2 expression of x's neighbour y. Where no neighbour
    is expressed, it is uniform. An edge's length is 1, or with `metric="weighted"`
    1/√((μx(y) + μy(x))/2), as in ORCO. The edges are those of the measured genes' largest
    component.

    >>> import networkx as nx
    >>> expression = pd.DataFrame({"s": [2, 2, 2], "t": [1, 1, 3]}, index=list("ABC"))
    >>> sample_edge_curvature(expression, nx.complete_graph("ABC")).loc["A", "B"].tolist()
    [0.5, 0.75]
    """
    job = plan_edges(levels_on(expression, graph), metric)
    return run(job, workers=workers, progress=progress)


def sample_gene_curvature(
    curvature: pd.DataFrame, expression: pd.DataFrame, graph: Network
) -> pd.DataFrame:
    """Genes by samples: Σ κ(x, y) μx(y) over x's neighbours, from `sample_edge_curvature`.

    >>> import networkx as nx
    >>> given = pd.DataFrame({"t": [1, 1, 3]}, index=list("ABC")), nx.complete_graph("ABC")
    >>> sample_gene_curvature(sample_edge_curvature(*given), *given)["t"].tolist()
    [0.375, 0.375, 0.25]
    """
    return of_genes(levels_on(expression, graph), curvature)


def sample_curvature(
    expression: pd.DataFrame,
    graph: Network,
    *,
    metric: Metric = "hop",
    workers: int | None = None,
    progress: Progress | None = None,
) -> pd.Series:
    """Each sample's mean of `sample_edge_curvature` over the edges.

    >>> import networkx as nx
    >>> expression = pd.DataFrame({"s": [2, 2, 2]}, index=list("ABC"))
    >>> sample_curvature(expression, nx.complete_graph("ABC")).item()
    0.5
    """
    job = plan_means(levels_on(expression, graph), metric)
    return run(job, workers=workers, progress=progress)


def plan_edges(levels: Levels, metric: Metric = "hop") -> Job[pd.DataFrame]:
    """The job behind `sample_edge_curvature`."""
    topology = levels.topology

    def labelled(values: Array) -> pd.DataFrame:
        result = pd.DataFrame(values.T, topology.label(topology.edges), levels.samples, copy=False)
        result.attrs = {"metric": metric}
        return result

    job = _plan_blocks("Curvature of each sample's edges", levels, metric, summed=False)
    memory = 16 * len(topology.edges) * len(levels.samples)  # the parts, and their join
    return replace(job, memory=memory).then(labelled)


def plan_means(levels: Levels, metric: Metric = "hop") -> Job[pd.Series]:
    """The job behind `sample_curvature`. It never holds more than a chunk's edges."""

    def means(sums: Array) -> pd.Series:
        values = sums.sum(axis=1) / len(levels.topology.edges)
        return pd.Series(values, levels.samples, name="sample_curvature")

    return _plan_blocks("Curvature of each sample", levels, metric, summed=True).then(means)


def _plan_blocks(title: str, levels: Levels, metric: Metric, *, summed: bool) -> Job[Array]:
    """Samples by edges, or by each block's sum over its edges.

    By hops, samples gain by being solved together and edges do not, so those are cut as well.
    """
    count = len(levels.topology.edges)
    batches = _batches(levels, metric, count)
    cuts = slices(count, _HOP_SOLVES_PER_CHUNK // batches[0].stop) if metric == "hop" else [_ALL]

    def prepare(workers: int) -> Callable[[tuple[slice, slice]], Array]:
        curvature = edge_solver(levels.topology, metric, workers=workers)

        def block(chunk: tuple[slice, slice]) -> Array:
            values = curvature(levels.weights[chunk[0]], chunk[1])
            return values.sum(axis=1, keepdims=True) if summed else values

        return block

    def assemble(parts: list[Array]) -> Array:
        return np.block([parts[row] for row in slices(len(parts), len(cuts))])

    key = content_key("sample curvature 3", levels.key, metric, summed)
    return Job(title, key, list(product(batches, cuts)), prepare, assemble)


def plan_shuffled(
    levels: Levels, part: Part = None, metric: Metric = "hop", *, shuffles: int, rng: Rng = 0
) -> Job[pd.DataFrame]:
    """Shuffles by samples: a part's curvature with the genes dealt out anew over the network.

    Row i is what `levels.shuffled(i, rng)` gives at that place in the network.
    """
    check_draws("shuffles", shuffles)
    seed, (edges, arcs) = seed_of(rng), _edges_of(levels.topology, part)
    batches = _batches(levels, metric, len(edges))

    def prepare(workers: int) -> Callable[[tuple[int, slice]], Array]:
        curvature = edge_solver(levels.topology, metric, edges, workers=workers)

        def value(chunk: tuple[int, slice]) -> Array:
            weights = levels.shuffled(chunk[0], seed).weights[chunk[1]]
            around = weights[:, levels.topology.adjacency.head[arcs]] if len(arcs) else None
            return np.asarray(np.average(curvature(weights), axis=1, weights=around))

        return value

    def assemble(parts: list[Array]) -> pd.DataFrame:
        rows = pd.RangeIndex(shuffles, name="shuffle")
        return pd.DataFrame(np.concatenate(parts).reshape(shuffles, -1), rows, levels.samples)

    key = content_key("shuffled sample curvature 2", levels.key, metric, edges, arcs, seed)
    chunks = [(number, batch) for number in range(shuffles) for batch in batches]
    return Job("Curvature with the genes shuffled", key, chunks, prepare, assemble)


def of_genes(levels: Levels, curvature: pd.DataFrame) -> pd.DataFrame:
    """As `sample_gene_curvature`."""
    topology = levels.topology
    if not (
        isinstance(curvature, pd.DataFrame)
        and curvature.index.equals(topology.label(topology.edges))
        and curvature.columns.equals(levels.samples)
    ):
        raise InputError(
            "The curvature must be all that `sample_edge_curvature` gave for this expression "
            "and this network."
        )
    (start, _, edge), values = topology.adjacency, curvature.to_numpy().T
    sums = []
    for some in _batches(levels, "hop", len(topology.edges)):
        on_arcs = values[some][:, edge] * steps(topology, levels.weights[some])
        sums.append(np.add.reduceat(on_arcs, start[:-1].astype(np.int64), axis=1))
    return pd.DataFrame(np.concatenate(sums).T, topology.genes, levels.samples)


def edge_solver(
    topology: NetworkArrays, metric: Metric = "hop", edges: Array | None = None, *, workers: int = 1
) -> Callable[..., Array]:
    """Build what all samples share. The result takes samples by genes to samples by edges.

    `edges` are edge numbers, by default all. `workers` threads may call the function at once.
    It is fastest when given many similar samples in one call, and may be given a slice of `edges`.
    """
    pairs = topology.edges if edges is None else topology.edges[edges]
    start, head, edge = graph = topology.adjacency
    if metric == "hop" and (hops := hops_around(topology, pairs)):

        def together(weights: Array, cut: slice = _ALL) -> Array:
            batches = (weights[some] for some in slices(len(weights), _MOST_AT_ONCE))
            costs = [edge_hop_costs(graph, pairs[cut], batch, head, *hops) for batch in batches]
            return np.asarray(1 - np.vstack(costs))

        return together

    check_memory("Weighted curvature of each sample", workers * distance_bytes(topology))

    def in_turn(weights: Array, cut: slice = _ALL) -> Array:
        curvature = np.empty((len(weights), len(own := pairs[cut])))
        bases = empty_bases(topology.degrees[own])  # each sample starts from the one before
        for row in range(len(weights)):
            (shares,) = steps(topology, weights[[row]])
            lengths = topology.with_strengths(np.bincount(edge, shares) / 2).lengths(metric)
            measures = Measures(start, head, shares)
            curvature[row] = curvature_function(topology, measures, lengths, own)(own, bases)
        return curvature

    return in_turn


def _edges_of(topology: NetworkArrays, part: Part) -> tuple[Array, Array]:
    """The edges that a part's value rests on; and for a gene, the arcs that weigh them."""
    no_arcs = np.zeros(0, np.int64)
    if part is None:
        return np.arange(len(topology.edges)), no_arcs
    if not isinstance(part, str):
        return np.array([topology.edge_number(part)]), no_arcs
    arcs = np.flatnonzero(topology.tails == topology.numbers(part))
    return topology.adjacency.edge[arcs], arcs


def _batches(levels: Levels, metric: Metric, edges: int) -> list[slice]:
    levels.topology.lengths(metric)  # refuses an unknown metric
    size = np.clip(_SOLVES_AT_ONCE[metric] // edges, _FEWEST_AT_ONCE, _MOST_AT_ONCE)
    return slices(len(levels.samples), int(size))
