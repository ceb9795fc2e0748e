"""Two communities and the bridges between them, after Fig. 1 of Elkin et al. 2024."""

from dataclasses import dataclass

import networkx as nx
import numpy as np
import pandas as pd

from ricciscope.errors import InputError
from ricciscope.jobs import Array, memoised, run
from ricciscope.network.dynamic import DynamicCurvature, plan_dynamic_curvature
from ricciscope.network.layout import plan_layout

SIZE = 16
MOST_BRIDGES = 12
_DENSITY = 0.55


@dataclass(frozen=True, eq=False)
class Communities:
    """Every edge's curvature across scales, a mask of the `bridges`, and the genes' `places`."""

    result: DynamicCurvature
    bridges: Array
    places: pd.DataFrame


@memoised
def two_communities(bridges: int) -> Communities:
    """Two random blocks of 16 genes, which are the same whatever the number of bridges.

    >>> toy = two_communities(1)
    >>> bool(toy.result.critical[toy.bridges].item() < 0)
    True
    """
    if not 1 <= bridges <= MOST_BRIDGES:
        raise InputError(f"There can be 1 to {MOST_BRIDGES} bridges, not {bridges}.")
    blocks = [nx.gnp_random_graph(SIZE, _DENSITY, seed) for seed in (0, 1)]
    graph = nx.union(*blocks, rename=("A", "B"))
    graph.add_edges_from((f"A{number}", f"B{number}") for number in range(bridges))
    result = run(plan_dynamic_curvature(graph))
    network = result.network
    crossing = np.ptp(network.edges // SIZE, axis=1) > 0
    # Laid out without the bridges, so that no gene moves when one is added.
    places = run(plan_layout(network.edge_subgraph(~crossing), aspect=1.25))
    block = np.arange(2 * SIZE) // SIZE
    places -= places.groupby(block).transform("mean")
    places["x"] += 1.7 * np.ptp(places["x"]) * block
    return Communities(result, crossing, places)
