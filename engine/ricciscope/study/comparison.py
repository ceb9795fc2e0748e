"""A study's groups against each other, and against another study's."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import TypeAlias

import networkx as nx
import numpy as np
import pandas as pd

from ricciscope.errors import InputError, MissingInputError, UnknownGeneError, name_some
from ricciscope.io.networks.reading import match_network
from ricciscope.jobs import Progress, Rng, computing, run, seed_of, slow
from ricciscope.network.arrays import NetworkArrays, Pair, as_arrays
from ricciscope.network.flow import ROUNDS, RicciFlow, ricci_flow
from ricciscope.network.layout import plan_layout
from ricciscope.stats import comparison
from ricciscope.stats.all_pairs import AllPairs, every_pair, plan_rankings
from ricciscope.stats.comparison import PERMUTATIONS, Comparison
from ricciscope.stats.equal_size import SUBSAMPLES, EqualSize, at_equal_size, neighbourhood
from ricciscope.stats.groups import MIN_GROUP, TwoGroups, two_groups
from ricciscope.stats.levels import levels_on
from ricciscope.stats.measures import edge_histogram, plan_measures
from ricciscope.stats.per_sample import plan_means
from ricciscope.stats.recipe import SANDHU, Recipe
from ricciscope.study import patients
from ricciscope.study.analyses import critical
from ricciscope.study.caching import cached
from ricciscope.study.model import Study
from ricciscope.study.uncertainty import group_size, resampling

Side: TypeAlias = tuple[Study, str]
"""A study and one of its groups."""


@dataclass(frozen=True, eq=False)
class Contrast:
    """Two groups of a study, ready to be compared. `groups` says what was left out.

    Attributes:
        paired_by_choice: Whether the pairing was asked for, rather than read from the sheet.
    """

    study: Study
    case: str
    control: str
    groups: TwoGroups
    paired_by_choice: bool

    @property
    def title(self) -> str:
        return f"{self.case} against {self.control}"


@dataclass(frozen=True, eq=False)
class SideBySide:
    """The filtered neighbourhood of the focus genes in several groups (Elkin et al., Fig. 4).

    Attributes:
        groups: Each group's `n`, `critical_scale` and `edge_count`, and its `absent` focus genes.
        edges: Each group's edges that pass the filter near the focus genes.
        positions: One place for each gene of any panel.
        union: The edges of all panels, and those of the focus genes that no panel keeps.
    """

    sides: dict[str, Side]
    focus: list[str]
    groups: pd.DataFrame
    edges: dict[str, pd.DataFrame]
    positions: pd.DataFrame
    union: nx.Graph
    hops: int
    threshold: float

    def network(self, name: str) -> NetworkArrays:
        """One panel: its own edges, among the genes of all panels."""
        union = as_arrays(self.union)
        placed = union.subgraph(union.genes.isin(self.positions.index))
        ends = placed.pair_numbers(self.edges[name].index)
        return replace(placed, edges=ends, strengths=np.ones(len(ends)))


def choose_groups(study: Study, case: str | None, control: str | None) -> tuple[str, str]:
    """By default, the first group against normal tissue, or else against the second."""
    if len(study.groups) < 2:
        raise MissingInputError(
            f"A comparison needs two groups of {MIN_GROUP} patients or more, and {study.title} "
            "has not. Add a sample sheet that names the groups."
        )
    if control is None:
        others = [group for group in study.groups if group != case]
        control = next((g for g in others if g == study.control_group), others[case is None])
    if case is None:
        case = next(group for group in study.groups if group != control)
    if case == control:
        raise InputError(f"Choose two different groups; both are {case}.")
    return study.choose_group(case), study.choose_group(control)


def usual_case(study: Study) -> str | None:
    """The first group that is no control, if there is a choice."""
    return choose_groups(study, None, None)[0] if len(study.groups) > 1 else None


@cached
@slow("Preparing the groups")
def contrast(
    study: Study,
    case: str | None = None,
    control: str | None = None,
    *,
    paired: bool | None = None,
    recipe: Recipe = SANDHU,
    graph: nx.Graph | None = None,
) -> Contrast:
    """Two groups, as `choose_groups` picks them, on one topology.

    Samples of one patient in one group are averaged. Unless `paired` says, the comparison is
    paired when at least 4 patients, and half of the smaller group, are in both groups.
    `graph`, such as a metabolic network, takes the place of the study's topology.
    """
    topology = _topology(study, graph)
    case, control = choose_groups(study, case, control)
    if paired and study.patient_column is None:
        raise MissingInputError("A paired comparison needs a patient column in the sample sheet.")
    first, second = (study.by_patient(group, topology) for group in (case, control))
    both = first.columns.isin(second.columns).sum()
    by_the_sheet = both >= max(MIN_GROUP, min(first.shape[1], second.shape[1]) / 2)
    pairing = by_the_sheet if paired is None else paired
    groups = two_groups(first, second, topology, paired=pairing, recipe=recipe)
    return Contrast(study, case, control, groups, paired is not None)


def cohort_groups(
    studies: Iterable[Study], common: str, *, as_case: bool = False
) -> list[tuple[Study, str, str]]:
    """Each study's groups against the `common` one, or its usual control if it has no such group.

    With `as_case`, every comparison is the other way round.
    """
    listed = []
    for study in studies:
        own = choose_groups(study, None, common if common in study.groups else None)[1]
        others = [group for group in study.groups if group != own]
        listed += [(study, own, group) if as_case else (study, group, own) for group in others]
    return listed


@cached
def histogram(chosen: Contrast) -> pd.DataFrame:
    """The distribution of the edges' curvature in each group, which needs no permutation."""
    return edge_histogram(chosen.groups.topology, run(plan_measures(chosen.groups)))


@cached
def compare(
    chosen: Contrast,
    *,
    permutations: int = PERMUTATIONS,
    rng: Rng = 0,
    workers: int | None = None,
    progress: Progress | None = None,
) -> Comparison:
    """Edges, genes and distributions in both groups. Every Δ is the same with 0 permutations.

    Groups that are clusters of the same data differ by construction, and so get no p-values.
    """
    with computing(workers, progress):
        permutations = 0 if chosen.study.groups_are_clusters else permutations
        return comparison.compare(chosen.groups, permutations=permutations, rng=rng)


@cached
@slow("Comparing every pair")
def all_pairs(
    chosen: Contrast, *, workers: int | None = None, progress: Progress | None = None
) -> AllPairs:
    """Every pair of genes in both groups. `.page(...)` sorts, filters and pages its table."""
    with computing(workers, progress):
        return every_pair(chosen.groups)


@cached
def rankings(
    chosen: Contrast, *, workers: int | None = None, progress: Progress | None = None
) -> pd.DataFrame:
    """Pairs' ranks by Δκ against their ranks by differential co-expression."""
    with computing(workers, progress):
        return run(plan_rankings(all_pairs(chosen))).rows


@cached
def rank_agreement(chosen: Contrast) -> float | None:
    """Spearman's correlation of those two rankings over all pairs; None if one is all ties."""
    return run(plan_rankings(all_pairs(chosen))).spearman


@cached
def cohorts(
    chosen: Iterable[Contrast],
    *,
    permutations: int = PERMUTATIONS,
    rng: Rng = 0,
    workers: int | None = None,
    progress: Progress | None = None,
) -> pd.DataFrame:
    """Several comparisons in one table. Clusters get no Wilcoxon figure either."""
    listed = list(chosen)
    names = _distinct([(each.study, each.title) for each in listed])
    with computing(workers, progress):
        results = [compare(each, permutations=permutations, rng=rng) for each in listed]
    table = comparison.cohort_table(dict(zip(names, results, strict=True)))
    table.loc[[each.study.groups_are_clusters for each in listed], "wilcoxon_p"] = np.nan
    return table


@cached
def per_sample(
    study: Study,
    *,
    graph: nx.Graph | None = None,
    workers: int | None = None,
    progress: Progress | None = None,
) -> pd.DataFrame:
    """The sample sheet, with each sample's curvature beside it."""
    with computing(workers, progress):
        if graph is None:
            curvature = patients.means(study)
        else:
            values, topology = study.expression_levels(), _topology(study, graph)
            curvature = run(plan_means(levels_on(values, topology, scale_is_known=True)))
    return study.sheet.reindex(curvature.index).assign(sample_curvature=curvature)


@cached
@slow("Ricci flow")
def flow(
    study: Study,
    group: str | None = None,
    *,
    rounds: int = ROUNDS,
    workers: int | None = None,
    progress: Progress | None = None,
) -> RicciFlow:
    """Ricci flow on a group's network."""
    return ricci_flow(study.arrays(group), rounds=rounds, workers=workers, progress=progress)


@cached
def side_by_side(
    sides: Sequence[Side],
    focus: Iterable[str] | None = None,
    *,
    hops: int = 2,
    threshold: float = 0.0,
    workers: int | None = None,
    progress: Progress | None = None,
) -> SideBySide:
    """Groups of one study or of several, each at its own n and critical scale, in one layout."""
    if len(sides) < 2:
        raise InputError("Choose two groups or more to put side by side.")
    named = dict(zip(_distinct(sides), sides, strict=True))
    genes = sides[0][0].focus_genes(sides[0][1]) if focus is None else list(focus)
    networks = {name: study.arrays(group) for name, (study, group) in named.items()}
    union = nx.Graph()
    for network in networks.values():
        at_focus = network.genes.isin(genes)[network.edges].any(axis=1)
        union.add_edges_from(network.label(network.edges[at_focus]))
    if not union:
        raise UnknownGeneError(f"None of these groups' networks has {name_some(genes)}.")
    rows, edges, drawn = {}, {}, set(genes)
    for name, (study, group) in named.items():
        result = critical(study, group, workers=workers, progress=progress)
        edges[name] = neighbourhood(result, genes, hops=hops, threshold=threshold)
        union.add_edges_from(edges[name].index)
        drawn.update(*edges[name].index)
        rows[name] = {
            "n": group_size(study, group),
            "critical_scale": result.critical_scale,
            "edge_count": len(edges[name]),
            "absent": ", ".join(gene for gene in genes if gene not in networks[name].genes),
        }
    groups, arrays = pd.DataFrame.from_dict(rows, orient="index"), as_arrays(union)
    positions = run(plan_layout(arrays.subgraph(arrays.genes.isin(drawn)), aspect=1.3))
    return SideBySide(
        named, genes, groups.rename_axis("group"), edges, positions, union, hops, threshold
    )


@cached
def equal_size(
    view: SideBySide,
    *,
    subsamples: int = SUBSAMPLES,
    rng: Rng = 0,
    workers: int | None = None,
    progress: Progress | None = None,
) -> EqualSize:
    """What each group keeps and loses of the edges in `view`, and of all at its focus genes.

    Every group is taken at the smallest group's n, and at the smallest critical scale.
    """
    if unknown := list(view.groups.index[view.groups["n"].isna()]):
        raise MissingInputError(f"The number of patients behind {name_some(unknown)} is unknown.")
    size, scale = int(view.groups["n"].min()), float(view.groups["critical_scale"].min())
    sides, edges = tuple(view.sides.items()), tuple(view.union.edges)
    with computing(workers, progress):
        return _at_equal_size(sides, edges, size, scale, subsamples, seed_of(rng))


@slow("Cutting the groups to one size")
def _at_equal_size(
    sides: Sequence[tuple[str, Side]],
    edges: Sequence[Pair],
    size: int,
    scale: float,
    subsamples: int,
    seed: int,
) -> EqualSize:
    draws = {name: resampling(*side, size=size) for name, side in sides}
    return at_equal_size(draws, edges, scale=scale, subsamples=subsamples, rng=seed)


def _topology(study: Study, graph: nx.Graph | None) -> nx.Graph:
    genes = study.expression_of().index
    if graph is not None:
        return match_network(graph, genes)
    if study.curvature_graph is None:
        raise study.lacks("a gene network")
    return study.curvature_graph


def _distinct(items: Sequence[tuple[Study, str]]) -> list[str]:
    """Names for things of one study or more; with the study's title where there are several."""
    several = len({study.id for study, _ in items}) > 1
    alike = len({study.title for study, _ in items}) < len({study.id for study, _ in items})
    names = [
        f"{study.id if alike else study.title}: {name}" if several else name
        for study, name in items
    ]
    if len(set(names)) < len(names):
        raise InputError(f"Choose each only once: {name_some(names)}.")
    return names
