"""What the critical filter leaves, and how curvature grows with scale, in plain words."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from ricciscope.columns.column import written
from ricciscope.columns.network import NETWORK
from ricciscope.errors import name_some
from ricciscope.io.receipts import counted
from ricciscope.narrative.counts import agreeing, out_of
from ricciscope.network.arrays import Pair, pair_name
from ricciscope.network.filtering import Scope
from ricciscope.network.summaries import edges_of, has_module
from ricciscope.perturb.effects import Perturbation
from ricciscope.stats.support import EdgeFilter
from ricciscope.study.analyses import GroupNetwork

NOT_COEXPRESSION = (
    "Weakly correlated edges tend to score positive. Positive curvature says that the two genes' "
    "surroundings are closer than the genes themselves, not that they are co-expressed."
)
ONLY_A_MAP = (
    "Communities are a map to the network, not a finding: Louvain's method splits any network, and "
    "may split it otherwise with another seed. They are not Evolution's gene modules."
)


def at_threshold(threshold: float) -> str:
    """What a sentence adds to "the filter".

    >>> at_threshold(0), at_threshold(-0.2)
    ('', ' at a threshold of −0.2')
    """
    return f" at a threshold of {written(threshold, 'g')}" if threshold else ""


def of_perturbation(change: Perturbation) -> str:
    """What follows a network's name.

    >>> of_perturbation(Perturbation(["ERG"], {("ETV6", "CRKL"): 0.05}))
    'without ERG and with CRKL–ETV6 dampened to 0.05'
    """
    parts = [f"without {name_some(change.knock_out, most=3)}"] if change.knock_out else []
    return " and ".join(parts + [f"with {said}" for said in dampenings(change)])


def dampenings(change: Perturbation) -> list[str]:
    """Each dampened edge with its strength, which is written without an exponent."""
    written_out = partial(np.format_float_positional, precision=2, fractional=False, trim="-")
    return [f"{pair_name(e)} dampened to {written_out(to)}" for e, to in change.dampen.items()]


def not_applied(change: Perturbation) -> list[str]:
    """The caution for a result that leaves a perturbation of the user's aside."""
    return [f"This is not about your network {of_perturbation(change)}."] if change else []


def name_of(network: GroupNetwork) -> str:
    return f"{network.group} {of_perturbation(network.perturbation)}".rstrip()


def about_dampened(change: Perturbation, edges: Sequence[Pair]) -> list[str]:
    """The caution for a table that has these edges' strengths."""
    return [
        f"{pair_name(edge)} is dampened: its |r| here was set, not measured."
        for edge in change.dampen
        if edge in edges or edge[::-1] in edges
    ]


def of_filter(network: GroupNetwork, threshold: float = 0.0) -> str:
    result = network.critical
    passing = out_of(len(result.filter(threshold)), len(result.critical), "edge", "has", "have")
    return (
        f"In {name_of(network)}, {passing} a curvature of {written(threshold, 'g')} or more at the "
        f"critical scale, {result.critical_scale:.3g}."
    )


def of_gene(network: GroupNetwork, gene: str, edge_filter: EdgeFilter) -> str:
    """Which of a gene's interactions survive."""
    own = edges_of(edge_filter.narrow(network.critical), gene)
    if own.empty:
        return f"In {name_of(network)}, {gene} has no interactions left."
    kept = own.index[own["critical"] >= edge_filter.threshold]
    test = "both filters" if edge_filter.support else "the filter"
    test += at_threshold(edge_filter.threshold)
    if edge_filter.support:
        test += f", with a support of {edge_filter.least:.0%} or more"
    verb, which = ("survives", "the one") if len(kept) == 1 else ("survive", "those")
    partners = f": {which} to {name_some(kept, most=6)}" if len(kept) else ""
    return (
        f"In {name_of(network)}, {len(kept)} of {gene}'s {counted(len(own), 'interaction')} "
        f"{verb} {test}{partners}."
    )


def community_name(network: GroupNetwork, gene: str) -> str:
    """What the community that holds a gene is called."""
    found = network.communities()
    hubs = found.hubs(found.of(gene))
    return f"the community of {name_some(hubs)}" if hubs else "the set of small pieces"


def of_community(network: GroupNetwork, scope: Scope, edge_filter: EdgeFilter) -> str:
    """How large a scope's community is, and what the filter leaves in it."""
    result, threshold = edge_filter.narrow(network.critical), edge_filter.threshold
    test = "both filters keep" if edge_filter.support else "the filter keeps"
    return (
        f"In {name_of(network)}, {community_name(network, scope.community[0])} has "
        f"{counted(len(scope.community), 'gene')} and "
        f"{counted(int(scope.edges(result.network).sum()), 'edge')} within it, of which "
        f"{test} {scope.shown(result, threshold).sum():,}{at_threshold(threshold)}."
    )


def of_evolution(network: GroupNetwork, edges: Sequence[Pair]) -> str:
    said = f"The critical scale of {name_of(network)} is {network.critical.critical_scale:.3g}."
    if not edges:
        return said
    values = network.critical.edge_table(edges)["critical"]
    return (
        f"{said} Of the edges shown, {pair_name(values.idxmax())} has the highest curvature there, "
        f"{NETWORK['critical'].write(values.max())}."
    )


def of_module(network: GroupNetwork, gene: str) -> str:
    if not network.critical.network.edges_at([gene]).any():
        return f"{gene} has no interactions left, and so no module."
    if not has_module(network.critical, gene):
        return f"{gene} is in no module: each of its edges has a negative average curvature."
    nearest = network.modules().companions(gene).index[:3]
    are = agreeing(len(nearest), "gene is", "genes are")
    return f"In the module tree, {gene}'s nearest {are} {name_some(nearest)}."
