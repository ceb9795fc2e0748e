from itertools import combinations
from threading import Event

import networkx as nx
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import reference
import ricciscope as rs
from ricciscope.jobs.context import StoppedError, changed
from ricciscope.network.arrays import as_arrays
from ricciscope.perturb.candidate_map import candidate_map
from ricciscope.perturb.doubles import double_knockouts
from ricciscope.perturb.explanation import explain_knockout
from ricciscope.perturb.ranking import Screen
from ricciscope.perturb.screens import edge_screen, knockout_screen, plan_knockout_screen
from ricciscope.study import screens
from viewing import from_the_cache

PAIRS = [("G0", "G1"), ("G2", "G1")]
CASES = {"seed": st.integers(0, 10**6), "kind": st.sampled_from(reference.KINDS)}
PAPER = (
    "AKT1 AR BARD1 BRCA1 BTK CREBBP CRKL DDX5 ERCC5 ERG ESR1 GAB2 HERPUD1 HMGA1 HSP90AA1 JUN KEL "
    "MAPK1 MTCP1 NCOA1 NCOA3 NDRG1 PCBP1 POU5F1 RB1 SERP2 SETDB1 SMAD4 SOS1 STAT1 SYK TAF1 WAS "
    "YY1AP1"
)


def plain_delta(graph, *, without=(), dampen=None):
    edited = graph.copy()
    edited.remove_nodes_from(without)
    if dampen:
        edited.edges[dampen]["strength"] = min(1e-6, graph.edges[dampen]["strength"] / 100)
    after = [
        reference.one_step(edited, [pair]).item() if nx.has_path(edited, *pair) else np.nan
        for pair in PAIRS
    ]
    return after - reference.one_step(graph, PAIRS)


def assert_close(found, expected):
    np.testing.assert_allclose(found, np.reshape(expected, np.shape(found)), rtol=1e-7, atol=1e-8)


@pytest.mark.slow
@settings(max_examples=40)
@given(**CASES)
def test_screens_match_editing_the_graph(seed, kind):
    graph = reference.random_network(seed, kind, size=16)
    genes, edges = knockout_screen(graph, PAIRS), edge_screen(graph, PAIRS)
    assert list(genes.columns) == list(edges.columns) == PAIRS
    assert list(genes.index) == list(graph)[3:]
    assert list(edges.index) == [edge for edge in graph.edges if edge not in nx.bridges(graph)]
    assert_close(genes, [plain_delta(graph, without=[gene]) for gene in genes.index])
    assert_close(edges, [plain_delta(graph, dampen=edge) for edge in edges.index])


@given(seed=st.integers(0, 10**6), edges=st.integers(1, 80))
def test_the_bridges_of_every_piece_are_left_out(seed, edges):
    graph = nx.gnm_random_graph(40, edges, seed=seed)
    screened, bridges = edge_screen(graph, [next(iter(graph.edges))]), list(nx.bridges(graph))
    assert list(screened.index) == [edge for edge in graph.edges if edge not in bridges]


def test_a_pair_of_hubs():
    graph = reference.with_strength(nx.gnp_random_graph(130, 0.3, seed=1))
    for (a, b), value in zip(graph.edges, np.random.default_rng(0).random(10**4), strict=False):
        graph.edges[a, b]["strength"] = value
    found = knockout_screen(graph, [(0, 1)], workers=2).iloc[::4]
    assert_close(
        found,
        [rs.perturbation_effect(graph, [(0, 1)], knock_out=[g])["delta"] for g in found.index],
    )


@pytest.mark.parametrize("span", [0, 20], ids=["all ties", "twenty orders of magnitude"])
def test_mended_flows_equal_fresh_ones_beside_another_piece(span):
    graph = nx.disjoint_union(nx.grid_2d_graph(5, 5), nx.cycle_graph(4))
    strengths = 10 ** np.random.default_rng(0).uniform(-span, 0, graph.number_of_edges())
    nx.set_edge_attributes(graph, dict(zip(graph.edges, strengths, strict=True)), "strength")
    found = double_knockouts(graph, [(6, 18)], genes=[1, 7, 11, 12, 13, 17, 26]).joint
    fresh = [rs.perturbation_effect(graph, [(6, 18)], knock_out=two) for two in found.index]
    assert_close(found, [effect["delta"] for effect in fresh])


@settings(max_examples=10)
@given(**CASES)
def test_doubles_match_editing_the_graph(seed, kind):
    graph = reference.random_network(seed, kind, size=11)
    genes = list(graph)[3:]
    found = double_knockouts(graph, PAIRS, genes=genes)
    assert_close(found.joint, [plain_delta(graph, without=two) for two in combinations(genes, 2)])
    excess = found.joint.loc[("G4", "G7")] - found.single.loc[["G4", "G7"]].sum(skipna=False)
    assert_close(excess, [found.matrix(pair).loc["G7", "G4"] for pair in PAIRS])


@settings(max_examples=30)
@given(**CASES)
def test_an_explanation_is_a_cheapest_transport_along_edges(seed, kind):
    graph = reference.random_network(seed, kind, size=14)
    found = explain_knockout(graph, PAIRS[0], ["G5"])
    assert_close(found.delta, plain_delta(graph, without=["G5"])[0])
    assert not found.sentence.endswith(": .")
    for state in filter(None, [found.before, found.after]):
        assert (state.path[0], state.path[-1]) == PAIRS[0]
        for end, side in (("origin", "mass_a"), ("destination", "mass_b")):
            moved = state.moves.groupby(end)["mass"].sum().reindex(state.masses.index, fill_value=0)
            assert_close(moved.astype(float) + state.masses["stays"], state.masses[side])
        for path, length in zip(state.moves["path"], state.moves["path_length"], strict=True):
            steps = [graph.edges[edge]["strength"] ** -0.5 for edge in nx.utils.pairwise(path)]
            assert sum(steps) == pytest.approx(length)
            assert state is found.before or "G5" not in path


def test_sentences_name_the_cause():
    ring = nx.cycle_graph("ABCDE")
    assert explain_knockout(ring, ("A", "B"), ["D"]).sentence.endswith(
        "no effect on the one-step curvature of A–B."
    )
    assert explain_knockout(ring, ("A", "B"), ["A"]).sentence.endswith(
        "removes the pair A–B itself."
    )
    assert "A–C disconnected" in explain_knockout(ring, ("A", "C"), ["B", "D"]).sentence
    lost = explain_knockout(ring, ("A", "C"), ["B"]).sentence
    assert "A loses its neighbour B (50% of its mass)" in lost
    assert "two genes gets longer (from 2.000 to 3.000)" in lost
    longer = nx.cycle_graph("APXQBRYS")
    assert (
        "no neighbour is lost, but 50% of the mass"
        in explain_knockout(longer, ("A", "B"), ["X"]).sentence
    )


def test_disconnection_comes_first():
    graph = nx.Graph(["AB", "BC", "AD", "CE", "EF"])
    screen = Screen(knockout_screen(graph, [("A", "C"), ("C", "E")]), graph)
    assert screen.candidates["disconnects"].to_dict() == {"B": "A–C", "D": ""}
    assert screen.candidates.index[0] == "B"
    assert list(screen.ranked(("C", "A"))["outcome"].items()) == [
        ("B", "disconnected"),
        ("D", "raised"),
    ]
    assert screen.summary().loc["A–C"].tolist() == [3, 1, 0, 1]


def test_two_spare_paths_disconnect_only_together():
    found = double_knockouts(nx.Graph(["AB", "BC", "CD", "DA", "AE"]), [("A", "C")])
    first = found.table(("A", "C")).iloc[0]
    assert (set(first.name), first["outcome"]) == ({"B", "D"}, "disconnected")


def test_a_network_with_nothing_to_screen():
    graph, pairs = nx.path_graph("AB"), [("A", "B"), ("B", "A")]
    for delta in (knockout_screen(graph, pairs), edge_screen(graph, pairs)):
        assert delta.shape == (0, 1)
        assert Screen(delta, graph).candidates.empty
        assert Screen(delta, graph).ranked(("A", "B")).empty
    assert double_knockouts(graph, pairs).matrix(("A", "B")).empty


@pytest.mark.parametrize(
    ("pairs", "message"),
    [([], "Choose a pair"), ([("A", "X")], "No path joins A–X"), ([("A", "Q")], "Q is not in")],
)
def test_pairs_that_cannot_be_watched(pairs, message):
    with pytest.raises(rs.RicciScopeError, match=message):
        knockout_screen(nx.Graph(["AB", "XY"]), pairs)


def test_a_chunk_ends_when_it_is_no_longer_wanted():
    job, stop = plan_knockout_screen(nx.complete_graph("ABCD"), [("A", "B")]), Event()
    compute = job.prepare(1)
    stop.set()
    with changed(stops=(stop,)), pytest.raises(StoppedError):
        compute(job.chunks[0])


def test_the_map_rings_its_candidates_with_as_many_genes_as_fit():
    graph = nx.Graph(["AB", "AC", "BC", "CD", "CE", "CF", "FG"])
    screen = Screen(knockout_screen(graph, [("A", "B")]), as_arrays(graph))
    found = candidate_map(screen, most_around=2, most_edges=4)
    assert found.genes["central"].to_dict() == dict.fromkeys("ABC", True) | dict.fromkeys(
        "DE", False
    )
    assert (found.spare_genes, found.spare_edges, len(found.network.edges)) == (1, 1, 4)
    reach = np.hypot(found.genes["x"], found.genes["y"])
    assert reach[list("DE")].min() > reach[list("ABC")].min()
    bare = candidate_map(screen, most_around=0, most_edges=4)
    assert (list(bare.genes.index), bare.spare_genes, bare.spare_edges) == (list("ABC"), 0, 0)


def test_the_papers_34_genes(ewing):
    screen = screens.knockouts(ewing)
    assert sorted(screen.candidates.index) == PAPER.split()
    assert [len(screen.ranked(pair)) for pair in screen.pairs] == [28, 10, 28]
    assert screen.candidates["hops"].value_counts().to_dict() == {1: 18, 2: 16}
    assert (len(screen.delta), (screen.hops == 2).sum()) == (672, 155)
    assert screen.candidates.index[0] == "ERG"
    assert_close(screen.delta.loc["ERG"], [0.13027968, 0.72147884, -0.07068568])
    assert_close(screen.delta.loc["JUN"], [-0.09350569, -0.16017720, -0.03167799])
    with from_the_cache():
        assert screens.knockouts(ewing).delta.equals(screen.delta)
    ranked = screen.ranked(("FLI1", "ETV6"))
    assert ranked.loc["ERG", ["outcome", "place", "direct"]].tolist() == ["raised", 1, True]
    assert ranked["delta"][ranked["outcome"] == "lowered"].is_monotonic_increasing
    sentence = screens.explanation(ewing, None, ("FLI1", "ETV6"), ["ERG"]).sentence
    assert "from −0.367 to +0.355: FLI1 loses its neighbour ERG" in sentence


def test_the_49_edges(ewing):
    screen = screens.dampenings(ewing)
    assert (len(screen.candidates), len(screen.delta)) == (49, 2667 - 153)
    assert [len(screen.ranked(pair)) for pair in screen.pairs] == [36, 15, 36]
    edge = next(edge for edge in screen.delta.index if set(edge) == {"ETV6", "CRKL"})
    assert_close(screen.delta.loc[edge], [-0.00574379, 0.12042161, -0.01001061])
    curves = screens.top_curves(screen, ("FLI1", "ETV6")).set_index("edge")
    expected = rs.dampening_curve(ewing.arrays(), edge, [("FLI1", "ETV6")])
    assert_close(
        curves.loc["–".join(sorted(edge)), ["strength", "one_step"]], expected.reset_index()
    )
