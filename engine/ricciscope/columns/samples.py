"""Columns about samples and their clusters."""

from ricciscope.columns.column import Column

SAMPLES = {
    "sample": Column("Sample", "The sample's name."),
    "expression": Column("Expression", "The gene's normalised level, in log2.", ".2f"),
    "label": Column("Label", "The sample's group in the sample sheet."),
    "cluster": Column("Cluster", "The sample's cluster, found without the labels.", "d"),
    "matched": Column("Clusters with", "The commonest label in the sample's cluster."),
    "members": Column("In its cluster", "Its cluster's labels, outliers aside."),
    "note": Column("Note", "An outlier; or it disagrees: another label leads its cluster."),
    "distance": Column("W1", "Wasserstein distance: mean hops that expression must move.", ".4f"),
    "correlation_distance": Column(
        "Distance",
        "How unlike two samples are in the most variable genes: 0 is alike, 1.4 unrelated and "
        "2 opposite. It is √(2 − 2r), r being the correlation of their departures from the mean.",
        ".3f",
    ),
    "firmness": Column("Firmness", "The share of resamples that keep it in its cluster.", ".0%"),
    "size": Column("Samples", "How many samples the cluster has.", "d"),
    "level": Column("Level", "Coarse, suggested or fine."),
    "within": Column("Within", "The cluster of the level above that holds most of it.", "d"),
    "share": Column("Share within", "How much of it that cluster holds.", ".0%"),
    "lead": Column("Lead", "Mean log2 in its cluster, less that of the next highest.", "+.2f"),
    "with_consensus": Column("With the consensus", "Adjusted Rand index against it.", ".2f"),
    "method": Column("Method", "How the clusters were found."),
    "k": Column("Clusters (k)", "The number of clusters.", "d"),
    "stability": Column("Stability", "The clusters' mean Jaccard overlap with resamples'.", ".2f"),
    "weakest": Column("Weakest cluster", "The stability of the least stable cluster.", ".2f"),
    "stable": Column("Stable", "Whether every cluster's stability is 0.85 or more."),
    "adjusted_rand": Column("Adjusted Rand", "Agreement: 1 is perfect and 0 is chance.", ".2f"),
    "accuracy": Column("Accuracy", "The share right if each label gets just one cluster.", ".0%"),
    "map_x": Column("Axis 1", "The first principal coordinate of the distances.", ".4f"),
    "map_y": Column("Axis 2", "The second principal coordinate of the distances.", ".4f"),
    "log2_fold": Column("log2 fold", "Mean log2 expression, first group minus second.", "+.2f"),
    "marker_t": Column("t", "Welch's t: the fold change over its standard error.", "+.1f"),
    "marker_p": Column("p", "Two-sided, from Welch's t.", ".2g"),
    "marker_q": Column("q", "The false discovery rate over all genes tested.", ".2g"),
    "mass_shift": Column("Δ mass", "Mean stationary mass, first group minus second.", "+.2e"),
    "in_network": Column("In the network", "Whether the curvature network has the gene."),
}
