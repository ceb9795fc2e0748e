"""Which species a list of gene names belongs to."""

import re
from collections.abc import Iterable

from ricciscope.errors import InputError, name_some
from ricciscope.io.genes import share_of_known

# Each species' own names, and the share of a list that they make at least.
_NAMES = {
    "mouse": (r"ENSMUS[GT]\d.*", 0.2),
    "rat": (r"ENSRNO[GT]\d.*", 0.2),
    "zebrafish": (r"ENSDAR[GT]\d.*", 0.2),
    "dog": (r"ENSCAF[GT]\d.*", 0.2),
    "pig": (r"ENSSSC[GT]\d.*", 0.2),
    "another animal": (r"ENS[A-Z]{3}[GT]\d{11}.*", 0.2),
    "fruit fly": (r"FBgn\d+|CG\d{4,5}", 0.2),
    "worm": (r"WBGene\d+", 0.2),
    "Arabidopsis": (r"AT[1-5CM]G\d{5}.*", 0.2),
    "yeast": (r"Y[A-P][LR]\d{3}[WC](-[A-Z])?", 0.05),
    # Rodents' symbols have one capital; some tables have put them in capitals all the same.
    "mouse or rat": (
        r"(?!Gene|Probe|Feature)[A-Z]\d*[a-z][a-z\d]*([-.]\w+)?|\w+\dRik|mt-[A-Z]\w+",
        0.3,
    ),
    "mouse, in capitals": (r"\d{4,}[A-Z]\d\dRIK|GM\d{3,5}|OLFR\d+|ZFP\d{3}", 0.03),
}
_FEWEST = 5
_LOOKED_AT = 2000
_HUMAN = "Homo sapiens"
_FIX = "RicciScope's networks are human: replace the genes by their human orthologues first."


def foreign_names(names: Iterable[str], source: str) -> tuple[str, list[str]]:
    """Another species and its names, where they stand among human ones, as in a xenograft's table.

    A list that is not human at all is refused.
    """
    distinct = sorted(set(names) - {""})
    seen = distinct[:: len(distinct) // _LOOKED_AT + 1]
    for species, (pattern, share) in _NAMES.items():
        is_theirs = re.compile(pattern).fullmatch
        theirs = list(filter(is_theirs, seen))
        if len(theirs) < max(_FEWEST, share * len(seen)):
            continue
        human = [name for name in seen if not is_theirs(name)]
        # Where its marks are rare, the species' other names pass for human.
        if share < 0.2 or share_of_known(human) * len(human) < len(seen) / 4:
            case = " If they are human, write them in capitals." * (species == "mouse or rat")
            raise InputError(
                f"{source} has the genes of another species: {species} "
                f"({name_some(theirs[:3])}). {_FIX}{case}"
            )
        return species, list(filter(is_theirs, distinct))
    return "", []


def check_organisms(stated: Iterable[str], source: str) -> None:
    """Refuse a file which itself says that it is about other species only."""
    organisms = sorted(set(stated) - {"", "synthetic construct"})
    if organisms and not any(_HUMAN in organism for organism in organisms):
        raise InputError(f"{source} is about another species: {name_some(organisms)}. {_FIX}")
