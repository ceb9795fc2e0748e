"""Every gene knocked out, and every edge dampened, one at a time."""

from collections.abc import Callable, Iterable
from dataclasses import replace

import numpy as np
import pandas as pd

from ricciscope.jobs import Array, Job, Progress, content_key, library, run
from ricciscope.network.arrays import Network, NetworkArrays, Pair, as_arrays, pair_name
from ricciscope.perturb.effects import dampened_strength, dampening_strengths
from ricciscope.perturb.ranking import Screen
from ricciscope.perturb.watched import WatchedPair, watched_numbers, watcher

csgraph = library("scipy.sparse.csgraph")

_NEIGHBOURS_PER_CHUNK = 32


def knockout_screen(
    network: Network,
    pairs: Iterable[Pair],
    *,
    workers: int | None = None,
    progress: Progress | None = None,
) -> pd.DataFrame:
    """Δ = κ after - κ before, genes by pairs, as each gene is removed (Elkin et al. 2024).

    κ is the one-step curvature. The watched genes are left out, and NaN marks a pair that the
    knockout disconnects. `Screen(result, network)` ranks the effects.

    >>> import networkx as nx
    >>> knockout_screen(nx.complete_graph("ABCD"), [("A", "B")])["A", "B"].round(3).to_dict()
    {'C': -0.167, 'D': -0.167}
    """
    return run(plan_knockout_screen(network, pairs), workers=workers, progress=progress).delta


def edge_screen(
    network: Network,
    pairs: Iterable[Pair],
    *,
    workers: int | None = None,
    progress: Progress | None = None,
) -> pd.DataFrame:
    """Δ = κ after - κ before, edges by pairs, as each edge is dampened (Elkin et al. 2024).

    Its strength falls to 1e-6, or to a hundredth if that is less. Bridges are left out.

    >>> import networkx as nx
    >>> edge_screen(nx.cycle_graph("ABCD"), [("A", "B")]).loc[("C", "D")].round(3).item()
    0.0
    """
    return run(plan_edge_screen(network, pairs), workers=workers, progress=progress).delta


def plan_knockout_screen(network: Network, pairs: Iterable[Pair]) -> Job[Screen]:
    """The job behind `knockout_screen`."""
    arrays = as_arrays(network)
    numbers = watched_numbers(arrays, pairs)
    parts = _parts(arrays, numbers)

    def prepare(workers: int) -> Callable[[tuple[int, slice]], Array]:
        watch = watcher(arrays, numbers, workers)

        def compute(part: tuple[int, slice]) -> Array:
            pair = watch(part[0])
            genes = np.setdiff1d(pair.genes_at_stake, numbers)[part[1]]
            return np.array([genes, _knocked_out(pair, genes)])

        return compute

    def assemble(found: list[Array]) -> Screen:
        kept = np.delete(np.arange(len(arrays.genes)), numbers.ravel())
        delta = _spread(len(arrays.genes), parts, found)[kept]
        return _screen(delta, arrays.genes[kept], arrays, numbers)

    key = content_key("knockout screen 2", arrays.key, numbers)
    return Job("Knockout screen", key, parts, prepare, assemble)


def plan_edge_screen(network: Network, pairs: Iterable[Pair]) -> Job[Screen]:
    """The job behind `edge_screen`. Its last chunk finds the bridges."""
    arrays = as_arrays(network)
    numbers = watched_numbers(arrays, pairs)
    parts = _parts(arrays, numbers)

    def prepare(workers: int) -> Callable[[tuple[int, slice] | None], Array]:
        watch = watcher(arrays, numbers, workers)

        def compute(part: tuple[int, slice] | None) -> Array:
            if part is None:
                return _bridges(arrays)
            pair = watch(part[0])
            edges = pair.edges_at_stake[part[1]]
            return np.array([edges, _dampened(pair, edges)])

        return compute

    def assemble(found: list[Array]) -> Screen:
        kept = np.delete(np.arange(len(arrays.edges)), found[-1])
        delta = _spread(len(arrays.edges), parts, found[:-1])[kept]
        return _screen(delta, arrays.label(arrays.edges[kept]), arrays, numbers)

    key = content_key("edge screen 2", arrays.key, numbers)
    return Job("Edge screen", key, [*parts, None], prepare, assemble)


def plan_dampening_curves(network: Network, edges: Iterable[Pair], pair: Pair) -> Job[pd.DataFrame]:
    """One pair's curvature as each edge weakens: nine rows for each `edge`, by `strength`."""
    arrays, listed = as_arrays(network), list(edges)
    numbers = watched_numbers(arrays, [pair])
    chosen = [arrays.edge_number(edge) for edge in listed]

    def prepare(_: int) -> Callable[[int], Array]:
        watched = WatchedPair(arrays, numbers[0])

        def curve(edge: int) -> Array:
            strengths = dampening_strengths(arrays.strengths[edge])
            return watched.weakened(np.full(len(strengths), edge), strengths)

        return curve

    def assemble(found: list[Array]) -> pd.DataFrame:
        rows = [
            (pair_name(edge), strength, value, value - curve[0])
            for edge, number, curve in zip(listed, chosen, found, strict=True)
            for strength, value in zip(
                dampening_strengths(arrays.strengths[number]), curve, strict=True
            )
        ]
        return pd.DataFrame(rows, columns=["edge", "strength", "one_step", "delta"])

    key = content_key("dampening curves 1", arrays.key, numbers, chosen)
    return Job("Dampening curves", key, chosen, prepare, assemble)


def rescreen(screen: Screen) -> Callable[[NetworkArrays], Array]:
    """The same screen's Δ at other strengths, without the labels and chunks that take longer."""
    observed, screened = as_arrays(screen.network), screen.delta.index
    pairs = observed.pair_numbers(screen.pairs)
    numbers = observed.edge_numbers(screened) if screen.of_edges else observed.numbers(screened)
    count = len(observed.edges if screen.of_edges else observed.genes)

    def delta(arrays: NetworkArrays) -> Array:
        found = np.zeros((len(numbers), len(pairs)))
        for column, ends in enumerate(pairs):
            pair = WatchedPair(arrays, ends)
            at_stake = pair.edges_at_stake if screen.of_edges else pair.genes_at_stake
            rows = np.flatnonzero(np.bincount(at_stake, minlength=count)[numbers])
            change = _dampened if screen.of_edges else _knocked_out
            found[rows, column] = change(pair, numbers[rows])
        return found

    return delta


def _knocked_out(pair: WatchedPair, genes: Array) -> Array:
    return pair.without(genes[:, None]) - pair.before


def _dampened(pair: WatchedPair, edges: Array) -> Array:
    return pair.weakened(edges, dampened_strength(pair.arrays.strengths[edges])) - pair.before


def _parts(arrays: NetworkArrays, pairs: Array) -> list[tuple[int, slice]]:
    """Each pair's work in even shares. Only its degrees are known before the work starts."""
    counts = 1 + arrays.degrees[pairs].sum(axis=1) // _NEIGHBOURS_PER_CHUNK
    return [(pair, slice(k, None, n)) for pair, n in enumerate(counts.tolist()) for k in range(n)]


def _spread(count: int, parts: list[tuple[int, slice]], found: list[Array]) -> Array:
    delta = np.zeros((count, parts[-1][0] + 1))
    for (pair, _), (rows, values) in zip(parts, found, strict=True):
        delta[rows.astype(np.int64), pair] = values
    return delta


def _screen(delta: Array, index: pd.Index, arrays: NetworkArrays, pairs: Array) -> Screen:
    table = pd.DataFrame(delta, index, arrays.label(pairs))
    table.attrs = {"metric": "weighted", "idleness": 0.0}
    return Screen(table, arrays)


def _bridges(arrays: NetworkArrays) -> Array:
    """The edges of a depth-first tree that no other edge leads past.

    Not by networkx, which on an interactome takes longer than the screen itself.
    """
    firsts = np.unique(arrays.pieces, return_index=True)[1]
    edges = np.vstack([arrays.edges, np.column_stack([firsts[:-1], firsts[1:]])])  # in one piece
    order, parent = csgraph.depth_first_order(replace(arrays, edges=edges).matrix(), 0)
    upper, lower = np.take_along_axis(edges, order.argsort()[edges].argsort(), axis=1).T
    leaving = np.bincount(lower, minlength=len(order)) - np.bincount(upper, minlength=len(order))
    for gene in order[:0:-1]:
        leaving[parent[gene]] += leaving[gene]
    return np.flatnonzero(((parent[lower] == upper) & (leaving[lower] == 1))[: len(arrays.edges)])
