import numpy as np
import pytest
from graph.toy_graphs import as_sets, cliques, graphs, planted
from hypothesis import given
from scipy.sparse import csr_array

from lexweave.graph.contrast import affinity, coherent, contrast, merge_clusters
from lexweave.graph.discovery import Discovery, SenseFinder
from lexweave.graph.linkgraph import LinkClusters
from lexweave.graph.percolation import (
    Sweep,
    curvature_clusters,
    percolation_sweep,
    percolation_threshold,
    with_neighbours,
)
from lexweave.graph.triangles import curvature, link_triangles

BANK = cliques([0, 1, 2, 3, 4], [0, 5, 6, 7], [7, 8])


def test_an_ambiguous_node_gets_its_senses_strongest_first():
    found = SenseFinder(BANK).senses(np.array([0, 8]))
    assert found.node.tolist() == [0, 0]
    assert as_sets(found.members) == [{1, 2, 3, 4}, {5, 6, 7}]
    assert found.strength.tolist() == [4, 3]


def test_a_sense_under_the_floor_is_left_out():
    assert len(SenseFinder(BANK, Discovery(floor=0.8)).senses(np.array([0])).node) == 1


def test_reweighing_decides_the_later_senses():
    seen = []

    def nothing_left(nodes, taken):
        seen.append((nodes.tolist(), as_sets(taken)))
        return csr_array(taken.shape)

    assert as_sets(SenseFinder(BANK).senses(np.array([0]), reweigh=nothing_left).members) == [{1, 2, 3, 4}]
    assert seen == [([0], [{1, 2, 3, 4}])]


def test_senses_ignore_threads_scale_and_company():
    graph = planted(groups=30)
    everyone = SenseFinder(graph).senses(np.arange(600), threads=3)
    few = SenseFinder(graph * 1024).senses(np.arange(300, 320))
    assert len(few.node) >= 15
    assert as_sets(few.members) == as_sets(everyone.members[np.isin(everyone.node, few.node)])


@given(graphs)
def test_senses_are_disjoint_and_lack_their_node(graph):
    found = SenseFinder(graph, Discovery(fewest_members=2)).senses(np.arange(12))
    for node in range(12):
        members = found.members[found.node == node].indices.tolist()
        assert len({node, *members}) == len(members) + 1


def test_curvature_clusters_overlap_in_the_hub():
    curved = curvature(BANK, link_triangles(BANK))
    cores = curvature_clusters(BANK, curved, 0.6)
    assert as_sets(cores) == [{1, 2, 3, 4}, {5, 6}]
    assert as_sets(with_neighbours(BANK, cores)) == [{0, 1, 2, 3, 4}, {0, 5, 6, 7}]
    sweep = percolation_sweep(BANK, curved)
    assert (sweep.largest[0], sweep.random_largest[0], sweep.largest[-1], sweep.second[-1]) == (8, 8, 4, 2)
    assert percolation_threshold(sweep) == 0.475


@given(graphs)
def test_any_graph_gets_a_threshold(graph):
    curved = curvature(graph, link_triangles(graph))
    sweep = percolation_sweep(graph, curved, runs=0)
    cores = curvature_clusters(graph, curved, percolation_threshold(sweep))
    assert (with_neighbours(graph, cores).shape[0] > 0) == (sweep.largest[0] > 1)


def test_the_threshold_from_dorows_sweep():
    largest, second = np.array([[5681, 1997, 986, 96, 20, 14], [44, 241, 121, 79, 19, 13]])
    assert percolation_threshold(Sweep(np.arange(10, 16) / 40, None, largest, second, None, None)) == 0.35


def test_affinity_of_humour():
    counts = [[10, 4, 4, 4, 3, 3, 3, 2, 2, 2, 1, 1, 1], [1, 8, 4, 4, 4, 2, 2, 2, 1, 1, 1, 0, 0]]
    assert affinity(csr_array(counts))[:, 0].toarray().round(3).tolist() == [0.923, 0.136]


def test_contrast_stays_finite_and_high_for_opposed_clusters():
    table = contrast(np.full(4, 0.5), np.array([[1, 0], [-1, 0], [0, 0], [2, 0]]))
    assert table[0].tolist() == pytest.approx([0, 5, 5, 0.25])


def test_similar_clusters_merge_and_contrasting_ones_do_not():
    members = csr_array([[3, 2, 1, 0, 0, 0, 0], [4, 0, 0, 2, 1, 0, 0], [3, 0, 0, 0, 0, 2, 1]])
    found = merge_clusters(members, np.array([[1, 0.1], [0, 1], [1, 0]]))
    assert as_sets(found.members[found.node == 0]) == [{1, 2, 5, 6}, {3, 4}]
    assert found.strength[found.node == 0].tolist() == [6, 4]
    assert set(found.node) == set(range(7))
    assert merge_clusters(members[:0], np.zeros((0, 2))).members.shape == (0, 7)


def test_stars_are_mixed():
    assert coherent(LinkClusters(None, np.array([0.01, 0.6]))).tolist() == [False, True]
