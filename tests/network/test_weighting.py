import networkx as nx
import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import ricciscope as rs
from ricciscope.network.arrays import as_arrays
from ricciscope.network.topology import measured_topology


def table(genes="ABCD", samples=12, seed=0):
    values = np.random.default_rng(seed).normal(8, 1, (len(genes), samples))
    return pd.DataFrame(values, list(genes), [f"s{n}" for n in range(samples)])


def plain_desensitised(x, y):
    left_out = np.array(
        [np.corrcoef(np.delete(x, n), np.delete(y, n))[0, 1] for n in range(len(x))]
    )
    keep = np.ones(len(x), bool)
    if left_out.var(ddof=1) > 0.03:
        keep = np.abs(left_out - left_out.mean()) <= 3 * left_out.std(ddof=1)
    return np.corrcoef(x[keep], y[keep])[0, 1]


@given(seed=st.integers(0, 10**6), samples=st.integers(4, 30))
def test_correlations_follow_the_plain_rule(seed, samples):
    expression = table(samples=samples, seed=seed)
    expression.loc[["A", "B"], "s1"] += 15
    for a, b, edge in rs.weight_network(expression, nx.complete_graph("ABCD")).edges(data=True):
        expected = plain_desensitised(*expression.loc[[a, b]].to_numpy())
        assert edge["r"] == pytest.approx(expected, abs=1e-10)
        assert edge["strength"] == max(abs(edge["r"]), 1e-4)


@pytest.mark.parametrize(("samples", "dropped"), [(10, ()), (12, ("s1",))])
def test_a_swaying_sample_is_dropped_only_in_a_large_enough_group(samples, dropped):
    expression = table(samples=samples)
    expression["s1"] += 30
    edge = rs.weight_network(expression, nx.Graph(["AB"])).edges["A", "B"]
    assert edge["dropped_samples"] == dropped


def test_a_gene_that_varies_in_one_sample_keeps_it():
    expression = table()
    expression.loc["A"] = [9.0] + [3.3] * 11
    edge = rs.weight_network(expression, nx.Graph(["AB"])).edges["A", "B"]
    assert edge["r"] == pytest.approx(expression.T.corr().loc["A", "B"])


def test_what_is_left_out_is_listed_and_a_constant_gene_warns():
    expression = table("ABCDEFG")
    expression.loc["D"] = 0.1
    with pytest.warns(rs.RicciScopeWarning, match="Constant.*: D"):
        network = rs.weight_network(
            expression, nx.Graph(["AB", "BC", "AA", "CD", "DE", "CX", "FG"])
        )
    assert list(network.edges) == [("A", "B"), ("B", "C")]
    assert network.graph["dropped"] == {
        "not measured": ["X"],
        "constant": ["D"],
        "outside the largest component": ["E", "F", "G"],
    }


def test_float32_is_computed_in_float64():
    single, graph = table().astype("float32"), nx.complete_graph("ABCD")
    both = [rs.weight_network(values, graph) for values in (single, single.astype("float64"))]
    assert nx.utils.graphs_equal(*both)


@pytest.mark.parametrize(
    ("expression", "message"),
    [
        (table("ABCA"), "gene more than once: A"),
        (table().mask(table() == table().loc["B", "s2"]), "B in s2"),
        (table(samples=2), "3 samples"),
        (table().T.iloc[:, [0, 1, 2]], "genes in rows"),
        (table().assign(name="text"), "only numbers"),
        ("counts.csv", "DataFrame"),
    ],
)
def test_bad_expression_is_named(expression, message):
    with pytest.raises(rs.RicciScopeError, match=message):
        rs.weight_network(expression, nx.complete_graph("ABCD"))


@pytest.mark.parametrize("kind", [nx.Graph, nx.DiGraph, nx.MultiGraph, nx.MultiDiGraph])
@pytest.mark.parametrize("seed", range(3))
def test_reading_only_measured_genes_changes_no_topology(kind, seed):
    rng = np.random.default_rng(seed)
    graph = kind(rng.integers(30, size=(120, 2)).tolist())
    measured = rng.permutation(30)[:18].tolist()
    found = measured_topology(graph, measured)
    expected = measured_topology(as_arrays(graph), measured)
    assert found.dropped == expected.dropped
    assert found.arrays.genes.equals(expected.arrays.genes)
    assert found.arrays.edges.tolist() == expected.arrays.edges.tolist()
    with pytest.raises(rs.RicciScopeError, match="0 of its 30 genes are measured"):
        measured_topology(graph, [])
