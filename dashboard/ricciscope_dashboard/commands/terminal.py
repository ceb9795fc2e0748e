"""Progress bars and tables in a terminal."""

import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import pandas as pd
from rich import box
from rich.console import Console
from rich.progress import Progress, TaskID
from rich.table import Table

from ricciscope.chunks import Job, Runner
from ricciscope.columns import describe, written
from ricciscope.errors import InputError
from ricciscope.io.export import WRITERS
from ricciscope.study.model import SIMULATED, Study
from ricciscope.study.running import Cached
from ricciscope.workers import on_cluster
from ricciscope_dashboard.commands.options import SCHEDULER_VARIABLE

results = Console(markup=False, highlight=False, emoji=False)
messages = Console(stderr=True, markup=False, highlight=False, emoji=False, soft_wrap=True)


@contextmanager
def running(workers: int | None) -> Iterator[Runner]:
    """The cached runner, with a bar for each job that it computes."""
    bars: dict[str, TaskID] = {}
    with Progress(console=messages, transient=True, disable=not messages.is_terminal) as progress:

        def report(job: Job[Any], done: int, total: int) -> None:
            if job.key not in bars:
                bars[job.key] = progress.add_task(job.title, total=total, completed=done)
            progress.update(bars[job.key], completed=done, visible=done < total)

        with on_cluster(os.environ.get(SCHEDULER_VARIABLE)):
            yield Cached(workers, report)


def say(study: Study, sentence: str) -> None:
    """A result in words, under the study's name."""
    results.print(f"{study.title}. {SIMULATED}." if study.simulated else study.title, style="bold")
    results.print(sentence)


def show(table: pd.DataFrame, *, top: int | None = None) -> None:
    """Print the first rows, with the labels and formats that the dashboard uses."""
    flat = table.reset_index(drop=not any(table.index.names)).head(top or len(table))
    more = f"{len(flat):,} of {len(table):,} rows" if len(flat) < len(table) else None
    printed = Table(box=box.SIMPLE_HEAD, caption=more)
    for name in flat.columns:
        printed.add_column(
            describe(name).label, justify="right" if describe(name).format else "left"
        )
    for values in flat.itertuples(index=False):
        printed.add_row(*(written(*named) for named in zip(flat.columns, values, strict=True)))
    if top != 0:
        results.print(printed)


def check_output(path: Path | None) -> None:
    """Refuse a place that cannot take a table, before any work is done."""
    if path is not None and path.suffix.lower().lstrip(".") not in WRITERS:
        raise InputError(f"{path}: the name must end in .csv or .xlsx.")
    if path is not None and not path.parent.is_dir():
        raise InputError(f"{path}: there is no folder {path.parent}.")


def save(table: pd.DataFrame, path: Path | None, about: Mapping[str, object]) -> None:
    if path is not None:
        path.write_bytes(WRITERS[path.suffix.lower().lstrip(".")](table, about))
        messages.print(f"Wrote {path}")
