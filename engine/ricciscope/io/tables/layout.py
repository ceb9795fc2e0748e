"""Where a table starts in a text, and what separates its cells."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from operator import length_hint
from statistics import median_high

from ricciscope.errors import InputError
from ricciscope.io import limits
from ricciscope.io.tables.numerals import is_number

SEPARATORS = {"\t": "tabs", ";": "semicolons", ",": "commas", "|": "bars", " ": "spaces"}
HEADER_WORD = re.compile(
    r"(source|target|from|to|gene|protein|node|interactor|participant|sample|patient|symbol|probe"
    r"|group|subtype|condition|weight|strength|interaction|name|id)s?(id|name|symbol|type|[ab12])?"
)
"""Matches the `key` of a usual column name."""

_REMARK = re.compile(r'"?([#!^]|sep=.\s*$)|[\s,;"]*$')
_HEAD_ROWS = 60
_TITLE_ROWS = 12


@dataclass(frozen=True)
class Layout:
    separator: str
    header: list[str]
    header_row: int  # counted from 1, as a spreadsheet does
    preamble: list[list[str]]
    body_offset: int  # in bytes
    width: int


def key(name: str) -> str:
    """A column name without its case, spaces and punctuation.

    >>> key("#Hugo_Symbol ")
    'hugosymbol'
    """
    return re.sub(r"[\W_]", "", name.casefold())


def split_rows(lines: Iterable[str], separator: str) -> Iterator[list[str]]:
    """The trimmed cells of each row."""
    for row in csv.reader(lines, delimiter=separator, skipinitialspace=True):
        yield [cell.strip() for cell in row]


def extent(row: list[str]) -> int:
    """The length of a row without its trailing empty cells."""
    return next((n for n in range(len(row), 0, -1) if row[n - 1]), 0)


def infer_layout(data: bytes, source: str, *, header: bool, separator: str | None) -> Layout:
    """Find the separator and the header. Without a header, only comments are passed over."""
    lines = _head(data, source)
    separator = separator or _infer_separator([x for x in lines if not _REMARK.match(x)])
    rows, starts, ends = [], [], [0]
    # A quoted cell may span lines, but a comment's lone quote must not open one.
    remaining = iter([re.sub(r'^([#!^][^"]*)"(?=[^"]*$)', r"\1", line) for line in lines])
    for row in split_rows(remaining, separator):
        rows.append(row)
        starts.append(lines[ends[-1]])
        ends.append(len(lines) - length_hint(remaining))
    content = [n for n, line in enumerate(starts) if any(rows[n]) and not _REMARK.match(line)]
    if not content:
        raise InputError(f"{source} is empty. Check that it is the right file.")
    top = _find_header(rows, content) if header else content[0]
    body = [rows[n] for n in content if n > top or not header] or [rows[top]]
    names = _align_header(rows[top], body) if header else []
    above = top + 1 if header else top
    offset = sum(len(line.encode()) for line in lines[: ends[above]])
    return Layout(separator, names, above, rows[:top], offset, median_high(map(len, body)))


def _head(data: bytes, source: str) -> list[str]:
    """The comments on top, and enough rows to judge by."""
    lines: list[str] = []
    rows, longest = 0, 64 * limits.MAX_COLUMNS
    text = io.TextIOWrapper(io.BytesIO(data), encoding="utf-8", newline="")
    while rows < _HEAD_ROWS and (line := text.readline(longest + 1)):
        limits.check_limit(source, len(line), longest, "characters in a row")
        limits.check_limit(source, max(map(line.count, SEPARATORS)), limits.MAX_COLUMNS, "columns")
        limits.check_limit(source, len(lines), 200_000, "rows above its table")
        lines.append(line)
        rows += not _REMARK.match(line)
    return lines


def _infer_separator(lines: list[str]) -> str:
    def evenness(separator: str) -> float:
        try:
            widths = [len(row) for row in split_rows(lines, separator)]
        except csv.Error:
            return 0
        split = [width for width in widths if width > 1]
        if 2 * len(split) < len(widths) or not split:
            return 0
        # Spaces also occur inside names, so they only win where nothing else splits the rows.
        return 1e-9 if separator == " " else max(Counter(split).values()) / len(widths)

    return max(SEPARATORS, key=evenness)


def _find_header(rows: list[list[str]], content: list[int]) -> int:
    filled = [sum(map(bool, row)) for row in rows]
    numbers = [sum(map(is_number, row[:20])) for row in rows]
    usual = median_high(filled[n] for n in content)
    reach = median_high(extent(rows[n]) for n in content)

    def spans_the_table(n: int) -> bool:
        gct_sizes = n == 1 and rows[0][:1] == ["#1.3"]
        if gct_sizes or rows[n][0].endswith(":"):
            return False
        if not rows[n][0] and extent(rows[n]) >= reach and all(rows[n][reach - filled[n] : reach]):
            return True  # only the leading columns lack names
        if filled[n] >= usual or n + 2 > len(rows):
            return True
        # One name short: the row names have none, if values follow at once.
        below = numbers[n + 1] if usual == 2 else filled[n + 1] >= usual
        values_follow = below and (numbers[n + 1] or not any(numbers[n + 2 : n + 3]))
        return filled[n] == usual - 1 and bool(rows[n][0] and values_follow)

    first = next(filter(spans_the_table, content), content[0])
    commented = [n for n in range(first) if filled[n] >= max(usual, 2) and rows[n][0][:1] == "#"]
    if commented == [first - 1] and (rows[first - 1][0][1:2].strip() or numbers[first]):
        return first - 1
    # Above a narrow table, only an empty row and the names tell a title block from the table.
    after_gap = [n for n in content[:_TITLE_ROWS] if n > first and not filled[n - 1]]
    return max(
        [first, *filter(spans_the_table, after_gap)],
        key=lambda n: sum(bool(HEADER_WORD.fullmatch(key(cell))) for cell in rows[n][:20]),
    )


def _align_header(names: list[str], body: list[list[str]]) -> list[str]:
    """R's write.table leaves out the name of the first column."""
    named = extent(names)
    if names[0] and median_high(map(extent, body)) == named + 1:
        padded = len(names) > named
        if not (padded and HEADER_WORD.fullmatch(key(names[0]))):
            return ["", *names[:named]]
    return [names[0].lstrip("# "), *names[1:]]
