"""Graphs as networkx and Cytoscape save them."""

import io
import re
from pathlib import Path

import networkx as nx

from ricciscope.errors import InputError
from ricciscope.io.files import read_bytes, read_text, reading_as, suffix_of
from ricciscope.io.formats import GRAPHML
from ricciscope.io.networks.interactions import (
    Interactions,
    NetworkFile,
    format_note,
    weighted_pairs,
)
from ricciscope.io.networks.names import GENES, USABLE, kind_of_names, taxa_of
from ricciscope.io.receipts import file_note
from ricciscope.io.tables.layout import key

_NODE_NAMES = ("name", "symbol", "genesymbol", "genename", "label", "displayname")
_EDGE = re.compile(r"([^\s,;]+)[\s,;]+([^\s,;]+)[\s,;]+(\{.*\})")
_ATTRIBUTE = re.compile(r"""['"](\w+)['"]: (?:np\.\w+\()?['"]?([^,)}'"]+)""")


def read_graphml(file: NetworkFile) -> Interactions | None:
    if file.kind != GRAPHML and suffix_of(file.path) not in (".graphml", ".xml"):
        return None
    source = Path(file.path).name
    with reading_as("GraphML", source):
        graph = nx.read_graphml(io.BytesIO(read_bytes(file.path)))
        names, taxa = _node_names(graph)
        edges = [(names[a], names[b], data) for a, b, data in graph.edges(data=True)]
        pairs, weight = weighted_pairs(edges)
    # Elkin et al.'s software, known by this attribute's name, calls an edge's length its weight.
    if weight == "weight" and any("kappacritical" in map(key, data) for *_, data in edges):
        weight = "length"
    receipt = file_note(source) + format_note("GraphML")
    return Interactions(source, pairs, receipt, weight, list(names.values()), taxa)


def _node_names(graph: nx.Graph) -> tuple[dict[str, str], set[str]]:
    """The nodes' likeliest genes, and their species: stringApp's `name` is a protein's id."""
    ids = {node: str(node) for node in graph}
    given: dict[str, dict[str, str]] = {name: {} for name in _NODE_NAMES}
    for node, data in graph.nodes(data=True):
        for name, value in data.items():
            if value and key(name) in given:
                given[key(name)][node] = str(value)
    choices = [names for names in given.values() if names]
    choices += [ids] * (kind_of_names(ids.values()) in GENES)
    kinds = [kind_of_names(names.values()) for names in choices]
    ranked = [
        names
        for wanted in (*USABLE, *kinds)
        for names, kind in zip(choices, kinds, strict=True)
        if kind == wanted
    ]
    best = {node: next((n[node] for n in ranked if node in n), ids[node]) for node in graph}
    return best, taxa_of([*ids.values(), *given["name"].values()])


def read_networkx_list(file: NetworkFile) -> Interactions | None:
    """`write_edgelist` ends each row with a dictionary of the edge's attributes."""
    if not re.search(rb"[ \t,;]\{('\w+': .*)?\}\s*(\n|$)", read_bytes(file.path, 2000)):
        return None
    source, edges = Path(file.path).name, []
    for row, line in enumerate(map(str.strip, read_text(file.path).splitlines()), 1):
        if found := _EDGE.fullmatch(line):
            edges.append((found[1], found[2], dict(_ATTRIBUTE.findall(found[3]))))
        elif not edges and line.endswith("}"):
            return None  # a table with a column of dictionaries
        elif line and not line.startswith("#") and edges:
            raise InputError(f"{source}, row {row} is not two genes and {{…}}. Correct it.")
    with reading_as("a networkx edge list", source):
        pairs, weight = weighted_pairs(edges)
    receipt = file_note(source) + format_note("A networkx edge list")
    return Interactions(source, pairs, receipt, weight) if edges else None
