"""Compiles the kernels ahead of time, so that no click waits for it."""

import networkx as nx
import numpy as np
import pandas as pd

from ricciscope.chunks import run
from ricciscope.network.critical import critical_curvature
from ricciscope.network.layout import plan_layout
from ricciscope.network.one_step import pair_curvature
from ricciscope.samples.distances import sample_distances


def compile_kernels() -> None:
    """Run each kernel on a toy. Only the first call after an install compiles; others load."""
    toy = nx.petersen_graph()
    run(plan_layout(critical_curvature(toy).network))
    pair_curvature(toy, metric="hop")
    sample_distances(pd.DataFrame(np.arange(1.0, 21.0).reshape(10, 2)), toy)
