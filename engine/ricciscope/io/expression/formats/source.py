"""A file that is offered to each format in turn, and is read at most once."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from ricciscope.io.expression.measures import Wanted
from ricciscope.io.formats import SHEET, kind_of_table
from ricciscope.io.orientation import Orientation
from ricciscope.io.tables.layout import extent
from ricciscope.io.tables.numerals import DecimalMark
from ricciscope.io.tables.reading import Table, read_table


class Options(NamedTuple):
    """What the user has said about the files, and the gene names to expect in them."""

    genes_in: Orientation | None
    known: Collection[str]
    sheet: str | None
    decimal: DecimalMark | None
    wanted: Wanted


@dataclass(frozen=True)
class Source:
    path: Path
    options: Options

    @cached_property
    def table(self) -> Table:
        return read_table(
            self.path,
            sheet=self.options.sheet,
            decimal=self.options.decimal,
            fits=_could_be_expression,
        )

    @property
    def above(self) -> list[list[str]]:
        """The filled rows above the table's header."""
        return [row[: extent(row)] for row in self.table.preamble if any(row)]


def _could_be_expression(table: Table) -> bool:
    numbers = any(map(table.holds_numbers, range(1, len(table.columns))))
    return numbers and kind_of_table(table) != SHEET
