"""Where the candidate map puts genes: those with an effect in the middle, the rest around them."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from ricciscope.jobs import Array, run
from ricciscope.network.arrays import NetworkArrays, as_arrays
from ricciscope.network.layout import plan_layout
from ricciscope.perturb.ranking import Screen

_RIM = 1.08  # of the middle's radius


@dataclass(frozen=True, eq=False)
class CandidateMap:
    """Attributes:
    genes: For each of the network's: `x`, `y`, `hops`, and whether it is `central`, which the
        watched genes and the candidates are.
    spare_genes, spare_edges: How many there was no room for.
    """

    network: NetworkArrays
    genes: pd.DataFrame
    spare_genes: int
    spare_edges: int


def candidate_map(screen: Screen, *, most_around: int, most_edges: int) -> CandidateMap:
    """A knockout screen's candidates, ringed by the genes within two hops that have no effect."""
    whole, hops = as_arrays(screen.network), screen.hops.to_numpy()
    central = whole.genes.isin([*screen.watched, *screen.candidates.index])
    near = ~central & (hops <= 2) & (most_around > 0)
    around = near & (near.cumsum() <= most_around)
    # A gene on the ring keeps only the edges that lead in, towards the watched genes.
    ends, kept = hops[whole.edges], central | around
    inward = (around[whole.edges] & (ends > ends[:, ::-1])).any(axis=1)
    wanted = central[whole.edges].all(axis=1) | (inward & kept[whole.edges].all(axis=1))
    nearest_first = np.argsort(np.where(wanted, ends.sum(axis=1), np.inf), kind="stable")
    drawn = wanted & (nearest_first.argsort() < most_edges)
    network = whole.edge_subgraph(drawn).subgraph(kept)
    middle = run(plan_layout(network.subgraph(central[kept]), aspect=1.0))
    places = _with_rim(middle, network, central[kept])
    genes = places.assign(hops=hops[kept], central=central[kept])
    return CandidateMap(network, genes, int((near & ~around).sum()), int((wanted & ~drawn).sum()))


def _with_rim(middle: pd.DataFrame, network: NetworkArrays, placed: Array) -> pd.DataFrame:
    """The square `middle` as a disc, ringed by the other genes, each on its neighbours' side."""
    half = np.sqrt(len(middle)) / 2
    square = (middle / half - 1).reindex(network.genes, fill_value=0.0).to_numpy()
    points = square * np.sqrt(1 - square[:, ::-1] ** 2 / 2)
    pull = (network.matrix() @ points)[~placed]
    wished = np.arctan2(pull[:, 1], pull[:, 0])
    angles = 2 * np.pi * wished.argsort(kind="stable").argsort() / max(len(wished), 1)
    angles += np.angle(np.exp(1j * (wished - angles)).sum())
    points[~placed] = _RIM * np.column_stack([np.cos(angles), np.sin(angles)])
    return pd.DataFrame(half * points, network.genes, middle.columns)
