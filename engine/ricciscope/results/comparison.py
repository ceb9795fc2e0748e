"""The tables of two groups against each other, and of several such cohorts."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from ricciscope.columns.column import Column, Columns, as_named
from ricciscope.columns.network import NETWORK
from ricciscope.columns.stats import CHANGES, COMPARISON, DELTA, in_a_sentence
from ricciscope.errors import UnknownGeneError, name_some
from ricciscope.narrative import comparison as sentences
from ricciscope.narrative.cautions import about_fusion
from ricciscope.narrative.focus import of_untested
from ricciscope.network.arrays import Pair
from ricciscope.network.filtering import Scope
from ricciscope.results.table import ResultTable
from ricciscope.stats.comparison import COHORT_STATISTICS, PERMUTATIONS, Comparison
from ricciscope.stats.measures import GENE_MEASURES
from ricciscope.stats.recipe import Recipe
from ricciscope.study import comparison
from ricciscope.study.comparison import Contrast
from ricciscope.study.focus import suggested_edges
from ricciscope.study.model import Study

_ADJACENCY = {True: "adjacent", False: "not adjacent"}


def origins(studies: Iterable[Study]) -> dict[str, object]:
    """Where the data of one study or more came from. A simulated one keeps its mark."""
    if len(distinct := {study.id: study.about() for study in studies}) == 1:
        return distinct.popitem()[1]
    return {
        f"{name} ({key})": value for key, about in distinct.items() for name, value in about.items()
    }


def circularity(studies: Iterable[Study]) -> list[str]:
    """The caution for groups that are clusters, which names their study if there are several."""
    distinct = {study.id: study for study in studies}.values()
    return [
        f"{study.title}. " * (len(distinct) > 1) + sentences.CIRCULAR
        for study in distinct
        if study.groups_are_clusters
    ]


def histogram(chosen: Contrast, *, all_pairs: bool = False) -> ResultTable:
    """How many edges, or pairs, have each curvature in each group."""
    counts = comparison.all_pairs(chosen).histogram() if all_pairs else comparison.histogram(chosen)
    noun, hop = "Pairs" if all_pairs else "Edges", chosen.groups.recipe.metric == "hop"
    columns = {
        side: Column(f"{noun} in {group}", "How many lie in the bin around this curvature.", ",d")
        for side, group in _sides(chosen).items()
    }
    columns["curvature"] = NETWORK["one_step_hop" if hop else "one_step"]
    cautions = [sentences.UNEQUAL_CURVES] * chosen.groups.unequal
    return _table(chosen, counts, columns=columns, cautions=cautions)


def summary(chosen: Contrast, result: Comparison) -> ResultTable:
    """The mean, the tails, and the mean of each per-gene measure."""
    cautions = [sentences.UNCORRECTED] * bool(result.permutations)
    return _table(chosen, _labelled(result.summary), _draws(result), cautions=cautions)


def edges(chosen: Contrast, result: Comparison) -> ResultTable:
    """Every edge, from the largest change."""
    return _table(chosen, _from_the_largest(result.edges, "difference"), _draws(result))


def edges_near(
    chosen: Contrast, result: Comparison, focus: Sequence[str], hops: int
) -> ResultTable:
    """Those among the genes within `hops` of the focus."""
    topology = chosen.groups.topology
    if not (present := [gene for gene in focus if gene in topology.genes]):
        raise UnknownGeneError(f"This comparison leaves out {name_some(focus)}.")
    near = Scope(present, str(hops)).edges(topology)
    reach = {"around": " ".join(present), "hops": hops}
    table = edges(chosen, result).narrowed(pd.Series(near, result.edges.index), reach)
    return _without_circular_p(chosen, table)


def largest_edges(chosen: Contrast, result: Comparison, count: int) -> ResultTable:
    first = {"cut short": f"the {count} of {len(result.edges)} edges that change most"}
    table = edges(chosen, result).narrowed(np.arange(len(result.edges)) < count, first)
    return _without_circular_p(chosen, table)


def featured_edges(
    chosen: Contrast, result: Comparison, watched: Sequence[Pair], count: int
) -> ResultTable:
    """The watched pairs that are edges, then the `count` others that differ most surely."""
    topology = chosen.groups.topology
    known = [pair for pair in watched if set(pair) <= set(topology.genes)]
    own = result.edges.iloc[topology.edge_numbers(filter(topology.has_edge, known))]
    others = _from_the_largest(result.edges.drop(own.index), "difference")
    if "q_value" in others:
        others = others.sort_values("q_value", kind="stable")
    rows = pd.concat([own, others.head(count)])
    correlation = sentences.RECIPE["correlation"][chosen.groups.recipe.correlation]
    columns = {
        side: COMPARISON[side]._replace(label=f"κ in {group}")
        for side, group in _sides(chosen).items()
    }
    rows = rows.drop(columns="p_value", errors="ignore")
    cautions = [f"Here r is {correlation}'s, and κ is the one-step curvature."]
    return _table(chosen, rows, _draws(result), columns=columns, cautions=cautions)


def one_edge(chosen: Contrast, result: Comparison, edge: Pair) -> ResultTable:
    rows = result.edges.iloc[[chosen.groups.topology.edge_number(edge)]]
    table = _table(chosen, rows, _draws(result), cautions=about_fusion([edge]))
    return _without_circular_p(chosen, table)


def _without_circular_p(chosen: Contrast, table: ResultTable) -> ResultTable:
    """For a table that features a few edges. Their q stays: it allows for a search of them all."""
    offered = suggested_edges(chosen.study, chosen.case)
    picked = [frozenset(edge) in offered for edge in table.rows.index]
    if "p_value" not in table.rows or not any(picked):
        return table
    rows = table.rows.assign(p_value=table.rows["p_value"].mask(np.array(picked)))
    return replace(table, rows=rows, cautions=[*table.cautions, of_untested(rows.index[picked])])


def genes(chosen: Contrast, result: Comparison) -> ResultTable:
    """Every gene's Δ in every measure, from the largest change in scalar curvature."""
    tests = {
        name: COMPARISON[name]._replace(label=f"{COMPARISON[name].label}, scalar κ")
        for name in ("p_value", "q_value")
    }
    rows = _from_the_largest(result.genes, "scalar")
    return _table(chosen, rows, _draws(result), columns=CHANGES | tests)


def gene_measure(chosen: Contrast, result: Comparison, measure: str) -> ResultTable:
    """Every gene by one measure, from the largest rise."""
    rows = result.gene_table(measure).sort_values("difference", ascending=False, kind="stable")
    return _table(chosen, rows, {"measure": COMPARISON[measure].label, **_draws(result)})


def one_gene(chosen: Contrast, result: Comparison, gene: str) -> ResultTable:
    """One gene by every measure."""
    rows = pd.DataFrame({name: result.gene_table(name).loc[gene] for name in GENE_MEASURES}).T
    return _table(chosen, _labelled(rows).rename_axis("measure"), {"gene": gene, **_draws(result)})


def pairs(
    chosen: Contrast,
    count: int,
    *,
    start: int = 0,
    sort: str = "difference",
    descending: bool = True,
    gene: str | None = None,
    adjacent: bool | None = None,
) -> tuple[ResultTable, int]:
    """As `AllPairs.page`: some pairs, and the number that match in all."""
    every = comparison.all_pairs(chosen)
    rows, total = every.page(
        start, count, sort=sort, descending=descending, gene=gene, adjacent=adjacent
    )
    order = f"{(NETWORK | COMPARISON)[sort].label}, {'descending' if descending else 'ascending'}"
    narrowing = {
        "sorted by": order,
        "only the pairs of": gene,
        "only pairs that are": adjacent is not None and _ADJACENCY[adjacent],
        "cut short": len(rows) < total and f"rows {start + 1} to {start + len(rows)} of {total}",
    }
    return _table(chosen, rows, {name: value for name, value in narrowing.items() if value}), total


def pair_summary(chosen: Contrast) -> ResultTable:
    """The mean and the tails over all pairs."""
    return _table(chosen, _labelled(comparison.all_pairs(chosen).summary), {"over": "all pairs"})


def pair_rankings(chosen: Contrast) -> ResultTable:
    """The pairs that a plot of ranking against ranking draws."""
    rows, total = comparison.rankings(chosen), len(comparison.all_pairs(chosen))
    settings = {"agreement": sentences.rank_agreement(comparison.rank_agreement(chosen))}
    if len(rows) < total:
        settings["cut short"] = f"{len(rows)} of {total} pairs, evenly along the ranking by Δ"
    return _table(chosen, rows, settings)


def cohorts(
    chosen: Sequence[Contrast], *, permutations: int = PERMUTATIONS, seed: int = 0
) -> ResultTable:
    """A row for each comparison. They share one recipe."""
    rows = comparison.cohorts(chosen, permutations=permutations, rng=seed).dropna(axis=1, how="all")
    tested, studies = "mean_curvature_p" in rows, [each.study for each in chosen]
    settings = {"Δ": DELTA, **_recipe(chosen[0].groups.recipe)}
    settings |= {"permutations": permutations, "seed": seed} if tested else {}
    cautions = circularity(studies) + [sentences.SHARED_CONTROL] * tested
    cautions += [sentences.WILCOXON] * ("wilcoxon_p" in rows)
    return ResultTable(rows, COMPARISON | CHANGES, origins(studies), settings, cautions)


def cohorts_across(table: ResultTable) -> ResultTable:
    """The same for reading: a column for each cohort, and in one cell each Δ, raw Δ and p."""

    def cell(cohort: pd.Series, name: str) -> str:
        beside = [
            words + table.columns[key].write(cohort[key])
            for words, key in (("raw ", f"raw_{name}"), ("p = ", f"{name}_p"))
            if pd.notna(cohort.get(key))
        ]
        return table.columns[name].write(cohort[name]) + f" ({', '.join(beside)})" * bool(beside)

    listed = ["n_case", "n_control", "paired", "edge_count", *COHORT_STATISTICS, "wilcoxon_p"]
    cells = {
        table.columns[name].label: table.rows.apply(cell, axis=1, name=name)
        for name in table.only(*listed).rows
    }
    rows = pd.DataFrame(cells).T.rename_axis(index="statistic", columns=None)
    return replace(table, rows=rows, columns=COMPARISON | as_named(rows, DELTA))


def delta_title(chosen: Contrast, statistic: str | None = None) -> str:
    """For an axis or a legend."""
    what = in_a_sentence(COMPARISON[statistic].label) if statistic else "κ"
    return (
        f"Δ {what}, {chosen.case} minus {chosen.control}"
        + ", size-corrected" * chosen.groups.unequal
    )


def _table(
    chosen: Contrast,
    rows: pd.DataFrame,
    settings: Mapping[str, object] | None = None,
    *,
    columns: Columns | None = None,
    cautions: Sequence[str] = (),
) -> ResultTable:
    """Under the groups' own names, and with all that made the comparison."""
    named = {
        prefix + side: COMPARISON[prefix + side]._replace(label=f"{label} {group}")
        for side, group in _sides(chosen).items()
        for prefix, label in (("", "In"), ("r_", "r in"))
    }
    made = {
        **_sides(chosen),
        "design": sentences.design(chosen.groups, chosen.case, chosen.control),
        **({"Δ": DELTA} if chosen.groups.unequal else {}),
        **_recipe(chosen.groups.recipe),
    }
    return ResultTable(
        rows,
        {**NETWORK, **COMPARISON, **named, **(columns or {})},
        chosen.study.about(),
        {**made, **(settings or {})},
        [*circularity([chosen.study]), *cautions],
    )


def _sides(chosen: Contrast) -> dict[str, str]:
    return {"case": chosen.case, "control": chosen.control}


def _recipe(recipe: Recipe) -> dict[str, object]:
    return {name: labels[getattr(recipe, name)] for name, labels in sentences.RECIPE.items()}


def _draws(result: Comparison) -> dict[str, object]:
    return {"permutations": result.permutations, "seed": result.seed} if result.permutations else {}


def _labelled(statistics: pd.DataFrame) -> pd.DataFrame:
    return statistics.rename(index=lambda name: COMPARISON[name].label)


def _from_the_largest(rows: pd.DataFrame, column: str) -> pd.DataFrame:
    return rows.sort_values(column, key=abs, ascending=False, kind="stable")
