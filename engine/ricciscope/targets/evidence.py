"""What one source says of some genes, as columns of the target table."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from ricciscope.columns.column import Column
from ricciscope.io.genes import to_symbols
from ricciscope.jobs import Array

YES, NO = "yes", "no"
NOT_LISTED = "not listed"
"""The source names only what it knows of, and does not name this gene."""
NO_DATA = "no data"
"""The source is absent, or did not look at this gene."""


@dataclass(frozen=True, eq=False)
class Evidence:
    """Columns by gene, from one source.

    Attributes:
        source: Its name and credit; or, if it is `absent`, how to get it.
        defined: The columns whose names are not fixed, such as a user's list.
    """

    values: pd.DataFrame
    source: str
    absent: bool = False
    defined: Mapping[str, Column] = field(default_factory=dict)


def answers(yes: ArrayLike, known: ArrayLike, otherwise: str = NO) -> Array:
    """Each answer in words, so that an unknown can never pass for a no."""
    return np.where(known, np.where(yes, YES, otherwise), NO_DATA)


def absent(genes: pd.Index, column: str, advice: str) -> Evidence:
    """A column whose source is not on this machine."""
    return Evidence(pd.DataFrame({column: NO_DATA}, genes), advice, absent=True)


def spelled_as(genes: pd.Index, known: Collection[str]) -> list[str]:
    """Each gene under the name that a source has for it: its current symbol, or its own."""
    current = to_symbols(genes)
    return [current[gene] if current.get(gene) in known else gene for gene in genes]


def list_evidence(genes: pd.Index, name: str, members: Collection[str], source: str) -> Evidence:
    """Whether each gene is on a list. The column is called `list_name(name)`."""
    listed = [gene in members for gene in spelled_as(genes, members)]
    column = Column(name, "Whether the gene is on this list.")
    values = pd.DataFrame({list_name(name): answers(listed, True, NOT_LISTED)}, genes)
    return Evidence(values, source, defined={list_name(name): column})


def list_name(name: str) -> str:
    """The column of a user's list, which must not take the place of a fixed one."""
    return f"list: {name}"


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
    return Evidence(pd.DataFrame(columns, genes), source)


def drug_caution(table: pd.DataFrame) -> str | None:
    """Drug databases join their sources by gene name, and one such slip hits a known candidate."""
    if "drugs" in table and "DOFETILIDE" in table["drugs"].get("ERG", "").upper():
        return (
            "The drugs listed for ERG include potassium-channel blockers such as dofetilide, which "
            "act on hERG (KCNH2), another gene. Check each drug's target."
        )
    return None
