"""What a reader did, as plain data that JSON can hold."""

from collections.abc import Iterable
from typing import TypeAlias, TypedDict

from ricciscope.errors import name_some


class Note(TypedDict):
    """One labelled sentence, with the full list behind it.

    Logic goes by the `code` and never by the words. Codes are stored; most notes need none.
    """

    code: str
    label: str
    text: str
    count: int
    items: list[str]
    warning: bool


Receipt: TypeAlias = list[Note]


def note(
    label: str, text: str, *, warning: bool = False, code: str = "", item: str | None = None
) -> Receipt:
    """A receipt of one sentence, which may be about one `item`. Receipts are joined with `+`."""
    items = [] if item is None else [item]
    return [Note(code=code, label=label, text=text, count=len(items), items=items, warning=warning)]


def listing(
    label: str, text: str, items: Iterable[object], *, warning: bool = False, code: str = ""
) -> Receipt:
    """A sentence that counts the items, or nothing if there are none.

    >>> print(describe(listing("Self-loops", "Dropped", ["TP53", "JUN"])))
    Self-loops: Dropped: 2 (TP53 and JUN).
    """
    names = [str(item) for item in items]
    if not names:
        return []
    text = f"{text}: {len(names):,} ({name_some(names, most=3)})."
    return [Note(code=code, label=label, text=text, count=len(names), items=names, warning=warning)]


def file_note(name: str, form: str = "") -> Receipt:
    """The note that names the file that was read."""
    return note("File", f"{name}, {form}." if form else f"{name}.", code="file", item=name)


def items_of(receipt: Receipt, code: str) -> list[str]:
    """The items behind the notes that have this code."""
    return [item for entry in receipt if entry["code"] == code for item in entry["items"]]


def counted(count: int, noun: str, plural: str = "") -> str:
    """A count with its noun.

    >>> counted(1, "edge"), counted(1200, "edge"), counted(0, "entry", "entries")
    ('1 edge', '1,200 edges', '0 entries')
    """
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def describe(receipt: Receipt) -> str:
    """A receipt as text, one line a note."""
    return "\n".join(f"{entry['label']}: {entry['text']}" for entry in receipt)
