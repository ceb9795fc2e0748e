"""The groups that the whole network is drawn in. They are a map to it, and no finding.

They are not the paper's gene modules (see modules.py), which come from a tree over all thresholds.
"""

from dataclasses import dataclass
from functools import cached_property, partial

import networkx as nx
import numpy as np
import pandas as pd

from ricciscope.jobs import Array, Job, check_stop, content_key, in_one_chunk
from ricciscope.network.arrays import NetworkArrays

MOST_COMMUNITIES = 24
LOOSE = -1
"""In place of a community, for the genes of small pieces that have no edge to any."""

_FEWEST_GENES = 6
_HUBS = 3
_RESOLUTION = 1.5  # at the usual 1, the largest is too dense to read when it is opened


@dataclass(frozen=True, eq=False)
class Communities:
    """`numbers` holds each gene's community, from 0 for the largest, or `LOOSE`.

    `kept` is a mask of the edges that they were found among.
    """

    network: NetworkArrays
    kept: Array
    numbers: Array

    @cached_property
    def inside(self) -> Array:
        """A mask of the edges whose genes share a community."""
        first, second = self.numbers[self.network.edges].T
        return np.asarray(first == second)

    @cached_property
    def members(self) -> dict[int, list[str]]:
        """Each community's genes, from the one with most kept edges in it. Loose genes are last."""
        degrees = self.network.edge_subgraph(self.inside & self.kept).degrees
        order = np.lexsort([self.network.genes.astype(str), -self.network.degrees, -degrees])
        numbers = sorted(set(self.numbers.tolist()), key=lambda number: (number == LOOSE, number))
        return {n: list(self.network.genes[order[self.numbers[order] == n]]) for n in numbers}

    def of(self, gene: str) -> int:
        return int(self.numbers[self.network.numbers([gene])[0]])

    def hubs(self, number: int) -> list[str]:
        """The genes that a community is named after. Loose genes have none."""
        return [] if number == LOOSE else self.members[number][:_HUBS]


def plan_communities(network: NetworkArrays, kept: Array) -> Job[Communities]:
    """Louvain's communities (Blondel et al. 2008) among the edges that a mask marks as `kept`.

    The largest stay. Each of the others, and so each gene that has no kept edge, joins the one to
    which it has most edges of any kind.
    """

    def numbers() -> Array:
        found = _louvain(network.edge_subgraph(kept))
        sizes = np.bincount(found)
        stays = sizes[found] >= max(min(_FEWEST_GENES, sizes[0]), 2)
        joined = _joined(network, found, np.where(stays & (found < MOST_COMMUNITIES), found, LOOSE))
        joined[joined != LOOSE] = _by_size(joined[joined != LOOSE])
        return joined

    key = content_key("communities 2", len(network.genes), network.edges, kept)
    return in_one_chunk("Communities", key, numbers).then(partial(Communities, network, kept))


def _louvain(network: NetworkArrays) -> Array:
    graph, numbers = nx.empty_graph(len(network.genes)), np.arange(len(network.genes))
    graph.add_edges_from(network.edges.tolist())
    for level in nx.community.louvain_partitions(
        graph, resolution=_RESOLUTION, threshold=1e-4, seed=0
    ):
        check_stop()
        for genes in level:
            numbers[list(genes)] = min(genes)
    return _by_size(numbers)


def _joined(network: NetworkArrays, groups: Array, numbers: Array) -> Array:
    """`numbers`, once each loose group has taken that of most of its neighbours, round by round."""
    tails, heads = network.tails, network.adjacency.head
    while (outward := (numbers[tails] == LOOSE) & (numbers[heads] != LOOSE)).any():
        votes = np.zeros((groups.max() + 1, MOST_COMMUNITIES), int)
        np.add.at(votes, (groups[tails[outward]], numbers[heads[outward]]), 1)
        numbers = np.where(votes.sum(axis=1)[groups], votes.argmax(axis=1)[groups], numbers)
    return numbers


def _by_size(numbers: Array) -> Array:
    codes, _ = pd.factorize(numbers)
    return np.asarray(np.argsort(-np.bincount(codes), kind="stable").argsort()[codes])
