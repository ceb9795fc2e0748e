"""What kind of names a column holds."""

import re
from collections.abc import Iterable

from ricciscope.io.genes import share_of_known
from ricciscope.io.tables.numerals import MISSING, is_number

SYMBOLS, ENSEMBL, WHOLE, OTHER = "gene symbols", "Ensembl gene ids", "whole numbers", "other names"
STRING_IDS, NUMBERS = "STRING's protein ids", "numbers"
GENES = (SYMBOLS, ENSEMBL)
"""The kinds that are surely genes, the most useful first. Whole numbers may be Entrez ids."""
USABLE = (*GENES, OTHER, WHOLE)

_STRING_ID = re.compile(r"(?:stringdb:)?(\d{3,7})\.[A-Z]{1,7}[\dg]{3}\w*|(\d{3,7})\.ENS\w+", re.I)
_FORMS = {
    ENSEMBL: r"ENS[A-Z]*G\d{11}.*",
    WHOLE: r"\d+",
    STRING_IDS: _STRING_ID.pattern,
    "Ensembl's protein or transcript ids": r"ENS[A-Z]*[PT]\d{11}.*",
    "UniProt ids": r"(uniprotkb:)?([OPQ]\d[A-Z\d]{3}\d|[A-NR-Z]\d([A-Z][A-Z\d]{2}\d){1,2})(-.+)?",
    "RefSeq ids": r"[NX][MPR]_\d+(\.\d+)?",
    "true or false": r"true|false",
}


def kind_of_names(names: Iterable[str]) -> str:
    """What most of the names are. Without the id table, symbols are `OTHER` names too.

    >>> kind_of_names(["P04637", "Q00987"]), kind_of_names(["7157", "4193"])
    ('UniProt ids', 'whole numbers')
    """
    names = [name for name in names if name.lower() not in MISSING]
    for kind, form in _FORMS.items():
        alike = [name for name in names if re.fullmatch(form, name, re.IGNORECASE)]
        # The symbol P2RY12 has the form of a UniProt id.
        if 2 * len(alike) > len(names) and (kind != "UniProt ids" or share_of_known(alike) < 0.5):
            return kind
    if 2 * sum(map(is_number, names)) > len(names):
        return NUMBERS
    return SYMBOLS if share_of_known(names) > 0.5 else OTHER


def taxa_of(names: Iterable[str]) -> set[str]:
    """The species of those names that are STRING ids.

    >>> taxa_of(["10090.ENSMUSP00000080717", "Lcn2"])
    {'10090'}
    """
    return {found[1] or found[2] for found in map(_STRING_ID.fullmatch, names) if found}
