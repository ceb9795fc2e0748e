"""Each sample's own curvature, against a POT loop and the values published for Freije."""

import tracemalloc

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import reference
from ricciscope.errors import InputError, UnknownGeneError
from ricciscope.io.expression.scales import infer_scale
from ricciscope.io.tables.r_data import read_r_data
from ricciscope.jobs import run
from ricciscope.stats import per_sample
from ricciscope.stats.levels import levels_on
from ricciscope.stats.per_sample import (
    plan_shuffled,
    sample_curvature,
    sample_edge_curvature,
    sample_gene_curvature,
)
from ricciscope.transport.paths import FAR

metrics = pytest.mark.parametrize("metric", ["hop", "weighted"])
KINDS = ["alike", "unlike", "ties", "zeros"]


def cohort(graph, samples, seed=0, kind="alike"):
    rng, shape = np.random.default_rng(seed), (len(graph), samples)
    values = {
        "alike": rng.uniform(4, 12, (len(graph), 1)) + rng.uniform(-1, 1, shape),
        "unlike": 10 ** rng.uniform(-3, 1.3, shape),
        "ties": rng.integers(1, 3, shape),
        "zeros": rng.uniform(1, 12, shape) * rng.integers(2, size=shape),
    }[kind]
    return pd.DataFrame(values, list(graph)).add_prefix("P")


def walk(sample, graph):
    mass = nx.to_numpy_array(graph, weight=None) * sample[list(graph)].to_numpy().clip(1e-12)
    return mass / mass.sum(axis=1, keepdims=True)


def pot_loop(sample, graph, metric, edges=None):
    steps = walk(sample, graph)
    weighted = nx.from_numpy_array((steps + steps.T) / 2, edge_attr="strength")
    costs = reference.distances(weighted, metric)
    return reference.curvatures(graph, steps, costs, edges or graph.edges)


def assert_agrees(expression, graph, metric, edges=None, tolerance=1e-9):
    found = sample_edge_curvature(expression, graph, metric=metric)
    assert list(found.index) == list(graph.edges)
    assert list(found) == list(expression)
    for name, sample in expression.items():
        expected = pot_loop(sample, graph, metric, edges)
        np.testing.assert_allclose(found[name][edges or slice(None)], expected, atol=tolerance)


@pytest.mark.slow
@metrics
@pytest.mark.parametrize("kind", KINDS)
@settings(max_examples=10)
@given(seed=st.integers(0, 10**6))
def test_edges_agree_with_a_pot_loop(metric, kind, seed):
    graph = reference.random_network(seed)
    assert_agrees(cohort(graph, 5, seed, kind), graph, metric)


@pytest.mark.slow
@metrics
@pytest.mark.parametrize("kind", ["alike", "unlike"])
def test_neighbourhoods_of_more_than_a_word_agree(metric, kind):
    rng, graph = np.random.default_rng(0), nx.random_labeled_tree(250, seed=1)
    graph.add_edges_from((hub, 4 + at) for hub in range(4) for at in rng.permutation(246)[:130])
    hubs = list(nx.complete_graph(4).edges)
    graph.add_edges_from(hubs)
    assert_agrees(cohort(graph, 4, kind=kind), graph, metric, hubs)


@metrics
@pytest.mark.parametrize(
    "graph", [nx.path_graph(2), nx.star_graph(5), nx.complete_graph(6), nx.path_graph(FAR + 2)]
)
def test_the_smallest_the_densest_and_the_longest_networks_agree(metric, graph):
    assert_agrees(cohort(graph, 2, kind="unlike"), graph, metric)


@metrics
def test_a_sample_has_the_same_values_in_any_company(metric, monkeypatch):
    graph = reference.random_network(5, size=30)
    expression = cohort(graph, 140)
    together = sample_edge_curvature(expression, graph, metric=metric)
    monkeypatch.setitem(per_sample._SOLVES_AT_ONCE, metric, 1)
    monkeypatch.setattr(per_sample, "_HOP_SOLVES_PER_CHUNK", 16)
    monkeypatch.setattr(per_sample, "_FEWEST_AT_ONCE", 1)
    alone = sample_edge_curvature(expression.iloc[:, ::-1], graph, metric=metric, workers=2)
    np.testing.assert_allclose(alone[list(together)], together, rtol=0, atol=1e-12)
    means = per_sample.sample_curvature(expression, graph, metric=metric)
    np.testing.assert_allclose(means, together.mean(), rtol=0, atol=1e-12)


@metrics
def test_genes_and_means_follow_from_the_edges(metric):
    graph = reference.random_network(2, size=25)
    expression = cohort(graph, 3)
    edges = sample_edge_curvature(expression, graph, metric=metric)
    genes = sample_gene_curvature(edges, expression, graph)
    for name, sample in expression.items():
        nx.set_edge_attributes(graph, edges[name].to_dict(), "curvature")
        expected = (nx.to_numpy_array(graph, weight="curvature") * walk(sample, graph)).sum(axis=1)
        np.testing.assert_allclose(genes.loc[list(graph), name], expected, atol=1e-12)
    np.testing.assert_allclose(sample_curvature(expression, graph, metric=metric), edges.mean())
    with pytest.raises(InputError, match="must be all that"):
        sample_gene_curvature(edges.iloc[1:], expression, graph)


@metrics
def test_a_shuffle_is_the_curvature_of_the_same_rows_under_other_names(metric):
    graph = reference.random_network(4, size=20)
    expression, edge = cohort(graph, 3), list(graph.edges)[7]
    levels = levels_on(expression, graph)
    shuffled = pd.DataFrame(levels.shuffled(1, 9).weights.T, list(graph), expression.columns)
    assert sorted(shuffled.to_numpy().tolist()) == sorted(expression.to_numpy().tolist())
    edges = sample_edge_curvature(shuffled, graph, metric=metric)
    genes = sample_gene_curvature(edges, shuffled, graph)
    for part, expected in (
        (None, edges.mean()),
        (edge[0], genes.loc[edge[0]]),
        (edge[::-1], edges.loc[edge]),
    ):
        found = run(plan_shuffled(levels, part, metric, shuffles=3, rng=9))
        np.testing.assert_allclose(found.loc[1], expected, atol=1e-12)
    draws = [levels.shuffled(*given).weights.tobytes() for given in ((0, 9), (1, 9), (1, 8))]
    assert len({levels.weights.tobytes(), *draws}) == 4


def test_the_means_of_a_large_cohort_never_hold_all_its_edges():
    graph = nx.gnm_random_graph(60, 900, seed=0)
    expression = cohort(graph, 2000)
    sample_curvature(expression.iloc[:, :2], graph)  # loads the kernel
    tracemalloc.start()
    sample_curvature(expression, graph, workers=1)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 8 * 900 * 2000 / 2


@pytest.mark.parametrize("analysis", [sample_curvature, sample_edge_curvature])
@pytest.mark.parametrize("form", ["by gene", "by sample", "log ratios", "one sample"])
def test_values_that_the_importer_calls_centred_are_refused(analysis, form):
    graph = reference.random_network(1, size=39)
    values = cohort(graph, 12)
    centred = {
        "by gene": values.sub(values.mean(axis=1), axis=0).div(values.std(axis=1), axis=0),
        "by sample": (values - values.mean()) / values.std(),
        "log ratios": (values - 8) / 3,  # against a common reference, so no gene's mean is 0
        "one sample": values[["P0"]].sub(values["P1"], axis=0),
    }[form]
    assert infer_scale(centred)[0] == "centred"
    with pytest.raises(InputError, match="centred on 0"):
        analysis(centred, graph)


def test_a_stated_scale_lets_low_logarithms_through_but_no_centred_genes():
    graph = reference.random_network(1, size=39)
    low = (cohort(graph, 12) - 8) / 3
    assert levels_on(low, graph, scale_is_known=True).weights.shape == (12, 39)
    with pytest.raises(InputError, match="centred on 0"):
        levels_on(low.sub(low.mean(axis=1), axis=0), graph, scale_is_known=True)


def test_log_values_with_some_negatives_are_taken_as_amounts():
    graph = reference.random_network(1, size=20)
    values = cohort(graph, 3) - 6
    assert (values < 0).any(axis=None)
    expected = sample_edge_curvature(np.log2(2**values + 1), graph)
    np.testing.assert_allclose(sample_edge_curvature(values, graph), expected, atol=1e-12)


def test_bad_input_names_its_cause():
    graph = reference.random_network(1, size=10)
    values = cohort(graph, 2)
    with pytest.raises(InputError, match="metric must be"):
        sample_edge_curvature(values, graph, metric="hops")
    with pytest.raises(InputError, match="no sample"):
        sample_edge_curvature(values.iloc[:, :0], graph)
    with pytest.raises(InputError, match="shuffles must be"):
        plan_shuffled(levels_on(values, graph), shuffles=0)
    with pytest.raises(UnknownGeneError, match="TP53"):
        plan_shuffled(levels_on(values, graph), "TP53", shuffles=1)


@pytest.mark.slow
def test_freije_has_its_reference_values(public_file):
    graph = nx.read_graphml(public_file("dyno_graph.graphml"))
    graph = nx.relabel_nodes(graph, dict(graph.nodes(data="name")))  # no symbol is renewed
    expression = read_r_data(public_file("Freije.Rds"))["expr"].iloc[:, 8:].T
    hop = sample_edge_curvature(expression, graph)
    assert hop.shape == (2551, 85)
    assert hop["GSM99432"].mean() == pytest.approx(-0.28813353, abs=1e-8)
    first = expression.iloc[:, 2::-1]  # so that its solves start from another patient's
    weighted = sample_edge_curvature(first, graph, metric="weighted")["GSM99432"]
    assert weighted.mean() == pytest.approx(-0.38639455, abs=1e-8)
    by_genes = {frozenset(edge): value for edge, value in weighted.items()}
    assert by_genes[frozenset(["EWSR1", "FLI1"])] == pytest.approx(-1.17870913, abs=1e-8)
    assert by_genes[frozenset(["TP53", "MDM2"])] == pytest.approx(0.30402869, abs=1e-8)
