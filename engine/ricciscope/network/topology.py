"""The part of an interactome that an expression table covers."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass

import networkx as nx
import numpy as np
import pandas as pd

from ricciscope.errors import InputError, name_some
from ricciscope.jobs import Array
from ricciscope.network.arrays import Network, NetworkArrays, as_arrays


@dataclass(frozen=True)
class Topology:
    """A connected network of measured genes, and the genes left out of it, by reason."""

    arrays: NetworkArrays
    dropped: dict[str, list[str]]


def measured_topology(
    graph: Network, measured: Iterable[str], *, constant: Collection[str] = ()
) -> Topology:
    """Keep the measured genes that are not `constant`, then the largest component."""
    whole = as_arrays(graph, weighted=False, among=(known := set(measured)))
    is_measured = whole.genes.isin(list(known))
    usable = is_measured & ~whole.genes.isin(list(constant))
    linked = whole.edge_subgraph(usable[whole.edges].all(axis=1))
    if not len(linked.edges):
        raise InputError(
            f"No edge of the network joins two usable genes: {is_measured.sum():,} of its "
            f"{len(whole.genes):,} genes are measured, and {usable.sum():,} of those vary. "
            "Expression needs genes in rows, under the same symbols as the network."
        )
    kept = linked.pieces == np.bincount(linked.pieces).argmax()
    reasons = {
        "not measured": ~is_measured,
        "constant": is_measured & ~usable,
        "outside the largest component": usable & ~kept,
    }
    return Topology(
        whole.subgraph(kept),
        {reason: list(whole.genes[mask]) for reason, mask in reasons.items()},
    )


def expression_on(expression: pd.DataFrame, graph: Network) -> pd.DataFrame:
    """The checked rows of the genes that are in `graph`, as float64."""
    if not isinstance(expression, pd.DataFrame):
        raise InputError(
            "Expression must be a DataFrame of genes by samples, such as "
            f"`read_expression(path).values`, not {type(expression).__name__}."
        )
    genes = np.fromiter(graph if isinstance(graph, nx.Graph) else as_arrays(graph).genes, object)
    rows = expression[expression.index.astype(object).isin(genes)]  # Arrow's own is far slower
    if expression.columns.astype(object).isin(genes).sum() > 10 * len(rows):
        raise InputError(
            "The network's genes are in this table's columns. Expression needs genes in rows: "
            "transpose it with `.T`."
        )
    for kind, names in (("gene", rows.index), ("sample", rows.columns)):
        if names.has_duplicates:
            repeated = name_some(names[names.duplicated()].unique())
            raise InputError(f"Expression lists a {kind} more than once: {repeated}.")
    try:
        values: Array = rows.to_numpy(dtype=np.float64, na_value=np.nan)
    except (TypeError, ValueError) as error:
        raise InputError(f"Expression must hold only numbers: {error}.") from error
    gaps = np.argwhere(~np.isfinite(values))
    if len(gaps):
        cells = name_some((f"{rows.index[i]} in {rows.columns[j]}" for i, j in gaps), most=3)
        raise InputError(
            f"Expression is missing or infinite for {cells}. Fill those cells or leave out their "
            "genes; `read_expression` does so and says how."
        )
    return pd.DataFrame(values, rows.index, rows.columns)
