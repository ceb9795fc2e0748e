"""Phrases that sentences on several topics share."""

from collections.abc import Callable

import pandas as pd

from ricciscope.network.arrays import Pair, pair_name
from ricciscope.stats.permutation import LEVEL

AT_THE_RATE = f"at a false discovery rate of {LEVEL:.0%}"


def capital(text: str) -> str:
    """A first word such as p53 or mTOR stays as it is."""
    word = text.partition(" ")[0].rstrip(",:")
    is_plain = word.replace("-", "").isalpha() and word.islower()
    return text[0].upper() + text[1:] if is_plain else text


def name_of(part: str | Pair) -> str:
    """A gene or an edge, as text."""
    return pair_name(part) if isinstance(part, tuple) else part


def time_in(unit: str, time: float) -> str:
    """A length of follow-up. The unit may be empty.

    >>> time_in("months", 1.0), time_in("days", 1234.5), time_in("", 9.44)
    ('1 month', '1,234 days', '9.44')
    """
    number = f"{time:,.0f}" if time >= 100 else f"{time:.3g}"
    return f"{number} {unit.removesuffix('s') if number == '1' else unit}".strip()


def extremes(values: pd.Series, write: Callable[[object], str], each: str) -> str:
    """Where values are highest and lowest, to follow "is". `each` is what they are the values of.

    >>> [extremes(pd.Series({"A": 1, "B": b}), str, "group") for b in (2, 1)]
    ['highest in B (2) and lowest in A (1)', '1 in every group']
    """
    high, low = write(values.max()), write(values.min())
    if high == low:
        return f"{high} in every {each}"
    return f"highest in {values.idxmax()} ({high}) and lowest in {values.idxmin()} ({low})"
