"""How sure a finding is, in plain words."""

from collections.abc import Sequence

import pandas as pd

from ricciscope.columns.network import NETWORK
from ricciscope.columns.uncertainty import UNCERTAINTY
from ricciscope.errors import name_some
from ricciscope.io.receipts import counted
from ricciscope.narrative.counts import agreeing, percent, so_many
from ricciscope.narrative.network import at_threshold, of_perturbation
from ricciscope.network.arrays import Pair, pair_name
from ricciscope.perturb.effects import Perturbation
from ricciscope.stats.intervals import MIN_PATIENTS, MIN_RESAMPLES
from ricciscope.stats.support import RESAMPLES, EdgeUncertainty
from ricciscope.study.analyses import GroupNetwork

FIRM = 0.95
"""A result counts as firm when it holds in this share of resamples."""


def about_draws(method: object, patients: int) -> str:
    """What must stand beside a count of resamples, or their range: what they are."""
    if method == "sensitivity check":
        return (
            f"A sensitivity check, not a confidence interval: without expression values, each "
            f"correlation is given the noise of {patients} patients, edge by edge."
        )
    return (
        f"A bootstrap of {patients} patients. Counts and ranges describe the resamples, which "
        "vary less than new cohorts would."
    )


def caveat(method: object, patients: int, resamples: int = RESAMPLES) -> str:
    """As `about_draws`, beside an edge's interval; or why there is none."""
    if method != "bootstrap":
        return about_draws(method, patients)
    said = f"A bootstrap of {patients} patients."
    if patients < MIN_PATIENTS:
        return (
            f"{said} It gives no interval: under {MIN_PATIENTS} patients, one that reliably held "
            "the true value would be too wide to be of use. The counts describe the "
            "resamples, which vary less than new cohorts would."
        )
    if resamples < MIN_RESAMPLES:
        return f"{said} It gives no interval: that takes {MIN_RESAMPLES} resamples or more."
    return (
        f"{said} The 95% interval is corrected for bias and for the size of the group. The counts "
        "are of plain resamples, and can overstate how sure an edge is: go by the interval."
    )


def suspended(change: Perturbation) -> str:
    """Why a perturbed network has no resamples."""
    return (
        f"Resamples redraw the network as it was measured, so there are none for the network "
        f"{of_perturbation(change)}."
    )


def of_edge(found: EdgeUncertainty, threshold: float) -> str:
    times, resamples = found.passes(threshold), len(found.resampled)
    said = f"It passes{at_threshold(threshold)} in {times} of {resamples} resamples"
    if found.interval is None:
        return f"{said}."
    low, high = map(UNCERTAINTY["low"].write, found.interval)
    if found.settings["method"] == "bootstrap":
        return f"{said}. Its 95% interval runs from {low} to {high}."
    return f"{said}; their middle 95% run from {low} to {high}."


def of_genes(
    table: pd.DataFrame,
    genes: Sequence[str],
    threshold: float,
    resamples: int,
    *,
    some: bool = False,
) -> str:
    """How firm these genes' edges are, or `some` of them, from `results.uncertainty.support`."""
    passing, names = table[table["passes"]], name_some(genes, most=3)
    which = "drawn here" if some else f"of {names}"
    if table.empty:
        return f"This network has no edge of {names}."
    if passing.empty:
        times = table["times_passed"]
        said = f"No edge {which} passes the filter{at_threshold(threshold)}"
        if not times.any():
            return f"{said}, nor in any of {resamples} resamples."
        return (
            f"{said}; {pair_name(times.idxmax())} does so most often in resamples: "
            f"{times.max()} of {resamples}."
        )
    among = passing[[set(pair) <= set(genes) for pair in passing.index]]
    named = (among if len(among) else passing)["times_passed"].head(2)
    counts = "; ".join(
        f"{pair_name(pair)} passes in {n} of {resamples}" for pair, n in named.items()
    )
    firm, but = (passing["support"] >= FIRM).sum(), ""
    if "low" in passing and (sure := (passing["low"] >= threshold).sum()) < firm:
        but = f", but {f'only {sure}' if sure else 'none'} over the whole 95% range"
    return (
        f"Of the {counted(len(passing), 'edge')} {which} that the filter keeps"
        f"{at_threshold(threshold)}, {so_many(firm, 'passes', 'pass')} in "
        f"{FIRM:.0%} of resamples{but}. {counts}."
    )


def of_every_edge(table: pd.DataFrame, threshold: float, resamples: int) -> str:
    """As `of_genes`, for the whole network."""
    passing = table.loc[table["passes"], "support"]
    if passing.empty:
        return f"No edge passes the filter{at_threshold(threshold)}."
    return (
        f"The {counted(len(passing), 'edge')} that the filter keeps{at_threshold(threshold)} "
        f"{agreeing(len(passing), 'passes', 'pass')} again in {percent(passing.mean())} of "
        f"{resamples} resamples on average; {(passing >= FIRM).sum():,} of them in {FIRM:.0%} or "
        "more."
    )


def share_as_count(share: float, resamples: int) -> str:
    return f"{round(share * resamples)} of {resamples}"


def of_samples(network: GroupNetwork, edge: Pair) -> str:
    """The correlation behind an edge that was weighted from expression."""
    weighted = network.study.network(network.group).edges[edge]
    dropped = weighted["dropped_samples"]
    without = f", without {name_some(dropped)}, which swayed it" if dropped else ""
    return f"r = {NETWORK['r'].write(weighted['r'])}{without}."
