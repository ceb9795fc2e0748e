"""The table of network formats."""

from collections.abc import Callable

from ricciscope.io.networks import databases, edge_lists, graphs
from ricciscope.io.networks.interactions import Interactions, NetworkFile

# Each gives None for a file of another format. The first that gives more has read it.
_FORMATS: tuple[Callable[[NetworkFile], Interactions | None], ...] = (
    graphs.read_graphml,
    graphs.read_networkx_list,
    databases.read_biogrid,
    databases.read_string_links,
    databases.read_hprd,
    edge_lists.read_sif,
    edge_lists.read_cytoscape_table,
)


def read_interactions(file: NetworkFile) -> Interactions:
    """A file of no other format, or one whose ends are stated, is a plain edge list."""
    read = (reader(file) for reader in (() if file.ends else _FORMATS))
    return next(filter(None, read), None) or edge_lists.read_edge_list(file)
