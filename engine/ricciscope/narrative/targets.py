"""What the funnel and an enrichment found, in a sentence."""

from collections.abc import Sequence

import pandas as pd

from ricciscope.errors import name_some
from ricciscope.targets.table import TargetTable

SIGNIFICANT_Q = 0.05


def of_funnel(found: TargetTable, steps: Sequence[str]) -> str:
    """How the filters narrow the candidates down, and which are left."""
    if found.table.empty:
        return "No knockout changes a watched pair, so there are no candidates."
    left, (total, *counts) = found.passing(steps).index, found.funnel(steps)["remaining"]
    start = f"The model predicts {total:,} candidate{'s' * (total != 1)}"
    if not steps:
        return f"{start}. By size of effect: {name_some(left, most=4)}."
    filters = "The filter leaves" if len(steps) == 1 else "The filters leave"
    narrowed = ", then ".join(f"{count:,}" if count else "none" for count in counts)
    return f"{start}. {filters} {narrowed}{': ' * bool(len(left))}{name_some(left)}."


def of_enrichment(table: pd.DataFrame) -> str:
    """How many sets are enriched, always with the background that this rests on."""
    genes, background = table.attrs["genes"], table.attrs["background genes"]
    start = f"For {genes:,} gene{'s' * (genes != 1)} against a background of {background:,}"
    enriched = table.index[table["q"] < SIGNIFICANT_Q]
    if table.empty:
        return f"{start}, no gene set is large enough to test."
    if enriched.empty:
        return f"{start}, none of {len(table):,} gene sets is enriched (q < {SIGNIFICANT_Q})."
    return (
        f"{start}, {len(enriched):,} of {len(table):,} gene sets "
        f"{'is' if len(enriched) == 1 else 'are'} enriched (q < {SIGNIFICANT_Q}). "
        f"First: {enriched[0]}."
    )
