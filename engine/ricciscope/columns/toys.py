"""Columns of the simulated examples."""

from ricciscope.columns.column import Column
from ricciscope.columns.stats import STATISTICS

TOYS = {
    "bridge": Column("Bridge", "Whether the edge joins the two communities."),
    "path": Column("Path", "From a neighbour of A to a neighbour of B."),
    "mass": Column("Mass", "The share of A's mass that takes this path.", ".3f"),
    "path_length": Column("Length", "The path's edges.", "d"),
    "time": Column("Time", "Time since the start.", ".2f"),
    "topology": Column("Wiring", "How the genes are joined."),
    "mean_curvature": STATISTICS["mean_curvature"],
    "entropy_rate": Column(
        "Entropy rate", "How uncertain a random walk's next step is, in the long run.", ".3f"
    ),
    "walk_step": Column("Step", "Steps that the random walk has taken.", "d"),
    "unmixed": Column(
        "Hops from equilibrium", "W1 from where the walk is to where it settles.", ".2f"
    ),
}
