"""Tables as plain Parquet: text and numbers, and none of pandas' own metadata."""

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
from pyarrow.types import is_dictionary

from ricciscope.io import limits

_ROW_NAMES = "__name__"
_PLAIN_TYPES = (pa.string(), pa.float64(), pa.int64())


def to_parquet(table: pd.DataFrame) -> bytes:
    """The row names become the first column."""
    columns = [table.index, *(column for _, column in table.items())]
    kinds = {"f": pa.float64(), "i": pa.int64()}
    arrays = [pa.array(c.to_numpy(), kinds.get(c.dtype.kind, pa.string())) for c in columns]
    names, sink = [_ROW_NAMES, *table.columns], pa.BufferOutputStream()
    plain = pa.Table.from_arrays(arrays, names)
    pq.write_table(plain, sink, compression="zstd", use_dictionary=False, store_schema=False)
    return bytes(sink.getvalue())


def from_parquet(data: bytes, source: str) -> pd.DataFrame:
    """The table, if its size is within the limits. Other types than ours raise a ValueError."""
    file = _checked(data, source)
    rows, columns = _names(file)
    cells = {n: _column(file, n + 1) for n in range(len(columns))}
    return pd.DataFrame(cells, range(len(rows))).set_axis(rows).set_axis(columns, axis=1)


def numbers_from_parquet(data: bytes, source: str) -> pd.DataFrame:
    """As `from_parquet`, as floats. Read a column at a time, a large table is never held twice."""
    file = _checked(data, source)
    if any(map(is_dictionary, file.schema_arrow.types[1:])):
        raise ValueError("a table of numbers holds text")
    rows, columns = _names(file)
    values = np.empty((len(columns), len(rows)))
    for n, cells in enumerate(values, 1):
        cells[:] = file.reader.read_column(n).to_numpy()
    return pd.DataFrame(values.T, rows, columns, copy=False)


def _checked(data: bytes, source: str) -> pq.ParquetFile:
    file = pq.ParquetFile(pa.BufferReader(data))
    schema, about = file.schema_arrow, file.metadata
    if any(kind not in _PLAIN_TYPES for kind in schema.types):
        raise ValueError("a table holds more than text and numbers")
    groups = [about.row_group(n) for n in range(about.num_row_groups)]
    rows = sum(group.num_rows for group in groups)
    limits.check_limit(source, rows, limits.MAX_ROWS, "rows")
    limits.check_limit(source, rows * (len(schema) - 1), limits.MAX_CELLS, "cells")
    unpacked = sum(group.total_byte_size for group in groups)
    limits.check_limit(source, unpacked, limits.MAX_BYTES, "bytes after unpacking")
    # As a dictionary, a long text that fills a million rows is held once.
    text = [n for n, kind in enumerate(schema.types) if kind == pa.string()]
    return pq.ParquetFile(pa.BufferReader(data), metadata=about, read_dictionary=text)


def _names(file: pq.ParquetFile) -> tuple[pd.Index, pd.Index]:
    return pd.Index(_column(file, 0).to_numpy()), pd.Index(file.schema_arrow.names[1:])


def _column(file: pq.ParquetFile, number: int) -> pd.Series:
    column = file.reader.read_column(number)
    cells = column.to_pandas()
    return cells.astype(object).where(cells.notna(), "") if is_dictionary(column.type) else cells
