from collections import Counter
from itertools import permutations
from types import SimpleNamespace

import networkx as nx
import numpy as np
import pytest
from scipy import stats

import reference
import ricciscope as rs
from ricciscope.errors import InputError
from ricciscope.narrative.wiring import of_parts
from ricciscope.network.arrays import as_arrays
from ricciscope.perturb.effects import Perturbation
from ricciscope.stats.wiring import (
    ROUND,
    CurvatureParts,
    curvature_parts,
    shuffled_curvature,
    shuffler,
)
from ricciscope.study.analyses import GroupNetwork


@pytest.fixture(scope="module")
def network(graph, cohort):
    return rs.weight_network(cohort(12, 0), graph)


def with_strengths(network, strengths):
    return reference.with_strength(network.copy(), dict(zip(network.edges, strengths, strict=True)))


def test_a_round_gives_each_edge_strengths_from_the_whole_range():
    path = nx.path_graph(2001)
    arrays = as_arrays(with_strengths(path, np.arange(1, 2001) / 2000))
    shuffle = shuffler(arrays, 0)
    drawn = np.array([shuffle(number).strengths for number in range(2 * ROUND)])
    assert (np.sort(drawn) == arrays.strengths).all()
    assert np.abs(np.sort(drawn[ROUND:], axis=0).T - (np.arange(ROUND) + 0.5) / ROUND).max() < 0.07
    assert np.abs(np.corrcoef(drawn, arrays.strengths) - np.eye(2 * ROUND + 1)).max() < 0.15


def test_shuffled_curvature_agrees_with_pot_on_any_workers(network):
    one, two = (shuffled_curvature(network, scale=0.7, shuffles=3, workers=n) for n in (1, 2))
    assert one.curvature.equals(two.curvature)
    last = with_strengths(network, shuffler(as_arrays(network), 0)(2).strengths)
    expected = np.array(reference.dynamic(last, 0.7))
    assert np.allclose(one.curvature[2], expected)
    assert one.passing(0.3)[2] == (expected >= 0.3).sum()


def test_a_kept_edge_leaves_the_others_uniformly_shuffled():
    arrays = as_arrays(with_strengths(nx.path_graph(5), [0.1, 0.2, 0.3, 0.4]))
    shuffle = shuffler(arrays, 0, keeping=1)
    seen = Counter(tuple(shuffle(number).strengths) for number in range(1200))
    assert set(seen) == {(a, 0.2, b, c) for a, b, c in permutations([0.1, 0.3, 0.4])}
    assert stats.chisquare(list(seen.values())).pvalue > 0.01


@pytest.mark.slow
def test_the_parts_are_the_means_over_every_permutation():
    paw, strengths = nx.Graph(["AB", "AC", "BC", "CD"]), [0.9, 0.3, 0.05, 0.6]
    every = {
        order: reference.dynamic(with_strengths(paw, order), 0.5)[2]
        for order in permutations(strengths)
    }
    observed, wiring = every[tuple(strengths)], np.mean(list(every.values()))
    kept = np.mean([value for order, value in every.items() if order[2] == 0.05])
    found = curvature_parts(with_strengths(paw, strengths), ("C", "B"), scale=0.5)
    assert found.observed == pytest.approx(observed) == found.parts().sum()
    assert list(found.parts()) == pytest.approx([wiring, kept - wiring, observed - kept], abs=0.01)
    assert min(found.parts().abs()) > 0.02  # or the tolerance would hide a missing part


@pytest.mark.slow
def test_an_edge_has_one_wiring_value_however_it_is_asked_for(network):
    critical = rs.critical_curvature(network)
    found = curvature_parts(network, ("G3", "G0"), shuffles=ROUND)
    assert found.observed == pytest.approx(critical.critical["G0", "G3"])
    whole = shuffled_curvature(network, scale=critical.critical_scale)
    assert found.wiring == pytest.approx(whole.wiring["G0", "G3"], abs=1e-9)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("edge", "expected"),
    [(("EWSR1", "FLI1"), [-0.33, 0.60, 0.01]), (("FLI1", "ETV6"), [-0.09, 0.29, 0.00])],
)
def test_the_papers_edges_pass_for_their_own_weak_correlation(ewing, edge, expected):
    """The reference values are from 200 independent shuffles, with a standard error of 0.02."""
    network = GroupNetwork(ewing, "EWS")
    assert list(network.parts(edge).parts()) == pytest.approx(expected, abs=0.04)
    assert "owes most to its own weak correlation" in of_parts(network, edge)


@pytest.mark.parametrize(
    ("parts", "said"),
    [
        ((0.3, -0.1, 0.001), "+0.20 owes most to the wiring: wiring gives +0.30, "),
        ((0.3, -0.1, 0.001), "takes away 0.10, and its surroundings add next to nothing."),
        ((0.3, -0.1, -0.4), "−0.20 owes most to its surroundings"),
        ((0.2, 0.21, 0.0), "+0.41 has no one main source"),
        ((-0.3, 0.301, 0.0), "of 0.00 has no one main source"),
    ],
)
def test_the_sentence_names_a_main_source_only_if_there_is_one(network, parts, said):
    found = CurvatureParts(sum(parts), *parts, {})
    critical = SimpleNamespace(network=as_arrays(network))
    group = SimpleNamespace(parts=lambda _: found, critical=critical, perturbation=Perturbation())
    assert said in of_parts(group, ("G0", "G3"))


@pytest.mark.parametrize(
    ("options", "message"),
    [({"shuffles": 0}, "shuffles must"), ({"scale": -1}, "scale must"), ({"rng": -1}, "rng must")],
)
def test_bad_options_are_refused(network, options, message):
    with pytest.raises(InputError, match=message):
        curvature_parts(network, ("G0", "G3"), **options)


def test_a_pair_without_an_edge_has_no_parts(network):
    with pytest.raises(InputError, match="have no edge"):
        curvature_parts(network, next(nx.non_edges(network)))
