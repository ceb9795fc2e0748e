import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import reference
import ricciscope as rs
from ricciscope.perturb.effects import dampening_strengths


@given(seed=st.integers(0, 10**6))
def test_effects_match_an_edited_graph(seed):
    graph = reference.random_network(seed, size=15)
    edge, pairs = next(iter(graph.edges)), [("G1", "G2"), ("G3", "G4")]
    edited = graph.copy()
    edited.edges[edge]["strength"] = 1e-6
    edited.remove_node("G0")
    effect = rs.perturbation_effect(graph, pairs, knock_out=["G0"], dampen={edge: 1e-6})
    for pair in pairs:
        if nx.has_path(edited, *pair):
            expected = reference.one_step(edited, [pair]) - reference.one_step(graph, [pair])
            assert effect.loc[pair, "delta"] == pytest.approx(expected.item(), rel=1e-9, abs=1e-9)
        else:
            assert effect.loc[pair, "outcome"] == "disconnected"


def test_outcomes_without_a_number():
    pairs = [("A", "B"), ("A", "C"), ("F", "G")]
    effect = rs.perturbation_effect(nx.path_graph("ABCDEFG"), pairs, knock_out=["B"])
    assert list(effect["outcome"]) == ["pair removed", "disconnected", "no effect"]
    assert list(effect["delta"].isna()) == [True, True, False]


def test_knocking_out_every_edge_is_no_error():
    effect = rs.perturbation_effect(nx.path_graph("ABC"), [("A", "C")], knock_out=["B"])
    assert effect["outcome"].item() == "disconnected"


def test_dampening_steps():
    steps = dampening_strengths(0.5)
    np.testing.assert_allclose(steps[[0, 1, 2, 3, 4, 8]], np.linspace(0.5, 1e-6, 6))
    np.testing.assert_allclose(np.diff(np.log(steps[4:]), 2), 0, atol=1e-12)
    assert dampening_strengths(1e-5)[-1] == pytest.approx(1e-7)


def test_only_an_edge_can_be_dampened():
    with pytest.raises(rs.RicciScopeError, match="A and C have no edge"):
        rs.dampening_curve(nx.path_graph("ABC"), ("A", "C"), [("A", "B")])
