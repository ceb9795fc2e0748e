"""Communities, and positions that fill a rectangle."""

import networkx as nx
import numpy as np
import pytest
from scipy import spatial

from ricciscope.jobs import run
from ricciscope.network.arrays import as_arrays
from ricciscope.network.communities import LOOSE, MOST_COMMUNITIES, plan_communities
from ricciscope.network.filtering import sideways
from ricciscope.network.layout import plan_layout, plan_tiling


def named(graph):
    return as_arrays(nx.relabel_nodes(graph, "G{}".format))


def test_communities_are_the_cliques_and_a_gene_without_kept_edges_joins_its_neighbours():
    graph = nx.ring_of_cliques(4, 8)
    graph.add_edges_from([(3, 40), (40, 41), (50, 51)])
    network = named(graph)
    found = run(plan_communities(network, ~network.edges_at(["G40"])))
    expected = [[*range(8), 40, 41], range(8, 16), range(16, 24), range(24, 32), [50, 51]]
    assert list(map(set, found.members.values())) == [set(map("G{}".format, n)) for n in expected]
    assert (found.of("G41"), found.of("G50"), found.hubs(LOOSE)) == (0, LOOSE, [])
    assert found.inside.sum() == len(network.edges) - 4


def test_a_community_is_named_after_its_hub_and_there_are_never_too_many():
    network = named(nx.disjoint_union_all(nx.star_graph(6 + n) for n in range(30)))
    found = run(plan_communities(network, np.ones(len(network.edges), bool)))
    assert list(found.members) == [*range(MOST_COMMUNITIES), LOOSE]
    assert network.degrees[network.numbers(found.hubs(0)[:1])] == 35


def test_without_a_kept_edge_there_is_no_community():
    network = named(nx.path_graph(9))
    assert list(run(plan_communities(network, np.zeros(8, bool))).members) == [LOOSE]


@pytest.mark.parametrize(
    "graph",
    [
        nx.star_graph(20),
        nx.path_graph(12),
        nx.powerlaw_cluster_graph(150, 3, 0.5, seed=0),
        nx.disjoint_union_all([nx.complete_graph(9), nx.path_graph(2), nx.empty_graph(3)]),
    ],
)
def test_genes_keep_apart_and_leave_no_large_hole(graph):
    points = run(plan_layout(named(graph))).to_numpy()
    tree = spatial.KDTree(points)
    assert tree.query(points, 2)[0][:, 1].min() > 0.55
    anywhere = np.random.default_rng(0).uniform(points.min(axis=0), points.max(axis=0), (500, 2))
    assert tree.query(anywhere)[0].max() < 1.5


def test_a_layout_can_continue_that_of_fewer_genes():
    network = named(nx.balanced_tree(3, 3))
    before = run(plan_layout(network.subgraph(np.arange(40) < 36)))
    after = run(plan_layout(network, like=before))
    assert np.linalg.norm(after.loc[before.index] - before, axis=1).mean() < 0.7
    assert spatial.KDTree(after).query(after, 2)[0][:, 1].min() > 0.55


def test_tiles_cover_the_rectangle_and_hold_their_own_genes():
    network = named(nx.powerlaw_cluster_graph(200, 2, 0.5, seed=0))
    groups, kept = np.arange(200) ** 2 // 9000, np.arange(len(network.edges)) % 3 > 0
    places, tiles = run(plan_tiling(network, groups, kept, np.zeros(200, bool)))
    corners, sizes = np.split(tiles.loc[groups].to_numpy(), 2, axis=1)
    assert ((corners < places.to_numpy()) & (places.to_numpy() < corners + sizes)).all()
    assert (tiles["width"] * tiles["height"]).sum() == pytest.approx(
        (corners + sizes).max(axis=0).prod()
    )


def test_only_a_crowd_of_edges_among_neighbours_goes_to_the_background():
    assert not sideways(named(nx.wheel_graph(20)), ["G0"]).any()
    wheel = named(nx.wheel_graph(100))
    assert list(sideways(wheel, ["G0"])) == list(~wheel.edges_at(["G0"]))
