"""Curvature between the one-step neighbourhoods of two genes."""

from collections.abc import Callable, Iterable
from functools import partial
from numbers import Real
from threading import Lock

import numpy as np
import pandas as pd

from ricciscope.errors import InputError
from ricciscope.jobs import Array, Job, Progress, check_stop, content_key, run, slices
from ricciscope.jobs.memory import free_memory
from ricciscope.network.arrays import Metric, Network, NetworkArrays, Pair, as_arrays
from ricciscope.network.covering import covering_groups
from ricciscope.transport.local import Bases, Measures, empty_bases, pair_costs
from ricciscope.transport.local_hops import pair_hop_costs
from ricciscope.transport.many_hops import edge_hop_costs
from ricciscope.transport.paths import FAR, distance_rows, hop_columns, near_hops

_PAIRS_PER_CHUNK = 1024
_MOST_DISTANCES = 2**26  # half a gigabyte


def pair_curvature(
    network: Network,
    pairs: Iterable[Pair] | None = None,
    *,
    metric: Metric = "weighted",
    idleness: float = 0.0,
    workers: int | None = None,
    progress: Progress | None = None,
) -> pd.Series:
    """One-step Ollivier-Ricci curvature, κ(x, y) = 1 - W1(μx, μy) / d(x, y).

    μx keeps `idleness` on x and spreads the rest over x's neighbours in proportion to strength.
    d is the shortest path, over lengths 1/√strength (Elkin et al. 2024) or, with `metric="hop"`,
    over edges (Sandhu et al. 2015). `pairs` need not be adjacent, and are every edge by default.
    A pair with no path between its genes is disconnected: its value is NaN.

    >>> import networkx as nx
    >>> pair_curvature(nx.complete_graph("ABC"), [("A", "B")]).item()
    0.5
    """
    job = plan_pair_curvature(network, pairs, metric=metric, idleness=idleness)
    return run(job, workers=workers, progress=progress)


def plan_pair_curvature(
    network: Network,
    pairs: Iterable[Pair] | None = None,
    *,
    metric: Metric = "weighted",
    idleness: float = 0.0,
) -> Job[pd.Series]:
    """The job behind `pair_curvature`."""
    arrays = as_arrays(network)
    numbers = arrays.pair_numbers(pairs)
    lengths = arrays.lengths(metric)
    if not (isinstance(idleness, Real) and 0 <= idleness <= 1):
        raise InputError(f"idleness must be a number between 0 and 1, not {idleness!r}.")

    def labelled(values: Array) -> pd.Series:
        name = "one_step_hop" if metric == "hop" else "one_step"
        result = pd.Series(values, arrays.label(numbers), name=name)
        result.attrs = {"metric": metric, "idleness": idleness}
        return result

    return plan_with_lengths("One-step curvature", arrays, numbers, lengths, idleness).then(
        labelled
    )


def plan_with_lengths(
    title: str, arrays: NetworkArrays, pairs: Array, lengths: Array, idleness: float
) -> Job[Array]:
    """κ of these pairs of gene numbers. A chunk holds its pairs' places, and their values."""

    def prepare(workers: int) -> Callable[[slice], Array]:
        measures, order = step_measures(arrays, idleness=idleness), np.arange(len(pairs))
        curvature = curvature_function(
            arrays, measures, lengths, pairs, workers=workers, alone=True
        )
        # Even where all distances fit: a machine with less memory may compute other chunks.
        if _bytes_needed(arrays, pairs) > distance_bytes(arrays) and np.ptp(lengths):
            order = _groups(arrays, pairs)[pairs].min(axis=1).argsort(kind="stable")
        return lambda chunk: np.array([order[chunk], curvature(pairs[order[chunk]])])

    def assemble(parts: list[Array]) -> Array:
        places, values = np.hstack([np.empty((2, 0)), *parts])
        return np.asarray(values[places.argsort()])

    key = content_key("one-step 2", arrays.key, pairs, lengths, float(idleness))
    return Job(title, key, slices(len(pairs), _PAIRS_PER_CHUNK), prepare, assemble)


def step_measures(arrays: NetworkArrays, *, idleness: float = 0.0) -> Measures:
    """Every gene's μ: `idleness` on the gene itself, the rest by strength on its neighbours."""
    start, head, _ = arrays.adjacency
    own = np.arange(len(arrays.genes) + 1, dtype=np.uint32)
    moving = (1 - idleness) * arrays.shares(arrays.strengths)
    first = start[:-1].astype(np.int64)
    return Measures(
        start + own, np.insert(head, first, own[:-1]), np.insert(moving, first, idleness)
    )


def curvature_function(
    arrays: NetworkArrays,
    measures: Measures,
    lengths: Array,
    pairs: Array,
    *,
    workers: int = 1,
    alone: bool = False,
) -> Callable[..., Array]:
    """Find the distances that `pairs` need, and return κ as a function of any of those pairs.

    That function may also be given their `Bases`, as in `pair_costs`. If it is held `alone`, not
    one to a worker, its distances may take a third of the free memory.
    """
    alike = len(lengths) and lengths.min() == lengths.max()  # κ does not depend on their unit
    if alike and (hops := hops_around(arrays, pairs)):
        return partial(_hop_curvature, measures, *hops)
    size = _bytes_needed(arrays, pairs)
    if size > distance_bytes(arrays) and not (alone and 3 * size < free_memory()):
        return _curvature_by_groups(arrays, measures, lengths, _groups(arrays, pairs), workers)
    return partial(_curvature, measures, *_distances_from(arrays, lengths, pairs[:, 0], workers))


def edge_curvatures(topology: NetworkArrays, strengths: Array, metric: Metric) -> Array:
    """Every edge's κ, with no idleness, for each row of positive `strengths`."""
    graph, edges = topology.adjacency, topology.edges
    if metric == "hop" and len(strengths) > 1 and (hops := hops_around(topology, edges)):
        return np.asarray(1 - edge_hop_costs(graph, edges, strengths, graph.edge, *hops))
    bases, rows = empty_bases(topology.degrees[edges]), []  # each starts from the one before
    for own in strengths:
        measures = Measures(graph.start, graph.head, topology.shares(own))
        lengths = topology.with_strengths(own).lengths(metric)
        rows.append(curvature_function(topology, measures, lengths, edges)(edges, bases))
    return np.stack(rows)


def hops_around(arrays: NetworkArrays, pairs: Array) -> tuple[Array, Array] | None:
    """The hops that `pairs` need, and each gene's column there. None if a path is too long."""
    if pairs is arrays.edges:  # not merely equal: other callers go on to ask for other pairs
        return near_hops(arrays.adjacency), np.arange(len(arrays.genes))
    needed = _around(arrays, pairs.ravel())
    hops = hop_columns(arrays.adjacency, np.flatnonzero(needed))
    return None if hops is None else (hops, np.cumsum(needed) - 1)


def _around(arrays: NetworkArrays, genes: Array) -> Array:
    """A mask of these genes and their neighbours."""
    marked = np.zeros(len(arrays.genes), bool)
    marked[genes] = True
    marked[arrays.adjacency.head[marked[arrays.tails]]] = True
    return marked


def _distances_from(
    arrays: NetworkArrays, lengths: Array, genes: Array, workers: int
) -> tuple[Array, Array]:
    """Rows of distances from these genes and their neighbours, and the row of each."""
    needed = _around(arrays, genes)
    rows = distance_rows(arrays.adjacency, lengths, np.flatnonzero(needed), workers=workers)
    return rows, np.cumsum(needed) - 1


def _curvature_by_groups(
    arrays: NetworkArrays, measures: Measures, lengths: Array, groups: Array, workers: int
) -> Callable[..., Array]:
    """Holds the distances of one of the `_groups` at a time, so ask for pairs in their order."""
    held: dict[float, tuple[Array, Array]] = {}
    lock = Lock()

    def distances(group: float) -> tuple[Array, Array]:
        with lock:
            if group not in held:
                held.clear()
                genes = np.flatnonzero(groups == group)
                held[group] = _distances_from(arrays, lengths, genes, workers)
            return held[group]

    def curvature(pairs: Array, bases: Bases | None = None) -> Array:
        pairs = np.take_along_axis(pairs, groups[pairs].argsort(kind="stable"), axis=1)
        own, found = groups[pairs[:, 0]], np.empty(len(pairs))
        for group in np.unique(own):
            some = np.flatnonzero(own == group)
            starts = bases and bases.of(some)
            found[some] = _curvature(measures, *distances(group), pairs[some], starts)
        return found

    return curvature


def distance_bytes(arrays: NetworkArrays) -> int:
    """The most memory that the distances of one `curvature_function` take."""
    return 8 * min(len(arrays.genes) ** 2, _MOST_DISTANCES)


def _bytes_needed(arrays: NetworkArrays, pairs: Array) -> int:
    """For all the distances that these pairs need."""
    return 8 * int(_around(arrays, pairs[:, 0]).sum()) * len(arrays.genes)


def _groups(arrays: NetworkArrays, pairs: Array) -> Array:
    return covering_groups(arrays.adjacency, pairs, _MOST_DISTANCES // len(arrays.genes))


def _hop_curvature(
    measures: Measures, hops: Array, column: Array, pairs: Array, _: Bases | None = None
) -> Array:
    distance = hops[pairs[:, 0], column[pairs[:, 1]]]
    costs = pair_hop_costs(measures, pairs, hops, column)
    return np.asarray(1 - costs / np.where(distance < FAR, distance, np.nan))


def _curvature(
    measures: Measures, rows: Array, row_of: Array, pairs: Array, bases: Bases | None = None
) -> Array:
    distance = rows[row_of[pairs[:, 0]], pairs[:, 1]]
    joined, curvature = np.flatnonzero(np.isfinite(distance)), np.full(len(pairs), np.nan)
    for some in (joined[batch] for batch in slices(len(joined), _PAIRS_PER_CHUNK)):
        check_stop()
        costs = pair_costs(measures, pairs[some], rows, row_of, bases and bases.of(some))
        curvature[some] = 1 - costs / distance[some]
    return curvature
