"""The values of Elkin et al. 2024, from their published network and distances."""

import numpy as np
import pandas as pd
import pytest

import ricciscope as rs
from ricciscope.jobs import run
from ricciscope.network.dynamic import plan_strength_response
from ricciscope.samples.clustering import clusters_for_groups
from ricciscope.transport.paths import edge_distances

WATCHED = [("EWSR1", "FLI1"), ("FLI1", "ETV6"), ("EWSR1", "ETV6")]


@pytest.fixture(scope="module")
def sweep(ewing):
    return rs.dynamic_curvature(ewing.network())


def test_distances(ewing):
    arrays = ewing.arrays()
    between, diameter = edge_distances(arrays.adjacency, arrays.edges, arrays.lengths())
    assert diameter == pytest.approx(37.7652, abs=5e-5)
    assert (between < arrays.lengths()).sum() == 364


@pytest.mark.slow
def test_critical_filter(sweep):
    assert (sweep.critical_index, round(sweep.critical_scale, 6)) == (27, 0.794328)
    assert sweep.critical.max() == pytest.approx(0.689, abs=5e-4)
    assert (len(sweep.filter()), len(sweep.critical)) == (1481, 2667)
    assert (sweep.average >= 0).sum() == 1360
    partners = {gene for edge in sweep.filter().index if "EWSR1" in edge for gene in edge}
    assert partners == {"EWSR1", "FLI1", "KEL", "MTCP1", "SERP2", "YY1AP1"}


@pytest.mark.parametrize(
    ("edge", "curvature", "rank", "strength"),
    [(("FLI1", "ETV6"), 0.20378173, 587, 0.086), (("EWSR1", "FLI1"), 0.279949, 296, 0.013)],
)
@pytest.mark.slow
def test_featured_edges(sweep, edge, curvature, rank, strength):
    row = sweep.edge_table().iloc[sweep.network.edge_number(edge)]
    assert row["critical"] == pytest.approx(curvature, abs=1e-6)
    assert (row["rank"], round(row["strength"], 3)) == (rank, strength)


@pytest.mark.slow
def test_every_value_matches_the_authors(sweep, public_file):
    theirs = pd.read_csv(public_file("checks/curvatures.csv"), header=[0, 1], index_col=0)
    assert [(int(a), int(b)) for a, b in theirs] == list(map(tuple, sweep.network.edges))
    np.testing.assert_allclose(sweep.curvature, theirs.T, atol=4e-4)


@pytest.mark.slow
def test_modules(sweep):
    modules = rs.gene_modules(sweep)
    assert list(modules.companions("EWSR1").index[:4]) == ["FLI1", "ETV6", "KEL", "SERP2"]
    assert modules.branch(["EWSR1", "ETV6"]) == ["EWSR1", "FLI1", "ETV6"]


@pytest.mark.slow
def test_curvature_falls_as_the_correlation_grows(sweep):
    strengths = [0.086, 0.2, 0.5, 0.9]
    job = plan_strength_response(sweep.network, WATCHED[0], strengths, scale=sweep.critical_scale)
    assert list(run(job)) == pytest.approx([0.029549, -0.196162, -0.569597, -0.917969], abs=1e-6)
    table = sweep.edge_table()
    assert table["critical"].corr(table["strength"], "spearman") == pytest.approx(-0.73, abs=0.005)


@pytest.mark.parametrize(
    ("change", "delta"),
    [
        ({"knock_out": ["ERG"]}, [0.13027968, 0.72147884, -0.07068568]),
        ({"knock_out": ["JUN"]}, [-0.09350569, -0.16017720, -0.03167799]),
        ({"dampen": {("ETV6", "CRKL"): 1e-6}}, [-0.00574379, 0.12042161, -0.01001061]),
    ],
)
def test_perturbations(ewing, change, delta):
    assert ewing.watched_pairs() == WATCHED
    effect = rs.perturbation_effect(ewing.network(), WATCHED, **change)
    assert list(effect["before"]) == pytest.approx([0.19524249, -0.36667543, 0.16711773], abs=1e-8)
    assert list(effect["delta"]) == pytest.approx(delta, abs=1e-8)


def test_68_of_69_tumours_cluster_with_their_subtype(ewing):
    clustering = clusters_for_groups(ewing.distances, 4)
    found = rs.agreement(clustering, ewing.labels)
    assert (clustering.k, clustering.outliers) == (5, ["ERMS0"])
    assert (found.agreeing, found.compared, found.disagreeing) == (68, 69, ["EWS1"])
    assert found.matched["EWS1"] == "OST"
