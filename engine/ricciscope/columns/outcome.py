"""Columns about what became of patients."""

from ricciscope.columns.column import Column
from ricciscope.columns.stats import COMPARISON

_BAND = "The 95% interval's {} end."
Z = (
    "The score statistic: how many standard errors the tie to outcome is from none. Above 0, a "
    "higher value goes with {}."
)
CONCORDANCE = (
    "Of two patients, how often the score ranks them as their outcomes do. 0.5 is a coin toss, "
    "and 1 is always."
)

OUTCOME = {
    "group": Column("Group", "The patients' label, or their side of the median."),
    "patients": Column("Patients", "Each counts once, however many samples they have.", ",d"),
    "events": Column("Events", "The patients who had the event.", ",d"),
    "censored": Column("Censored", "The patients who were last seen then, without it.", ",d"),
    "at_risk": Column("At risk", "The patients who were still followed, without the event.", ",d"),
    "time": Column("Time", "Since the start of follow-up.", ".6g"),
    "median": Column("Median", "When the curve reaches one half; a dash if it never does.", ",.4g"),
    "free": Column("Without the event", "Kaplan and Meier's estimate of the share.", ".1%"),
    "share": Column("Share", "The share of the group's patients.", ".0%"),
    "low": Column("From", _BAND.format("lower"), ".2f"),
    "high": Column("To", _BAND.format("upper"), ".2f"),
    "term": Column("What", "Numbers count per standard deviation (SD).", wide=True),
    "model": Column("Model", "What else the regression allows for."),
    "p": Column("p", "Wald's test; two-sided.", ".2g"),
    "q": COMPARISON["q_value"]._replace(label="FDR (q)", format=".2g"),
    "way": Column("Higher goes with", "The direction of the tie."),
    "source": Column("Score from", "What the score is fitted to.", wide=True),
    "concordance": Column("Concordance", CONCORDANCE, ".3f"),
    "features": Column("Features", "The edges or genes that vary, and so have a weight.", ",d"),
    "lacking": Column("Lacking", "Those of them that the second study does not have.", ",d"),
    "weight": Column("Weight", "The feature's score statistic, on all the patients.", "+.2f"),
    "rival": Column("From", "The real network, or one of its controls.", wide=True),
    "size": Column("Strength", "The size of the score statistic z, whatever its sign.", ".2f"),
}
