"""Where the candidate map puts genes: those with an effect in the middle, the rest around them."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from ricciscope.jobs import Array, run
from ricciscope.network.arrays import NetworkArrays, as_arrays
from ricciscope.network.layout import plan_layout
from ricciscope.perturb.ranking import Screen

_OVAL = 0.85  # width over height, before the drawing widens it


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
    places = _with_rim(run(plan_layout(network.subgraph(central[kept]))), network, central[kept])
    genes = places.loc[network.genes].assign(hops=hops[kept], central=central[kept])
    return CandidateMap(network, genes, int((near & ~around).sum()), int((wanted & ~drawn).sum()))


def _with_rim(middle: pd.DataFrame, network: NetworkArrays, placed: Array) -> pd.DataFrame:
    """The other genes evenly on an oval around `middle`, each on the side of its neighbours."""
    middle = middle - (middle.min() + middle.max()) / 2
    half = middle.abs().max().to_numpy() + 0.5
    stretch = np.maximum(1, half[::-1] * (_OVAL, 1 / _OVAL) / half)
    middle, half = middle * stretch, half * stretch
    points = (middle / half).reindex(network.genes, fill_value=0.0).to_numpy()
    pull = (network.matrix() @ points)[~placed]
    wished = np.arctan2(pull[:, 1], pull[:, 0])
    angles = 2 * np.pi * wished.argsort(kind="stable").argsort() / max(len(wished), 1)
    angles += np.angle(np.exp(1j * (wished - angles)).sum())
    radius = np.linalg.norm(points, axis=1).max() + 0.12
    rim = radius * half * np.column_stack([np.cos(angles), np.sin(angles)])
    return pd.concat([middle, pd.DataFrame(rim, network.genes[~placed], middle.columns)])
