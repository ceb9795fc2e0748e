"""What is said of a column."""

from typing import NamedTuple


class Column(NamedTuple):
    label: str
    meaning: str
    format: str = ""  # in the syntax that Python and d3 share; empty for text
