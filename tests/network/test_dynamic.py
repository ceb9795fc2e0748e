import networkx as nx
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.cluster import hierarchy
from scipy.spatial.distance import squareform

import reference
import ricciscope as rs
from ricciscope.network.critical import finish_sweep
from ricciscope.network.filtering import attachment, filter_profile

seeds = st.integers(0, 10**6)


@pytest.mark.parametrize("kind", reference.KINDS)
@settings(max_examples=20)
@given(seed=seeds)
@pytest.mark.slow
def test_agrees_with_expm_and_pot(kind, seed):
    graph = reference.random_network(seed, kind)
    found = rs.dynamic_curvature(graph, scales=[0.01, 0.8, 40]).curvature
    assert list(found.index) == list(graph.edges)
    for scale in found:
        np.testing.assert_allclose(
            found[scale], reference.dynamic(graph, scale), rtol=1e-9, atol=1e-9
        )


def test_closed_forms():
    complete = rs.dynamic_curvature(nx.complete_graph(5))
    expected = 1 - np.exp(-complete.scales * 5 / 4)
    np.testing.assert_allclose(complete.curvature, [expected] * 10, atol=1e-12)
    cube = rs.dynamic_curvature(nx.hypercube_graph(4))
    np.testing.assert_allclose(cube.curvature, [1 - np.exp(-cube.scales / 2)] * 32, atol=1e-12)


def test_a_network_in_pieces():
    graph = nx.disjoint_union(*(reference.random_network(seed, size=12) for seed in (1, 2)))
    expected = reference.dynamic(graph, 2.0)
    graph.add_node("alone")
    np.testing.assert_allclose(
        rs.dynamic_curvature(graph, scales=[2.0]).curvature[2.0], expected, atol=1e-9
    )


def test_workers_change_no_digit_and_progress_ends_complete():
    graph, reports = reference.random_network(5, size=60), []
    one = rs.dynamic_curvature(graph, workers=1, progress=lambda *report: reports.append(report))
    assert one.curvature.equals(rs.dynamic_curvature(graph, workers=3).curvature)
    assert reports == [(done, len(reports) - 1) for done in range(len(reports))]


@pytest.mark.parametrize("scales", [[0.001, 0.002], [50, 60]])
def test_curves_come_back_without_a_critical_scale(scales):
    result = rs.dynamic_curvature(nx.complete_graph(4), scales=scales)
    assert result.curvature.shape == (6, 2)
    for name in ("critical", "critical_scale", "average"):
        with pytest.raises(rs.RicciScopeError, match="no critical scale"):
            getattr(result, name)


@pytest.mark.parametrize("scales", [[], [2, 1], [-1, 1], [np.nan], [1, np.inf], "wide"])
def test_bad_scales_are_refused(scales):
    with pytest.raises(rs.RicciScopeError, match="scale"):
        rs.dynamic_curvature(nx.complete_graph(4), scales=scales)


@settings(max_examples=10)
@given(seed=seeds)
@pytest.mark.slow
def test_the_short_sweep_gives_the_full_one(seed):
    graph = reference.random_network(seed, size=50)
    short, full = rs.critical_curvature(graph), rs.dynamic_curvature(graph)
    assert short.critical_scale == full.critical_scale
    np.testing.assert_allclose(short.average, full.average, atol=1e-11)
    np.testing.assert_allclose(finish_sweep(short).curvature, full.curvature, atol=1e-11)


@pytest.fixture(scope="module")
def result():
    return rs.critical_curvature(reference.random_network(11, size=25))


def test_modules_match_the_papers_loop(result):
    genes = list(result.network.genes)
    together = np.zeros((len(genes),) * 2)
    for step in range(int(result.average.max() / 1e-4) + 1):
        together += same_piece(result, result.average.to_numpy() >= step * 1e-4)
    expected = hierarchy.ward(squareform(together.max() - together))
    found = rs.gene_modules(result).linkage
    np.testing.assert_allclose(hierarchy.cophenet(found), hierarchy.cophenet(expected))


def same_piece(result, kept):
    pieces = result.network.edge_subgraph(kept).pieces
    return pieces[:, None] == pieces


@pytest.mark.parametrize("threshold", [-0.1, 0.1, 0.3])
def test_filter_summaries_match_networkx(result, threshold):
    left = nx.Graph(list(result.filter(threshold).index))
    counts = filter_profile(result).query("threshold >= @threshold").iloc[-1]
    assert list(counts) == [left.number_of_edges(), nx.number_connected_components(left)]
    start = next(iter(left))
    for hops in (1, 2, None):
        level = attachment(result, [start], hops=hops)
        near = nx.single_source_shortest_path_length(left, start, cutoff=hops)
        assert set(level.index[level >= threshold]) == set(near)
    for gene in set(result.network.genes) - {start}:
        path = rs.surviving_path(result, start, gene, threshold=threshold)
        assert len(path) == near.get(gene, -1) + 1
        assert not path or nx.is_path(left, path)
