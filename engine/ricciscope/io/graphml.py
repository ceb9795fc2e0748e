"""Networks as GraphML that Cytoscape desktop opens with its attributes."""

import io
from collections.abc import Mapping

import networkx as nx
import pandas as pd

_INTERACTION = "interacts with"


def graphml_bytes(edges: pd.DataFrame, about: Mapping[str, object]) -> bytes:
    """A table indexed by pairs of genes. Columns become edge attributes; `about`, the graph's."""
    graph = nx.Graph(name=str(about.get("study", "")))
    graph.graph.update({name: str(value) for name, value in about.items()})
    for (a, b), values in zip(edges.index, edges.to_dict("records"), strict=True):
        known = {name: value for name, value in values.items() if pd.notna(value)}
        # Cytoscape labels by `name` and `interaction`, and shows ids without them.
        graph.add_edge(a, b, name=f"{a} ({_INTERACTION}) {b}", interaction=_INTERACTION, **known)
    nx.set_node_attributes(graph, {gene: gene for gene in graph}, "name")
    output = io.BytesIO()
    nx.write_graphml(graph, output)
    return output.getvalue()
