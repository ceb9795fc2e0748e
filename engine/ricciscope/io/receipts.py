"""What a reader did, as plain data that JSON can hold."""

from collections.abc import Iterable, Mapping
from typing import TypeAlias, TypedDict

import pandas as pd

from ricciscope.errors import name_some


class Note(TypedDict):
    """One labelled sentence, with the full list behind it."""

    label: str
    text: str
    count: int
    items: list[str]
    warning: bool


Receipt: TypeAlias = list[Note]


def note(label: str, text: str, *, warning: bool = False) -> Receipt:
    """A receipt of one sentence. Receipts are joined with `+`."""
    return [Note(label=label, text=text, count=0, items=[], warning=warning)]


def listing(label: str, text: str, items: Iterable[object], *, warning: bool = False) -> Receipt:
    """A sentence that counts the items, or nothing if there are none.

    >>> print(describe(listing("Self-loops", "Dropped", ["TP53", "JUN"])))
    Self-loops: Dropped: 2 (TP53 and JUN).
    """
    names = [str(item) for item in items]
    if not names:
        return []
    text = f"{text}: {len(names):,} ({name_some(names, most=3)})."
    return [Note(label=label, text=text, count=len(names), items=names, warning=warning)]


def counted(count: int, noun: str) -> str:
    """A count with its noun.

    >>> counted(1, "edge"), counted(1200, "edge")
    ('1 edge', '1,200 edges')
    """
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def as_table(sections: Mapping[str, Receipt]) -> pd.DataFrame:
    """Receipts by section, with a row for each sentence and then for each item behind it."""
    rows = [
        (title, entry["label"], text)
        for title, notes in sections.items()
        for entry in notes
        for text in (entry["text"], *entry["items"])
    ]
    return pd.DataFrame(rows, columns=["Section", "Topic", "Entry"]).set_index("Section")


def describe(receipt: Receipt) -> str:
    """A receipt as text, one line a note."""
    return "\n".join(f"{entry['label']}: {entry['text']}" for entry in receipt)
