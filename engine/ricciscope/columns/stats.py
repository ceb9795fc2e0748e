"""Columns about comparisons and their uncertainty."""

from ricciscope.columns.column import Column

TAIL_PERCENTS = (0.1, 0.5, 1, 3, 5)
DELTA = (
    "Case minus control, less what a difference in the groups' sizes gives by itself: its mean "
    "when patients are permuted."
)
_RAW_DELTA = "Case minus control, with no allowance for the groups' sizes."


def tail_name(end: str, percent: float) -> str:
    return f"{end} {percent:g}%"


def in_a_sentence(label: str) -> str:
    return label[0].lower() + label[1:]


STATISTICS = {
    "mean_curvature": Column("Mean κ", "Mean one-step curvature.", "+.4f"),
    **{
        tail_name(end, percent): Column(
            tail_name(end, percent).capitalize(),
            f"The mean of a group's {tail_name(end, percent)} of curvatures.",
            "+.4f",
        )
        for end in ("lowest", "highest")
        for percent in TAIL_PERCENTS
    },
    "scalar": Column(
        "Scalar κ", "The curvature of a gene's edges, averaged by their strength.", "+.4f"
    ),
    "scalar_sum": Column("Summed κ", "The sum of the curvature of a gene's edges.", "+.4f"),
    "scalar_min": Column("Least κ", "The lowest curvature among a gene's edges.", "+.4f"),
    "scalar_max": Column("Greatest κ", "The highest curvature among a gene's edges.", "+.4f"),
    "entropy": Column("Entropy", "How evenly a gene's strength is spread over its edges.", "+.4f"),
    "normalised_entropy": Column(
        "Normalised entropy", "Entropy over ln(degree); 0 for a gene with one edge.", "+.4f"
    ),
    "coexpression_sum": Column(
        "Summed co-expression", "Differential co-expression, summed over a gene's edges.", "+.2f"
    ),
}

CHANGES = {
    key: column
    for name, (label, meaning, spec, *_) in STATISTICS.items()
    for key, column in {
        name: Column(f"Δ {in_a_sentence(label)}", f"{meaning} {DELTA}", spec),
        f"raw_{name}": Column(f"Raw Δ {in_a_sentence(label)}", f"{meaning} {_RAW_DELTA}", spec),
        f"{name}_p": Column(
            f"p, {in_a_sentence(label)}", "From permuting patients; two-sided.", ".3g"
        ),
    }.items()
}
"""For tables in which a statistic's name stands for its Δ."""

COMPARISON = {
    **STATISTICS,
    "statistic": Column("Statistic", "What is compared between the groups.", wide=True),
    "cohort": Column("Cohort", "The study, and the two groups that are compared in it."),
    "group": Column("Group", "The subtype or other group of samples."),
    "n": Column("n", "The number of patients.", ",d"),
    "n_case": Column("n, case", "The number of patients in the case group.", ",d"),
    "n_control": Column("n, control", "The number of patients in the control group.", ",d"),
    "paired": Column("Paired", "Whether each patient has a sample in both groups."),
    "edge_count": Column("Edges", "The edges between genes that vary in both groups.", ",d"),
    "degree": Column("Degree", "The number of the gene's edges.", ",d"),
    "case": Column("Case", "The value in the case group.", "+.4f"),
    "control": Column("Control", "The value in the control group.", "+.4f"),
    "difference": Column("Δ", DELTA, "+.4f"),
    "raw_difference": Column("Raw Δ", _RAW_DELTA, "+.4f"),
    "p_value": Column(
        "p", "How often permuting patients gives a difference this far out, either way.", ".3g"
    ),
    "q_value": Column(
        "FDR", "The share of findings at least this strong that chance would explain.", ".3g"
    ),
    "wilcoxon_p": Column(
        "Wilcoxon, as the paper computes it",
        "One-tailed signed-rank test over edges. No valid p-value: edges share patients.",
        ".2g",
    ),
    "r_case": Column("r, case", "The two genes' correlation in the case group.", "+.3f"),
    "r_control": Column("r, control", "The two genes' correlation in the control group.", "+.3f"),
    "coexpression": Column(
        "Differential co-expression", "The change in correlation, in standard errors.", "+.2f"
    ),
    "measure": Column("Measure", "What is measured for the gene."),
    "adjacent": Column("Adjacent", "Whether an edge joins the two genes."),
    "difference_rank": Column("Rank by Δκ", "1 is the largest rise in curvature.", ",.0f"),
    "coexpression_rank": Column(
        "Rank by co-expression", "1 is the largest rise in correlation.", ",.0f"
    ),
    "sample_curvature": Column(
        "Sample κ", "Mean one-step curvature (hop), weighted by this sample's expression.", "+.4f"
    ),
    "round": Column("Round", "Steps of Ricci flow taken.", "d"),
    "spread": Column("Spread of κ", "The standard deviation of the edges' curvature.", ".4f"),
    "flow_curvature": Column(
        "One-step κ at the start", "Before the flow; half of each gene's mass stays put.", "+.3f"
    ),
    "first_length": Column("Length before", "1/√strength.", ".3f"),
    "last_length": Column("Length after", "The edge's length when the flow ends.", ".3f"),
    "stretch": Column("Stretch", "log2 of the length after over the length before.", "+.2f"),
}
