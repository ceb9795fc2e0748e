"""Telling a new label from a slip of the hand, and finding a name that is free."""

import re
import unicodedata
from collections.abc import Collection, Iterator
from difflib import SequenceMatcher
from itertools import chain, count

import pandas as pd

from ricciscope.errors import AmbiguousError, InputError, Reading, name_some

SIMILAR_LABELS = "similar_labels"
"""The option that settles a label which is close to another: "merge" or "keep"."""

_SLIP = 0.82  # the likeness of Nornal and Normal is 0.83
_MOST_LABELS = 200  # past this they are ids or remarks
# What sets real subtypes apart in one character: CMS1 and CMS2, ER+ and ER-; II and III, LumA.
_NUMBER_OR_SIGN = re.compile(r"\d+|[+<>]|[-−](?!\w)")
_LETTER_CODE = re.compile(r"\b[IVX]+[A-Ca-c]?\b|(?<![A-Z])[A-Z]\b|\b[a-z]\b")


def numbered(name: str, longest: int | None = None) -> Iterator[str]:
    """A name, and then its `longest` beginning with (2), (3) and so on."""
    return chain([name], (f"{name[:longest]} ({number})" for number in count(2)))


def are_close(first: str, second: str) -> bool:
    """Whether one could be the other, mistyped.

    >>> are_close("CMS 2", "CMS2"), are_close("Tumor", "Tumour"), are_close("CMS3", "CMS2")
    (True, True, False)
    """
    a, b = (unicodedata.normalize("NFKC", label).replace("_", " ") for label in (first, second))
    x, y = ("".join(filter(str.isalpha, label.casefold())) for label in (a, b))
    if not x or _NUMBER_OR_SIGN.findall(a) != _NUMBER_OR_SIGN.findall(b):
        return False
    if x == y:
        return True
    if abs(len(x) - len(y)) > 1 or _LETTER_CODE.findall(a) != _LETTER_CODE.findall(b):
        return False
    swaps = (x[:n] + x[n + 1] + x[n] + x[n + 2 :] for n in range(len(x) - 1))
    likeness = SequenceMatcher(None, x, y)
    shared = sum(block.size for block in likeness.get_matching_blocks())
    one_letter = shared >= max(len(x), len(y)) - 1  # unlike hyperdiploid and hypodiploid
    return (len(x) > 2 and y in swaps) or (one_letter and likeness.ratio() >= _SLIP)


def lookalikes(labels: pd.Series, known: Collection[str] = ()) -> dict[str, str]:
    """The labels that are not `known`, and are close to one that is, or to a commoner one."""
    sizes = labels[labels != ""].value_counts(sort=False)
    if len(sizes) > _MOST_LABELS:
        return {}
    found: dict[str, str] = {}
    accepted: list[str] = []
    for label in sorted(sizes.index, key=lambda one: (one not in known, -sizes[one])):
        close = [] if label in known else [one for one in accepted if are_close(label, one)]
        if close:
            found[label] = max(close, key=lambda one: SequenceMatcher(None, label, one).ratio())
        else:
            accepted.append(label)
    return found


def settled(labels: pd.Series, known: Collection[str], choice: str | None) -> pd.Series:
    """A column with its lookalikes merged or kept, as chosen. Without a choice, they raise."""
    if choice not in (None, "merge", "keep"):
        raise InputError(f"`{SIMILAR_LABELS}` must be merge or keep, not {choice!r}.")
    close = {} if choice == "keep" else lookalikes(labels, known)
    doubtful = {new: old for new, old in close.items() if new.casefold() != old.casefold()}
    if choice or not doubtful:
        return labels.map(lambda label: close.get(label, label))
    samples = labels[labels.isin(list(doubtful))].head(5)

    def reading(value: str, label: str, becomes: dict[str, str]) -> Reading:
        rows = [[str(sample), becomes.get(one, one)] for sample, one in samples.items()]
        return Reading(value, label, [["Sample", str(labels.name)], *rows])

    pairs = name_some(f"“{new}” is close to “{old}”" for new, old in doubtful.items())
    same, other = (name_some(f"“{x}”" for x in side) for side in (doubtful.values(), doubtful))
    raise AmbiguousError(
        f"{pairs}. Is the same label meant?",
        SIMILAR_LABELS,
        [
            reading("merge", f"the same label, {same}", doubtful),
            reading("keep", f"another label, {other}", {}),
        ],
    )
