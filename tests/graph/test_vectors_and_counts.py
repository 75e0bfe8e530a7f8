"""Each kernel beside a slow and obvious way to the same answer."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse import csr_array

from lexweave.extraction.counting import PairFiles
from lexweave.graph.lsa import projection
from lexweave.graph.tally import prune, tally
from lexweave.graph.vectors import Vectors
from lexweave.graph.whispers import cluster_neighbourhoods

seeds = st.integers(0, 10_000)


def random_weights(seed, shape=(12, 9)):
    random = np.random.default_rng(seed)
    return random.integers(1, 6, shape) * (random.random(shape) < 0.4)


@given(st.lists(st.lists(st.tuples(st.integers(0, 5), st.integers(0, 7))), min_size=1, max_size=3))
def test_counts_do_not_depend_on_how_pairs_are_split(tmp_path_factory, shards):
    files, expected = PairFiles(tmp_path_factory.mktemp("pairs"), "pairs", (6, 8), len(shards)), np.zeros((6, 8))
    for number, pairs in enumerate(shards):
        rows, columns = np.array(pairs, int).reshape(-1, 2).T
        files.save(number, tally(rows, columns, files.shape))
        np.add.at(expected, (rows, columns), 1)
    assert (np.vstack([files.load(block).toarray() for block in ((0, 2), (2, 6))]) == expected).all()


def test_counts_do_not_overflow(tmp_path):
    files = PairFiles(tmp_path, "pairs", (1, 1), 6)
    for number in range(6):
        files.save(number, csr_array(np.array([[2_000_000_000]], np.int32)))
    assert files.load((0, 1))[0, 0] == 12_000_000_000


@given(seeds, st.integers(1, 5))
def test_pruning_keeps_the_highest_with_ties_by_column(seed, most):
    dense = random_weights(seed)
    pruned = prune(csr_array(dense), most)
    for row, weights in enumerate(dense):
        expected = sorted(np.flatnonzero(weights), key=lambda column: (-weights[column], column))[:most]
        assert pruned.indices[pruned.indptr[row] : pruned.indptr[row + 1]].tolist() == expected


@given(seeds)
def test_overlaps(seed):
    dense = random_weights(seed)
    vectors, (rows, others) = Vectors.pack(csr_array(dense)), np.divmod(np.arange(144), 12)
    left, right = dense[rows], dense[others]
    expected = [(left * right).sum(1), (left * (right > 0)).sum(1), (right * (left > 0)).sum(1)]
    assert (vectors.overlaps(vectors, rows, others) == expected).all()
    assert (vectors.take(np.array([3, 3, 0])).unpack().toarray() == dense[[3, 3, 0]]).all()


@given(seeds, st.integers(1, 5))
def test_nearest(seed, most):
    dense = random_weights(seed)
    found = Vectors.pack(csr_array(dense)).nearest(Vectors.pack(csr_array(dense.T)), np.arange(12), np.ones(12), most)
    for row, products in enumerate(dense @ dense.T):
        expected = sorted(set(np.flatnonzero(products)) - {row}, key=lambda other: (-products[other], other))
        assert found[row].tolist() == (expected + [-1] * most)[:most]


def test_the_projection_agrees_with_an_exact_decomposition():
    random = np.random.default_rng(0)
    dense = (random.random((40, 5)) @ random.random((5, 30))).astype(np.float32)
    left, values, _ = np.linalg.svd(dense)
    found = dense @ projection(csr_array(dense), 4)
    assert np.abs(found) == pytest.approx(np.abs(left[:, 1:5] * np.sqrt(values[1:5])), abs=0.02)


def test_two_cliques_with_a_weak_bridge_are_two_clusters():
    links = np.kron(np.eye(2), np.ones((4, 4))) * 10 * (1 - np.eye(8))
    links[3, 4] = 3
    found = cluster_neighbourhoods(Vectors.pack(csr_array(links)), Vectors.pack(csr_array([[1] * 4 + [2] * 4])), 3, 3)
    assert found.clusters.tolist() == [1] * 4 + [0] * 4
    assert found.between[0].tolist() == [[240, 3, 0], [3, 240, 0], [0, 0, 0]]
