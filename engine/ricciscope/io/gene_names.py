"""From what a user types to the gene that is meant."""

from typing import NamedTuple

import pandas as pd


class Match(NamedTuple):
    """A gene's `symbol`, or None; and what the user should be told of it, if anything."""

    symbol: str | None
    remark: str = ""


def find_gene(typed: str, genes: pd.Index) -> Match:
    """The one of `genes` that a name stands for."""
    if typed in genes:
        return Match(typed)
    if len(alike := genes[genes.str.upper() == typed.strip().upper()]) == 1:
        return Match(str(alike[0]))
    return Match(None, f"{typed} is not in this network.")
