"""Columns about drug targets and enrichment."""

from ricciscope.columns.column import Column

COLUMNS: dict[str, Column] = {}
