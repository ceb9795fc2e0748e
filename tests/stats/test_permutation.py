import networkx as nx
import numpy as np
import pandas as pd
import pytest
from scipy import stats

import ricciscope as rs
from ricciscope.narrative.comparison import shift
from ricciscope.stats.all_pairs import compare_all_pairs
from ricciscope.stats.comparison import cohort_table, compare_groups
from ricciscope.stats.measures import measure_groups
from ricciscope.stats.permutation import false_discovery_rates

RUNS = 80


def permuted_deltas(groups, generators):
    orders = np.stack([groups.shuffled(rng) for rng in generators])
    return np.subtract(*(measure_groups(groups, side) for side in groups.split(orders)))


def null_means(result):
    """The mean Δ over edges in each of a result's own permutations."""
    generators = (np.random.default_rng([0, n, result.seed]) for n in range(result.permutations))
    return permuted_deltas(result.groups, generators)[:, 0] - result.centre[0]


def share_under_five_percent(groups, graph, **options):
    """Over seeded runs: the headline's, the edges' and the genes' p ≤ 0.05, and any edge's q."""
    rows = []
    for seed in range(RUNS):
        case, control = groups(np.random.default_rng(seed))
        result = compare_groups(case, control, graph, permutations=19, rng=seed, **options)
        found = [result.p_value, result.edges["p_value"], result.gene_table()["p_value"]]
        rows.append([np.mean(p <= 0.05) for p in (*found, result.edges["q_value"].min())])
    return np.mean(rows, axis=0)


def assert_calibrated(headline, edges, genes, any_discovery):
    most = stats.binom.ppf(0.995, RUNS, 0.05) / RUNS
    assert 0 < headline <= most
    assert any_discovery <= most
    assert edges == pytest.approx(0.05, abs=0.02)
    assert genes == pytest.approx(0.05, abs=0.02)


@pytest.mark.slow
def test_shuffled_labels_give_five_percent(graph, cohort):
    def groups(rng):
        pooled = cohort(36, 0).iloc[:, rng.permutation(36)]
        return pooled.iloc[:, :10], pooled.iloc[:, 10:]

    assert_calibrated(*share_under_five_percent(groups, graph, workers=1))


@pytest.mark.slow
@pytest.mark.parametrize("paired", [False, True])
def test_a_difference_in_means_is_no_rewiring(paired, graph, cohort):
    def groups(rng):
        patient = cohort(12, rng) * paired
        shift = rng.normal(0, 3, (len(graph), 1))
        return cohort(12, rng) + patient + shift, cohort(12, rng) + patient

    assert_calibrated(*share_under_five_percent(groups, graph, paired=paired, workers=1))


@pytest.mark.slow
def test_one_population_split_7_against_65_averages_zero(graph, cohort):
    def deltas(seed):
        values = cohort(72, seed)
        result = compare_groups(values.iloc[:, :7], values.iloc[:, 7:], graph, permutations=0)
        return result.summary

    runs = pd.concat(map(deltas, range(60))).groupby("statistic")
    errors = (runs.mean() / runs.sem()).abs()
    assert errors.at["mean_curvature", "raw_difference"] > 6
    assert errors["difference"].max() < 3


@pytest.mark.slow
def test_the_sentence_goes_the_way_of_the_test(public_file):
    public_file("BRCA.RData"), public_file("dyno_graph.graphml")
    study = rs.open_study("tcga-brca")
    tumour, normal = (study.expression_of(group) for group in ("Tumour", "Normal"))
    groups = tumour.iloc[:, :12], normal.iloc[:, 12:], study.curvature_graph
    result = compare_groups(*groups, permutations=99, rng=0)
    assert result.raw_mean_delta < 0 < result.mean_delta
    assert (null_means(result) < result.mean_delta).mean() > 0.9
    assert "higher in Tumour than in Normal, allowing" in shift(result, "Tumour", "Normal")


@pytest.mark.slow
def test_the_centre_is_the_mean_under_permutation_to_a_tenth_of_the_spread(graph, cohort):
    result = compare_groups(cohort(7, 0), cohort(65, 1), graph, permutations=0)
    deltas = permuted_deltas(result.groups, [np.random.default_rng(0)] * 1500)
    errors = (result.centre - deltas.mean(axis=0)) / deltas.std(axis=0).clip(1e-9)
    assert np.sqrt(np.mean(errors**2)) < 0.1


def test_delta_depends_on_the_groups_alone_and_a_swap_changes_its_sign(graph, cohort):
    small, large = cohort(6, 0), cohort(20, 1)
    untested = compare_groups(small, large, graph, permutations=0, rng=1)
    tested = compare_groups(small, large, graph, permutations=19, rng=2)
    swapped = compare_groups(large, small, graph, permutations=19, rng=2)
    assert untested.mean_delta == tested.mean_delta == -swapped.mean_delta != tested.raw_mean_delta
    pd.testing.assert_frame_equal(untested.genes, tested.genes[untested.genes.columns])
    assert np.allclose(tested.edges["p_value"], swapped.edges["p_value"])
    row = cohort_table({"one": tested}).loc["one"]
    assert row["mean_curvature"] == tested.mean_delta
    assert row["raw_mean_curvature"] == tested.raw_mean_delta


def test_all_pairs_of_a_complete_graph_are_centred_like_its_edges(cohort):
    groups = cohort(6, 0), cohort(20, 1), nx.complete_graph(["G0", "G1", "G2", "G3", "G4"])
    summary = compare_all_pairs(*groups).summary
    expected = compare_groups(*groups, permutations=0).summary.loc[summary.index]
    pd.testing.assert_frame_equal(summary, expected)


def test_a_planted_change_is_found(graph, cohort):
    case, control = cohort(60, 0), cohort(60, 1)
    for values, sign in ((case, 1), (control, -1)):
        values.loc["G15"] = sign * values.loc[next(iter(graph["G15"]))] + 0.1 * values.loc["G15"]
    result = compare_groups(case, control, graph, permutations=99, rng=0)
    assert any("G15" in edge for edge in result.edges.query("q_value <= 0.05").index)
    assert result.gene_table("coexpression_sum").at["G15", "p_value"] == 0.01


def test_only_the_seed_decides_the_result(graph, cohort):
    groups = cohort(8, 0), cohort(8, 1), graph
    first = compare_groups(*groups, permutations=60, workers=1)
    again = compare_groups(*groups, permutations=60, rng=first.seed, workers=3)
    other = compare_groups(*groups, permutations=60, rng=first.seed + 1)
    pd.testing.assert_frame_equal(first.edges, again.edges, check_exact=True)
    assert not first.edges.equals(other.edges)
    null = null_means(first)
    assert first.p_value == (1 + (np.abs(null) >= abs(first.mean_delta)).sum()) / 61


def test_rates_are_benjamini_hochberg_on_the_pooled_null():
    rng = np.random.default_rng(0)
    scores, null = np.abs(rng.normal(1, 2, 30)).round(1), np.abs(rng.normal(size=(99, 30)))
    counts = (null.ravel() >= scores[:, None]).sum(axis=1)
    pooled = (np.append(null, scores) >= scores[:, None]).mean(axis=1)
    assert np.allclose(
        false_discovery_rates(scores, counts, 99), stats.false_discovery_control(pooled)
    )
