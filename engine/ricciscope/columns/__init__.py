"""The name and meaning of each output column. Tables, tooltips and exports all read them here."""

import pandas as pd

from ricciscope.columns import network, perturb, samples, stats, targets, toys, uncertainty
from ricciscope.columns.column import Column

COLUMNS = (
    network.NETWORK
    | perturb.PERTURB
    | samples.SAMPLES
    | stats.COMPARISON
    | targets.TARGETS
    | toys.TOYS
    | uncertainty.UNCERTAINTY
)


def describe(name: str) -> Column:
    """A column's definition. One that came from the user's own file keeps its name."""
    if name not in COLUMNS and name.startswith(prefix := perturb.delta_name("")):
        return perturb.delta_column(name.removeprefix(prefix))
    return COLUMNS.get(name, Column(name, ""))


def written(column: str, value: object) -> str:
    """A value as its column is written everywhere."""
    if pd.isna(value):
        return "–"
    spec = describe(column).format
    if not spec or isinstance(value, str):
        return str(value)
    return format(value, spec.replace("d", ".0f")).replace("-", "−")
