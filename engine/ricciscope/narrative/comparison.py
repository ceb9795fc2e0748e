"""Comparisons and their uncertainty in plain words, for pages and commands alike."""

from dataclasses import asdict

import pandas as pd

from ricciscope.columns.network import NETWORK
from ricciscope.columns.stats import COMPARISON
from ricciscope.errors import name_some
from ricciscope.io.receipts import counted
from ricciscope.narrative.counts import agreeing, out_of
from ricciscope.narrative.durations import duration
from ricciscope.narrative.network import at_threshold
from ricciscope.narrative.words import AT_THE_RATE, capital, extremes, name_of
from ricciscope.network.arrays import pair_name
from ricciscope.network.flow import RicciFlow
from ricciscope.stats.all_pairs import AllPairs, passes_over_pairs
from ricciscope.stats.comparison import Comparison
from ricciscope.stats.equal_size import EqualSize
from ricciscope.stats.groups import TwoGroups
from ricciscope.stats.permutation import LEVEL
from ricciscope.stats.recipe import SANDHU
from ricciscope.study import durations
from ricciscope.study.comparison import Contrast, SideBySide

RECIPE = {
    "strength": {"shifted": "(1 + r)/2", "absolute": "|r|"},
    "correlation": {"spearman": "Spearman", "pearson": "Pearson"},
    "metric": {"hop": "Hops", "weighted": "Weighted"},
}
"""The name of each choice of a `Recipe`; the default first."""

CIRCULAR = (
    "There is no p-value: these groups are clusters, found from the very same data, so they "
    "differ by construction."
)
UNEQUAL_CURVES = (
    "The groups differ in size, and noise alone moves the smaller one's curvature. Δ allows for "
    "that; these distributions do not."
)
UNCORRECTED = "These p-values are not corrected for there being several statistics."
SHARED_CONTROL = "Cohorts that share a group are not independent, and p is not corrected."
WILCOXON = "The Wilcoxon figure is no valid p-value, since edges share patients."
LEVELS_ONLY = "This measure follows levels of expression, not correlations, and is not tested."
OWN_SIZE = (
    "Fewer patients give larger correlations, so groups compare edge by edge only at equal n."
)
SMALLEST = "The smallest group keeps all its patients, so its 0% and 100% show no certainty."

_DELTA, _P = COMPARISON["difference"].write, COMPARISON["p_value"].write
_ALLOWING = "allowing for the groups' sizes"
_DEPARTURES = {
    "absolute": "|r| as strength",
    "pearson": "Pearson's r",
    "weighted": "weighted distances",
}


def shift(result: Comparison, case: str, control: str) -> str:
    """The change in mean curvature and, once there are permutations, whether it is chance."""
    delta, p = result.mean_delta, result.p_value
    if round(delta, 12) == 0:
        return f"Mean curvature is the same in {case} as in {control}."
    way = "higher" if delta > 0 else "lower"
    found = f"Mean curvature is {abs(delta):.2g} {way} in {case} than in {control}"
    found += _allowing(result.raw_mean_delta if result.groups.unequal else None)
    if p is None:
        return f"{found}."
    if result.smallest_p > LEVEL:
        verdict = "but there are too few patients or permutations to tell that from chance"
    else:
        verdict = "more than chance explains" if p <= LEVEL else "which chance could explain"
    return f"{found}, {verdict} (p = {_P(p)})."


def departures(chosen: Contrast) -> str:
    """The settings that are not the defaults, as a sentence to follow another; often none."""
    recipe = asdict(chosen.groups.recipe).values()
    named = [_DEPARTURES[one] for one in recipe if one not in asdict(SANDHU).values()]
    if chosen.paired_by_choice:
        named += ["paired samples" if chosen.groups.paired else "no pairing"]
    return f" This is with {name_some(named)}." if named else ""


def permuting(result: Comparison) -> str:
    how = "swapping each patient's two samples" if result.groups.paired else "mixing the patients"
    return f"{how} at random, {counted(result.permutations, 'time')}"


def chance(result: Comparison) -> str:
    """Where the p-value comes from, and what it cannot show."""
    return (
        f"From {permuting(result)}; two-sided. The least p possible here is about "
        f"{result.smallest_p:.2g}. In small groups even a large change is often missed, so a large "
        "p does not show that the groups are alike."
    )


def size_effect(result: Comparison) -> str:
    """Why Δ is not the raw one."""
    first, second = result.groups.sizes
    return (
        f"Noise alone moves curvature: these patients, split {first} against {second} at random, "
        f"give {_DELTA(result.centre[0])} on average. Δ is the raw Δ less that."
    )


def wilcoxon(result: Comparison) -> str:
    column = COMPARISON["wilcoxon_p"]
    return f"{column.label}: {column.write(result.wilcoxon_p())}. {WILCOXON}"


def largest_edge(result: Comparison) -> str:
    edge = result.edges["difference"].abs().idxmax()
    return f"Of all edges, {pair_name(edge)} changes most, {_by(result.edges.loc[edge])}."


def largest_gene(result: Comparison, measure: str) -> str:
    table = result.gene_table(measure)
    gene = table["difference"].abs().idxmax()
    return f"{COMPARISON[measure].label} changes most in {gene}, {_by(table.loc[gene])}."


def _by(row: pd.Series) -> str:
    return f"by {_DELTA(row['difference'])}{_allowing(row.get('raw_difference'))}"


def _allowing(raw: float | None) -> str:
    return "" if raw is None else f", {_ALLOWING} (raw Δ {_DELTA(raw)})"


def discoveries(table: pd.DataFrame, noun: str) -> str:
    """How many rows of a table with a `q_value` are findings.

    >>> discoveries(pd.DataFrame({"q_value": [0.01, 0.2]}, ["JUN", "ERG"]), "gene")
    '1 of 2 genes differs at a false discovery rate of 5%: JUN.'
    """
    if "q_value" not in table:
        return "It is not tested."
    found = int((table["q_value"] <= LEVEL).sum())
    some = capital(out_of(found, len(table), noun, "differs", "differ"))
    if "difference" in table:  # many share the least q, and the larger change then comes first
        table = table.sort_values("difference", key=abs, ascending=False, kind="stable")
    firmest = table["q_value"].sort_values(kind="stable").index[:found]
    return f"{some} {AT_THE_RATE}{': ' * bool(found)}{name_some(map(name_of, firmest), most=3)}."


def design(groups: TwoGroups, case: str, control: str) -> str:
    """Who was compared, on what, and what was left out."""
    (first, second), topology = groups.sizes, groups.topology
    who = (
        f"{first} patients, each with {case} and {control}"
        if groups.paired
        else f"{first} {case} and {second} {control} patients, unpaired"
    )
    left_out = {"for want of a partner": groups.unpaired, "as constant": groups.dropped["constant"]}
    return " ".join(
        [
            f"{who}; {len(topology.genes):,} genes and {counted(len(topology.edges), 'edge')}.",
            *(f"Left out {why}: {name_some(names)}." for why, names in left_out.items() if names),
        ]
    )


def overview(chosen: Contrast, result: Comparison) -> list[str]:
    """The design, the shift and any discoveries."""
    names = chosen.case, chosen.control
    said = [design(chosen.groups, *names), shift(result, *names) + departures(chosen)]
    if result.permutations:
        said += [discoveries(result.edges, "edge"), discoveries(result.genes, "gene")]
    return said


def pair_range(chosen: Contrast, pairs: AllPairs, gene: str | None) -> str:
    """The two pairs that change most, either way; perhaps among one gene's."""
    (rise, total), (fall, _) = (pairs.page(0, 1, descending=d, gene=gene) for d in (True, False))
    last, first = (
        f"{pair_name(end.index[0])} ({_DELTA(end['difference'].iloc[0])})" for end in (rise, fall)
    )
    return (
        f"Over {f'the {total:,} pairs of {gene}' if gene else f'all {total:,} pairs'}, "
        f"{chosen.title}, the change in curvature runs from {first} to {last}"
        f"{f', {_ALLOWING}' * pairs.groups.unequal}."
    )


def pair_cost(groups: TwoGroups) -> str:
    """How long all pairs take, and why."""
    why = f", as {_ALLOWING} takes {passes_over_pairs(groups) - 1} permutations" * groups.unequal
    return f"That is {duration(durations.all_pairs(groups))} on one core{why}."


def rank_agreement(spearman: float | None) -> str:
    if spearman is None:
        return "One of the rankings is all ties."
    return f"The two rankings correlate by {NETWORK['r'].write(spearman)} over all pairs."


def cohorts(table: pd.DataFrame) -> str:
    """What the rows of a `cohort_table` add up to."""
    higher = f"{(table['mean_curvature'] > 0).sum()} of {counted(len(table), 'cohort')}"
    found = f"Mean curvature is higher in the first group in {higher}"
    found += f", {_ALLOWING}" * ("raw_mean_curvature" in table)
    if "mean_curvature_p" not in table:
        return f"{found}."
    p = table["mean_curvature_p"].dropna()
    beyond = (p <= LEVEL).sum() or "none"
    among = f" of the {len(p)} that can be tested" * (len(p) < len(table))
    return f"{found}; the shift, up or down, has p ≤ {LEVEL:g} in {beyond}{among}."


def cohort_left_out(title: str, reason: Exception) -> str:
    return f"{title} is left out. {reason}"


def samples(curvature: pd.Series, labels: pd.Series) -> str:
    """The groups with the highest and lowest median; of one group, such samples."""
    medians = curvature.groupby(labels).median()
    write = COMPARISON["sample_curvature"].write
    if len(medians) > 1:
        return f"The median curvature of a sample is {extremes(medians, write, 'group')}."
    return f"Curvature is {extremes(curvature, write, 'sample')}."


def flow(result: RicciFlow, group: str) -> str:
    spread, first = result.spread, result.edge_table().iloc[0]
    rounds = len(spread) - 1
    return (
        f"In {group}, {counted(rounds, 'round')} of Ricci flow {agreeing(rounds, 'takes', 'take')} "
        "the spread of curvature "
        f"from {spread.iloc[0]:.3f} to {spread.iloc[-1]:.3f}. {pair_name(first.name)} has to "
        f"change most, to {2 ** first['stretch']:.2g} times its length."
    )


def kept(sides: SideBySide, equal: EqualSize | None) -> str:
    """What the groups keep at equal n or, until that is known, each at its own."""
    near = f"within {counted(sides.hops, 'hop')} of {name_some(sides.focus, most=3)}"
    level = at_threshold(sides.threshold)
    if equal is None:
        counts = [f"{n} in {group}" for group, n in sides.groups["edge_count"].items()]
        return f"Edges {near} that pass the filter{level}: {name_some(counts)}."
    verdicts = equal.table(sides.threshold)["verdict"].value_counts()
    by_all, edges = verdicts.get("kept by all", 0) // len(sides.sides), len(equal.support())
    return (
        f"With {equal.size} patients in each group{level}, of {counted(edges, 'edge')} {near} all "
        f"groups keep {by_all or 'none'}, and one group alone keeps "
        f"{verdicts.get('kept alone', 'none')}."
    )


def one_side(sides: SideBySide, name: str) -> str:
    about = sides.groups.loc[name]
    return (
        f"n = {COMPARISON['n'].write(about['n'])}; critical scale {about['critical_scale']:.3g}; "
        f"{counted(about['edge_count'], 'edge')} left."
        + f" Not in this network: {about['absent']}."
        * bool(about["absent"])
    )


def subsampling(equal: EqualSize) -> str:
    return (
        f"{OWN_SIZE} Here each group is cut to {equal.size} patients, "
        f"{equal.settings['subsamples']} times, at scale {equal.scale:.3g}. Support is the share "
        "of those in which the edge passes; from 50% it is kept."
    )
