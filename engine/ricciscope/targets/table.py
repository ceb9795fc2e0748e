"""One row for each candidate, and the funnel that narrows them down."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import pandas as pd

from ricciscope.columns import describe
from ricciscope.columns.column import Column
from ricciscope.errors import InputError, name_some
from ricciscope.perturb.ranking import Screen
from ricciscope.targets.evidence import NO_DATA, YES, Evidence, drug_caution, list_name

PREDICTIONS = "Predictions from a model, for research"
_SCREEN = "RicciScope's knockout screen"
_STEPS = (
    "reported_druggable",
    "reported_dependent",
    "reported_approved",
    "dependent",
    "has_drug",
    "has_approved_drug",
)


@dataclass(frozen=True, eq=False)
class TargetTable:
    """Candidates with what is known of them.

    Attributes:
        columns: Each column's label, meaning and format.
        sources: Each column's source.
        missing: The columns whose source is absent, with how to get it.
    """

    table: pd.DataFrame
    columns: dict[str, Column]
    sources: dict[str, str]
    missing: dict[str, str]

    @property
    def steps(self) -> list[str]:
        """The columns that can be filters: each passes the genes that say "yes"."""
        lists = [name for name in self.table if name.startswith(list_name(""))]
        return [*lists, *(name for name in _STEPS if name in self.table)]

    @property
    def usual_steps(self) -> list[str]:
        """Druggable, dependent, has a drug: the paper's own lists, or else what is at hand."""
        if reported := [name for name in _STEPS[:3] if name in self.table]:
            return reported
        wanted = [name for name in self.steps if "druggable" in name.lower().split()]
        wanted += [name for name in ("dependent", "has_drug") if name in self.table]
        return [name for name in wanted if name not in self.missing]

    def passing(self, steps: Sequence[str]) -> pd.DataFrame:
        """The rows that pass every step."""
        if unknown := [name for name in steps if name not in self.steps]:
            raise InputError(
                f"There is no filter {name_some(unknown)}. "
                f"This table has {name_some(self.steps, most=12) or 'none'}."
            )
        return self.table[(self.table[list(steps)] == YES).all(axis=1)]

    def funnel(self, steps: Sequence[str] | None = None) -> pd.DataFrame:
        """The genes left after each step in turn, and how many it lost for want of data."""
        steps = self.usual_steps if steps is None else steps
        left = self.table
        rows = [("Candidates", len(left), 0, _SCREEN, ", ".join(left.index))]
        for count, step in enumerate(steps, 1):
            before, left = left, self.passing(steps[:count])
            unknown = int((before[step] == NO_DATA).sum())
            label, source = self.columns[step].label, self.sources[step]
            rows.append((label, len(left), unknown, source, ", ".join(left.index)))
        names = ["step", "remaining", "no_data", "source", "members"]
        return pd.DataFrame(rows, columns=names).set_index("step")

    def about(self, steps: Sequence[str] = ()) -> dict[str, object]:
        """What an export says of the table, or of its rows that pass `steps`."""
        filters = " | ".join(self.columns[step].label for step in steps) or "none"
        sources = {f"source of {name}": source for name, source in self.sources.items()}
        note = " ".join(filter(None, [f"{PREDICTIONS}.", drug_caution(self.table)]))
        return {"note": note, "filters applied": filters, **sources}


def target_table(screen: Screen, evidence: Iterable[Evidence] = ()) -> TargetTable:
    """Join a knockout screen's candidates with evidence on them."""
    table = screen.candidates
    sources = dict.fromkeys(table, _SCREEN)
    missing: dict[str, str] = {}
    defined = screen.columns
    for part in evidence:
        table = table.join(part.values)
        defined |= part.defined
        sources |= dict.fromkeys(part.values, part.source)
        missing |= dict.fromkeys(part.values if part.absent else (), part.source)
    return TargetTable(table, {c: defined.get(c, describe(c)) for c in table}, sources, missing)
