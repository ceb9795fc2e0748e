"""The name and meaning of each output column. Tables, tooltips and exports all read them here."""

from typing import NamedTuple


class Column(NamedTuple):
    label: str
    meaning: str
    format: str = ""  # in the syntax that Python and d3 share; empty for text


_GENES = {
    "gene": Column("Gene", "The gene's symbol."),
    "gene_a": Column("Gene A", "One gene of the pair."),
    "gene_b": Column("Gene B", "The other gene of the pair."),
    "pair": Column("Pair", "Two genes, adjacent or not."),
    "edge": Column("Edge", "A known interaction between two genes' proteins."),
    "hops": Column("Hops", "The fewest edges from a focus gene.", ".0f"),
    "module": Column("Module", "The gene's branch of the module tree.", "d"),
    "height": Column("Joins at", "The height in the module tree at which it joins.", ",.0f"),
}
_CURVATURE = {
    "critical": Column(
        "Critical κ",
        "Curvature at the critical scale. Above 0, the two genes' surroundings are closer than the "
        "genes themselves; below 0, the edge is a bridge. It does not measure co-expression.",
        "+.3f",
    ),
    "average": Column(
        "Average κ", "Curvature averaged over scales up to the critical one.", "+.3f"
    ),
    "curvature": Column("κ", "Curvature at this scale.", "+.3f"),
    "one_step": Column("One-step κ", "Curvature between the genes' direct neighbours.", "+.3f"),
    "one_step_hop": Column(
        "One-step κ, hop", "One-step curvature, every edge of length 1.", "+.3f"
    ),
    "scale": Column(
        "Scale τ", "How long each gene's mass has diffused through the network.", ".3g"
    ),
    "strength": Column("|r|", "The size of the two genes' correlation in this group.", ".3f"),
    "r": Column("r", "The two genes' correlation in this group.", "+.3f"),
    "rank": Column("Rank", "Edges left when the filter is about to remove this one.", ",d"),
}
_PERTURBATION = {
    "before": Column("Before", "One-step curvature in the untouched network.", "+.3f"),
    "after": Column("After", "One-step curvature after the knockouts and dampening.", "+.3f"),
    "delta": Column("Δ", "Curvature after, minus curvature before.", "+.3f"),
    "outcome": Column("Outcome", "What happens to the pair. An effect counts above 0.00001."),
}
_SAMPLES = {
    "sample": Column("Sample", "The sample's name."),
    "label": Column("Label", "The sample's group in the sample sheet."),
    "cluster": Column("Cluster", "The sample's cluster, found without the labels.", "d"),
    "matched": Column("Clusters with", "The label paired with the sample's cluster."),
    "note": Column("Note", "Whether the sample is an outlier or disagrees with its label."),
    "distance": Column("W1", "Wasserstein distance: mean hops that expression must move.", ".4f"),
}

COLUMNS = _GENES | _CURVATURE | _PERTURBATION | _SAMPLES


def describe(name: str) -> Column:
    """A column's definition. One that came from the user's own file keeps its name."""
    return COLUMNS.get(name, Column(name, ""))
