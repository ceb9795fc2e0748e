"""One gene's part in each analysis, in a sentence."""

import pandas as pd

from ricciscope.columns.samples import SAMPLES
from ricciscope.errors import name_some
from ricciscope.narrative.counts import agreeing
from ricciscope.narrative.words import AT_THE_RATE, extremes
from ricciscope.network.arrays import pair_name
from ricciscope.perturb.ranking import Screen
from ricciscope.stats.permutation import LEVEL

UNTESTED_LEVELS = "Nothing is tested here, and a batch can shift levels as a subtype does."
EACH_MEASURE = "The rate allows for every gene, but not for there being several measures."
NEAR_IN_THE_TREE = (
    "From the nearest. Genes lie near each other in the tree if they stay joined to the same genes "
    "as edges are filtered away, which the wiring decides in part."
)
LISTED_ONLY = "A listed drug interacts with the gene's product. That is no evidence that it works."


def of_expression(gene: str, values: pd.Series, labels: pd.Series) -> str:
    """The groups with the highest and the lowest median.

    >>> of_expression("JUN", pd.Series([1.0, 2.0, 6.0]), pd.Series(["A", "A", "B"]))
    'The median expression of JUN is highest in B (6.00) and lowest in A (1.50).'
    """
    medians, write = values.groupby(labels).median(), SAMPLES["expression"].write
    start = f"The median expression of {gene} is"
    if len(medians) < 2:
        return f"{start} {write(values.median())}."
    return f"{start} {extremes(medians, write, 'group')}."


def of_no_effect(screen: Screen, gene: str) -> str:
    """Why a gene is none of a knockout screen's candidates."""
    if own := [pair_name(pair) for pair in screen.pairs if gene in pair]:
        pairs = agreeing(len(own), "pair", "pairs")
        return (
            f"Knocking out {gene} removes the watched {pairs} {name_some(own, most=3)}, so the "
            "screen leaves it out."
        )
    watched = name_some(map(pair_name, screen.pairs), most=3)
    return (
        f"Knocking out {gene} changes the curvature of no watched pair ({watched}). "
        "It may change pairs nearer to it."
    )


def of_measures(gene: str, measures: pd.DataFrame, case: str, control: str) -> str:
    """`measures` has a row for each of the gene's measures, with a `q_value` if it was tested."""
    between, place = f"between {case} and {control}", f"{gene}'s place in the network"
    if "q_value" not in measures:
        return f"The difference in {place} {between} is not tested."
    if not len(found := measures.index[measures["q_value"] <= LEVEL]):
        return f"No measure of {place} differs {between} {AT_THE_RATE}."
    return f"{place} differs {between} {AT_THE_RATE}, by: {'; '.join(found)}."
