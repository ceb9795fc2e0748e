from itertools import combinations

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from scipy import stats

import reference
import ricciscope as rs
from ricciscope.errors import InputError, LimitError
from ricciscope.io.tables.r_data import read_r_data
from ricciscope.jobs import run
from ricciscope.network.arrays import as_arrays
from ricciscope.stats.all_pairs import SORTABLE, compare_all_pairs, plan_rankings
from ricciscope.stats.comparison import cohort_table, compare_groups
from ricciscope.stats.groups import two_groups
from ricciscope.stats.measures import gene_measures
from ricciscope.stats.recipe import Recipe


def plainly(expression, graph, pairs, recipe=None):
    recipe = recipe or Recipe()
    c, weighted = expression.T.corr(recipe.correlation), graph.copy()
    for a, b, data in weighted.edges(data=True):
        strength = (1 + c.at[a, b]) / 2 if recipe.strength == "shifted" else abs(c.at[a, b])
        data["strength"] = max(strength, 1e-4)
    return reference.one_step(weighted, pairs, recipe.metric)


@pytest.mark.parametrize(
    ("name", "edges", "delta"),
    [
        ("BRCA", 2180, 0.009590),
        ("HNSC", 2200, 0.008676),
        ("KIRP", 2171, 0.005142),
        ("LIHC", 2171, 0.000990),
        ("LUAD", 2183, 0.004914),
        ("THCA", 2176, 0.002138),
    ],
)
def test_tumours_are_more_curved_than_normal_tissue(name, edges, delta, public_file, ewing):
    values = read_r_data(public_file(f"{name}.RData")).to_pandas()
    tumour, normal = (
        values.loc[:, values.columns.str[13:15] == code].rename(columns=lambda name: name[:12])
        for code in ("01", "11")
    )
    result = compare_groups(tumour, normal, ewing.network(), paired=True, permutations=0)
    assert len(result.edges) == edges
    assert result.mean_delta == result.raw_mean_delta == pytest.approx(delta, abs=5e-7)
    assert "raw_difference" not in result.edges


def test_gene_measures_of_a_triangle():
    graph = nx.Graph()
    graph.add_weighted_edges_from([("A", "B", 0.9), ("A", "C", 0.3), ("B", "C", 0.6)], "strength")
    found = gene_measures(as_arrays(graph), rs.pair_curvature(graph, metric="hop").to_numpy())
    entropy = np.array([0.562335, 0.673012, 0.636514])
    expected = {
        "scalar": [0.354167, 0.283333, 0.444444],
        "scalar_sum": [11 / 12, 7 / 12, 1],
        "scalar_min": [1 / 4, 1 / 4, 1 / 3],
        "scalar_max": [2 / 3, 1 / 3, 2 / 3],
        "entropy": entropy,
        "normalised_entropy": entropy / np.log(2),
    }
    assert found == {name: pytest.approx(values, abs=1e-6) for name, values in expected.items()}


def test_differential_coexpression(graph, cohort):
    groups = two_groups(cohort(53, 0), cohort(28, 1), graph)
    assert groups.scaled_z(0.8) - groups.scaled_z(0.2) == pytest.approx(3.657414, abs=1e-6)


@pytest.mark.slow
@pytest.mark.parametrize("recipe", [Recipe(), Recipe("pearson", "absolute", "weighted")])
def test_every_table_agrees_with_pandas_and_pot(recipe, graph, cohort):
    case, control = cohort(9, 0).round(), cohort(14, 1).round()  # with ties
    result = compare_groups(case, control.iloc[::-1], graph, permutations=0, recipe=recipe)
    pairs = compare_all_pairs(case, control, graph, recipe=recipe).table()
    assert list(result.edges.index) == list(graph.edges)
    assert list(pairs.index) == list(combinations(graph, 2))
    assert set(pairs.index[pairs["adjacent"]]) == set(graph.edges)
    z = [np.arctanh(each.T.corr(recipe.correlation).clip(upper=0.9999)) for each in (case, control)]
    coexpression = (z[0] - z[1]) / np.sqrt(1 / 6 + 1 / 11)
    for table in (result.edges, pairs):
        for name, values in (("case", case), ("control", control)):
            assert np.allclose(table[name], plainly(values, graph, table.index, recipe), atol=1e-9)
        assert np.allclose(table["raw_difference"], table["case"] - table["control"])
        assert np.allclose(table["coexpression"], [coexpression.at[pair] for pair in table.index])
    assert np.allclose(pairs.loc[result.edges.index, "difference"], result.edges["difference"])
    summed = [coexpression.loc[gene, list(graph[gene])].sum() for gene in graph]
    assert np.allclose(result.genes["raw_coexpression_sum"], summed)
    edges, tail = result.edges, int(np.ceil(0.05 * len(graph.edges)))
    assert result.mean_delta == pytest.approx(edges["difference"].mean())
    assert result.summary.at["lowest 5%", "case"] == edges["case"].nsmallest(tail).mean()
    assert result.summary.at["highest 0.1%", "control"] == edges["control"].max()
    assert list(result.histogram().sum()) == [len(edges)] * 2
    paper = stats.wilcoxon(edges["difference"].round(12), alternative="greater").pvalue
    assert result.wilcoxon_p() == pytest.approx(paper, rel=0.05)


@pytest.mark.parametrize("sort", SORTABLE)
@pytest.mark.parametrize("descending", [True, False])
def test_pages_join_up_to_the_sorted_table(sort, descending, graph, cohort):
    pairs = compare_all_pairs(cohort(6, 0), cohort(6, 1), graph)
    table = pairs.table()
    as_read = table.reset_index(drop=True).set_axis(table.index.set_names([None, None]))
    as_read[["gene_a", "gene_b"]] = list(map(sorted, table.index))
    whole = as_read.sort_values(sort, ascending=not descending, kind="stable")
    pages = [pairs.page(at, 17, sort=sort, descending=descending) for at in range(0, 140, 17)]
    assert {page.total for page in pages} == {120}
    assert [pair for page in pages for pair in page.rows.index] == list(whole.index)
    rows, total = pairs.page(0, 99, sort=sort, descending=descending, gene="G5", adjacent=False)
    wanted = [pair for pair in whole.index if "G5" in pair and not graph.has_edge(*pair)]
    assert (list(rows.index), total) == (wanted, len(wanted))


def test_rankings_agree_with_scipy(graph, cohort):
    pairs = compare_all_pairs(cohort(9, 0), cohort(9, 1), graph)
    table, spearman = run(plan_rankings(pairs))
    expected = stats.spearmanr(pairs.difference.round(12), pairs.coexpression.round(12))[0]
    assert spearman == pytest.approx(expected)
    assert table.index[0] == pairs.page().rows.index[0]


def test_pairs_are_matched_by_label(graph, cohort):
    case, control = cohort(8, 0), cohort(8, 1)
    options = {"paired": True, "permutations": 19, "rng": 0}
    expected = compare_groups(case, control, graph, **options)
    with pytest.warns(rs.RicciScopeWarning, match="partner.*extra"):
        found = compare_groups(case, control.iloc[:, ::-1].assign(extra=1.0), graph, **options)
    pd.testing.assert_frame_equal(found.edges, expected.edges)


def test_a_constant_gene_is_left_out_and_named(graph, cohort):
    control = cohort(8, 1)
    control.loc["G7"] = 3.0
    with pytest.warns(rs.RicciScopeWarning, match="Constant.*G7"):
        result = compare_groups(cohort(8, 0), control, graph, permutations=0)
    assert "G7" not in result.genes.index
    assert result.p_value is None


@pytest.mark.parametrize("paired", [False, True])
@pytest.mark.parametrize("shape", [nx.complete_graph, nx.path_graph, nx.star_graph])
def test_perfect_correlations_and_sparse_genes_give_no_nan(shape, paired):
    case = pd.DataFrame([[1, 2, 3, 4], [2, 4, 6, 8], [4, 3, 2, 1], [0, 0, 0, 1]], list("ABCD"))
    control, graph = case.set_axis(list("CBAD")), shape("ABCD")
    result = compare_groups(case, control, graph, paired=paired, permutations=49, rng=0)
    pairs = compare_all_pairs(case, control, graph)
    tables = [result.edges, result.genes, result.summary, result.histogram(), pairs.table()]
    tables += [pairs.summary, run(plan_rankings(pairs)).rows, cohort_table({"tiny": result})]
    assert all(np.isfinite(table.to_numpy(float)).all() for table in tables)
    assert result.smallest_p == (1 / 8 if paired else 1 / 35)


def test_a_group_does_not_differ_from_itself(graph, cohort):
    result = compare_groups(cohort(8, 0), cohort(8, 0), graph, permutations=19)
    assert (result.mean_delta, result.p_value, result.wilcoxon_p()) == (0, 1, 1)
    assert (result.edges[["p_value", "q_value"]] == 1).all(axis=None)


@pytest.mark.parametrize(
    ("change", "options", "message"),
    [
        (lambda values: values.iloc[:, :3], {}, "4 patients or more in each group"),
        (lambda values: values.add_prefix("x"), {"paired": True}, "same label; there are 0"),
        (lambda values: values.mask(values == values.iat[2, 1]), {}, "missing.*G2 in P1"),
        (lambda values: values.T, {}, "genes in rows"),
        (lambda values: values, {"permutations": -1}, "permutations must"),
        (lambda values: values, {"rng": "a"}, "rng must"),
    ],
)
def test_bad_input_is_refused(change, options, message, graph, cohort):
    with pytest.raises(InputError, match=message):
        compare_groups(change(cohort(8, 0)), cohort(8, 1), graph, **options)


def test_bad_recipes_and_too_many_pairs_are_refused():
    with pytest.raises(InputError, match="correlation must"):
        Recipe("kendall")
    values = pd.DataFrame(np.random.default_rng(0).normal(size=(4001, 4)))
    with pytest.raises(LimitError, match="4,000 genes"):
        compare_all_pairs(values, values, nx.path_graph(4001))
