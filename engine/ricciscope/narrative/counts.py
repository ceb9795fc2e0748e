"""Counts whose nouns and verbs agree with them, and shares."""

from ricciscope.io.receipts import counted


def agreeing(count: int, singular: str, plural: str) -> str:
    """The word that goes with a count. A count of 0 is written "none", which is singular."""
    return plural if count > 1 else singular


def so_many(count: int, singular: str, plural: str) -> str:
    """A count with its verb.

    >>> [so_many(count, "goes", "go") for count in (0, 1, 1200)]
    ['none goes', '1 goes', '1,200 go']
    """
    return f"{f'{count:,}' if count else 'none'} {agreeing(count, singular, plural)}"


def out_of(count: int, total: int, noun: str, singular: str, plural: str) -> str:
    """How many of a total do something.

    >>> [out_of(count, 1200, "edge", "passes", "pass") for count in range(3)]
    ['none of 1,200 edges passes', '1 of 1,200 edges passes', '2 of 1,200 edges pass']
    >>> out_of(0, 1, "gene set", "is", "are")
    '0 of 1 gene set is'
    """
    some = f"{count:,}" if count or total < 2 else "none"
    return f"{some} of {counted(total, noun)} {agreeing(count, singular, plural)}"


def percent(share: float) -> str:
    """Rounding never makes it none or all.

    >>> [percent(share) for share in (0, 0.001, 0.457, 0.999, 1)]
    ['0%', 'under 1%', '46%', 'over 99%', '100%']
    """
    if 0 < share < 0.01:
        return "under 1%"
    return "over 99%" if 0.99 < share < 1 else f"{share:.0%}"
