"""The pairs that an interaction file holds, under the file's own names."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import pandas as pd

from ricciscope.errors import InputError, name_some
from ricciscope.io.files import FilePath, suffix_of
from ricciscope.io.formats import END_COLUMN, Kind
from ricciscope.io.networks.names import GENES, kind_of_names
from ricciscope.io.receipts import Receipt, listing, note
from ricciscope.io.tables.layout import key
from ricciscope.io.tables.reading import Table, read_table

WEIGHT_NAMES = ("strength", "correlation", "cor", "corr", "r", "length", "weight", "distance")
"""In order of preference. A score or a confidence is no weight."""

# Pathway Commons' types that have a small molecule at one end, and BioGRID's indirect ones.
_LEFT_OUT_TYPES = frozenset(
    [
        "chemical-affects",
        "consumption-controlled-by",
        "controls-production-of",
        "controls-transport-of-chemical",
        "reacts-with",
        "used-to-produce",
        "genetic",
    ]
)


@dataclass(frozen=True, eq=False)
class Interactions:
    """`pairs` has the columns `a` and `b`, and may have `type` and `weight`."""

    source: str
    pairs: pd.DataFrame
    receipt: Receipt = field(default_factory=list)
    weight_name: str | None = None  # one of WEIGHT_NAMES
    nodes: list[str] = field(default_factory=list)
    taxa: Collection[str] = ()  # the species that the file states, by NCBI's number
    declared: bool = True  # false where only their place makes two columns the ends


@dataclass(frozen=True, eq=False)
class NetworkFile:
    """A file with its reader's options. Its table is read once, by the first format that asks."""

    path: FilePath
    kind: Kind | None
    info: FilePath | None
    min_score: float
    sheet: str | None
    ends: str | None
    weighted: bool

    @cached_property
    def table(self) -> Table:
        header = suffix_of(self.path) != ".sif"
        table = read_table(self.path, header=header, sheet=self.sheet, fits=_could_hold_edges)
        if len(table.columns) < 2:
            raise InputError(f"{table.source} has one column. An edge list needs two genes a row.")
        return table


def _could_hold_edges(table: Table) -> bool:
    named = sum(bool(END_COLUMN.fullmatch(key(name))) for name in table.columns)
    kinds = [kind_of_names(table.glance(n)) for n in range(min(20, len(table.columns)))]
    return named > 1 or any(kinds.count(kind) > 1 for kind in GENES)


def keep_types(found: Interactions, types: Collection[str] | None) -> tuple[pd.DataFrame, Receipt]:
    """The pairs of the chosen types; by default, all direct ones between two genes."""
    if "type" not in found.pairs:
        if types is not None:
            raise InputError(f"{found.source} has no interaction types. Choose none.")
        return found.pairs, []
    kinds = found.pairs["type"].str.lower()
    present = set(kinds)
    chosen = present - _LEFT_OUT_TYPES if types is None else {kind.lower() for kind in types}
    if chosen - present:
        raise InputError(
            f"{found.source} has no interaction of type {name_some(sorted(chosen - present))}. "
            f"Choose from {name_some(sorted(present), most=20)}."
        )
    receipt = listing("Interaction types", "Kept", sorted(chosen), code="types")
    receipt += listing(
        "Other interaction types", "Left out", sorted(present - chosen), code="types"
    )
    if present and not chosen:
        raise InputError(
            f"{found.source} has no direct interaction between two genes, only "
            f"{name_some(sorted(present))}. To use those, name them as the types to keep."
        )
    return found.pairs[kinds.isin(chosen)], receipt


def format_note(name: str) -> Receipt:
    return note("Format", f"{name}.")


def pairs_in(table: Table, first: int, second: int) -> pd.DataFrame:
    return pd.DataFrame({"a": table.text(first), "b": table.text(second)})


def weighted_pairs(
    edges: Sequence[tuple[str, str, Mapping[str, Any]]],
) -> tuple[pd.DataFrame, str | None]:
    """Edges with attributes as pairs, and the name of the attribute that is their weight."""
    pairs = pd.DataFrame([(a, b) for a, b, _ in edges], columns=["a", "b"])
    attributes = {key(name): name for *_, data in edges for name in data}
    weight = next((name for name in WEIGHT_NAMES if name in attributes), None)
    if weight:
        pairs["weight"] = [float(data.get(attributes[weight], "nan")) for *_, data in edges]
    return pairs, weight
