"""Columns of the simulated examples."""

from ricciscope.columns.column import Column

TOYS = {
    "bridge": Column("Bridge", "Whether the edge joins the two communities."),
    "time": Column("Time", "Time since the start.", ".2f"),
    "topology": Column("Wiring", "How the genes are joined."),
    "entropy_rate": Column(
        "Entropy rate", "How uncertain a random walk's next step is, in the long run.", ".3f"
    ),
    "walk_step": Column("Step", "Steps that the random walk has taken.", "d"),
    "unmixed": Column(
        "Hops from equilibrium", "W1 from where the walk is to where it settles.", ".2f"
    ),
}
