"""What every format must pass: two ends of one kind, which are human genes."""

from collections.abc import Collection

import pandas as pd

from ricciscope.errors import InputError, name_some
from ricciscope.io.genes import known_names, share_of_known
from ricciscope.io.networks.interactions import Interactions
from ricciscope.io.networks.names import GENES, OTHER, USABLE, WHOLE, kind_of_names
from ricciscope.io.receipts import Receipt, listing
from ricciscope.io.species import foreign_names

HUMAN = "9606"
_SPECIES = {
    "10090": "mouse",
    "10116": "rat",
    "7955": "zebrafish",
    "7227": "fruit fly",
    "6239": "C. elegans",
    "4932": "yeast",
    "559292": "yeast",
    "3702": "Arabidopsis",
}
_SEEN = 500
_ENOUGH_ROWS = 5  # to say that none of a column's names is a gene
_FIX = "If it is a network, call the columns of its two genes “source” and “target”."


def check_taxa(source: str, taxa: Collection[str]) -> None:
    """Refuse a file that says it is of other species only."""
    if taxa and HUMAN not in taxa:
        species = name_some(_SPECIES.get(taxon, f"species {taxon}") for taxon in sorted(taxa))
        raise InputError(
            f"{source} has genes of {species}, not human ones. Give a human network, or replace "
            "the genes by their human orthologues."
        )


def not_human(names: Collection[str], source: str) -> tuple[list[str], Receipt]:
    """Another species' genes among human ones. A network of nothing else is refused."""
    symbols = known_names().symbols
    # Made-up names such as Hub and Node1 are written as a mouse's genes are.
    real = [name for name in names if not (symbols and name.istitle()) or name.upper() in symbols]
    species, theirs = foreign_names(real, source)
    return theirs, listing("Another species", f"Dropped, as {species}", theirs, warning=True)


def check_ends(found: Interactions, pairs: pd.DataFrame) -> None:
    """Any two columns would make edges, so refuse those that cannot be genes."""
    check_taxa(found.source, found.taxa)
    if pairs.empty:
        return
    sides = [list(pairs[end].unique()) for end in "ab"]
    names = {*sides[0], *sides[1]}
    # Small numbers are Entrez ids too, but no network has only those.
    if names <= set(map(str, range(2 * (len(names) + len(found.nodes)) + 100))):
        raise InputError(f"{found.source} numbers its nodes. Name them by gene symbol instead.")
    seen = [side[:: len(side) // _SEEN + 1] for side in sides]
    kinds = list(map(kind_of_names, seen))
    described = [f"{kind} ({name_some(side, 2)})" for kind, side in zip(kinds, sides, strict=True)]
    apart = len(names) == len(sides[0]) + len(sides[1])
    one_row_each = len(sides[0]) == len(pairs) > len(sides[1]) > 1
    if not found.declared and apart and one_row_each and kinds[0] not in GENES:
        raise InputError(
            f"{found.source} looks like a sample sheet, not a network: each of "
            f"{name_some(sides[0], 3)} has one label, such as {sides[1][0]}. {_FIX}"
        )
    genes_and_others = (
        apart
        and len(pairs) >= _ENOUGH_ROWS
        and any(kind in GENES for kind in kinds)
        and any(kind == OTHER and _hardly_genes(s) for kind, s in zip(kinds, seen, strict=True))
    )
    if genes_and_others or (kinds[0] != kinds[1] and not set(kinds) <= {*GENES, OTHER}):
        raise InputError(
            f"{found.source} joins {described[0]} to {described[1]}. Both ends of an edge must "
            f"be genes, named in one way.{'' if found.declared else f' {_FIX}'}"
        )
    if kinds[0] not in USABLE or (kinds[0] == WHOLE and not _are_entrez(seen[0] + seen[1])):
        raise InputError(
            f"{found.source} names its nodes by {described[0]}, which cannot be turned into human "
            "genes. Save it with gene symbols, Ensembl gene ids or Entrez ids."
        )


def _hardly_genes(names: list[str]) -> bool:
    return share_of_known(names) < 0.1 and not all(map(known_names().genes_called, names))


def _are_entrez(names: list[str]) -> bool:
    ids = known_names(download=True).ids
    return 2 * sum(name in ids for name in names) > len(names)
