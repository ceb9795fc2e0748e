"""Comparisons and their uncertainty in plain words, for pages and commands alike."""

import pandas as pd

from ricciscope.columns import written
from ricciscope.errors import name_some
from ricciscope.network.arrays import pair_name
from ricciscope.stats.comparison import Comparison
from ricciscope.stats.groups import TwoGroups

LEVEL = 0.05
"""A p-value or a false discovery rate counts as a finding up to here."""
CIRCULAR = "There is no p-value: these groups are clusters, found from the very same data."


def shift(result: Comparison, case: str, control: str) -> str:
    """The change in mean curvature and, once there are permutations, whether it is chance."""
    delta, p = result.mean_delta, result.p_value
    if round(delta, 12) == 0:
        return f"Mean curvature is the same in {case} as in {control}."
    way = "higher" if delta > 0 else "lower"
    found = f"Mean curvature is {abs(delta):.2g} {way} in {case} than in {control}"
    if p is None:
        return f"{found}."
    if result.smallest_p > LEVEL:
        verdict = "but there are too few patients or permutations to tell that from chance"
    else:
        verdict = "more than chance explains" if p <= LEVEL else "which chance could explain"
    return f"{found}, {verdict} (p = {written('p_value', p)})."


def discoveries(table: pd.DataFrame, noun: str) -> str:
    """How many rows of a table with a `q_value` are findings.

    >>> discoveries(pd.DataFrame({"q_value": [0.01, 0.2]}, ["JUN", "ERG"]), "genes")
    '1 of 2 genes differs at a false discovery rate of 5%: JUN.'
    """
    if "q_value" not in table:
        return "It is not tested."
    found = int((table["q_value"] <= LEVEL).sum())
    number, verb = f"{found:,}" if found else "None", "differ" if found > 1 else "differs"
    rate = f"at a false discovery rate of {LEVEL:.0%}"
    firmest = table["q_value"].nsmallest(found).index
    names = map(pair_name, firmest) if firmest.nlevels > 1 else firmest
    which = f": {name_some(names, most=3)}" if found else ""
    return f"{number} of {len(table):,} {noun} {verb} {rate}{which}."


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
            f"{who}; {len(topology.genes):,} genes and {len(topology.edges):,} edges.",
            *(f"Left out {why}: {name_some(names)}." for why, names in left_out.items() if names),
        ]
    )
