import shutil
import subprocess

import numpy as np
import pytest
from graph.toy_graphs import as_sets, from_links, graphs, planted
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse import csr_array

from lexweave.errors import UsageError
from lexweave.graph.markov import markov_clusters


def partition(graph, **options):
    return set(map(frozenset, as_sets(markov_clusters(graph, **options))))


@pytest.mark.skipif(not shutil.which("mcl"), reason="needs the mcl program")
@pytest.mark.parametrize("inflation", [1.6, 2, 3])
def test_agrees_with_mcl(inflation):
    graph = planted()
    links = graph.tocoo()
    text = "".join(f"{a}\t{b}\t{w}\n" for a, b, w in zip(*links.coords, links.data, strict=True))
    command = ["mcl", "-", "--abc", "-I", str(inflation), "-overlap", "keep", "-o", "-"]
    output = subprocess.run(command, input=text, capture_output=True, encoding="ascii", check=True).stdout
    theirs = {frozenset(map(int, line.split())) for line in output.splitlines()}
    assert partition(graph, inflation=inflation, cutoff=1e-7) == theirs
    assert len(partition(graph, inflation=inflation) & theirs) >= 0.8 * len(theirs)


@given(graphs, st.permutations(range(12)))
def test_node_order_and_scale_do_not_matter(graph, order):
    renamed = {frozenset(order[node] for node in cluster) for cluster in partition(graph[order][:, order] * 1000)}
    assert renamed == partition(graph)
    assert set().union(*renamed) == set(range(12))


def test_threads_do_not_matter():
    graph = planted(groups=60)
    assert as_sets(markov_clusters(graph, threads=4)) == as_sets(markov_clusters(graph))


def test_the_middle_of_a_path_is_in_both_halves():
    assert partition(from_links([(0, 1), (1, 2), (2, 3), (3, 4)])) == {frozenset({0, 1, 2}), frozenset({2, 3, 4})}


@pytest.mark.parametrize("spread", [0, 1])
def test_a_hub_with_50000_leaves_is_one_cluster(spread):
    weights = 1 + spread * np.random.default_rng(0).random(50_000)
    star = from_links([(0, leaf) for leaf in range(1, 50_001)], weights=weights)
    assert np.diff(markov_clusters(star).indptr).tolist() == [50_001]


def test_no_nodes_no_clusters():
    assert markov_clusters(csr_array((0, 0))).shape == (0, 0)


@pytest.mark.parametrize(("weight", "inflation"), [(-1, 2), (np.nan, 2), (1, 1)])
def test_impossible_input_is_refused(weight, inflation):
    with pytest.raises(UsageError):
        markov_clusters(from_links([(0, 1)]) * weight, inflation=inflation)
