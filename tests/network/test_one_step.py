from itertools import combinations

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import reference
import ricciscope as rs

seeds = st.integers(0, 10**6)


@pytest.mark.parametrize("kind", reference.KINDS)
@given(
    seed=seeds, metric=st.sampled_from(["weighted", "hop"]), idleness=st.sampled_from([0, 0.3, 1])
)
@pytest.mark.slow
def test_agrees_with_pot_for_edges_and_distant_pairs(kind, seed, metric, idleness):
    graph = reference.random_network(seed, kind)
    pairs = [*graph.edges, *list(combinations(graph, 2))[::23]]
    found = rs.pair_curvature(graph, pairs, metric=metric, idleness=idleness)
    assert list(found.index) == pairs
    expected = reference.one_step(graph, pairs, metric, idleness)
    np.testing.assert_allclose(found, expected, rtol=1e-9, atol=1e-9)


@pytest.mark.parametrize("alpha", [0, 0.1, 0.25, 0.5, 0.9])
def test_closed_forms(alpha):
    double_star = nx.Graph([(0, 1), (0, 2), (0, 3), (1, 4), (1, 5), (1, 6)])
    cases = [
        (nx.complete_graph(6), (0, 1), 1 - abs(alpha - (1 - alpha) / 5)),
        (nx.cycle_graph(4), (0, 1), min(2 * alpha, 1 - alpha)),
        (nx.cycle_graph(5), (0, 1), min(alpha, (1 - alpha) / 2)),
        (nx.cycle_graph(8), (0, 1), 0),
        (nx.grid_2d_graph(7, 7), ((3, 3), (3, 4)), 0),
        (double_star, (0, 1), 2 * (1 - alpha) * (1 / 3 + 1 / 4 - 1)),
        (double_star, (1, 4), min(2 * alpha, 2 * (1 - alpha) / 4)),
        (nx.hypercube_graph(4), ((0,) * 4, (1, 0, 0, 0)), min(2 * alpha, 2 * (1 - alpha) / 4)),
        (nx.barbell_graph(5, 0), (4, 5), 2 * (1 - alpha) * (2 / 5 - 1)),
    ]
    for graph, edge, expected in cases:
        found = rs.pair_curvature(reference.with_strength(graph), [edge], idleness=alpha)
        assert found.item() == pytest.approx(expected, abs=1e-12)


def test_weighted_triangle_under_hops():
    graph = nx.Graph()
    graph.add_weighted_edges_from([("A", "B", 0.9), ("A", "C", 0.3), ("B", "C", 0.6)], "strength")
    assert list(rs.pair_curvature(graph, metric="hop")) == pytest.approx([1 / 4, 2 / 3, 1 / 3])


@pytest.mark.parametrize("unit", [1e-12, 1e6])
def test_the_unit_of_strength_changes_nothing(unit):
    graph = reference.random_network(1, size=30)
    scaled = reference.with_strength(
        graph.copy(), {e: graph.edges[e]["strength"] * unit for e in graph.edges}
    )
    np.testing.assert_allclose(rs.pair_curvature(scaled), rs.pair_curvature(graph), atol=1e-12)
    curves = [rs.dynamic_curvature(g, scales=[0.1, 3]).curvature for g in (scaled, graph)]
    np.testing.assert_allclose(*curves, atol=1e-12)


def test_loops_and_repeated_or_reversed_edges_change_nothing():
    graph = reference.random_network(2, size=12)
    messy = nx.MultiDiGraph(graph)
    messy.add_edge("G0", "G0", strength=5.0)
    np.testing.assert_allclose(rs.pair_curvature(messy, graph.edges), rs.pair_curvature(graph))
    assert len(rs.pair_curvature(messy)) == graph.number_of_edges()
    messy.add_edge(*next(iter(graph.edges)), strength=7.0)
    with pytest.raises(rs.RicciScopeError, match="another strength"):
        rs.pair_curvature(messy)


def test_a_pair_across_pieces_has_no_number():
    graph = nx.Graph(["AB", "BC", "CA", "XY"])
    graph.add_node("Z")
    found = rs.pair_curvature(graph, [("A", "B"), ("A", "X"), ("Z", "A"), ("X", "Y")])
    np.testing.assert_array_equal(found, [0.5, np.nan, np.nan, 0.0])


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"pairs": [("g1", "G2")]}, "g1 is not in this network. Did you mean G1"),
        ({"pairs": [("G1", "G1")]}, "two different genes"),
        ({"pairs": ("G1", "G2")}, "not a pair"),
        ({"metric": "taxi"}, "metric"),
        ({"idleness": 1.5}, "idleness"),
        ({"workers": 0}, "workers"),
    ],
)
def test_bad_options_are_named(options, message):
    with pytest.raises(rs.RicciScopeError, match=message):
        rs.pair_curvature(reference.random_network(0, size=5), **options)


@pytest.mark.parametrize("strength", [0, -1, np.nan, np.inf, "strong", None])
def test_a_bad_strength_names_its_edge(strength):
    graph = reference.with_strength(nx.path_graph("ABC"))
    graph.edges["B", "C"]["strength"] = strength
    with pytest.raises(rs.RicciScopeError, match="B–C"):
        rs.pair_curvature(graph)


def test_a_weight_is_not_taken_for_a_strength():
    with pytest.raises(rs.RicciScopeError, match="could be a strength or a length"):
        rs.pair_curvature(nx.Graph([("A", "B", {"weight": 2.0})]))


@pytest.mark.parametrize(("typed", "hint"), [("MLL", ""), ("HER2", ""), ("fli-1", "FLI1")])
def test_only_another_spelling_of_a_gene_is_suggested(typed, hint):
    with pytest.raises(rs.RicciScopeError) as refusal:
        rs.pair_curvature(nx.path_graph(["MLLT1", "HERC2", "FLI1"]), [(typed, "FLI1")])
    assert str(refusal.value).partition("Did you mean ")[2].rstrip("?") == hint
