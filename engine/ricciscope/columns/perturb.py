"""Columns about knockouts and dampening."""

from ricciscope.columns.column import Column

COLUMNS = {
    "before": Column("Before", "One-step curvature in the untouched network.", "+.3f"),
    "after": Column("After", "One-step curvature after the knockouts and dampening.", "+.3f"),
    "delta": Column("Δ", "Curvature after, minus curvature before.", "+.3f"),
    "outcome": Column("Outcome", "What happens to the pair. An effect counts above 0.00001."),
}
