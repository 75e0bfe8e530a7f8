import re
from itertools import combinations

import networkx as nx
import numpy as np
import pytest
from graph.toy_graphs import as_sets, cliques, from_links, graphs, planted
from hypothesis import given

from lexweave.errors import LimitError
from lexweave.graph.arrays import keep_entries
from lexweave.graph.linkgraph import link_clusters, link_graph, link_graph_size
from lexweave.graph.triangles import curvature, link_triangles


@given(graphs)
def test_triangles_and_curvature_agree_with_networkx(graph):
    oracle, entries, triangles = nx.from_scipy_sparse_array(graph), graph.tocoo(), link_triangles(graph)
    assert triangles.tolist() == [len(nx.common_neighbors(oracle, *ends)) for ends in zip(*entries.coords, strict=True)]
    expected = [nx.clustering(oracle, node) if oracle.degree(node) > 1 else np.nan for node in oracle]
    np.testing.assert_allclose(curvature(graph, triangles), expected)


@given(graphs)
def test_links_are_joined_when_they_share_a_triangle(graph):
    dense = graph.toarray()
    sides = (list(combinations(nodes, 2)) for nodes in combinations(range(12), 3))
    expected = {pair for three in sides if all(dense[s] for s in three) for pair in combinations(three, 2)}
    links, ends = link_graph(graph)
    assert {(tuple(ends[a]), tuple(ends[b])) for a, b in zip(*links.nonzero(), strict=True) if a < b} == expected
    assert links.nnz == 2 * len(expected) == 2 * link_graph_size(graph)
    assert (link_clusters(graph).transitivity <= 1).all()


@pytest.mark.parametrize("k", [3, 4, 7])
def test_curvature_in_the_link_graph_of_a_clique(k):
    links = link_graph(cliques(range(k))).graph
    np.testing.assert_allclose(curvature(links, link_triangles(links)), (k - 2) / (2 * k - 5))


def test_refusal_names_the_lowest_threshold_that_fits():
    graph = planted()
    with pytest.raises(LimitError) as refusal:
        link_graph(graph, most_links=500)
    threshold = float(re.search(r"threshold of (\S+)", str(refusal.value))[1])
    assert link_graph_size(keep_entries(graph, graph.data > threshold)) <= 500
    assert link_graph_size(keep_entries(graph, graph.data > threshold - 1)) > 500


def test_a_shared_node_is_in_both_link_clusters():
    found = link_clusters(cliques([0, 1, 2, 3], [0, 4, 5], [5, 6]))
    assert as_sets(found.members) == [{0, 1, 2, 3}, {0, 4, 5}]
    assert found.members[:, 0].toarray().tolist() == [3, 2]
    assert found.transitivity.tolist() == [1, 1]


def test_a_book_of_triangles_is_hardly_transitive():
    book = from_links([(0, 1)] + [(spine, page) for spine in (0, 1) for page in range(2, 22)])
    assert link_clusters(book).transitivity.tolist() == [pytest.approx(nx.transitivity(nx.Graph(book)))]
