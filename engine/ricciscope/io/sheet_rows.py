"""Which rows of a sample sheet belong to which sample."""

import re
from collections import defaultdict
from collections.abc import Sequence
from typing import TypeAlias

from ricciscope.errors import AmbiguousError, InputError, Reading, name_some
from ricciscope.io.barcodes import Barcode, parse_barcode
from ricciscope.io.orientation import SAMPLE_COLUMN
from ricciscope.io.sample_names import match_samples
from ricciscope.io.tables.layout import key
from ricciscope.io.tables.numerals import is_number
from ricciscope.io.tables.reading import Table

Rows: TypeAlias = dict[str, list[int]]
"""By sample, the numbers of its rows in the file."""

_COUNTER = re.compile(r"|x|v?1|n[or]?|num(ber)?|index|row(names?|number)?|unnamed\d+")


def row_barcodes(table: Table) -> dict[int, set[Barcode]]:
    """The samples' barcodes that each row holds, in whichever column."""
    found = defaultdict(set)
    for column in range(len(table.columns)):
        if any(map(parse_barcode, table.glance(column))):
            for row, cell in table.text(column).items():
                if code := parse_barcode(cell):
                    found[row].add(code)
    return dict(found)


def rows_of(
    table: Table, column: int, samples: Sequence[str], barcodes: dict[int, set[Barcode]]
) -> Rows:
    """The rows that name each sample in this column, less those about another of its tissues."""
    named: dict[str | Barcode | None, list[int]] = defaultdict(list)
    ids = table.text(column)
    for row, name in ids.items():
        named[name].append(row)
        if code := parse_barcode(name):
            named[code].append(row)
    matches, found = match_samples(samples, ids), {}
    for sample in samples:
        code = parse_barcode(sample)
        rows = named[matches.get(sample, code)]
        if code and matches.get(sample) != sample:
            rows = [row for row in rows if code in barcodes.get(row, {code})]
        if rows:
            found[sample] = rows
    return found


def find_ids(table: Table, samples: Sequence[str], barcodes: dict[int, set[Barcode]]) -> int:
    """The column that names the most samples, unless it could do so by chance."""
    if len(set(samples).intersection(table.columns)) > 1:
        raise InputError(f"{table.source} has a column for each sample. Transpose it.")
    keys, whole = [key(name) for name in table.columns], table.without_header()
    rows = {n: rows_of(whole, n, samples, barcodes) for n in range(len(keys))}
    distinct = {n for n in rows if table.text(n).is_unique}
    # A row counter names every numbered sample by chance, so it yields to any likely ids.
    counters = {n for n in rows if _COUNTER.fullmatch(keys[n]) and table.counts_rows(n)}
    rival = max((len(rows[n]) for n in distinct - counters), default=0)
    merits = {
        n: (len(found), bool(SAMPLE_COLUMN.fullmatch(keys[n])), n in distinct)
        for n, found in rows.items()
        if n not in counters or len(found) >= 2 * rival
    }
    most = max(merits.values())
    best, *tied = (n for n, merit in merits.items() if merit == most)
    if differing := [n for n in tied if rows[n] != rows[best]]:
        names = name_some(f"“{table.name(n)}”" for n in (best, *differing))
        question = f"the columns {names} could each name the samples, and they disagree."
        raise _which_column(table, question, [best, *differing])
    if rows[best] and _COUNTER.fullmatch(keys[best]) and all(map(is_number, table.glance(best))):
        others = [n for n in sorted(distinct - {best}) if _looks_like_ids(table, n)]
        if others or (best in counters and len(rows[best]) < len(samples)):
            question = (
                f"only “{table.name(best)}” matches the samples ({name_some(samples, most=3)}), "
                "and it may just number the rows. If so, write the samples' names as the "
                "expression has them."
            )
            raise _which_column(table, question, [best])
    return best


def _looks_like_ids(table: Table, column: int) -> bool:
    name = key(table.columns[column])
    return bool(SAMPLE_COLUMN.fullmatch(name) or name.endswith(("id", "name"))) or all(
        re.search(r"\d", cell) and not is_number(cell) for cell in table.glance(column)
    )


def _which_column(table: Table, question: str, columns: list[int]) -> AmbiguousError:
    shown = range(min(6, len(table.columns)))
    readings = [
        Reading(
            table.name(column),
            f"the samples' names in “{table.name(column)}”",
            table.top([column, *(n for n in shown if n != column)]),
        )
        for column in columns
    ]
    return AmbiguousError(f"{table.source}: {question}", "id_column", readings)
