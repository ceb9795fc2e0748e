from dataclasses import replace
from functools import partial
from threading import Event

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from scipy.spatial.distance import cdist
from sklearn.metrics import adjusted_rand_score

import ricciscope as rs
from ricciscope.errors import InputError
from ricciscope.jobs import run
from ricciscope.jobs.context import StoppedError, changed
from ricciscope.narrative import samples as sentences
from ricciscope.results import samples as results
from ricciscope.samples.clustering import adjusted_rand, agreement, cluster_samples, ward_clusters
from ricciscope.samples.geometry import plan_expression_distances, plan_sample_map
from ricciscope.samples.methods import METHODS, TITLES
from ricciscope.samples.votes import common_partition
from ricciscope.study import subtypes
from ricciscope.study.model import Study
from viewing import from_the_cache

GRAPH = nx.relabel_nodes(nx.barabasi_albert_graph(120, 2, seed=0), "G{}".format)
TRUTH = np.repeat([0, 1, 2], [12, 10, 8])


def cohort(signal=1.5):
    rng = np.random.default_rng(0)
    values = 12 + signal * rng.normal(size=(120, 3))[:, TRUTH] + rng.normal(0, 0.5, (120, 30))
    return pd.DataFrame(values, list(GRAPH)).add_prefix("s")


@pytest.mark.parametrize("method", TITLES)
def test_each_method_finds_planted_groups(method):
    found = cluster_samples(cohort(), GRAPH, k=3, method=method)
    assert adjusted_rand_score(TRUTH, found.labels) == 1
    assert found.firmness.min() > 0.9


@pytest.mark.parametrize("method", TITLES)
@pytest.mark.slow
def test_tiny_cohorts_and_repeated_samples(method):
    twins = cohort().iloc[:, [0, 0, 29, 29]].set_axis(list("abcd"), axis=1)
    assert (
        adjusted_rand_score([0, 0, 1, 1], cluster_samples(twins, GRAPH, method=method).labels) == 1
    )
    assert cluster_samples(twins[["a", "c"]], GRAPH, k=2, method=method).k == 2


def test_k_is_suggested_and_noise_is_not_stable():
    assert cluster_samples(cohort(), GRAPH, method="hierarchical").k == 3
    assert not cluster_samples(cohort(0), GRAPH, method="hierarchical").evidence["stable"].any()


@pytest.mark.slow
def test_an_outlier_uses_up_no_cluster():
    values = cohort().assign(odd=np.random.default_rng(1).uniform(0, 30, 120))
    found = cluster_samples(values, GRAPH, k=3, method="consensus")
    assert found.outliers == ["odd"]
    assert adjusted_rand_score(TRUTH, found.labels.drop("odd")) == 1


@pytest.mark.slow
def test_workers_do_not_change_the_result():
    find = partial(cluster_samples, cohort(0.1), GRAPH, k=3, method="consensus")
    pd.testing.assert_frame_equal(find(workers=1).table(), find(workers=3).table())


def test_the_consensus_outvotes_each_members_mistakes():
    votes = np.tile(TRUTH, (6, 1))
    for row in range(6):
        votes[row, row::6] = (votes[row, row::6] + 1) % 3
    assert adjusted_rand_score(TRUTH, common_partition(votes, 3)) == 1


@pytest.mark.parametrize("bad", [{"k": 0}, {"k": 31}, {"k": 2.5}, {"method": "x"}, {"rng": -1}])
def test_bad_settings_are_named(bad):
    with pytest.raises(InputError, match=f"{next(iter(bad))} must be"):
        cluster_samples(cohort(), GRAPH, **bad)


def test_correlation_distance():
    found = run(plan_expression_distances(cohort(), "correlation"))
    departures = cohort().sub(cohort().mean(axis=1), axis=0)
    np.testing.assert_allclose(found**2, 2 - 2 * departures.corr(), atol=1e-12)


def test_a_member_of_the_cohort_brought_as_new_lands_on_itself(simulated):
    some = simulated.expression.iloc[::-1, [3, 40]]
    apart = subtypes.distances_to(simulated, some)
    np.testing.assert_allclose(
        apart, subtypes.shown_distances(simulated).loc[some.columns], atol=1e-6
    )
    plane = subtypes.sample_map(simulated)
    np.testing.assert_allclose(plane.locate(apart), plane.positions.loc[some.columns], atol=1e-9)


def test_the_map_of_a_plane_is_exact_for_new_points_too():
    points = np.random.default_rng(0).normal(size=(12, 2))
    distances = pd.DataFrame(cdist(points, points))
    found = run(plan_sample_map(distances.iloc[:9, :9]))
    everyone = pd.concat([found.positions, found.locate(distances.iloc[9:, :9])])
    np.testing.assert_allclose(cdist(everyone, everyone), distances, atol=1e-9)
    assert found.shown == pytest.approx(1)


def test_distances_alone_give_the_papers_cut_and_its_firmness(ewing):
    found = subtypes.clusters(ewing, k=5)
    match = agreement(found, ewing.labels)
    assert (found.outliers, match.agreeing, match.compared) == (["ERMS0"], 68, 69)
    assert sentences.clusters(ewing, found) == (
        "Cut into 5 clusters, 68 of 69 samples have their cluster's commonest label. "
        "ERMS0 is an outlier. EWS1 clusters with OST."
    )
    assert results.standing_out(ewing, found).row_names() == ["ERMS0", "EWS1"]
    with from_the_cache():
        assert subtypes.clusters(ewing, k=5).firmness.equals(found.firmness)
    assert subtypes.by_method(ewing)[1]["accuracy"].to_dict() == {"wasserstein": 68 / 70}


def planted(*clusters):
    """A study whose clusters have these labels, a letter for each sample; "." is none."""
    labels = pd.Series([*"".join(clusters)]).add_prefix("s").replace(".", None)
    places = np.repeat(np.eye(len(clusters)), [len(one) for one in clusters], axis=0)
    apart = pd.DataFrame(cdist(places, places), labels.index, labels.index)
    study = Study("planted", "Planted", "", labels.to_frame("kind"), "kind", distances=apart)
    return study, ward_clusters(apart, k=len(clusters))


def test_a_cluster_is_described_by_its_members_and_only_scored_one_to_one():
    study, found = planted("AAAA", "AAA", "BBBC")  # one to one, the second would go to C
    rows, match = results.clusters(study, found).rows, agreement(found, study.labels)
    assert list(rows.loc["s4", ["matched", "members", "note"]]) == ["A", "A (3)", ""]
    assert list(rows.loc["s10", ["matched", "members"]]) == ["B", "B (3) and C (1)"]
    assert (match.disagreeing, match.agreeing, match.accuracy) == (["s10"], 10, 7 / 11)
    assert sentences.clusters(study, found) == (
        "Cut into 3 clusters, 10 of 11 samples have their cluster's commonest label. "
        "One cluster of them all would give 7. More than one cluster is led by A. "
        "s10 clusters with B."
    )


def test_a_cluster_of_all_different_labels_does_not_count_as_agreeing():
    study, found = planted("AAAA", "BCDE")
    assert agreement(found, study.labels).agreeing == 5


def test_ties_outliers_and_samples_without_labels():
    study, found = planted("AABB", "...", "A", "CC.")
    matched = results.clusters(study, found).rows["matched"]
    assert list(matched[["s0", "s7", "s10"]]) == ["A and B", "none: outlier", "C"]
    assert pd.isna(matched["s4"])
    assert results.standing_out(study, found).row_names() == ["s7"]
    assert "4 of 6 labelled samples" in sentences.clusters(study, found)
    listed = results.each_cluster(study, found).rows["members"]
    assert {"no label (3)", "C (2) and no label (1)"} < set(listed)


@pytest.mark.slow
def test_synovial_sarcomas_alone_cluster_with_their_own_kind(public_file):
    public_file("cohorts/nakayama_expression.csv.gz")
    study = rs.open_study("nakayama")
    rows = results.clusters(study, subtypes.clusters(study, "hierarchical", 20)).rows
    pure = rows[rows["members"].str.fullmatch(r"synovial sarcoma \(\d+\)", na=False)]
    pure = pure.query("note != 'outlier'")
    assert pure["cluster"].nunique() > 1  # one to one, only one of them could have that name
    assert pure[["matched", "note"]].to_numpy().tolist() == [["synovial sarcoma", ""]] * len(pure)


@pytest.mark.parametrize("method", ["kmeans", "snf", "pins", "simlr", "consensus"])
def test_a_chunk_ends_when_it_is_no_longer_wanted(method):
    (stop := Event()).set()
    split = partial(common_partition, np.tile(TRUTH, (2, 1)), 3)
    if method in METHODS:
        split = partial(METHODS[method].split, cdist(cohort().T, cohort().T), [3], 0)
    with changed(stops=(stop,)), pytest.raises(StoppedError):
        split()


def test_clusters_that_follow_a_batch_are_doubted(simulated):
    assert not sentences.cautions(simulated, subtypes.clusters(simulated, "hierarchical", 5))
    effect = np.random.default_rng(0).normal(0, 3, len(simulated.expression))
    values = simulated.expression + np.outer(effect, simulated.sheet["batch"] == "A")
    study = replace(simulated, expression=values)
    said = sentences.cautions(study, subtypes.clusters(study, "hierarchical", 2))
    assert "follow “batch” better than “subtype”" in said[0]


def test_markers_have_a_q_only_between_labels(simulated):
    found = subtypes.markers(simulated, "EWS", "OST").loc[simulated.expression.index]
    sides = map(simulated.expression_of, ("EWS", "OST"))
    np.testing.assert_allclose(
        found["marker_p"], stats.ttest_ind(*sides, axis=1, equal_var=False)[1]
    )
    assert found["mass_shift"].sum() == pytest.approx(0, abs=1e-12)
    among = subtypes.clusters(simulated, "hierarchical", 5)
    assert list(subtypes.markers(simulated, 1, among=among)) == [
        "log2_fold",
        "marker_t",
        "mass_shift",
    ]


@given(st.lists(st.tuples(st.sampled_from("abc"), st.integers(0, 3)), max_size=25))
def test_the_adjusted_rand_index_is_scikit_learn_s(rows):
    first, second = ([row[side] for row in rows] for side in (0, 1))
    expected = adjusted_rand_score(first, second)
    assert adjusted_rand(pd.Series(first), pd.Series(second)) == pytest.approx(expected)
