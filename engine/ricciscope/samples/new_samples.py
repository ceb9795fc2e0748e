"""New samples on a cohort's genes, and the signs that they were not measured alike."""

import pandas as pd

from ricciscope.errors import InputError, name_some
from ricciscope.network.weighting import is_constant
from ricciscope.samples.geometry import checked_expression

MOST_MISSING = 0.2


def line_up(new: pd.DataFrame, cohort: pd.DataFrame) -> pd.DataFrame:
    """`new` on the cohort's genes, with NaN where it has no value."""
    if not isinstance(new, pd.DataFrame) or new.empty:
        raise InputError("The new samples must be a DataFrame of genes by samples, and not empty.")
    new = new[new.index.isin(cohort.index)]
    values = checked_expression(new.mask(new.isna(), 0)).mask(new.isna()).reindex(cohort.index)
    if len(absent := cohort.index[values.isna().all(axis=1)]) > MOST_MISSING * len(cohort):
        raise InputError(
            f"The new samples lack {len(absent):,} of the cohort's {len(cohort):,} genes "
            f"({name_some(absent, most=3)}). Give the full table, with genes in rows."
        )
    return values


def at_the_mean(new: pd.DataFrame, cohort: pd.DataFrame) -> pd.DataFrame:
    """Where lined-up values are exactly the cohort's mean, which says nothing of a sample."""
    known = cohort.to_numpy()
    return (new - known.mean(axis=1, keepdims=True)).abs().lt(1e-9) & ~is_constant(known)[:, None]


def filled(new: pd.DataFrame, cohort: pd.DataFrame) -> pd.DataFrame:
    """Lined-up values, with the cohort's mean in their gaps."""
    return new.mask(new.isna(), cohort.mean(axis=1), axis=0)


def oddities(new: pd.DataFrame, cohort: pd.DataFrame, gaps: pd.DataFrame) -> pd.Series:
    """By new sample: why its values cannot be compared with the cohort's; empty if they can."""
    spreads = cohort.std()

    def outside(values: pd.Series, usual: pd.Series) -> pd.Series:
        # The floor is for cohorts whose samples were all given one distribution.
        margin = max(2 * usual.std(), 0.1 * spreads.median())
        return ~values.between(usual.min() - margin, usual.max() + margin)

    rescaled = outside(new.mean(), cohort.mean()) | outside(new.std(), spreads)
    reasons = pd.Series("", new.columns, dtype=object)
    reasons[rescaled] = "Its values are on another scale than the cohort's."
    reasons[gaps.mean() > MOST_MISSING] = f"Over {MOST_MISSING:.0%} of its genes have no value."
    return reasons
