"""Reference files that the user adds once, for every study: drugs, DepMap, lists and gene sets.

Each is checked by reading it, and kept as an Arrow file, from which a few rows can be read alone.
"""

import hashlib
import json
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa

from ricciscope.errors import AmbiguousError, InputError, Reading, name_some
from ricciscope.folders import home_folder, private_folder
from ricciscope.io import catalogue
from ricciscope.io.files import FilePath, stem_of
from ricciscope.io.genes import ID_TABLE
from ricciscope.io.receipts import Receipt, counted, note
from ricciscope.io.references.depmap import read_cell_lines, read_gene_effects
from ricciscope.io.references.drugs import CORRECTION, corrected, read_drugs
from ricciscope.io.references.gene_lists import read_gene_list
from ricciscope.io.references.gene_sets import read_collection
from ricciscope.writing import replacing

FORMAT_VERSION = 1
MAX_NAME = 100


class _Content(NamedTuple):
    rows: pd.DataFrame
    receipt: Receipt
    lines: Sequence[str] = ()  # the cell lines of each row's gene effects


@dataclass(frozen=True)
class Kind:
    """A kind of reference file. Of one that is not `named`, only the latest is kept."""

    label: str
    read: Callable[[FilePath, str | None], _Content]  # a file, and its worksheet
    unit: str  # what a row is
    named: bool = False


def _read_list(path: FilePath, sheet: str | None) -> _Content:
    listed = read_gene_list(path, sheet=sheet)
    return _Content(pd.DataFrame({"gene": listed.genes}), listed.receipt)


def _read_sets(path: FilePath, sheet: str | None) -> _Content:
    sets, receipt = read_collection(path, sheet=sheet)
    rows = [(name, sorted(genes)) for name, genes in sets.items()]
    return _Content(pd.DataFrame(rows, columns=["set", "genes"]), receipt)


def _read_effects(path: FilePath, sheet: str | None) -> _Content:
    effects = read_gene_effects(path, sheet=sheet)
    # One list for each gene keeps its values together on disk.
    table = pd.DataFrame({"gene": effects.index, "effects": list(effects.to_numpy())})
    return _Content(table, [], list(effects.columns))


KINDS = {
    "drugs": Kind(
        "DGIdb interactions",
        lambda path, sheet: _Content(read_drugs(path, sheet=sheet), note("Targets", CORRECTION)),
        "drug-gene pair",
    ),
    "gene_effects": Kind("DepMap's CRISPRGeneEffect.csv", _read_effects, "gene"),
    "cell_lines": Kind(
        "DepMap's Model.csv",
        lambda path, sheet: _Content(read_cell_lines(path, sheet=sheet).reset_index(), []),
        "line",
    ),
    "gene_list": Kind("Gene list", _read_list, "gene", named=True),
    "gene_sets": Kind("Gene sets (GMT)", _read_sets, "gene set", named=True),
}


@dataclass(frozen=True)
class Reference:
    """A kept file. `file` is what the user's own was called, and `summary` what it held."""

    kind: str
    name: str
    file: str
    summary: str
    receipt: Receipt = field(default_factory=list, compare=False, repr=False)

    @property
    def source(self) -> str:
        return f"Your file {self.file}"

    @property
    def path(self) -> Path:
        return _path(self.kind, self.name)

    def table(self) -> pd.DataFrame:
        with pa.OSFile(str(self.path)) as file:
            table = pa.ipc.open_file(file).read_all().to_pandas()
        return corrected(table) if self.kind == "drugs" else table  # it may predate a correction


def namesake(kind: str, path: FilePath, name: str | None = None) -> Reference | None:
    """The kept list or collection whose name this file would take."""
    return next((kept for kept in references(kind) if kept.name == _name(path, name)), None)


def add_reference(
    kind: str,
    path: FilePath,
    *,
    name: str | None = None,
    replace: bool = False,
    sheet: str | None = None,
    name_table: str | None = None,
) -> Reference:
    """Read a file and keep it; its `receipt` says how it was read. A bad file changes nothing.

    A list or a collection of sets is called `name`; by default, after its file. It takes the
    place of one of that name only with `replace`. Of the other kinds, the latest is kept.
    `sheet` names a workbook's worksheet. Lists and collections need the table of gene names; if it
    cannot be had at once you are asked, and `name_table` is "download" or "skip".
    """
    about, file, name = _kind(kind), Path(path).name, _name(path, name)
    if about.named and len(name) > MAX_NAME:
        raise InputError(f"Give {file} a name of at most {MAX_NAME} characters.")
    if not replace and (kept := namesake(kind, path, name)):
        raise InputError(
            f"“{name}” is taken by your file {kept.file}, with {kept.summary}. "
            "Choose another name, or replace that one (in Python, with replace=True)."
        )
    if about.named:
        _get_name_table(file, name_table)  # people write these files, and use old names
    frame, receipt, lines = about.read(path, sheet)
    summary = counted(len(frame), about.unit)
    kept = Reference(kind, name if about.named else "", file, summary, receipt)
    notes = {"version": FORMAT_VERSION, "reference": vars(kept), "lines": lines}
    table = pa.Table.from_pandas(frame, preserve_index=False)
    schema = table.schema.with_metadata({**table.schema.metadata, "ricciscope": json.dumps(notes)})
    private_folder(kept.path.parent)
    with replacing(kept.path) as output, pa.ipc.new_file(output, schema) as writer:
        writer.write_table(table)
    return kept


def remove_reference(kind: str, name: str = "") -> None:
    """Forget a kept file. The user's own copy is not touched."""
    _path(kind, name if _kind(kind).named else "").unlink(missing_ok=True)


def references(kind: str | None = None) -> list[Reference]:
    """The kept files of one kind, or of all. One that is damaged counts as absent."""
    found = []
    for path in (home_folder() / "references").glob(f"{kind or '*'}-*.arrow"):
        try:
            with pa.OSFile(str(path)) as file:
                notes = json.loads(pa.ipc.open_file(file).schema.metadata[b"ricciscope"])
        except (OSError, pa.ArrowInvalid):
            continue
        if notes["version"] == FORMAT_VERSION:
            found.append(Reference(**notes["reference"]))
    return sorted(found, key=lambda kept: (kept.kind, kept.name))


def kept_effects(kept: Reference, genes: Iterable[str]) -> pd.DataFrame:
    """Those of `genes` that a kept gene effect file has, by cell line. No other is read."""
    with pa.memory_map(str(kept.path)) as file:
        table = pa.ipc.open_file(file).read_all()
        lines = json.loads(table.schema.metadata[b"ricciscope"])["lines"]
        names = pd.Index(table["gene"].to_numpy(), name="gene")
        rows = np.flatnonzero(names.isin(list(genes)))
        values = np.array([table["effects"][row].values.to_numpy(False) for row in rows.tolist()])
    return pd.DataFrame(values.reshape(len(rows), len(lines)), names[rows], lines)


def _get_name_table(file: str, choice: str | None) -> None:
    if choice not in (None, "download", "skip"):
        raise InputError(f"`name_table` must be download or skip, not {choice!r}.")
    if choice == "download":
        catalogue.fetch(ID_TABLE)
    elif choice is None and not catalogue.can_fetch(ID_TABLE):
        raise AmbiguousError(
            f"Any old symbols in {file}, such as HER2, need the table of gene names. It is not on "
            "this machine, and could not be downloaded at once.",
            "name_table",
            [
                Reading("download", "current symbols, with another try at the download"),
                Reading("skip", "the names as they are written"),
            ],
        )


def _kind(kind: str) -> Kind:
    if kind not in KINDS:
        raise InputError(f"There is no kind of file called {kind}; there are {name_some(KINDS)}.")
    return KINDS[kind]


def _name(path: FilePath, name: str | None) -> str:
    return " ".join((name or "").split()) or stem_of(path)


def _path(kind: str, name: str) -> Path:
    digest = hashlib.sha256(name.encode()).hexdigest()[:16]  # a name is never part of a path
    return home_folder() / "references" / f"{kind}-{digest}.arrow"
