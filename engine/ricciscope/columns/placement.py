"""Columns about new patients beside a cohort."""

from ricciscope.columns.column import Column
from ricciscope.columns.network import NETWORK

PLACEMENT = {
    "new_sample": Column("New sample", "The sample that was placed."),
    "result": Column("Result", "The placement in plain words.", wide=True),
    "subtype": Column("Likeliest subtype", "For research only; not a diagnosis.", wide=True),
    "probability": Column("Probability", "If the tumour is one of the cohort's subtypes.", ".0%"),
    "call": Column("Call", "Clear (from 90%), leaning, close, or none as it is unfamiliar."),
    "probabilities": Column("All probabilities", "Each subtype's, the likeliest first.", wide=True),
    "rivals": Column("Rivals", "Other subtypes that the sample itself leaves open.", wide=True),
    "too_rare": Column("Too rare to rule out", "Unlikely, but the cohort has too few to say."),
    "candidates": Column("Cannot be ruled out", "The subtypes that remain at 90% confidence."),
    "unfamiliar": Column("Unfamiliar", "Unlike the cohort, so no subtype can be trusted."),
    "why_unfamiliar": Column("Why", "What makes the sample unfamiliar."),
    "purity": Column("Purity", "The share of tumour cells, if the sheet gives one number.", ".0%"),
    "stated_purity": Column("Stated purity", "The share of tumour cells, as the sheet gives it."),
    "own_label": Column("Label in the sheet", "The model never sees it."),
    "nearest": Column("Nearest", "The cohort's samples that correlate best with it."),
    "name": Column("Subtype", "One of the cohort's labels."),
    "standing": Column("Standing", "Whether it is the call, a rival, too rare or ruled out."),
    "size": Column("In the cohort", "How many of its samples have this label.", "d"),
    "gene": NETWORK["gene"],
    "speaks_for": Column("Speaks for", "The subtype whose mean the sample's value is nearer to."),
    "pull": Column("Weight", "What it adds to the log odds of the call to the runner-up.", "+.3f"),
}
