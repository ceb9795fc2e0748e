"""A reader's question, as a command puts it."""

import shlex
from collections.abc import Iterator
from contextlib import contextmanager

from rich import box
from rich.table import Table

from ricciscope.errors import AmbiguousError, InputError
from ricciscope_dashboard.commands.terminal import messages


@contextmanager
def asking(**flags: str) -> Iterator[None]:
    """Shows each reading's first rows, and ends with an error that names the option to give.

    The option `leave_out` is spelled `--leave-out`, unless `flags` has another spelling.
    """
    try:
        yield
    except AmbiguousError as error:
        flag = flags.get(error.option, f"--{error.option.replace('_', '-')}")

        def spelling(value: str) -> str:
            return f"{flag} {shlex.quote(value)}"

        for reading in error.readings:
            if reading.rows:
                table = Table(*reading.rows[0], box=box.SIMPLE_HEAD)
                for cells in reading.rows[1:]:
                    table.add_row(*cells)
                messages.print(f"With {spelling(reading.value)}:")
                messages.print(table)
        raise InputError(error.naming(spelling)) from error
