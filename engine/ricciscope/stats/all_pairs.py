"""Every pair of genes, adjacent or not, in two groups."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
import pandas as pd

from ricciscope.errors import InputError, LimitError, name_some
from ricciscope.jobs import (
    Array,
    Job,
    Progress,
    check_stop,
    computing,
    content_key,
    in_one_chunk,
    run,
    slices,
)
from ricciscope.network.arrays import Network
from ricciscope.stats.groups import CENTRING_ORDERS, ROTATIONS, TwoGroups, two_groups
from ricciscope.stats.measures import DISTRIBUTION, differences, distribution, histogram
from ricciscope.stats.recipe import SANDHU, Recipe

MAX_GENES = 4_000
"""8 million pairs, which stay under 2 GB."""
SORTABLE = ("gene_a", "gene_b", "case", "control", "difference", "coexpression", "adjacent")
_PAIRS_PER_CHUNK = 32_768
_PLOTTED = 5_000


class Page(NamedTuple):
    """Some rows of a table, and the number of rows that match in all."""

    rows: pd.DataFrame
    total: int


class Rankings(NamedTuple):
    """Some pairs' two ranks, and how well those agree over all pairs; None if one is all ties."""

    rows: pd.DataFrame
    spearman: float | None


@dataclass(frozen=True, eq=False)
class AllPairs:
    """Arrays with one value for each pair, in the order of `numpy.triu_indices`.

    Δ is taken less its `centre`, as in a `Comparison`; `summary_centre` is that of the summary's.
    """

    groups: TwoGroups
    case: Array
    control: Array
    coexpression: Array
    centre: Array
    summary_centre: Array

    def __len__(self) -> int:
        return len(self.case)

    @cached_property
    def difference(self) -> Array:
        return np.asarray(self.case - self.control - self.centre)

    @cached_property
    def adjacent(self) -> Array:
        marks = np.zeros(len(self), bool)
        marks[self._positions(self.groups.topology.edges)] = True
        return marks

    @cached_property
    def summary(self) -> pd.DataFrame:
        """Mean curvature and its tails, over all pairs."""
        case, control = distribution(self.case), distribution(self.control)
        columns = differences(self.groups, case, control, self.summary_centre)
        return pd.DataFrame(columns, pd.Index(DISTRIBUTION, name="statistic"))

    def histogram(self) -> pd.DataFrame:
        """The distribution of all pairs' curvature in each group."""
        return histogram(self.case, self.control)

    def table(self, positions: Array | None = None) -> pd.DataFrame:
        """Every pair, or those at `positions`."""
        at = np.arange(len(self)) if positions is None else positions
        columns = differences(self.groups, self.case[at], self.control[at], self.centre[at])
        columns |= {"coexpression": self.coexpression[at], "adjacent": self.adjacent[at]}
        table = pd.DataFrame(columns, self.groups.topology.label(_pairs_at(self._size, at)))
        table.attrs = self.groups.settings
        return table

    def page(
        self,
        start: int = 0,
        count: int = 10,
        *,
        sort: str = "difference",
        descending: bool = True,
        gene: str | None = None,
        adjacent: bool | None = None,
    ) -> Page:
        """Rows of the sorted table, perhaps only one `gene`'s pairs, or the (non-)adjacent ones.

        The defaults give the paper's top ten. Ties keep one order, so pages never overlap.
        """
        if sort not in SORTABLE:
            raise InputError(f"The pairs can be sorted by {name_some(SORTABLE, most=7)}.")
        if start < 0 or count < 0:
            raise InputError("A page's start and count cannot be negative.")
        at = np.arange(len(self)) if gene is None else self._positions_with(gene)
        if adjacent is not None:
            at = at[self.adjacent[at] == adjacent]
        keys = self._sort_keys(sort, at) * (-1.0 if descending else 1.0)
        return Page(self.table(at[_ranked(keys, start, start + count)]), len(at))

    @property
    def _size(self) -> int:
        return len(self.groups.topology.genes)

    def _positions(self, pairs: Array) -> Array:
        low, high = np.sort(pairs).T
        return np.asarray(_row_starts(self._size)[low] + high - low - 1)

    def _positions_with(self, gene: str) -> Array:
        (number,) = self.groups.topology.numbers([gene])
        others = np.delete(np.arange(self._size), number)
        return self._positions(np.column_stack([others, np.full_like(others, number)]))

    def _sort_keys(self, column: str, at: Array) -> Array:
        if column not in SORTABLE[:2]:
            return np.asarray(getattr(self, column)[at])
        alphabetical = self.groups.topology.genes.astype(str).str.upper().argsort().argsort()
        ends = np.sort(alphabetical[_pairs_at(self._size, at)])  # as a pair is read
        return np.asarray(ends[:, SORTABLE.index(column)])


def compare_all_pairs(
    case: pd.DataFrame,
    control: pd.DataFrame,
    graph: Network,
    *,
    paired: bool = False,
    recipe: Recipe = SANDHU,
    workers: int | None = None,
    progress: Progress | None = None,
) -> AllPairs:
    """As `compare_groups`, for every pair of genes and without permutations.

    >>> import networkx as nx
    >>> values = pd.DataFrame([[1, 2, 3, 4], [1, 2, 4, 3], [2, 1, 3, 4]], index=list("ABC"))
    >>> list(compare_all_pairs(values, values, nx.path_graph("ABC")).page(adjacent=False)[0].case)
    [1.0]
    """
    groups = two_groups(case, control, graph, paired=paired, recipe=recipe)
    groups.warn()
    with computing(workers, progress):
        return every_pair(groups)


def every_pair(groups: TwoGroups) -> AllPairs:
    """The jobs behind `compare_all_pairs`."""
    count = pair_count(groups)
    observed = run(_plan_observed(groups, count))
    shape = count + len(DISTRIBUTION)
    centre = run(_plan_centre(groups, count)) if groups.unequal else np.broadcast_to(0.0, shape)
    return AllPairs(groups, *observed, *np.split(centre, [count]))


def pair_count(groups: TwoGroups) -> int:
    """The number of pairs, if they are not too many."""
    if (size := len(groups.topology.genes)) > MAX_GENES:
        raise LimitError(
            f"All pairs can be compared for up to {MAX_GENES:,} genes, and this network has "
            f"{size:,}. Compare its edges, or choose a smaller topology."
        )
    return size * (size - 1) // 2


def passes_over_pairs(groups: TwoGroups) -> int:
    """How often `every_pair` finds each pair's Δ."""
    return 1 + CENTRING_ORDERS * ROTATIONS * groups.unequal


def _plan_observed(groups: TwoGroups, count: int) -> Job[Array]:
    def prepare(workers: int) -> Callable[[slice], Array]:
        both = [_curvature(groups, values, workers) for values in (groups.case, groups.control)]

        def compute(chunk: slice) -> Array:
            pairs = _pairs_at(len(groups.topology.genes), np.r_[chunk])
            case, control = map(groups.scaled_z, groups.correlations(pairs))
            return np.stack([*(curvature(pairs) for curvature in both), case - control])

        return compute

    key, chunks = content_key("all pairs 1", groups.key), slices(count, _PAIRS_PER_CHUNK)
    return Job("Curvature of every pair", key, chunks, prepare, np.hstack)


def _plan_centre(groups: TwoGroups, count: int) -> Job[Array]:
    """Each pair's mean Δ, then the summary's, under the permutations that centre the edges."""

    def measure(values: Array) -> Array:
        curvature, found = _curvature(groups, values), []
        for chunk in slices(count, _PAIRS_PER_CHUNK):
            check_stop()
            found.append(curvature(_pairs_at(len(groups.topology.genes), np.r_[chunk])))
        return np.concatenate([*found, distribution(np.concatenate(found))])

    def total(number: int) -> Array:
        splits = zip(*groups.split(groups.rotated(number)), strict=True)
        return np.asarray(sum(measure(a) - measure(b) for a, b in splits))

    return Job(
        "Allowing for the groups' sizes in every pair",
        content_key("all pairs' centre 1", groups.key),
        range(CENTRING_ORDERS),
        lambda _: total,
        lambda parts: np.asarray(sum(parts) / (CENTRING_ORDERS * ROTATIONS)),
        memory=2 * 8 * count * CENTRING_ORDERS,
    )


def _curvature(groups: TwoGroups, values: Array, workers: int = 1) -> Callable[[Array], Array]:
    """κ in one group's expression, as a function of any pairs."""
    genes, network = np.arange(len(values)), groups.recipe.network(groups.topology, values)
    from_every_gene = np.column_stack([genes, np.roll(genes, 1)])
    return groups.recipe.curvature(network, from_every_gene, workers=workers)


def plan_rankings(pairs: AllPairs) -> Job[Rankings]:
    """Pairs' ranks by Δκ and by differential co-expression, for a plot of one against the other.

    Up to 5,000 pairs are drawn, evenly along the first ranking.
    """

    def rank(values: Array) -> pd.Series:
        check_stop()
        return pd.Series(values).round(12).rank(ascending=False)

    def compute() -> Array:
        ranks = pd.DataFrame({0: rank(pairs.difference), 1: rank(pairs.coexpression)})
        even = np.linspace(0, len(pairs) - 1, min(len(pairs), _PLOTTED)).astype(np.int64)
        at = ranks[0].to_numpy().argsort(kind="stable")[even]
        return np.vstack([at, ranks.to_numpy()[at].T, np.full(len(at), ranks.corr().at[0, 1])])

    def labelled(found: Array) -> Rankings:
        at, first, second, (agreement, *_) = found
        rows = pairs.table(at.astype(np.int64))
        rows = rows.assign(difference_rank=first, coexpression_rank=second)
        return Rankings(rows, None if np.isnan(agreement) else float(agreement))

    key = content_key("pair rankings 2", pairs.groups.key)
    return in_one_chunk("Ranking the pairs", key, compute).then(labelled)


def _row_starts(size: int) -> Array:
    rows = np.arange(size)
    return np.asarray(rows * (2 * size - rows - 1) // 2)


def _pairs_at(size: int, positions: Array) -> Array:
    starts = _row_starts(size)
    first = np.searchsorted(starts, positions, side="right") - 1
    return np.column_stack([first, positions - starts[first] + first + 1])


def _ranked(keys: Array, start: int, stop: int) -> Array:
    """`keys.argsort(kind="stable")[start:stop]`, without sorting the indices of the rest."""
    wanted = np.sort(keys)[start:stop]
    if not len(wanted):
        return np.empty(0, np.int64)
    near = np.flatnonzero((keys >= wanted[0]) & (keys <= wanted[-1]))
    skipped = start - np.count_nonzero(keys < wanted[0])
    return near[keys[near].argsort(kind="stable")][skipped : skipped + len(wanted)]
