"""Gene modules: which genes stay together longest as edges are filtered away."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
import pandas as pd

from ricciscope.jobs import Array, Job, content_key, in_one_chunk, library, run
from ricciscope.network.arrays import NetworkArrays
from ricciscope.network.dynamic import DynamicCurvature
from ricciscope.network.ward import ward_on_bottlenecks

hierarchy = library("scipy.cluster.hierarchy")

THRESHOLD_STEP = 1e-4


@dataclass(frozen=True, eq=False)
class GeneModules:
    """A tree over a network's genes, as a SciPy `linkage` matrix."""

    linkage: Array
    network: NetworkArrays

    def companions(self, gene: str) -> pd.Series:
        """The height at which each other gene joins this gene's branch, nearest first."""
        (node,) = self.network.numbers([gene])
        size, nodes = len(self.network.genes), hierarchy.to_tree(self.linkage, rd=True)[1]
        joined: dict[int, float] = {}
        for row, (left, right, height, _) in enumerate(self.linkage):
            if node in (left, right):
                joined |= dict.fromkeys(nodes[int(left + right - node)].pre_order(), height)
                node = size + row
        return pd.Series(joined.values(), self.network.genes[list(joined)], name="height")

    def branch(self, genes: Iterable[str], *, at_least: int = 2) -> list[str]:
        """The smallest branch that holds these genes and at least this many in all."""
        first, *others = genes
        joined = self.companions(first)
        self.network.numbers(others)
        needed = [joined.iloc[: max(at_least - 1, 1)], joined[joined.index.isin(others)]]
        return [first, *joined.index[joined <= np.concatenate(needed).max()]]


def gene_modules(result: DynamicCurvature) -> GeneModules:
    """Hierarchical-acc (Elkin et al. 2024, equation 14).

    A threshold on the average critical curvature rises from 0 in steps of 1e-4. R counts the
    steps at which two genes share a component, and the tree is Ward's on max R - R. In a network
    of several pieces the largest sets max R, and the pieces join last.
    """
    return run(plan_gene_modules(result))


def plan_gene_modules(result: DynamicCurvature) -> Job[GeneModules]:
    """The job behind `gene_modules`."""
    network, size = result.network, len(result.network.genes)
    steps = np.maximum(np.floor(result.average.to_numpy() / THRESHOLD_STEP) + 1, 0)
    most = steps[network.in_largest_piece[network.edges[:, 0]]].max()

    def linkage() -> Array:
        # Two genes stay together as long as the weakest edge of their best path.
        tree = ward_on_bottlenecks(network.edges, (most - steps).clip(0), network.pieces)
        within = size - 1 - network.pieces.max()
        tree[within:, 2] = 1.1 * tree[within - 1, 2] + 1  # just above, so that a drawing has room
        return tree

    key = content_key("modules 3", network.key, steps)
    return in_one_chunk("Gene modules", key, linkage).then(lambda tree: GeneModules(tree, network))
