from itertools import combinations

import networkx as nx
import numpy as np
import pytest
from graph.toy_graphs import as_sets, cliques, from_links, graphs, planted
from hypothesis import given
from scipy.sparse import csr_array

from lexweave.errors import LimitError
from lexweave.graph.arrays import keep_entries
from lexweave.graph.lin import Features
from lexweave.graph.linkgraph import fitting_threshold, link_clusters, link_graph, link_graph_size
from lexweave.graph.triangles import curvature, link_triangles


@pytest.mark.parametrize("k", [3, 4, 7])
def test_curvature_in_the_link_graph_of_a_clique(k):
    links = link_graph(cliques(range(k))).graph
    assert curvature(links, link_triangles(links)) == pytest.approx((k - 2) / (2 * k - 5))


@given(graphs)
def test_links_are_joined_when_they_share_a_triangle(graph):
    links, ends = link_graph(graph)
    triangles = [sorted(c) for c in nx.enumerate_all_cliques(nx.from_scipy_sparse_array(graph)) if len(c) == 3]
    expected = {frozenset(pair) for triangle in triangles for pair in combinations(combinations(triangle, 2), 2)}
    assert {frozenset(map(tuple, ends[[a, b]].tolist())) for a, b in zip(*links.nonzero(), strict=True)} == expected
    assert link_graph_size(graph) == len(expected)


def test_two_triangles_put_their_shared_node_in_two_clusters():
    found = link_clusters(from_links([(0, 1), (0, 2), (1, 2), (0, 3), (0, 4), (3, 4), (4, 5)]))
    assert as_sets(found.members) == [{0, 1, 2}, {0, 3, 4}]
    assert found.transitivity.tolist() == [1, 1]


def test_a_link_graph_too_large_is_refused_with_the_threshold_that_fits():
    graph = planted()
    fitting = fitting_threshold(graph, 200)
    with pytest.raises(LimitError, match=f"threshold of {fitting:g} "):
        link_graph(graph, most_links=200)
    sizes = [link_graph_size(keep_entries(graph, graph.data > cut)) for cut in (fitting, fitting - 1)]
    assert sizes[0] <= 200 < sizes[1]


def test_lins_similarity_against_its_formula():
    random = np.random.default_rng(0)
    table = random.integers(1, 200, (30, 25)) * (random.random((30, 25)) < 0.3)
    expected = np.zeros((30, 30))
    for a, b in combinations(range(30), 2):
        shared = (table[a] > 0) & (table[b] > 0)
        if shared.sum() >= 2:
            expected[a, b] = expected[b, a] = table[[a, b]][:, shared].sum() / table[[a, b]].sum()
    assert Features(csr_array(table), 2).nearest(np.arange(30)).toarray() == pytest.approx(expected, abs=1e-6)


def test_setting_a_clusters_features_aside_shows_the_other_sense():
    pipe, duty = [1, 1, 0, 0], [0, 0, 1, 1]
    features = Features(csr_array([[9, 9, 1, 1], pipe, pipe, pipe, duty, duty, duty]))
    word, clusters = np.array([0]), csr_array([[0, 1, 1, 1, 0, 0, 0], [0, 0, 0, 0, 1, 1, 1]])
    assert features.nearest(word).indices[:3].tolist() == [1, 2, 3]
    assert features.nearest_without(word, clusters[[0]]).toarray().tolist() == [[0, 0, 0, 0, 1, 1, 1]]
    assert as_sets(features.typical(np.array([0, 0]), clusters, 5)) == [{0, 1}, {2, 3}]
