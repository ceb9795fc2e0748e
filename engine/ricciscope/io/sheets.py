"""Sample sheets, lined up with an expression's samples."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from ricciscope.errors import AmbiguousError, InputError, Reading, name_some
from ricciscope.io.files import FilePath, read_text, suffix_of
from ricciscope.io.formats import check_slot
from ricciscope.io.orientation import SAMPLE_COLUMN
from ricciscope.io.receipts import Receipt, file_note, listing, note
from ricciscope.io.sample_names import match_samples
from ricciscope.io.tables.layout import key
from ricciscope.io.tables.reading import Table, read_table

# A lone "-" is a label, as in ER status, and so is "none".
_NO_LABEL = re.compile(r"|na|#?n/a|<na>|nan|null|#[a-z/0]+[!?]|\[not \w+\]|\[unknown\]", re.I)
_CLASS_ORDERS = {"appearance": "GSEA's reading", "number": "GenePattern's reading"}
_COUNTER = re.compile(r"|x|v?1|n[or]?|num(ber)?|index|row(names?|number)?|unnamed\d+")


@dataclass(frozen=True, eq=False)
class SampleSheet:
    values: pd.DataFrame
    """Text, one row for each of the expression's samples, in its order; empty where unknown."""
    receipt: Receipt


def read_sample_sheet(
    path: FilePath,
    samples: Iterable[str],
    *,
    id_column: str | None = None,
    sheet: str | None = None,
    class_order: str | None = None,
) -> SampleSheet:
    """Read any table or a CLS file. The ids are in the column that names most of the `samples`."""
    samples = list(samples)
    check_slot(path, "sheet", sheet=sheet)
    if suffix_of(path) == ".cls":
        receipt = file_note(Path(path).name, "classes in the order of the samples")
        return SampleSheet(read_classes(path, samples, class_order).to_frame(), receipt)
    table = read_table(path, sheet=sheet)
    column = table.require(id_column) if id_column else _find_ids(table, samples)
    if match_samples(samples, [table.columns[column]]):
        table = table.without_header()
    ids = table.text(column)
    matches = match_samples(samples, ids)
    if not matches:
        raise InputError(
            f"No column of {table.source} names the samples ({name_some(samples, most=3)}). "
            "Give it a row for each sample, with the names that the expression uses."
        )
    frame, merged = tidy_labels(_fields(table, column))
    rows = _one_row_each(frame, ids[ids.isin(matches.values())], table.source)
    values = rows.reindex([matches.get(sample) for sample in samples]).set_axis(samples).fillna("")

    respelled = [f"{name} → {sample}" for sample, name in matches.items() if name != sample]
    unlisted = [sample for sample in samples if sample not in matches]
    unmeasured = ids[(ids != "") & ~ids.isin(matches.values())]
    where = table.columns[column] or column + 1
    text = f"{len(matches):,} of {len(samples):,} are named in column “{where}”."
    receipt = table.receipt + note("Samples", text)
    receipt += listing("Sample names", "Matched despite their spelling", respelled)
    receipt += listing("Not in the sheet", "Kept without labels", unlisted, warning=True)
    receipt += listing("Not in the expression", "Left out", unmeasured, warning=True)
    return SampleSheet(values, receipt + merged)


def tidy_labels(frame: pd.DataFrame) -> tuple[pd.DataFrame, Receipt]:
    """Empty the words for "missing"; labels that differ in case or spaces take the commonest form.

    >>> list(tidy_labels(pd.DataFrame({"group": ["EWS", "ews.", "EWS", "NA"]}))[0]["group"])
    ['EWS', 'EWS', 'EWS', '']
    """
    tidy, changes = frame.copy(), []
    for column, labels in frame.items():
        commonest: dict[str, str] = {}
        spellings = {}
        for label in (
            labels.value_counts(sort=False).sort_values(ascending=False, kind="stable").index
        ):
            folded = "".join(unicodedata.normalize("NFKC", label).casefold().split()).rstrip(".")
            known = not _NO_LABEL.fullmatch(label)
            spellings[label] = commonest.setdefault(folded, label) if known else ""
        changes += [f"{old} → {new}" for old, new in spellings.items() if new not in ("", old)]
        tidy[column] = labels.map(spellings)
    return tidy, listing(
        "Labels", "Merged, as they differ only in case, spaces or a full stop", changes
    )


def read_classes(path: FilePath, samples: Sequence[str], order: str | None = None) -> pd.Series:
    """The classes of a CLS file, which lists them in the order of the samples.

    GSEA gives numbered labels their names by "appearance", and GenePattern by "number".
    """
    if order not in (None, *_CLASS_ORDERS):
        raise InputError(f'`class_order` must be "appearance" or "number", not {order!r}.')
    source = Path(path).name
    lines = [line for line in read_text(path).splitlines() if line.strip()]
    if len(lines) < 3 or not lines[1].lstrip().startswith("#"):
        raise InputError(
            f"{source} is not CLS: it needs the sizes, “#” and the classes, and labels."
        )
    names, labels = lines[1].strip().lstrip("#").split(), " ".join(lines[2:]).split()
    if len(labels) != len(samples):
        raise InputError(
            f"{source} has {len(labels):,} labels for {len(samples):,} samples. "
            "Give the CLS file that belongs to this expression file."
        )
    seen, numbers = list(dict.fromkeys(labels)), [str(n) for n in range(len(names))]
    if set(seen) == {str(n + 1) for n in range(len(names))}:
        numbers = sorted(seen, key=int)
    if set(seen) <= set(names):
        return pd.Series(labels, samples, name="class")
    possible = {"appearance": len(seen) == len(names), "number": set(seen) <= set(numbers)}
    ways = {
        way: pd.Series([names[keys.index(label)] for label in labels], samples, name="class")
        for way, keys in (("appearance", seen), ("number", numbers))
        if possible[way]
    }
    if not ways:
        raise InputError(
            f"{source} names the classes {name_some(names)} but uses {name_some(seen)}. "
            "Make its second and third rows agree."
        )
    if order is None and len(ways) > 1 and seen != numbers:
        firsts = [labels.index(label) for label in seen]
        raise AmbiguousError(
            f"{source} starts with the label {seen[0]}, and programs differ on which class each "
            "number stands for.",
            "class_order",
            [
                Reading(
                    way,
                    f"{_CLASS_ORDERS[way]}: "
                    + name_some(f"{samples[n]} is {found.iloc[n]}" for n in firsts),
                    [["sample", "class"], *([samples[n], found.iloc[n]] for n in firsts)],
                )
                for way, found in ways.items()
            ],
        )
    return ways.get(order or "", next(iter(ways.values())))


def _find_ids(table: Table, samples: Sequence[str]) -> int:
    if len(set(samples).intersection(table.columns)) > 1:
        raise InputError(f"{table.source} has a column for each sample. Transpose it.")
    keys = [key(name) for name in table.columns]
    rows = {n: _rows_of(samples, [name, *table.text(n)]) for n, name in enumerate(table.columns)}
    distinct = {n for n in rows if rows[n] and table.text(n).is_unique}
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
        names = name_some(f"“{table.columns[n] or n + 1}”" for n in (best, *differing))
        raise InputError(
            f"{table.source}: the columns {names} could each name the samples, and they disagree. "
            "Call only the right one “sample”, or state it as the id column."
        )
    return best


def _rows_of(samples: Sequence[str], ids: Sequence[str]) -> dict[str, int]:
    row = {name: n for n, name in enumerate(ids)}
    return {sample: row[name] for sample, name in match_samples(samples, ids).items()}


def _fields(table: Table, ids: int) -> pd.DataFrame:
    """All columns but the ids, each under a name of its own."""
    fields: dict[str, pd.Series] = {}
    for column, name in enumerate(table.columns):
        if column != ids:
            own = name if name and name not in fields else f"{name or 'column'} {column + 1}"
            fields[own] = table.text(column)
    return pd.DataFrame(fields, table.rows)


def _one_row_each(frame: pd.DataFrame, ids: pd.Series, source: str) -> pd.DataFrame:
    for name, rows in ids[ids.duplicated(keep=False)].groupby(ids).groups.items():
        if len(differing := frame.columns[frame.loc[rows].nunique() > 1]):
            raise InputError(
                f"{source}, rows {name_some(rows)} all describe {name}, and differ in "
                f"{name_some(differing)}. Keep one row for each sample."
            )
    first = ids.drop_duplicates()
    return frame.loc[first.index].set_axis(list(first))
