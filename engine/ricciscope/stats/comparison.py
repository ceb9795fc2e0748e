"""The curvature of one topology in two groups (Sandhu et al. 2015), with a valid p-value."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from ricciscope.columns.stats import tail_name
from ricciscope.errors import InputError, name_some
from ricciscope.jobs import Array, Progress, Rng, computing, library, run, seed_of
from ricciscope.network.arrays import Network
from ricciscope.stats.draws import check_draws
from ricciscope.stats.groups import TwoGroups, two_groups
from ricciscope.stats.measures import (
    GENE_MEASURES,
    OVERALL,
    differences,
    edge_histogram,
    families,
    plan_measures,
)
from ricciscope.stats.permutation import Significance, permutation_test, plan_centre
from ricciscope.stats.recipe import SANDHU, Recipe

stats = library("scipy.stats")

PERMUTATIONS = 999
COHORT_STATISTICS = (
    "mean_curvature",
    tail_name("lowest", 5),
    tail_name("highest", 5),
    *GENE_MEASURES,
)


@dataclass(frozen=True, eq=False)
class Comparison:
    """Every Δ is case minus control, less its `centre`: its mean under permutation.

    That is 0 for groups of equal size; for others, tables have the raw Δ beside it. Without
    permutations, they have no p or q column.
    """

    groups: TwoGroups
    measured: Array
    centre: Array
    significance: Significance | None
    permutations: int
    seed: int

    @property
    def settings(self) -> dict[str, object]:
        return {**self.groups.settings, "permutations": self.permutations, "seed": self.seed}

    @property
    def mean_delta(self) -> float:
        """The change in the mean curvature of the edges."""
        return self.raw_mean_delta - float(self.centre[0])

    @property
    def raw_mean_delta(self) -> float:
        """The same, with no allowance for the groups' sizes."""
        return float(self.measured[0, 0] - self.measured[1, 0])

    @property
    def p_value(self) -> float | None:
        """The two-sided permutation p-value of `mean_delta`."""
        return None if self.significance is None else float(self.significance.p[0])

    @property
    def smallest_p(self) -> float:
        """About the least p-value that these group sizes and permutations allow."""
        return 1 / min(1 + self.permutations, self.groups.distinct_splits)

    @cached_property
    def summary(self) -> pd.DataFrame:
        """Mean curvature, its tails, and the mean of each per-gene measure."""
        table = self._table("overall", pd.Index(OVERALL, name="statistic"))
        return table.drop(columns="q_value", errors="ignore")

    @cached_property
    def edges(self) -> pd.DataFrame:
        """Each edge's curvature in both groups, beside its correlations."""
        topology = self.groups.topology
        case, control = self.groups.correlations(topology.edges)
        coexpression = self.groups.scaled_z(case) - self.groups.scaled_z(control)
        table = self._table("edges", topology.label(topology.edges))
        return table.assign(r_case=case, r_control=control, coexpression=coexpression)

    @cached_property
    def genes(self) -> pd.DataFrame:
        """Each gene's Δ in every measure. Its p and q are those of scalar curvature."""
        columns = {"degree": self.groups.topology.degrees}
        for measure in GENE_MEASURES:
            deltas = self.gene_table(measure).filter(like="difference")
            columns |= {name.replace("difference", measure): deltas[name] for name in deltas}
        table = pd.DataFrame(columns | dict(self.gene_table().filter(["p_value", "q_value"])))
        table.attrs = self.settings
        return table

    def gene_table(self, measure: str = "scalar") -> pd.DataFrame:
        """One per-gene measure in both groups, with its own p and q."""
        if measure not in GENE_MEASURES:
            raise InputError(f"measure must be one of {name_some(GENE_MEASURES, most=7)}.")
        return self._table(measure, self.groups.topology.genes)

    def histogram(self) -> pd.DataFrame:
        """The distribution of the edges' curvature in each group."""
        return edge_histogram(self.groups.topology, self.measured)

    def wilcoxon_p(self) -> float:
        """The paper's one-tailed signed-rank test of Δ over edges.

        It is no valid p-value, as edges share patients. Show it only as the paper's figure.
        """
        delta = self.edges["difference"].round(12)
        moved = delta[delta != 0]
        return float(stats.wilcoxon(moved, alternative="greater")[1]) if len(moved) else 1.0

    def _table(self, family: str, index: pd.Index) -> pd.DataFrame:
        part = families(self.groups.topology)[family]
        case, control = self.measured[:, part]
        columns = differences(self.groups, case, control, self.centre[part])
        if self.significance is not None:
            columns |= {"p_value": self.significance.p[part], "q_value": self.significance.q[part]}
        table = pd.DataFrame(columns, index)
        table.attrs = self.settings
        return table


def compare_groups(
    case: pd.DataFrame,
    control: pd.DataFrame,
    graph: Network,
    *,
    paired: bool = False,
    permutations: int = PERMUTATIONS,
    rng: Rng = None,
    recipe: Recipe = SANDHU,
    workers: int | None = None,
    progress: Progress | None = None,
) -> Comparison:
    """Compare the one-step curvature of `graph` in two groups' log2 expression, genes by samples.

    By default strength is (1 + Spearman's c)/2 and distance counts hops (Sandhu et al. 2015).
    p-values permute patients, after each gene is standardised within its group. If `paired`,
    samples with the same column label are one patient's, and are swapped. Between groups of
    unequal size, each Δ is taken less its mean under permutation, even with `permutations=0`.

    >>> import networkx as nx
    >>> case = pd.DataFrame([[1, 2, 3, 4], [1, 2, 4, 3], [2, 1, 3, 4]], index=list("ABC"))
    >>> control = pd.DataFrame([[1, 2, 3, 4], [4, 3, 1, 2], [2, 1, 3, 4]], index=list("ABC"))
    >>> result = compare_groups(case, control, nx.complete_graph("ABC"), permutations=0)
    >>> round(result.mean_delta, 4)
    0.1235
    """
    groups = two_groups(case, control, graph, paired=paired, recipe=recipe)
    groups.warn()
    with computing(workers, progress):
        return compare(groups, permutations=permutations, rng=rng)


def compare(groups: TwoGroups, *, permutations: int, rng: Rng) -> Comparison:
    """The jobs behind `compare_groups`."""
    permutations, seed = check_draws("permutations", permutations, least=0), seed_of(rng)
    measured, significance = run(plan_measures(groups)), None
    centre = run(plan_centre(groups)) if groups.unequal else np.zeros_like(measured[0])
    if permutations:
        delta = measured[0] - measured[1] - centre
        significance = permutation_test(groups, delta, centre, permutations=permutations, seed=seed)
    return Comparison(groups, measured, centre, significance, permutations, seed)


def cohort_table(comparisons: Mapping[str, Comparison]) -> pd.DataFrame:
    """One row for each cohort, as in Tables 1 and 4 of Sandhu et al. 2015.

    Each statistic's Δ is followed by its raw Δ and its permutation p-value, where there is one.
    """
    rows = []
    for result in comparisons.values():
        row = {name: result.settings[name] for name in ("n_case", "n_control", "paired")}
        row["edge_count"] = len(result.groups.topology.edges)
        for name in COHORT_STATISTICS:
            found = result.summary.loc[name].reindex(["difference", "raw_difference", "p_value"])
            row |= dict(zip((name, f"raw_{name}", f"{name}_p"), found, strict=True))
        rows.append({**row, "wilcoxon_p": result.wilcoxon_p()})
    table = pd.DataFrame(rows, pd.Index(list(comparisons), name="cohort")).dropna(axis=1, how="all")
    table.attrs = {name: result.settings for name, result in comparisons.items()}
    return table
