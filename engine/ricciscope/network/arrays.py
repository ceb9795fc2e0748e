"""A network of genes, checked and turned into the arrays that the kernels take."""

import re
from collections.abc import Container, Hashable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, compress
from typing import Any, Literal, TypeAlias

import networkx as nx
import numpy as np
import pandas as pd

from ricciscope.errors import InputError, LimitError, UnknownGeneError, name_some
from ricciscope.jobs import Array, content_key, library
from ricciscope.transport.paths import Adjacency, adjacency

sparse = library("scipy.sparse")

Pair: TypeAlias = tuple[str, str]
Metric: TypeAlias = Literal["weighted", "hop"]

MAX_STRENGTH_RATIO = 1e24
"""Past this, the shortest lengths vanish when they are added to the longest."""


@dataclass(frozen=True, eq=False)
class NetworkArrays:
    """Genes, edges as rows of two gene numbers, and each edge's strength."""

    genes: pd.Index
    edges: Array
    strengths: Array

    @cached_property
    def key(self) -> str:
        """A hash of the shape and strengths. Names play no part in any result."""
        return content_key("network", len(self.genes), self.edges, self.strengths)

    @cached_property
    def adjacency(self) -> Adjacency:
        return adjacency(len(self.genes), self.edges)

    @cached_property
    def degrees(self) -> Array:
        return np.bincount(self.edges.ravel(), minlength=len(self.genes))

    @cached_property
    def tails(self) -> Array:
        """The gene that each arc of `adjacency` leaves."""
        return np.repeat(np.arange(len(self.genes)), self.degrees)

    @cached_property
    def pieces(self) -> Array:
        """The number of each gene's connected component, in the order of their first genes.

        Not by SciPy, whose import would be a quarter of a cached command's time.
        """
        root, ends = np.arange(len(self.genes)), self.edges
        while len(ends := ends[ends[:, 0] != ends[:, 1]]):
            np.minimum.at(root, ends.max(axis=1), ends.min(axis=1))
            while not np.array_equal(root, higher := root[root]):
                root = higher
            ends = root[ends]
        return np.asarray(np.unique(root, return_inverse=True)[1])

    @cached_property
    def in_largest_piece(self) -> Array:
        """A mask of the piece with most genes. Tied pieces all count, so order plays no part."""
        sizes = np.bincount(self.pieces)
        return np.asarray(sizes[self.pieces] == sizes.max())

    def matrix(self) -> Any:
        """The symmetric matrix with a 1 for each edge."""
        start, head, _ = self.adjacency
        entries = np.ones(len(head)), head.astype(np.int32), start.astype(np.int32)
        return sparse.csr_array(entries, shape=(len(self.genes),) * 2)

    def lengths(self, metric: Metric = "weighted") -> Array:
        if metric not in ("weighted", "hop"):
            raise InputError(f'metric must be "weighted" or "hop", not {metric!r}.')
        return np.ones(len(self.edges)) if metric == "hop" else 1 / np.sqrt(self.strengths)

    def shares(self, weights: Array) -> Array:
        """For each arc, its edge's share of the weight at the gene that it leaves."""
        on_arcs = weights[self.adjacency.edge]
        # A gene whose edges all weigh nothing walks to each neighbour alike.
        on_arcs = np.where(np.bincount(self.tails, on_arcs)[self.tails] > 0, on_arcs, 1.0)
        return np.asarray(on_arcs / np.bincount(self.tails, on_arcs)[self.tails])

    def numbers(self, genes: Iterable[Hashable]) -> Array:
        """Each gene's number; an absent gene is an error."""
        names = [genes] if isinstance(genes, str) else list(genes)
        found = self.genes.get_indexer(pd.Index(names, dtype=object, tupleize_cols=False))
        absent = dict.fromkeys(name for name, at in zip(names, found, strict=True) if at < 0)
        if absent:
            # One letter more or less is another gene: MLL is not MLLT1, nor is HER2 HERC2.
            meant = {_letters(gene): gene for gene in self.genes}.get(_letters(next(iter(absent))))
            verb = "is" if len(absent) == 1 else "are"
            hint = f" Did you mean {meant}?" if meant else ""
            raise UnknownGeneError(f"{name_some(absent)} {verb} not in this network.{hint}")
        return np.asarray(found, dtype=np.int64)

    def pair_numbers(self, pairs: Iterable[Pair] | None) -> Array:
        """Pairs of genes as rows of two numbers; every edge if `pairs` is None."""
        if pairs is None:
            return self.edges
        listed = list(pairs)
        for pair in listed:
            is_pair = isinstance(pair, tuple | list | np.ndarray) and len(pair) == 2
            if not is_pair or pair[0] == pair[1]:
                raise InputError(
                    f"{pair!r} is not a pair of two different genes. "
                    'Give a list such as [("EWSR1", "FLI1")].'
                )
        return self.numbers(gene for pair in listed for gene in pair).reshape(-1, 2)

    def has_edge(self, pair: Pair) -> bool:
        ((first, second),) = self.pair_numbers([pair])
        start, head, _ = self.adjacency
        return bool(second in head[start[first] : start[first + 1]])

    def edge_number(self, edge: Pair) -> int:
        ((first, second),) = self.pair_numbers([edge])
        start, head, number = self.adjacency
        arcs = slice(start[first], start[first + 1])
        found = number[arcs][head[arcs] == second]
        if not len(found):
            raise InputError(f"{edge[0]} and {edge[1]} have no edge in this network.")
        return int(found[0])

    def edge_numbers(self, edges: Iterable[Pair] | None) -> Array:
        """As `edge_number`, for many edges; for all if `edges` is None."""
        ends = self.pair_numbers(edges)
        known, wanted = (np.sort(each) @ [len(self.genes), 1] for each in (self.edges, ends))
        numbers: Array = pd.Index(known).get_indexer(wanted).astype(np.int64)
        if (numbers < 0).any():
            absent = name_some(map(pair_name, self.label(ends[numbers < 0])))
            raise InputError(f"This network has no edge {absent}.")
        return numbers

    def edges_at(self, genes: Iterable[Hashable]) -> Array:
        """A mask of the edges that have one of these genes."""
        return np.asarray(np.isin(self.edges, self.numbers(genes)).any(axis=1))

    def label(self, pairs: Array) -> pd.MultiIndex:
        """The index of a result with one row for each pair of gene numbers."""
        return pd.MultiIndex.from_arrays(
            [self.genes[pairs[:, 0]], self.genes[pairs[:, 1]]], names=["gene_a", "gene_b"]
        )

    def edge_subgraph(self, kept: Array) -> "NetworkArrays":
        """With only the edges that a mask marks. Genes keep their numbers."""
        return replace(self, edges=self.edges[kept], strengths=self.strengths[kept])

    def subgraph(self, kept: Array) -> "NetworkArrays":
        """With only the genes that a mask marks, numbered anew, and the edges between them."""
        inside = kept[self.edges].all(axis=1)
        edges = (np.cumsum(kept) - 1)[self.edges[inside]]
        return NetworkArrays(self.genes[kept], edges, self.strengths[inside])

    def spanned_by(self, kept: Array) -> "NetworkArrays":
        """With only the edges that a mask marks, and their genes."""
        inside = np.isin(np.arange(len(self.genes)), self.edges[kept])
        return self.edge_subgraph(kept).subgraph(inside)

    def without(self, genes: Iterable[Hashable]) -> "NetworkArrays":
        """With these genes cut off from all others."""
        return self.edge_subgraph(~self.edges_at(genes))

    def with_strengths(self, strengths: Array) -> "NetworkArrays":
        """The same wiring at other strengths. It shares the `adjacency`, which draws all need."""
        other = replace(self, strengths=strengths)
        vars(other)["adjacency"] = self.adjacency
        return other

    def with_strength(self, edge: int, strength: float) -> "NetworkArrays":
        strengths = self.strengths.copy()
        strengths[edge] = strength
        return self.with_strengths(_checked(strengths, self))


Network: TypeAlias = nx.Graph | NetworkArrays
"""A networkx graph of symbols with `strength` on each edge, or its arrays."""


def as_arrays(
    network: Network, *, weighted: bool = True, among: Container[Any] | None = None
) -> NetworkArrays:
    """Check a network. Self-loops are dropped, and so are repeats of an edge.

    A graph in which no edge has a strength counts as one of unit strengths. If only the edges
    `among` some genes are wanted, others may be left unread.
    """
    if isinstance(network, NetworkArrays):
        return network
    if not isinstance(network, nx.Graph):
        raise InputError(f"A network must be a networkx graph, not {type(network).__name__}.")
    number = {gene: index for index, gene in enumerate(network)}
    edges, attributes = _edges(network, number, number if among is None else among)
    if not len(edges) and among is None:
        raise InputError("The network has no edge between two genes.")
    genes = pd.Index(list(number), dtype=object, name="gene", tupleize_cols=False)
    arrays = NetworkArrays(genes, edges, np.ones(len(edges)))
    if weighted:
        given = [own.get("strength") for own in attributes]
        arrays = replace(arrays, strengths=_strengths(network, given, arrays))
    return _without_repeats(arrays) if network.is_directed() or network.is_multigraph() else arrays


def _edges(
    graph: nx.Graph, number: dict[Any, int], read: Container[Any]
) -> tuple[Array, Iterator[dict[str, Any]]]:
    """`graph.edges` in its own order, as numbers and without self-loops; and their attributes.

    On an interactome, networkx's own iteration takes longer than many an analysis.
    """
    around: dict[Any, Any] = {gene: own if gene in read else {} for gene, own in graph.adjacency()}
    owners = np.fromiter(map(number.__getitem__, around), np.int64)
    tails = owners.repeat(list(map(len, around.values())))
    heads = np.fromiter(map(number.__getitem__, chain.from_iterable(around.values())), np.int64)
    turn = owners.argsort()
    kept = tails != heads if graph.is_directed() else turn[tails] < turn[heads]
    edges = np.column_stack([tails, heads])[kept]
    attributes = compress(chain.from_iterable(own.values() for own in around.values()), kept)
    if not graph.is_multigraph():
        return edges, attributes
    parallel = [list(keyed.values()) for keyed in attributes]
    return edges.repeat(list(map(len, parallel)), axis=0), chain.from_iterable(parallel)


def _letters(name: object) -> str:
    return re.sub(r"[\W_]", "", str(name)).upper()


def _strengths(network: nx.Graph, given: list[Any], arrays: NetworkArrays) -> Array:
    if any(value is not None for value in given):
        values = pd.to_numeric(pd.Series(given, dtype=object), errors="coerce")
        return _checked(values.to_numpy(dtype=np.float64), arrays)
    if any(weight not in (None, 1) for *_, weight in network.edges(data="weight")):
        raise InputError(
            "The edges have a `weight` but no `strength`, and a weight could be a strength or a "
            "length. Set `strength` on each edge (1/length² for a length)."
        )
    return arrays.strengths


def _checked(strengths: Array, arrays: NetworkArrays) -> Array:
    bad = ~(np.isfinite(strengths) & (strengths > 0))
    if bad.any():
        raise InputError(
            f"Every edge needs a finite `strength` above 0; check {_name_edges(arrays, bad)}."
        )
    if strengths.max() / MAX_STRENGTH_RATIO > strengths.min():
        raise LimitError(
            f"Strengths run from {strengths.min():g} to {strengths.max():g}. "
            f"The largest may be at most {MAX_STRENGTH_RATIO:g} times the smallest."
        )
    return strengths


def _without_repeats(arrays: NetworkArrays) -> NetworkArrays:
    _, first, same = np.unique(
        np.sort(arrays.edges), axis=0, return_index=True, return_inverse=True
    )
    differs = arrays.strengths != arrays.strengths[first[same.ravel()]]
    if differs.any():
        raise InputError(
            f"{_name_edges(arrays, differs)}: listed again with another strength. Keep one."
        )
    return arrays.edge_subgraph(np.sort(first))


def _name_edges(arrays: NetworkArrays, chosen: Array) -> str:
    return name_some(map(pair_name, arrays.label(arrays.edges[chosen])))


def in_reading_order(pair: Pair) -> Pair:
    """A pair as people read it, wherever that is: in alphabetical order."""
    first, second = sorted(pair, key=lambda gene: (str(gene).upper(), str(gene)))
    return first, second


def pair_name(pair: Pair) -> str:
    """How a pair is written for people.

    >>> pair_name(("FLI1", "EWSR1"))
    'EWSR1–FLI1'
    """
    return "{}–{}".format(*in_reading_order(pair))
