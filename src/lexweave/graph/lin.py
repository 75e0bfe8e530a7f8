"""Lin's distributional similarity, and setting aside the features of a cluster: Dorow (2006), 4.4."""

from functools import partial

import numpy as np
from scipy.sparse import csr_array, vstack

from lexweave.graph.arrays import entry_rows, indicator, keep_entries
from lexweave.graph.tally import prune
from lexweave.graph.vectors import Vectors
from lexweave.tasks import run_blocks

_NEAREST = 60
# Candidates come from a node's strongest features and each feature's strongest nodes; their similarity is then exact.
_SEARCHED, _INDEXED, _CANDIDATES = 100, 300, 120
_TYPICAL = 3  # a feature characterises a cluster if this many members have it
_SPENT = 0.6  # a node with more of its information on such features has nothing new to say


class Features:
    """Nodes × features, with the information that each feature gives of each node, in whole numbers up to 255.

    Two nodes' similarity is what their shared features say of both, over all that is said of either (Lin 1998).
    It is 0 with fewer than `fewest_shared` features in common.

    >>> Features(csr_array([[1.0, 3, 0], [0, 2, 2]])).nearest(np.array([0])).toarray().tolist()
    [[0.0, 0.625]]
    """

    def __init__(self, information: csr_array, fewest_shared: int = 1) -> None:
        self._fewest_shared = fewest_shared
        self._information = information.astype(np.float32).sorted_indices()
        self._has, self._vectors = self._information.sign(), Vectors.pack(self._information)
        self._totals = self._vectors.sizes[1]
        self._index = Vectors.pack(prune(self._information.T.tocsr(), _INDEXED))

    def nearest(self, nodes: np.ndarray, *, threads: int = 1) -> csr_array:
        """A row for each of `nodes`, which are distinct, with the similarity of its nearest other nodes."""
        parts = run_blocks(partial(self._nearest_block, nodes), len(nodes), threads)
        return vstack([csr_array((0, len(self._totals)), dtype=np.float32), *parts], format="csr")

    def nearest_without(self, nodes: np.ndarray, clusters: csr_array) -> csr_array:
        """`nearest`, less the features that characterise each node's row of `clusters` and the nodes made of them."""
        spent, own = self._holders(clusters).sign(), self._information[nodes]
        found = self._similar(nodes, own - own.multiply(spent))
        on_spent = Vectors.pack(spent).overlaps(self._vectors, entry_rows(found), found.indices)[2]
        return keep_entries(found, on_spent <= _SPENT * self._totals[found.indices])

    def typical(self, nodes: np.ndarray, clusters: csr_array, most: int) -> csr_array:
        """The features of each node that best characterise its row of `clusters`, the best first.

        Where a node has several rows, a feature goes only to the one with the most members that have it.
        """
        holders = self._holders(clusters).multiply(self._has[nodes])
        pairs, pair = np.unique(nodes[entry_rows(holders)] * holders.shape[1] + holders.indices, return_inverse=True)
        best = np.zeros(len(pairs), holders.dtype)
        np.maximum.at(best, pair, holders.data)
        return prune(keep_entries(holders, holders.data == best[pair]).multiply(self._information[nodes]), most)

    def _holders(self, clusters: csr_array) -> csr_array:
        """How many of each cluster's members have each feature that characterises it."""
        counts = clusters.sign().astype(np.float32) @ self._has
        return keep_entries(counts, counts.data >= _TYPICAL)

    def _nearest_block(self, nodes: np.ndarray, start: int, stop: int) -> csr_array:
        return self._similar(nodes[start:stop], self._information[nodes[start:stop]])

    def _similar(self, nodes: np.ndarray, own: csr_array) -> csr_array:
        size = len(self._totals)
        placed = indicator(nodes, np.arange(len(nodes)), (size, len(nodes))) @ prune(own, _SEARCHED)
        found = Vectors.pack(placed).nearest(self._index, nodes, (1 + self._totals) ** -0.25, _CANDIDATES)
        rows, others, vectors = np.nonzero(found >= 0)[0], found[found >= 0], Vectors.pack(own)
        _, ours, theirs = vectors.overlaps(self._vectors, rows, others)
        enough = Vectors.pack(own.sign()).overlaps(self._vectors, rows, others)[1] >= self._fewest_shared
        similarity = enough * (ours + theirs) / (vectors.sizes[1][rows] + self._totals[others])
        return prune(csr_array((similarity, (rows, others)), shape=(len(nodes), size)), _NEAREST)
