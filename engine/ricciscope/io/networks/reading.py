"""Interaction files as undirected graphs of gene symbols."""

from collections.abc import Collection, Iterable, Mapping
from pathlib import Path
from typing import Literal, TypeAlias, get_args

import networkx as nx
import numpy as np
import pandas as pd

from ricciscope.errors import AmbiguousError, InputError, Reading
from ricciscope.io import catalogue
from ricciscope.io.files import FilePath
from ricciscope.io.formats import kind_of_file, refuse_misplaced
from ricciscope.io.genes import map_genes, mapping_receipt, to_symbols
from ricciscope.io.networks.checks import check_ends, not_human
from ricciscope.io.networks.formats import read_interactions
from ricciscope.io.networks.interactions import Interactions, NetworkFile, keep_types
from ricciscope.io.receipts import Receipt, counted, file_note, listing, note
from ricciscope.io.tables.r_data import read_r_data
from ricciscope.network.arrays import NetworkArrays, as_arrays
from ricciscope.network.weighting import MIN_STRENGTH

Weights: TypeAlias = Literal["strength", "length", "correlation", "ignore"]

NETWORK_FILE = "dyno_graph.graphml"
STRING_FILE = "STRING_adj_df.rda"
_NAMED = 4  # of each piece's genes
_MEANINGS = {
    "strength": "Read as strengths: the larger, the closer the genes.",
    "length": "Read as lengths: strength is 1 / length².",
    "correlation": "Read as correlations: strength is their size, at least 0.0001.",
}


def read_network(
    path: FilePath,
    *,
    weights: Weights | None = None,
    types: Collection[str] | None = None,
    info: FilePath | None = None,
    min_score: float = 700,
    sheet: str | None = None,
    ends: str | None = None,
    update_symbols: bool = True,
) -> nx.Graph:
    """Read an edge list, SIF, GraphML, HPRD, BioGRID or STRING file.

    Edges have a `strength` if the file has weights. `graph.graph["receipt"]` says what was done.

    weights: what the file's weights are. It is needed where they are just called "weight" and
        none is under 1, so that they could be strengths or lengths, 1 / sqrt(strength).
    types: the interaction types to keep. By default, all direct ones between two genes.
    info, min_score: for STRING links, its protein.info file and the score to exceed.
    ends: the two columns of genes, as "from,to", where a table has more.
    update_symbols: false keeps outdated symbols as the file has them.
    """
    if weights not in (None, *get_args(Weights)):
        raise InputError(f"`weights` must be one of {get_args(Weights)}, not {weights!r}.")
    kind = kind_of_file(path, sheet=sheet)
    if not ends:
        refuse_misplaced(Path(path).name, kind, "network")
    file = NetworkFile(path, kind, info, min_score, sheet, ends, weighted=weights != "ignore")
    found = read_interactions(file)
    return _build(found, weights=weights, types=types, update_symbols=update_symbols)


def string_network() -> nx.Graph:
    """The catalogue's STRING 11.5, scores over 700, without strengths."""
    path = catalogue.fetch(STRING_FILE)
    return _build(Interactions(path.name, _string_pairs(path), file_note(path.name)))


def match_network(graph: nx.Graph, genes: Iterable[str]) -> nx.Graph:
    """A copy of the graph that spells its genes as an expression's `genes` do."""
    matched = nx.relabel_nodes(graph, to_symbols(graph, among=genes))
    matched.remove_edges_from(list(nx.selfloop_edges(matched)))
    return matched


def about_pieces(network: NetworkArrays) -> Receipt:
    """The pieces of a weighted network that no edge joins, if it has several."""
    linked = network.subgraph(network.degrees > 0)
    pieces = sorted(linked.genes.groupby(linked.pieces).values(), key=len, reverse=True)
    if len(pieces) == 1:
        return []
    tied = sum(len(piece) == len(pieces[0]) for piece in pieces)
    largest = "The largest" if tied == 1 else f"The {tied:,} largest"
    text = (
        f"{largest}, of {len(pieces[0]):,} genes, {'sets' if tied == 1 else 'set'} the critical "
        "scale for all. Pieces that no edge joins"
    )
    names = (
        "+".join(piece[:_NAMED]) + f"+{len(piece) - _NAMED:,} more" * (len(piece) > _NAMED)
        for piece in pieces
    )
    return listing("Pieces", text, names, warning=True, code="pieces")


def _string_pairs(path: Path) -> pd.DataFrame:
    links = read_r_data(path)
    return pd.DataFrame({"a": links["protein1"], "b": links["protein2"]}).astype(str)


def _build(
    found: Interactions,
    *,
    weights: Weights | None = None,
    types: Collection[str] | None = None,
    update_symbols: bool = True,
) -> nx.Graph:
    pairs, receipt = keep_types(found, types)
    names = list(dict.fromkeys([*found.nodes, *pairs[["a", "b"]].to_numpy().flat]))
    molecules = {name for name in names if name.upper().startswith("CHEBI:")}
    receipt += listing("Small molecules", "Dropped", sorted(molecules))
    check_ends(found, pairs[~(pairs["a"].isin(molecules) | pairs["b"].isin(molecules))])
    foreign, dropped = not_human(names, found.source)
    receipt += dropped
    aside = molecules.union(foreign)
    mapping = map_genes((name for name in names if name not in aside), update=update_symbols)
    receipt += mapping_receipt(mapping)
    symbols = mapping["symbol"][mapping["symbol"] != ""].to_dict()
    pairs = pairs[pairs["a"].isin(symbols) & pairs["b"].isin(symbols)]

    strengths: Iterable[float | None] = [None] * len(pairs)
    if found.weight_name and weights != "ignore":
        meaning = weights or _infer_meaning(found.weight_name, pairs, found.source)
        strengths = _strengths(pairs, meaning, found.source)
        receipt += note("Weights", _MEANINGS[meaning])
    elif found.weight_name:
        text = "The file's weights are ignored: only which genes it joins is used."
        receipt += note("Weights", text, code="ignored weights")
    elif weights not in (None, "ignore"):
        raise InputError(f"{found.source} has no weights. Name their column “{weights}”.")

    graph = nx.Graph()
    graph.add_nodes_from(symbols[name] for name in found.nodes if name in symbols)
    receipt += _add_edges(graph, pairs, symbols, strengths, found.source)
    if not graph.number_of_edges():
        raise InputError(f"{found.source} has no edge between two human genes. Check the file.")
    size = note("Network", f"{len(graph):,} genes and {counted(graph.number_of_edges(), 'edge')}.")
    if nx.get_edge_attributes(graph, "strength"):
        receipt += about_pieces(as_arrays(graph, weighted=False))
    graph.graph["receipt"] = found.receipt + size + receipt
    return graph


def _add_edges(
    graph: nx.Graph,
    pairs: pd.DataFrame,
    symbols: Mapping[str, str],
    strengths: Iterable[float | None],
    source: str,
) -> Receipt:
    loops, repeats = [], []
    for a, b, strength in zip(
        pairs["a"].map(symbols), pairs["b"].map(symbols), strengths, strict=True
    ):
        if a == b:
            loops.append(a)
        elif not graph.has_edge(a, b):
            graph.add_edge(a, b, **({} if strength is None else {"strength": strength}))
        elif strength is None or np.isclose(strength, graph[a][b]["strength"], atol=0):
            repeats.append(f"{a}–{b}")
        else:
            raise InputError(
                f"{source} gives {a}–{b} two different weights. Keep one of them, or remove "
                "the column of weights."
            )
    return listing("Self-loops", "Dropped", loops) + listing("Repeated edges", "Dropped", repeats)


def _infer_meaning(name: str, pairs: pd.DataFrame, source: str) -> str:
    if name != "weight":
        return {"strength": name, "length": name, "distance": "length"}.get(name, "correlation")
    values = pairs["weight"]
    if values.min() < 0:
        return "correlation"
    # The length of a correlation is never under 1.
    if values.min() >= 1 and values.max() > 1:
        top = pairs[["a", "b", "weight"]].to_numpy()[:4]
        raise AmbiguousError(
            f"{source} has weights from {values.min():g} to {values.max():g}, which could be "
            "strengths or lengths.",
            "weights",
            [
                Reading(
                    meaning,
                    label,
                    [["gene", "gene", "strength"], *([a, b, f"{w**power:g}"] for a, b, w in top)],
                )
                for meaning, label, power in (
                    ("strength", "strengths (large is close)", 1),
                    ("length", "lengths (large is far)", -2),
                )
            ],
        )
    return "strength"


def _strengths(pairs: pd.DataFrame, meaning: str, source: str) -> list[float]:
    values = pairs["weight"]
    correlation = meaning == "correlation"
    valid = values.abs() <= 1 + 1e-9 if correlation else np.isfinite(values) & (values > 0)
    for a, b, value in pairs.loc[~valid & (pairs["a"] != pairs["b"]), ["a", "b", "weight"]].values:
        raise InputError(
            f"{source}: the {meaning} of {a}–{b} is {'missing' if np.isnan(value) else value}; it "
            f"must be {'from -1 to 1' if correlation else 'above 0'}. Correct or remove it."
        )
    if correlation:
        return list(values.abs().clip(lower=MIN_STRENGTH))
    return list(1 / values**2 if meaning == "length" else values)
