import networkx as nx
import numpy as np
import pandas as pd
import pytest


@pytest.fixture(scope="session")
def graph():
    return nx.relabel_nodes(nx.powerlaw_cluster_graph(16, 3, 0.7, seed=1), "G{}".format)


@pytest.fixture(scope="session")
def cohort(graph):
    """Draws simulated patients from one population, in which genes follow two hidden factors."""
    loadings = np.random.default_rng(0).normal(0, 0.7, (len(graph), 2))

    def draw(size, rng):
        rng = np.random.default_rng(rng)
        values = 8 + loadings @ rng.normal(size=(2, size)) + rng.normal(size=(len(graph), size))
        return pd.DataFrame(values, list(graph), [f"P{i}" for i in range(size)])

    return draw
