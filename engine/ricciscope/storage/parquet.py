"""Tables as plain Parquet: text and numbers, and none of pandas' own metadata."""

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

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
    table = pq.ParquetFile(pa.BufferReader(data), read_dictionary=text).read(use_threads=False)
    numbered = table.rename_columns([str(n) for n in range(len(schema))])
    # The system takes large blocks back as soon as they are freed; Arrow's own pool does not.
    frame = numbered.to_pandas(pa.system_memory_pool(), ignore_metadata=True, use_threads=False)
    for name in map(str, text):
        frame[name] = frame[name].astype(object).where(frame[name].notna(), "")
    frame.index = pd.Index(frame.pop("0").to_numpy())
    frame.columns = pd.Index(schema.names[1:])
    return frame
