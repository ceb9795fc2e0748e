"""Sample sheets, lined up with an expression's samples."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import pandas as pd

from ricciscope.errors import AmbiguousError, InputError, Reading, name_some
from ricciscope.io.barcodes import NORMAL, TUMOUR, parse_barcode, with_patients
from ricciscope.io.files import FilePath, read_text, suffix_of
from ricciscope.io.formats import CLS, EXPRESSION, kind_of_file, kind_of_table, refuse_misplaced
from ricciscope.io.receipts import Receipt, counted, file_note, listing, note
from ricciscope.io.sample_names import match_samples
from ricciscope.io.sheet_rows import Rows, find_ids, row_barcodes, rows_of
from ricciscope.io.tables.layout import key
from ricciscope.io.tables.numerals import DecimalMark, infer_decimal_mark, is_number, plain_number
from ricciscope.io.tables.reading import Table, read_table

# A lone "-" is a label, as in ER status, and so is "none". GDC writes '-- for missing.
_NO_LABEL = re.compile(
    r"|na|#?n/a|<na>|nan|null|'--|--|not reported|#[a-z/0]+[!?]|\[not \w+\]|\[unknown\]", re.I
)
_GROUPS = re.compile(
    r".*(subtype|group|class|label|condition|cluster|histology|pam50|cms)s?"
    r"|(.*primary)?diagnosis|(sample|tissue|tumou?r|cancer|histological|disease)?type|tissue"
)
_ID_COLUMNS = 30  # as far as a worksheet is searched for the samples' names
_CLASS_ORDERS = {"appearance": "GSEA's reading", "number": "GenePattern's reading"}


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
    """Read any table or a CLS file. The ids are in the column that names most of the `samples`.

    class_order: for a CLS file, as `read_classes` takes it.
    """
    samples, source = list(samples), Path(path).name
    kind = kind_of_file(path, sheet=sheet)
    refuse_misplaced(source, kind, "sheet")
    if kind == CLS or suffix_of(path) == ".cls":
        values = read_classes(path, samples, class_order).to_frame()
        receipt = file_note(source, "classes in the order of the samples")
    else:
        table = read_table(path, sheet=sheet, fits=partial(_describes, samples))
        refuse_misplaced(source, kind_of_table(table), "sheet")
        values, receipt = _lined_up(table, samples, id_column)
    values, patients = with_patients(values)
    return SampleSheet(values, receipt + patients)


def column_named(sheet: pd.DataFrame, name: str) -> str:
    """The sheet's column of this name, in any letter case."""
    if name in sheet:
        return name
    alike = [column for column in sheet if column.casefold() == name.strip().casefold()]
    if len(alike) != 1:
        known = name_some(sheet.columns, most=12) or "none but the samples' names"
        raise InputError(f"The sample sheet has no column “{name}”. It has {known}.")
    return str(alike[0])


def _describes(samples: list[str], table: Table) -> bool:
    columns = range(len(table.columns))
    return kind_of_table(table) != EXPRESSION and any(
        (table.columns[n] or not table.counts_rows(n)) and match_samples(samples, table.text(n))
        for n in columns[:_ID_COLUMNS]
    )


def _lined_up(
    table: Table, samples: list[str], id_column: str | None
) -> tuple[pd.DataFrame, Receipt]:
    barcodes = row_barcodes(table.without_header())
    column = table.chosen(id_column) if id_column else find_ids(table, samples, barcodes)
    if match_samples(samples, [table.columns[column]]):
        table = table.without_header()
    ids, rows = table.text(column), rows_of(table, column, samples, barcodes)
    if not rows:
        raise InputError(
            f"No column of {table.source} names the samples ({name_some(samples, most=3)}). "
            "Give it a row for each sample, with the names that the expression uses."
        )
    used = {row for own in rows.values() for row in own}
    fields, marks = _with_points(_fields(table, column), table)
    frame, merged = tidy_labels(fields)
    values, repeats = _one_row_each(frame, rows, table.source)
    values = values.reindex(samples).fillna("")
    # A row that is only about the patient describes the tumour.
    normals = [
        sample
        for sample in samples
        if (code := parse_barcode(sample))
        and code.is_normal
        and not any(row in barcodes for row in rows.get(sample, []))
    ]
    values = _set_apart(values, normals)

    names = {sample: ids[own[0]] for sample, own in rows.items() if sample not in normals}
    respelled = [f"{name} → {sample}" for sample, name in names.items() if name != sample]
    unlisted = [sample for sample in samples if sample not in names and sample not in normals]
    unmeasured = ids[(ids != "") & ~ids.index.isin(used)].unique()
    where = table.columns[column] or column + 1
    are = "is" if len(names) == 1 else "are"
    text = f"{len(names):,} of {len(samples):,} {are} named in column “{where}”."
    receipt = table.receipt + note("Samples", text)
    receipt += listing("Sample names", "Matched despite their spelling", respelled)
    receipt += listing(NORMAL, "By their barcodes; a group without the tumours' labels", normals)
    return values, receipt + unmatched(unlisted, unmeasured) + repeats + marks + merged


def unmatched(unlisted: Iterable[str], unmeasured: Iterable[str]) -> Receipt:
    """The samples that only the expression has, and those that only the sheet has."""
    receipt = listing("Not in the sheet", "Kept without labels", unlisted, warning=True)
    return receipt + listing("Not in the expression", "Left out", unmeasured, warning=True)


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
            f"{source} has {counted(len(labels), 'label')} for {counted(len(samples), 'sample')}. "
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


def _fields(table: Table, ids: int) -> pd.DataFrame:
    """All columns but the ids, each under a name of its own."""
    fields: dict[str, pd.Series] = {}
    for column, name in enumerate(table.columns):
        if column != ids:
            own = name if name and name not in fields else f"{name or 'column'} {column + 1}"
            fields[own] = table.text(column)
    return pd.DataFrame(fields, table.rows)


def _with_points(fields: pd.DataFrame, table: Table) -> tuple[pd.DataFrame, Receipt]:
    """The columns of numbers with decimal points, whatever the file's mark."""
    numbers = {}
    for name, cells in fields.items():
        given = [cell for cell in cells.unique() if not _NO_LABEL.fullmatch(cell)]
        if 2 * len(found := list(filter(is_number, given))) > len(given):
            numbers[name] = found
    everywhere = [cell for cells in numbers.values() for cell in cells]
    plain, unclear = fields.copy(), []
    for name, cells in numbers.items():
        # Where commas part the cells, as in a workbook, a column without any has decimal points.
        points = table.separator == "," and "," not in "".join(cells)
        mark = "." if points else _mark(table, list(filter(_shows_mark, cells)) or everywhere)
        if mark is None:
            unclear += [name] * any(not (cell.isdecimal() or _shows_mark(cell)) for cell in cells)
        plain[name] = fields[name].map(partial(plain_number, mark=mark))
    changed = [name for name in numbers if list(plain[name]) != list(fields[name])]
    receipt = listing("Numbers", "Rewritten with a decimal point, in the columns", changed)
    text = "Kept as written, as 1,234 could have decimals or be in the thousands"
    return plain, receipt + listing("Unclear numbers", text, unclear, warning=True)


def _shows_mark(cell: str) -> bool:
    return ("." in cell or "," in cell) and plain_number(cell, ".") == plain_number(cell, ",")


def _mark(table: Table, cells: list[str]) -> DecimalMark | None:
    with suppress(InputError):
        return infer_decimal_mark(cells, table.source, trust_points=table.separator != ";")
    return None


def _one_row_each(frame: pd.DataFrame, rows: Rows, source: str) -> tuple[pd.DataFrame, Receipt]:
    """What each sample's rows agree on, where a sheet has one for each lane or treatment."""
    owners = pd.Series([s for s, own in rows.items() for _ in own], dtype=object).to_numpy()
    cells = frame.loc[[row for own in rows.values() for row in own]].set_axis(owners)
    if cells.index.is_unique:
        return cells, []
    by_sample = cells.mask(cells == "").groupby(level=0, sort=False)
    repeated = [sample for sample, own in rows.items() if len(own) > 1]
    differs = by_sample.nunique().loc[repeated] > 1
    groups = [name for name in frame if _GROUPS.fullmatch(key(name))]
    for sample, marks in differs[differs.any(axis=1)].iterrows():
        differing = list(frame.columns[marks])
        # Rows with nothing else to tell them apart, or a rare pair in two groups, are a slip.
        rare = 2 * len(repeated) < len(rows) and marks[groups].any()
        if rare or marks.all() or set(differing) <= set(groups):
            raise InputError(
                f"{source}, rows {name_some(rows[sample])} all describe {sample}, and differ in "
                f"{name_some(differing)}. Keep one row for each sample."
            )
    agreed = by_sample.first().mask(differs.reindex(list(rows), fill_value=False))
    varying = [name for name in frame if differs[name].sum() > len(rows) / 2]
    emptied = [
        f"{name} of {sample}"
        for name, marks in differs.drop(columns=varying).items()
        for sample in differs.index[marks]
    ]
    receipt = listing("Several rows", "Samples that keep what their rows agree on", repeated)
    receipt += listing("Columns that vary within a sample", "Left out", varying)
    receipt += listing("Rows that disagree", "Left empty", emptied, warning=True)
    return agreed.drop(columns=varying), receipt


def _set_apart(values: pd.DataFrame, normals: list[str]) -> pd.DataFrame:
    """Normal tissue is a group of its own, and has no stage or survival."""
    if not normals:
        return values
    values = values.copy()
    worded = [name for name in values if not all(map(is_number, filter(None, values[name])))]
    groups = [name for name in values if _GROUPS.fullmatch(key(name))]
    if not (groups := groups or worded * (len(worded) == 1)):
        values["tissue"] = [TUMOUR if parse_barcode(name) else "" for name in values.index]
    values.loc[normals] = ""
    values.loc[normals, groups or ["tissue"]] = NORMAL
    return values
