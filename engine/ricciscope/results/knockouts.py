"""Tables of what knockouts and dampening do."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import pandas as pd

from ricciscope.columns.network import NETWORK
from ricciscope.columns.perturb import IN_SCREENS, PERTURB
from ricciscope.narrative.cautions import about_fusion
from ricciscope.narrative.focus import of_origin
from ricciscope.narrative.knockouts import ONE_STEP, of_near_pairs
from ricciscope.network.arrays import Pair, pair_name
from ricciscope.network.filtering import EXTENTS
from ricciscope.perturb.effects import Perturbation, dampening_curve, perturbation_effect
from ricciscope.results.network import network_table
from ricciscope.results.table import ResultTable
from ricciscope.study.analyses import GroupNetwork
from ricciscope.study.focus import origin_of
from ricciscope.study.knockouts import Watch


def effects(
    network: GroupNetwork, pairs: Sequence[Pair], settings: Mapping[str, object] | None = None
) -> ResultTable:
    """These pairs' one-step curvature, before and after the network's perturbation."""
    change = network.perturbation
    rows = perturbation_effect(
        network.untouched, pairs, knock_out=change.knock_out, dampen=change.dampen
    )
    cautions = [ONE_STEP, *about_fusion(pairs)]
    return network_table(network, rows, settings or {}, cautions, NETWORK | PERTURB)


def watched_effects(network: GroupNetwork, watch: Watch) -> ResultTable:
    """`effects` for a watch's pairs, with where they came from."""
    table = effects(network, watch.pairs)
    whose = [of_origin(origin_of(network.study, network.group, watch.own))] * bool(watch.own)
    near = of_near_pairs(network.perturbation, watch)
    return replace(table, cautions=[*whose, *near, *table.cautions])


def effects_in_view(network: GroupNetwork, watch: Watch, extent: str) -> ResultTable:
    """`effects` for each edge that a drawing of this extent holds."""
    shown = watch.shown(network.untouched, extent)
    settings = {"shown": EXTENTS[extent], "around": ", ".join(watch.centres)}
    return effects(network, list(shown.label(shown.edges)), settings)


def dampening(network: GroupNetwork, edge: Pair, pairs: Sequence[Pair]) -> ResultTable:
    """These pairs' one-step curvature after the knockouts, as one edge's strength falls."""
    out = network.perturbation.knock_out
    rows = dampening_curve(network.untouched.without(out), edge, pairs)
    names = list(map(pair_name, pairs))
    columns = {name: NETWORK["one_step"]._replace(label=f"One-step κ, {name}") for name in names}
    columns["strength"] = IN_SCREENS["strength"]
    return network_table(
        replace(network, perturbation=Perturbation(out)),
        rows.set_axis(names, axis=1),
        {"dampened": pair_name(edge)},
        [ONE_STEP, *about_fusion([edge, *pairs])],
        columns,
    )


def recomputed(network: GroupNetwork, pairs: Sequence[Pair], threshold: float) -> ResultTable:
    """Critical curvature before and after, for those of these pairs that remain edges."""
    before, after = replace(network, perturbation=Perturbation()).critical, network.critical
    edges = [pair for pair in pairs if after.network.has_edge(pair)]
    states = {"critical": before, "critical_after": after}
    rows = pd.DataFrame({name: one.edge_table(edges)["critical"] for name, one in states.items()})
    settings: dict[str, object] = {"threshold": threshold}
    for name, state in (("before", before), ("after", after)):
        settings[f"critical scale {name}"] = state.critical_scale
        settings[f"edges passing {name}"] = len(state.filter(threshold))
    return network_table(network, rows, settings, about_fusion(edges))
