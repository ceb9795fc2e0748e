"""Progress bars and tables in a terminal."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Literal

import pandas as pd
from rich import box
from rich.cells import cell_len
from rich.console import Console
from rich.progress import Progress, TaskID
from rich.table import Table

from ricciscope.errors import InputError, UnknownGeneError
from ricciscope.io.export import WRITERS
from ricciscope.io.gene_names import find_gene
from ricciscope.jobs import Job, on_cluster
from ricciscope.jobs.context import changed
from ricciscope.jobs.workers import SCHEDULER_VARIABLE
from ricciscope.network.arrays import Pair
from ricciscope.results.table import ResultTable
from ricciscope.study.model import SIMULATED, Study
from ricciscope.writing import replacing
from ricciscope_dashboard.commands import collecting

results = Console(markup=False, highlight=False, emoji=False)
messages = Console(stderr=True, markup=False, highlight=False, emoji=False, soft_wrap=True)


@contextmanager
def running(workers: int | None) -> Iterator[None]:
    """Within this block, each job that is computed gets a bar."""
    bars: dict[str, TaskID] = {}
    with Progress(console=messages, transient=True, disable=not messages.is_terminal) as progress:

        def report(job: Job[Any], done: int, total: int) -> None:
            collecting.resume()  # only a job that is computed reports
            if job.key not in bars:
                bars[job.key] = progress.add_task(job.title, total=total, completed=done)
            progress.update(bars[job.key], completed=done, visible=done < total)

        address = os.environ.get(SCHEDULER_VARIABLE)
        with on_cluster(address), changed(workers=workers, report=report):
            yield


def say(study: Study, sentence: str) -> None:
    """A result in words, under the study's name."""
    results.print(f"{study.title}. {SIMULATED}." if study.simulated else study.title, style="bold")
    results.print(sentence)


def check_output(path: Path | None) -> None:
    """Refuse a place that cannot take a table, before any work is done."""
    if path is not None and path.suffix.lower().lstrip(".") not in WRITERS:
        raise InputError(f"{path}: the name must end in .csv or .xlsx.")
    if path is not None and not path.parent.is_dir():
        raise InputError(f"{path}: there is no folder {path.parent}.")


def show(table: ResultTable, *, top: int | None = None) -> None:
    """Print the first rows, with the labels and formats that the dashboard uses."""
    columns, rows = table.head(top or len(table)).written()
    more = f"{len(rows):,} of {len(table):,} rows" if len(rows) < len(table) else None
    printed = Table(box=box.SIMPLE_HEAD, caption=more, padding=(0, 1, 0, 0), pad_edge=False)
    for column, *cells in zip(columns, *rows, strict=True):
        # In a narrow terminal, a line that wraps is better than a name that is cut.
        widest = max(map(cell_len, " ".join([column.label, *cells]).split()), default=0)
        side: Literal["left", "right"] = "right" if column.format else "left"
        printed.add_column(column.label, justify=side, min_width=widest)
    for row in rows:
        printed.add_row(*row)
    if top != 0:
        results.print(printed, crop=False)


def finish(table: ResultTable, path: Path | None) -> None:
    """Print a table's cautions, and write it whole if there is a `path`."""
    for caution in table.cautions:
        results.print(f"! {caution}")
    if path is not None:
        write(path, table.file(path.suffix.lower().lstrip(".")))


def write(path: Path, content: bytes) -> None:
    with replacing(path) as file:
        file.write(content)
    messages.print(f"Wrote {path}")


def gene(typed: str, genes: pd.Index) -> str:
    """The one of `genes` that is meant. If it goes by another name there, that is said."""
    symbol, remark = find_gene(typed, genes)
    if symbol is None:
        raise UnknownGeneError(remark)
    if remark:
        messages.print(remark)
    return symbol


def pair(typed: str, genes: pd.Index) -> Pair:
    if len(ends := typed.split("," if "," in typed else None)) != 2:
        raise InputError(f"{typed} is not a pair. Write two genes with a comma, as in FLI1,ETV6.")
    return gene(ends[0].strip(), genes), gene(ends[1].strip(), genes)
