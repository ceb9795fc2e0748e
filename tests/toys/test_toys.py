import networkx as nx
import numpy as np
import pytest
from scipy.stats import wasserstein_distance

from ricciscope.datasets.toys import reversion, topologies
from ricciscope.datasets.toys.communities import MOST_BRIDGES, two_communities
from ricciscope.datasets.toys.neighbourhoods import PARTNERS, neighbourhoods
from ricciscope.network.arrays import as_arrays


def test_bridges_are_negative_until_there_are_many():
    few, many = two_communities(2), two_communities(MOST_BRIDGES)
    assert list(few.result.critical.index[few.bridges]) == [("A0", "B0"), ("A1", "B1")]
    assert list(few.result.critical < 0) == list(few.bridges)
    assert many.result.critical[many.bridges].mean() > few.result.critical[few.bridges].mean()
    assert few.places.equals(many.places)


@pytest.mark.parametrize(("shared", "expected"), [(0, 2 * (2 / 5 - 1)), (2, 0), (4, 4 / 5)])
def test_the_mass_arrives_at_the_cost_of_the_closed_form(shared, expected):
    toy = neighbourhoods(shared)
    assert toy.transport.curvature == pytest.approx(expected)
    for progress, gene in ((0, "A"), (1, "B")):
        held = toy.parcels(progress).groupby(["x", "y"])["mass"].sum()
        around = toy.places.loc[toy.transport.masses[f"mass_{gene.lower()}"].nlargest(5).index]
        assert sorted(around.itertuples(index=False, name=None)) == list(held.index)
        assert held.to_numpy() == pytest.approx(1 / (PARTNERS + 1))


@pytest.mark.parametrize(("rate", "expected"), [(1.0, 0.6321), (0.1, 0.0952)])
def test_ornstein_uhlenbeck_curvature_is_how_fast_two_starts_meet(rate, expected):
    assert reversion.curvature(rate) == pytest.approx(expected, abs=5e-5)
    here, there = (reversion.paths([rate], start=start).loc[1.0] for start in (1.0, 3.0))
    assert 1 - wasserstein_distance(here, there) / 2 == pytest.approx(expected, abs=5e-5)


def test_a_signal_settles_to_its_stationary_variance():
    assert reversion.paths([20.0], noise=2.0, start=0.0)[20.0].var() == pytest.approx(0.1, rel=0.15)


@pytest.mark.parametrize("graph", [nx.complete_graph(6), nx.octahedral_graph(), nx.wheel_graph(6)])
def test_positive_curvature_bounds_mixing(graph):
    found = topologies.examine(as_arrays(graph))
    least, remaining = found.curvature.min(), found.remaining.to_numpy()
    assert least > 0
    assert (remaining[1:] <= (1 - least) * remaining[:-1] + 1e-9).all()
    assert remaining[1] > 0


def test_three_topologies_of_one_size():
    found = topologies.three_topologies()
    for one in found.values():
        assert (len(one.network.genes), len(one.network.edges)) == (200, 400)
        assert not one.network.pieces.any()
        degrees = one.network.degrees
        assert one.entropy == pytest.approx(degrees @ np.log(degrees) / 800)
    assert found["Ring"].curvature.mean() == pytest.approx(1 / 4)
