import numpy as np
import pandas as pd
import pytest
from scipy import stats

from ricciscope.stats.comparison import compare_groups
from ricciscope.stats.permutation import false_discovery_rates

RUNS = 80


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


def test_shuffled_labels_give_five_percent(graph, cohort):
    def groups(rng):
        pooled = cohort(36, 0).iloc[:, rng.permutation(36)]
        return pooled.iloc[:, :10], pooled.iloc[:, 10:]

    assert_calibrated(*share_under_five_percent(groups, graph, workers=1))


@pytest.mark.parametrize("paired", [False, True])
def test_a_difference_in_means_is_no_rewiring(paired, graph, cohort):
    def groups(rng):
        patient = cohort(12, rng) * paired
        shift = rng.normal(0, 3, (len(graph), 1))
        return cohort(12, rng) + patient + shift, cohort(12, rng) + patient

    assert_calibrated(*share_under_five_percent(groups, graph, paired=paired, workers=1))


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
    null = first.significance.null_means
    assert first.p_value == (1 + (np.abs(null) >= abs(first.mean_delta)).sum()) / 61


def test_rates_are_benjamini_hochberg_on_the_pooled_null():
    rng = np.random.default_rng(0)
    scores, null = np.abs(rng.normal(1, 2, 30)).round(1), np.abs(rng.normal(size=(99, 30)))
    counts = (null.ravel() >= scores[:, None]).sum(axis=1)
    pooled = (np.append(null, scores) >= scores[:, None]).mean(axis=1)
    assert np.allclose(
        false_discovery_rates(scores, counts, 99), stats.false_discovery_control(pooled)
    )
