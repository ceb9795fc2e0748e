"""Which gene sets hold more of the chosen genes than chance would give."""

from collections.abc import Iterable, Mapping

import numpy as np
import pandas as pd

from ricciscope.errors import InputError, name_some
from ricciscope.jobs import library

stats = library("scipy.stats")

MIN_SET_SIZE = 5


def enrich(
    genes: Iterable[str], gene_sets: Mapping[str, Iterable[str]], *, background: Iterable[str]
) -> pd.DataFrame:
    """By set, smallest first: the one-sided hypergeometric `p` and Benjamini-Hochberg's `q`.

    `background` is the genes that could have been chosen, such as those screened. Every set with
    at least 5 of them is tested. Chosen genes outside it are listed in `.attrs["left out"]`.

    >>> found = enrich(["A", "B"], {"S": list("ABCDE")}, background=list("ABCDEFGHIJ"))
    >>> round(found["p"].item(), 3)  # 5/10 × 4/9
    0.222
    """
    chosen, universe = _as_set(genes, "genes"), _as_set(background, "background")
    drawn = chosen & universe
    if not drawn:
        raise InputError(
            f"The background holds none of these genes: {name_some(sorted(chosen))}."
            if chosen
            else "Choose some genes to test for enrichment."
        )
    if not isinstance(gene_sets, Mapping):
        raise InputError(
            "gene_sets must map each set's name to its genes. Read a GMT file with "
            "`ricciscope.io.references.gene_sets.read_gene_sets(path)` first."
        )
    inside = {name: universe & _as_set(found, name) for name, found in gene_sets.items()}
    if not any(inside.values()):
        raise InputError(
            "No gene set shares a gene with the background, which has names like "
            f"{name_some(sorted(universe)[:3])}. Use human symbols, in the same case, in both."
        )
    tested = {name: found for name, found in inside.items() if len(found) >= MIN_SET_SIZE}
    hits = [sorted(found & drawn) for found in tested.values()]
    overlap, size = (np.fromiter(map(len, sets), np.int64) for sets in (hits, tested.values()))
    # Thousands of sets share a few hundred cases.
    cases, case = np.unique(overlap * (len(universe) + 1) + size, return_inverse=True)
    found, of = np.divmod(cases, len(universe) + 1)
    p = stats.hypergeom.sf(found - 1, len(universe), of, len(drawn))[case].clip(0, 1)
    expected = size * len(drawn) / len(universe)
    columns = {
        "overlap": overlap,
        "set_size": size,
        "expected": expected,
        "fold": overlap / expected,
        "p": p,
        "q": stats.false_discovery_control(p) if len(p) else p,
        "members": [", ".join(map(str, names)) for names in hits],
    }
    table = pd.DataFrame(columns, pd.Index(list(tested), name="set", dtype=object))
    table = table.sort_values("p", kind="stable")
    table.attrs = {
        "genes": len(drawn),
        "background genes": len(universe),
        "left out": sorted(chosen - drawn),
    }
    return table


def _as_set(genes: Iterable[str], name: str) -> frozenset[str]:
    if isinstance(genes, str) or not isinstance(genes, Iterable):
        raise InputError(f'{name} must be a list of genes, such as ["ERG", "JUN"].')
    return frozenset(genes)
