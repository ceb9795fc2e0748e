"""Three ways to wire 200 genes with 400 edges, after Fig. 4 of Sandhu et al. 2015."""

from dataclasses import dataclass
from itertools import accumulate

import networkx as nx
import numpy as np
import pandas as pd

from ricciscope.jobs import Array, content_key, in_one_chunk, memoised, run
from ricciscope.network.arrays import NetworkArrays, as_arrays
from ricciscope.network.layout import placed
from ricciscope.network.one_step import plan_pair_curvature
from ricciscope.network.stress import by_stress
from ricciscope.stats.measures import gene_measures
from ricciscope.transport.hops import hop_costs

GENES, EDGES, STEPS = 200, 400, 40


@dataclass(frozen=True, eq=False)
class Topology:
    """An unweighted network, with a random walk that starts on its last gene.

    Attributes:
        curvature: One-step, hop.
        masses: Where the walk is, as steps by genes.
        remaining: At each step, W1 from there to the stationary distribution.
    """

    network: NetworkArrays
    places: pd.DataFrame
    curvature: pd.Series
    masses: Array
    remaining: pd.Series

    @property
    def entropy(self) -> float:
        """The walk's entropy rate: the genes' entropies, weighted by the time spent on each."""
        local = gene_measures(self.network, self.curvature.to_numpy())["entropy"]
        return float(np.average(local, weights=self.network.degrees))


def examine(network: NetworkArrays) -> Topology:
    """Curvature and mixing. If κ ≥ k > 0 on every edge, W1 shrinks by 1 - k a step or faster.

    >>> examine(as_arrays(nx.complete_graph(5))).remaining.head(3).round(9).tolist()
    [0.8, 0.2, 0.05]
    """
    matrix, degrees = network.matrix(), network.degrees
    start = np.eye(len(degrees))[-1]
    walk = accumulate(range(STEPS), lambda mass, _: matrix @ (mass / degrees), initial=start)
    masses = np.array(list(walk))

    def distances() -> Array:
        return hop_costs(network.adjacency, masses - degrees / degrees.sum())

    key = content_key("mixing 1", network.key, STEPS)
    hops = run(in_one_chunk("Mixing", key, distances))
    remaining = pd.Series(hops, name="unmixed").rename_axis("walk_step")
    curvature = run(plan_pair_curvature(network, metric="hop"))
    return Topology(network, placed(network, by_stress(network)), curvature, masses, remaining)


@memoised
def three_topologies() -> dict[str, Topology]:
    scattered = nx.random_labeled_tree(GENES, seed=0)  # a tree first, so that it is in one piece
    rng = np.random.default_rng(0)
    while scattered.number_of_edges() < EDGES:
        scattered.add_edge(*rng.choice(GENES, 2, replace=False).tolist())
    graphs = {
        "Ring": nx.circulant_graph(GENES, [1, 2]),
        "Random": scattered,
        "Scale-free": nx.barabasi_albert_graph(GENES, 2, 0, nx.complete_graph(5)),
    }
    return {name: examine(as_arrays(nx.relabel_nodes(one, str))) for name, one in graphs.items()}
