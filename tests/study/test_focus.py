"""Which genes and pairs a study opens on, and what is said of where they came from."""

from dataclasses import replace

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import spearmanr

import ricciscope as rs
from cohort_files import write_cohort
from ricciscope.narrative.focus import NO_P_VALUE, about_origin, of_origin
from ricciscope.network.arrays import as_arrays
from ricciscope.results import comparison as tables
from ricciscope.storage import editing
from ricciscope.study import comparison
from ricciscope.study.focus import origin_of
from ricciscope.study.knockouts import pairs_around, watch_over
from ricciscope.study.model import Study

GRAPH = nx.relabel_nodes(nx.circulant_graph(24, [1, 2]), "G{}".format)
PLANTED = {"G3", "G4"}


def cohort(sizes, coupled=("Tumour",), **parts):
    """Noise, but for one edge whose genes go together in the `coupled` groups."""
    labels = pd.Series(np.repeat(list(sizes), list(sizes.values()))).rename("S{}".format)
    noise = np.random.default_rng(0).normal(size=(len(GRAPH), len(labels)))
    values = pd.DataFrame(8 + noise, list(GRAPH), labels.index)
    linked = labels.isin(coupled)
    values.loc["G4", linked] = values.loc["G3", linked] + 0.2 * values.loc["G4", linked]
    parts |= {"group_column": "kind", "expression": values, "curvature_graph": GRAPH}
    return Study("toy", "Toy", "A test", labels.to_frame("kind"), **parts)


@pytest.fixture(scope="module")
def study():
    return cohort({"Tumour": 20, "Normal": 14})


def test_the_suggested_edges_have_the_largest_differential_coexpression(study):
    def z(edge):
        sides = (study.expression_of(group).loc[list(edge)].T for group in study.groups)
        return abs(np.subtract(*(np.arctanh(spearmanr(side).statistic) for side in sides)))

    expected = [set(edge) for edge in sorted(GRAPH.edges, key=z, reverse=True)[:3]]
    assert expected[0] == PLANTED
    for group in study.groups:
        assert list(map(set, study.watched_pairs(group))) == expected
        assert set(study.focus_genes(group)) == set().union(*expected)
    assert "suggested by this data" in of_origin(origin_of(study))
    assert "between Tumour and Normal" in of_origin(origin_of(study, genes=study.focus_genes()))


def test_a_control_is_preferred_to_the_other_groups():
    sizes = {"Tumour": 20, "Abnormal": 20, "Normal-like": 20, "Healthy": 20}
    with_control = cohort(sizes, coupled=list(sizes)[:3])
    assert with_control.suggestion().against == ("Healthy",)
    assert set(with_control.watched_pairs()[0]) == PLANTED
    assert with_control.suggestion("Healthy").against == tuple(sizes)[:3]
    assert "A and the other groups" in of_origin(origin_of(cohort(dict.fromkeys("ABC", 8))))


@pytest.mark.parametrize("label", ["Adjacent liver", "Ctrl1", "NormalTissue", "non_tumor"])
def test_a_control_is_known_by_the_words_that_tell_normal_tissue(label):
    assert cohort({"Normalised": 4, "Uncontrolled": 4, label: 4}).control_group == label


def test_a_difference_in_level_is_no_rewiring():
    study = cohort(dict.fromkeys("ABC", 12), coupled=())
    values = study.expression
    values.loc[sorted(PLANTED), study.labels == "B"] += 50
    assert replace(study, expression=values).watched_pairs() == study.watched_pairs()


def test_a_gene_that_is_constant_in_either_group_is_not_suggested(study):
    values = study.expression
    values.loc["G3", study.labels == "Normal"] = 5.0
    flat = replace(study, expression=values)
    assert "G3" not in {*flat.focus_genes("Tumour"), *flat.focus_genes("Normal")}


@pytest.mark.parametrize("sizes", [{"Tumour": 20}, {"Tumour": 20, "Normal": 3}])
def test_with_nothing_to_compare_the_strongest_edges_are_suggested(sizes):
    alone = cohort(sizes)
    assert set(alone.watched_pairs()[0]) == PLANTED
    assert "greatest strength in Tumour" in of_origin(origin_of(alone))
    ready = Study("ready", "Ready", "A test", networks={"Tumour": alone.network()})
    assert ready.watched_pairs() == alone.watched_pairs()
    assert origin_of(ready).from_data


def test_equal_strengths_leave_the_choice_to_the_wiring():
    graph = nx.Graph(["AB", "BC", "CD", "CE", "BF"])
    origin = origin_of(Study("flat", "Flat", "A test", networks={"T": graph}))
    assert set(origin.pairs[0]) == {"B", "C"}
    assert not origin.from_data
    assert "suggested by the wiring" in of_origin(origin)


def test_only_pairs_from_the_data_lose_their_p_value(study, simulated):
    first, own = study.watched_pairs()[0], ("G0", "G12")
    assert NO_P_VALUE in about_origin(origin_of(study))
    mixed = origin_of(study, "Normal", [own, first[::-1]])
    assert (mixed.from_data, mixed.suggested) == (True, (first[::-1],))
    assert about_origin(origin_of(study, None, [own])) == [
        "The watched pair G0–G12 is your choice."
    ]
    named = origin_of(replace(study, focus=first))
    assert (named.kind, named.pairs, named.from_data) == ("named", (first,), False)
    assert origin_of(simulated).kind == origin_of(simulated, genes=["FLI1", "ETV6"]).kind == "paper"
    assert of_origin(origin_of(study, None, [])) == "No pair is watched."


def test_another_group_s_suggestion_counts_as_from_the_data():
    study = cohort(dict.fromkeys("ABC", 8), coupled=())
    other = set(study.watched_pairs("B")) - set(study.watched_pairs("A"))
    assert origin_of(study, "A", other).from_data


def test_absent_focus_genes_give_way_to_suggested_ones(study):
    lacking = replace(study, focus=("EWSR1", "FLI1"))
    assert lacking.watched_pairs() == study.watched_pairs()
    assert of_origin(origin_of(lacking)).startswith("Tumour's network lacks EWSR1 and FLI1. The")
    assert origin_of(lacking).from_data


@pytest.mark.slow
def test_compare_features_no_p_value_of_a_suggested_edge(study):
    chosen, edge = comparison.contrast(study), study.watched_pairs()[0]
    result = comparison.compare(chosen, permutations=19)
    alone = tables.one_edge(chosen, result, edge)
    assert alone.rows["p_value"].isna().all()
    assert alone.rows["q_value"].notna().all()
    assert "no p-value" in alone.cautions[-1]
    near = tables.edges_near(chosen, result, study.focus_genes(), 1).rows
    assert set(near.index[near["p_value"].isna()]) == set(study.watched_pairs())
    named = comparison.contrast(replace(study, focus=edge))
    assert tables.one_edge(named, result, edge).rows["p_value"].notna().all()


def test_a_stored_study_keeps_its_focus_until_it_is_emptied(tmp_path):
    files = write_cohort(tmp_path)
    given = {"sheet": files / "samples.csv", "network": files / "edges.tsv"}
    study = editing.store_study(rs.draft_study(files / "tpm.csv", **given))
    assert (study.focus, origin_of(study).kind) == ((), "suggested")
    editing.rerun_study(study.id, rs.Settings(focus=("EWSR1", "FLI1", "ETV6")))
    kept = editing.rerun_study(study.id, rs.Settings(patient_column="patient"))
    assert (kept.focus_genes(), origin_of(kept).kind) == (["EWSR1", "FLI1", "ETV6"], "paper")
    editing.rerun_study(study.id, rs.Settings(focus=()))
    assert rs.open_study(study.id).watched_pairs() == study.watched_pairs()
    editing.delete_study(study.id)


def test_clusters_are_listed_by_number_and_other_groups_as_they_come():
    clusters = cohort({"Cluster 10": 6, "Cluster 2": 4, "Cluster 1": 5})
    assert clusters.groups == ["Cluster 1", "Cluster 2", "Cluster 10"]
    assert clusters.contents()["Samples"] == "15: Cluster 1 (5), Cluster 2 (4), Cluster 10 (6)"
    partly = replace(clusters, sheet=clusters.sheet.mask(clusters.sheet == "Cluster 2"))
    assert partly.contents()["Samples"] == "15: Cluster 1 (5), Cluster 10 (6); 4 without a group"
    assert cohort({"Type 2": 4, "Type 1": 5}).groups == ["Type 2", "Type 1"]


@given(st.integers(0, 10**6), st.integers(1, 3))
def test_pairs_around_a_knockout_survive_it_and_touch_its_neighbours(seed, count):
    graph = nx.relabel_nodes(nx.barabasi_albert_graph(14, 1 + seed % 2, seed), "G{}".format)
    out = [f"G{n}" for n in np.random.default_rng(seed).choice(14, count, replace=False)]
    neighbours = set(nx.node_boundary(graph, out))
    pairs = pairs_around(as_arrays(graph), out)
    assert pairs or len(neighbours) < 2 * count
    for pair in pairs:
        assert not set(pair) & set(out)
        assert set(pair) & neighbours


def test_a_knockout_brings_its_own_neighbourhood_and_keeps_the_named_pairs(study):
    own, network = [("G0", "G1")], study.arrays()
    far, beside = (watch_over(study, None, own, [gene]) for gene in ("G12", "G2"))
    assert set(far.shown(network, "1").genes) == {"G12", *GRAPH["G12"]}
    assert far.pairs == [*far.near, *own]
    moved = rs.perturbation_effect(network, far.near, knock_out=["G12"])["delta"]
    assert len(moved) == 3
    assert (moved.abs() > 1e-5).all()
    assert (beside.moved, beside.centres) == (tuple(own), ("G2", "G0", "G1"))
    assert watch_over(study, None, own, dampened=("G12", "G13")).centres == ("G12", "G13")
    assert watch_over(study, None, own, dampened=("G1", "G2")) == watch_over(study, None, own)
