"""Both screens on the Ewing network against a plain POT loop; their shuffles; pairs of hubs.

Run `python benchmarks/screens.py`. Times are CPU seconds on one thread, after compilation.
HPRD and its cohort are read from the data folder: see docs/speed.md.
"""

from functools import partial

import networkx as nx
import numpy as np
import ot
import pandas as pd
from scipy import sparse
from scipy.sparse import csgraph
from threadpoolctl import threadpool_limits

import ricciscope as rs
from ricciscope.jobs import Array
from ricciscope.network.arrays import Network, Pair, as_arrays
from ricciscope.perturb.screens import edge_screen, knockout_screen
from solver_inputs import weighted_graph
from timing import timed

AIM = 0.1
BACKGROUND_AIM = 10
_SAMPLED = 4


def plain_curvatures(strengths: sparse.csr_array, pairs: Array) -> Array:
    """One Dijkstra from just the genes that are needed, and one small POT problem a pair."""
    start, head, weight = strengths.indptr, strengths.indices, strengths.data
    arcs = {gene: slice(start[gene], start[gene + 1]) for gene in pairs.flat}
    sources = np.unique(np.concatenate([pairs[:, 0], *(head[arcs[x]] for x in pairs[:, 0])]))
    lengths = sparse.csr_array((weight**-0.5, head, start), strengths.shape)
    rows = csgraph.dijkstra(lengths, indices=sources)
    values = np.full(len(pairs), np.nan)
    for index, (x, y) in enumerate(pairs):
        if np.isfinite(distance := rows[sources.searchsorted(x), y]):
            mu, nu = (weight[arcs[gene]] / weight[arcs[gene]].sum() for gene in (x, y))
            costs = rows[np.ix_(sources.searchsorted(head[arcs[x]]), head[arcs[y]])]
            values[index] = 1 - ot.emd2(mu, nu, costs) / distance
    return values


def plain_screens(
    graph: nx.Graph, watched: list[Pair], genes: pd.Index, edges: pd.Index
) -> tuple[Array, Array]:
    number = {gene: index for index, gene in enumerate(graph)}
    pairs = np.array([(number[a], number[b]) for a, b in watched])
    whole = nx.to_scipy_sparse_array(graph, weight="strength")
    tails, heads = whole.tocoo().coords
    before = plain_curvatures(whole, pairs)

    def delta(arcs: Array, strength: float) -> Array:
        changed = whole.copy()
        changed.data[arcs] = strength
        changed.eliminate_zeros()
        return plain_curvatures(changed, pairs) - before

    def dampened(a: str, b: str) -> Array:
        x, y = number[a], number[b]
        arcs = ((tails == x) & (heads == y)) | ((tails == y) & (heads == x))
        return delta(arcs, min(1e-6, graph.edges[a, b]["strength"] / 100))

    knocked_out = [delta((tails == number[g]) | (heads == number[g]), 0) for g in genes]
    return np.array(knocked_out), np.array([dampened(*edge) for edge in edges])


def our_screens(graph: Network, pairs: list[Pair]) -> list[pd.DataFrame]:
    return [screen(graph, pairs, workers=1) for screen in (knockout_screen, edge_screen)]


def plain_seconds(graph: nx.Graph, pairs: list[Pair], ours: list[pd.DataFrame]) -> float:
    """For the rows of our two screens, which must agree."""
    plain, seconds = timed(lambda: plain_screens(graph, pairs, *(part.index for part in ours)))
    for found, expected in zip(ours, plain, strict=True):
        np.testing.assert_allclose(found, expected, rtol=0, atol=1e-9)
    return seconds


def side_by_side() -> None:
    study = rs.open_study("ewing")
    graph, pairs = study.network(), study.watched_pairs()
    our_screens(graph, pairs)
    ours, our_time = timed(lambda: our_screens(graph, pairs))
    plain_time = plain_seconds(graph, pairs, ours)
    ratio = our_time / plain_time
    print(f"Ewing, 3 pairs: {our_time:.3f} s; plain POT loop {plain_time:.2f} s; same values")
    print(f"ratio {ratio:.3f} (aim: at most {AIM})")
    if ratio > AIM:
        raise SystemExit("The aim is missed.")


def backgrounds() -> None:
    study = rs.open_study("ewing")
    for name, edges in (("genes", False), ("edges", True)):
        work = partial(rs.screen_background, study.network(), study.watched_pairs(), edges=edges)
        seconds = timed(partial(work, workers=1))[1]
        print(f"Ewing, 999 shuffles of {name}: {seconds:.1f} s (aim: at most {BACKGROUND_AIM})")
        if seconds > BACKGROUND_AIM:
            raise SystemExit("The aim is missed.")


def hubs(name: str, graph: nx.Graph, ranks: tuple[int, ...]) -> None:
    """The plain loop is told which changes have an effect, and is scaled up from a few of them."""
    arrays, by_degree = as_arrays(graph), sorted(graph, key=graph.degree, reverse=True)
    print(f"{name}, {len(graph):,} genes, {len(arrays.edges):,} edges, 1 pair")
    for rank in ranks:
        pair = by_degree[rank], by_degree[rank + 1]
        ours, seconds = timed(partial(our_screens, arrays, [pair]))
        moved = [part[part.iloc[:, 0].abs() > 1e-12] for part in ours]
        some = [part.sample(min(len(part), _SAMPLED), random_state=0) for part in moved]
        each = plain_seconds(graph, [pair], some) / (1 + sum(map(len, some)))
        plain = each * sum(map(len, moved))
        degrees = f"degrees {graph.degree[pair[0]]} and {graph.degree[pair[1]]}"
        print(f"{degrees}: {seconds:.2f} s; plain POT loop {plain:.1f} s; {plain / seconds:.0f}×")


def at_scale() -> None:
    graph = nx.powerlaw_cluster_graph(7000, 10, 0.3, seed=0)
    strengths = np.random.default_rng(0).uniform(0.01, 0.9, graph.number_of_edges())
    nx.set_edge_attributes(graph, dict(zip(graph.edges, strengths, strict=True)), "strength")
    hubs("Simulated network", graph, (3500, 100, 10))
    hubs("HPRD, colorectal", weighted_graph("hprd/crc"), (2000, 100, 0))


if __name__ == "__main__":
    with threadpool_limits(1):
        side_by_side()
        backgrounds()
        at_scale()
