"""Networks as GraphML that Cytoscape desktop opens with its attributes."""

import io
from collections.abc import Mapping

import networkx as nx
import pandas as pd

_INTERACTION = "interacts with"


def graphml_bytes(edges: pd.DataFrame, about: Mapping[str, object]) -> bytes:
    """A table indexed by pairs of genes. Columns become edge attributes; `about`, the graph's."""
    name = str(about.get("study", "Network"))
    graph = nx.Graph()
    graph.graph = {key: str(value) for key, value in about.items()} | {"name": name, "id": name}
    for (a, b), values in zip(edges.index, edges.to_numpy(dtype=object), strict=True):
        # Cytoscape labels by `name` and `interaction`, and shows ids without them.
        graph.add_edge(a, b, name=f"{a} ({_INTERACTION}) {b}", interaction=_INTERACTION)
        graph[a][b].update(cell for cell in zip(edges, values, strict=True) if pd.notna(cell[1]))
    nx.set_node_attributes(graph, {gene: gene for gene in graph}, "name")
    writer, output = nx.GraphMLWriter(graph), io.BytesIO()
    # Cytoscape gives each value to the node or edge that it read last, so the graph's come first.
    parts = writer.xml.find("graph")
    parts[:] = sorted(parts, key=lambda part: part.tag != "data")
    writer.dump(output)
    return output.getvalue()
