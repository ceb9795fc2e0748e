import networkx as nx
import numpy as np
import pytest
from scipy import stats

import reference
import ricciscope as rs
from ricciscope.errors import InputError
from ricciscope.network.flow import ricci_flow
from ricciscope.transport.on_graph import flow_graph, transport_costs


@pytest.mark.slow
def test_flow_evens_out_the_ewing_network(ewing):
    spread = ricci_flow(ewing.network()).spread
    assert list(spread[[0, 20]].round(3)) == [0.214, 0.016]


def test_lengths_move_and_measures_stay():
    graph = reference.random_network(3, size=15)
    result = ricci_flow(graph, rounds=2)
    strengths = nx.to_numpy_array(graph, weight="strength")
    measures = (np.eye(15) + strengths / strengths.sum(axis=1, keepdims=True)) / 2
    nx.set_edge_attributes(graph, (result.lengths[2] ** -2).to_dict(), "strength")
    expected = reference.curvatures(graph, measures, reference.distances(graph), graph.edges)
    assert np.allclose(result.curvature[2], expected)
    assert np.allclose(result.lengths.sum(), result.lengths[0].sum())
    assert np.ptp(result.lengths[2] / result.lengths[1] / (1 - result.curvature[1] / 2)) < 1e-12
    with pytest.raises(InputError, match="rounds must"):
        ricci_flow(graph, rounds=0)


@pytest.mark.parametrize(("alpha", "expected"), [(1.0, 0.6321), (0.1, 0.0952)])
def test_ornstein_uhlenbeck(alpha, expected):
    line = np.linspace(-8, 8, 801)
    path = flow_graph(801, np.array(nx.path_graph(801).edges), np.diff(line))
    mu, nu = stats.norm.pdf(line, np.exp(-alpha) * np.array([[0.0], [1.0]]), 0.5)
    cost = transport_costs(path, (mu / mu.sum() - nu / nu.sum())[None, None])
    assert 1 - cost.item() == pytest.approx(expected, abs=5e-5)


def test_positive_curvature_contracts_the_walk():
    graph = nx.complete_graph(6)
    strengths = np.random.default_rng(0).uniform(0.2, 1, 15)
    nx.set_edge_attributes(graph, dict(zip(graph.edges, strengths, strict=True)), "strength")
    least = rs.pair_curvature(graph, metric="hop").min()
    weights, hops = nx.to_numpy_array(graph, weight="strength"), 1 - np.eye(6)
    walk, rest = weights / weights.sum(axis=1)[:, None], weights.sum(axis=1) / weights.sum()
    steps = [np.linalg.matrix_power(walk, count)[0] for count in range(5)]
    far = np.array([reference.wasserstein(mu, rest, hops) for mu in steps])
    assert least > 0
    assert (far[1:] <= (1 - least) * far[:-1]).all()
