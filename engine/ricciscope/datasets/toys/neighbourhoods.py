"""Mass moving from one gene's neighbours to another's."""

from dataclasses import dataclass
from itertools import product

import networkx as nx
import numpy as np
import pandas as pd

from ricciscope.errors import InputError
from ricciscope.jobs import memoised, run
from ricciscope.network.arrays import NetworkArrays, as_arrays
from ricciscope.perturb.explanation import Transport, plan_explanation

PARTNERS = 4
PAIR = ("A", "B")
_SPARE = "spare"


@dataclass(frozen=True, eq=False)
class Neighbourhoods:
    network: NetworkArrays
    places: pd.DataFrame
    transport: Transport

    @property
    def moves(self) -> pd.DataFrame:
        """Every share of A's mass, with its path. One that stays has a path of one gene."""
        stays = self.transport.masses["stays"]
        rows = [(gene, gene, mass, 0.0, (gene,)) for gene, mass in stays[stays > 0].items()]
        moved = self.transport.moves.query("mass > 1e-12")
        return pd.DataFrame([*moved.itertuples(index=False), *rows], columns=moved.columns)

    def parcels(self, progress: float) -> pd.DataFrame:
        """Each share's `mass`, `x` and `y`, when it has gone this part of its way."""
        moves = self.moves
        points = [
            [np.interp(progress, np.linspace(0, 1, len(path)), axis) for axis in stops.to_numpy().T]
            for path in moves["path"]
            for stops in [self.places.loc[list(path)]]
        ]
        return pd.DataFrame(points, columns=["x", "y"]).assign(mass=moves["mass"])


@memoised
def neighbourhoods(shared: int) -> Neighbourhoods:
    """Adjacent genes A and B with four more partners each, `shared` of them in common.

    >>> round(neighbourhoods(0).transport.curvature, 9)
    -1.2
    """
    if not 0 <= shared <= PARTNERS:
        raise InputError(f"A and B can share 0 to {PARTNERS} partners, not {shared}.")
    graph, places = nx.Graph([PAIR]), {"A": (-1.0, 0.0), "B": (1.0, 0.0)}
    for number, height in enumerate((-0.9, 0.9, -1.7, 1.7)[:shared], 1):
        graph.add_edges_from(product(PAIR, [f"S{number}"]))
        places[f"S{number}"] = 0.0, height
    own = PARTNERS - shared
    for gene, number in product(PAIR, range(own)):
        name, angle = f"{gene}{number + 1}", 0.65 * (number - (own - 1) / 2)
        graph.add_edge(gene, name)
        places[name] = places[gene][0] * (1 + 1.7 * np.cos(angle)), 1.7 * np.sin(angle)
    network = as_arrays(graph)
    # An explanation holds the transport before a knockout; a gene with no edge changes nothing.
    graph.add_node(_SPARE)
    transport = run(plan_explanation(graph, PAIR, [_SPARE])).before
    return Neighbourhoods(network, pd.DataFrame(places, ["x", "y"]).T, transport)
