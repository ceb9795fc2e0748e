"""R's .rds, .rda and .RData: a matrix or data frame, alone or in a list."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import pandas as pd

from ricciscope.errors import InputError
from ricciscope.io import limits
from ricciscope.io.expression.formats.source import Source
from ricciscope.io.expression.matrices import Matrix, matrix_from_table
from ricciscope.io.expression.measures import choose, measure_note
from ricciscope.io.files import suffix_of
from ricciscope.io.receipts import file_note
from ricciscope.io.tables.r_data import R_SUFFIXES, read_r_objects
from ricciscope.io.tables.reading import parse_table

# A table with a smaller share of the largest one's numbers is about its rows or columns.
_MINOR = 0.1


def recognises(file: Source) -> bool:
    return suffix_of(file.path) in R_SUFFIXES


def read(file: Source) -> Matrix:
    source, options = file.path.name, file.options
    try:
        frames = dict(_tables(read_r_objects(file.path)))
    except InputError as error:
        if not isinstance(error.__cause__, NotImplementedError):
            raise
        frames = {}  # such as an ExpressionSet, which holds R code
    numbers = {name: frame.select_dtypes("number").astype(float) for name, frame in frames.items()}
    offered = {name: part for name, part in numbers.items() if part.size}
    if not offered:
        raise InputError(
            f"{source} holds no matrix or data frame of numbers with names. From a Bioconductor "
            'object, save one with saveRDS(assay(x), "counts.rds"), or exprs(x) for an array.'
        )
    largest = max(part.size for part in offered.values())
    usual = [name for name, part in offered.items() if part.size > _MINOR * largest]
    name = choose(offered, usual, options.wanted.name, source)
    frame = frames[name]
    limits.check_matrix(source, max(frame.shape), min(frame.shape))
    # As text, it is a table like any other, whose columns are told apart in the same way.
    text = frame.to_csv(sep="\t", index_label="").encode()
    table = parse_table(text, source, separator="\t", decimal=".")
    receipt = file_note(source, f"R data; its “{name}”") + measure_note(name, usual)
    return matrix_from_table(
        replace(table, receipt=receipt), genes_in=options.genes_in, known=options.known
    )


def _tables(objects: dict[str, Any], within: str = "") -> Iterator[tuple[str, pd.DataFrame]]:
    for name, value in objects.items():
        if isinstance(value, dict):
            yield from _tables(value, f"{within}{name}$" if len(objects) > 1 else within)
        elif isinstance(value, pd.DataFrame):
            yield f"{within}{name}", value
        elif hasattr(value, "to_pandas") and value.ndim == 2:
            frame = value.to_pandas()
            if isinstance(frame.index, pd.RangeIndex):  # samples without names are R's 1, 2, 3…
                frame.index += 1
            if isinstance(frame.columns, pd.RangeIndex):
                frame.columns += 1
            yield f"{within}{name}", frame
