"""What one source says of some genes, as columns of the target table."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from ricciscope.columns.column import Column
from ricciscope.columns.perturb import BACKGROUND
from ricciscope.io.genes import to_symbols
from ricciscope.jobs import Array
from ricciscope.stats.permutation import LEVEL
from ricciscope.stats.screen_background import ScreenBackground

BEYOND_WIRING = "beyond_wiring"
YES, NO = "yes", "no"
NOT_LISTED = "not listed"
"""The source names only what it knows of, and does not name this gene."""
NO_DATA = "no data"
"""The source is absent, or did not look at this gene."""


@dataclass(frozen=True, eq=False)
class Evidence:
    """Columns by gene, from one source.

    Attributes:
        source: Its name and credit.
        steps: The columns that can be filters, and among them the `usual` ones.
        published: Whether those are the filters of the study's own paper.
        advice: How to get the source, if it is absent.
        defined: The columns whose names are not fixed, such as a user's list.
    """

    values: pd.DataFrame
    source: str
    steps: Sequence[str] = ()
    usual: Sequence[str] = ()
    published: bool = False
    advice: str = ""
    defined: Mapping[str, Column] = field(default_factory=dict)


def answers(yes: ArrayLike, known: ArrayLike, otherwise: str = NO) -> Array:
    """Each answer in words, so that an unknown can never pass for a no."""
    return np.where(known, np.where(yes, YES, otherwise), NO_DATA)


def absent(genes: pd.Index, column: str, advice: str) -> Evidence:
    """A column whose source is not on this machine."""
    return Evidence(
        pd.DataFrame({column: NO_DATA}, genes), "No source yet", [column], advice=advice
    )


def spelled_as(genes: pd.Index, known: Collection[str]) -> list[str]:
    """Each gene under the name that a source has for it: its current symbol, or its own."""
    current = to_symbols(genes)
    return [current[gene] if current.get(gene) in known else gene for gene in genes]


def wiring_evidence(background: ScreenBackground) -> Evidence:
    """What shuffled strengths give each candidate. If that was tested, it can be a filter."""
    values = background.candidates.filter(["appears", "p", "q"])
    if background.tested:
        values = values.assign(**{BEYOND_WIRING: answers(values["p"] <= LEVEL, True)})
    source = f"RicciScope, against {background.shuffles:,} shuffles of the strengths"
    return Evidence(values, source, [BEYOND_WIRING] * background.tested, defined=BACKGROUND)


def list_evidence(genes: pd.Index, name: str, members: Collection[str], source: str) -> Evidence:
    """Whether each gene is on a list, whose name never takes the place of a fixed column's."""
    key, listed = f"list: {name}", [gene in members for gene in spelled_as(genes, members)]
    column = Column(f"{name} (your list)", "Whether the gene is on this list.")
    values = pd.DataFrame({key: answers(listed, True, NOT_LISTED)}, genes)
    return Evidence(values, source, [key], defined={key: column})


def drug_evidence(genes: pd.Index, drugs: pd.DataFrame, source: str) -> Evidence:
    """Each gene's drugs in a table from `read_drugs`; approval too, if the table records it."""
    names = spelled_as(genes, set(drugs["gene"].unique()))
    rows = drugs[drugs["gene"].isin(names)]

    def joined(some: pd.DataFrame) -> Array:
        by_gene = some["drug"].astype(object).groupby(some["gene"]).agg("; ".join)
        return np.asarray(by_gene.reindex(names, fill_value=""), dtype=object)

    listed = joined(rows)
    columns = {"has_drug": answers(listed != "", True, NOT_LISTED), "drugs": listed}
    if drugs["approved"].notna().any():
        approved = joined(rows[rows["approved"].fillna(False)])
        known = (approved != "") | (joined(rows[rows["approved"].isna()]) == "")
        columns["has_approved_drug"] = answers(approved != "", known, NOT_LISTED)
        columns["approved_drugs"] = approved
    steps = [name for name in ("has_drug", "has_approved_drug") if name in columns]
    return Evidence(pd.DataFrame(columns, genes), source, steps, usual=["has_drug"])
