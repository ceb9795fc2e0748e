"""Columns about genes, edges and curvature."""

from ricciscope.columns.column import Column

NETWORK = {
    "gene": Column("Gene", "The gene's symbol."),
    "gene_a": Column("Gene A", "One gene of the pair."),
    "gene_b": Column("Gene B", "The other gene of the pair."),
    "pair": Column("Pair", "Two genes, adjacent or not."),
    "edge": Column("Edge", "A known interaction between two genes' proteins."),
    "hops": Column("Hops", "The fewest edges from a focus gene.", ".0f"),
    "community": Column("Community", "Named after the genes that have most kept edges within it."),
    "community_genes": Column("Genes", "How many genes it holds.", ",d"),
    "community_edges": Column("Edges", "The edges within it, whatever their curvature.", ",d"),
    "members": Column("Members", "Its genes, from the one with most kept edges.", wide=True),
    "height": Column("Joins at", "The height in the module tree at which it joins.", ",.0f"),
    "critical": Column(
        "Critical κ",
        "Curvature at the critical scale. Above 0, the two genes' surroundings are closer than the "
        "genes themselves; below 0, the edge is a bridge. It does not measure co-expression.",
        "+.3f",
    ),
    "average": Column(
        "Average κ", "Curvature averaged over scales up to the critical one.", "+.3f"
    ),
    "wiring": Column(
        "Wiring κ",
        "What wiring predicts: the edge's mean critical curvature when the strengths are shuffled "
        "over the edges.",
        "+.2f",
    ),
    "excess": Column(
        "Excess κ",
        "Critical curvature less what wiring predicts. It mostly follows the edge's own |r|, the "
        "weaker the higher, and noise has it too: it is no test.",
        "+.2f",
    ),
    "part": Column("Part", "Wiring, own correlation and surroundings add up to what is observed."),
    "amount": Column("Part of κ", "How much of the critical curvature it gives.", "+.2f"),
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
    "critical_after": Column(
        "After", "Critical curvature after the knockouts and dampening.", "+.3f"
    ),
    "critical_scale": Column(
        "Critical scale", "The last scale before an edge of the largest piece reaches 0.75.", ".3g"
    ),
    "passing": Column(
        "Edges passing", "Edges whose critical curvature is at least the threshold.", ",d"
    ),
    "passes": Column("Passes", "Whether the filter keeps this edge."),
    "partner": Column("Partner", "The gene at the edge's other end."),
    "rank": Column("Rank", "Edges left when the filter is about to remove this one.", ",d"),
}
