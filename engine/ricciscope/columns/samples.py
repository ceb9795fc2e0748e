"""Columns about samples and their clusters."""

from ricciscope.columns.column import Column

COLUMNS = {
    "sample": Column("Sample", "The sample's name."),
    "label": Column("Label", "The sample's group in the sample sheet."),
    "cluster": Column("Cluster", "The sample's cluster, found without the labels.", "d"),
    "matched": Column("Clusters with", "The label paired with the sample's cluster."),
    "note": Column("Note", "Whether the sample is an outlier or disagrees with its label."),
    "distance": Column("W1", "Wasserstein distance: mean hops that expression must move.", ".4f"),
}
