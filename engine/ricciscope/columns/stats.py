"""Columns about comparisons and their uncertainty."""

from ricciscope.columns.column import Column

COLUMNS: dict[str, Column] = {}
