"""Lin's distributional similarity, and setting aside the features of a cluster: Dorow (2006), 4.4."""

import numpy as np
from scipy.sparse import csr_array, hstack, vstack

from lexweave.graph.arrays import entry_rows, keep_entries
from lexweave.graph.tally import prune
from lexweave.tasks import run_blocks

_TYPICAL = 0.1  # a feature characterises a cluster if this share of its members have it, and at least two
_SPENT = 0.4  # a node with more of its information on such features has nothing new to say


class Features:
    """Nodes × features, with the information that each feature gives of each node.

    Two nodes' similarity is what their shared features say of both, over all that is said of either (Lin 1998).

    >>> Features(csr_array([[1.0, 3, 0], [0, 2, 2]])).nearest(np.array([0]), 5).toarray().tolist()
    [[0.0, 0.625]]
    """

    def __init__(self, information: csr_array) -> None:
        self._information = information.astype(np.float32).sorted_indices()
        self._has = self._information.sign()
        self._totals = self._information.sum(axis=1)
        self._index = hstack([self._has, self._information], format="csr").T.tocsr()

    def nearest(self, nodes: np.ndarray, most: int, *, threads: int = 1) -> csr_array:
        """A row for each of `nodes`, with the similarity of its `most` nearest other nodes."""
        parts = run_blocks(
            lambda start, stop: self._similar(nodes[start:stop], self._information[nodes[start:stop]], most),
            len(nodes),
            threads,
            step=512,
        )
        return vstack([csr_array((0, len(self._totals)), dtype=np.float32), *parts], format="csr")

    def nearest_without(self, nodes: np.ndarray, clusters: csr_array, most: int) -> csr_array:
        """`nearest`, without the features that characterise each node's row of `clusters`, or the nodes made of them."""
        shares, own = self._shares(clusters), self._information[nodes]
        spent = keep_entries(shares, shares.data >= _TYPICAL).sign()
        found = self._similar(nodes, own - own.multiply(spent), most)
        on_spent = self._information[found.indices].multiply(spent[entry_rows(found)]).sum(axis=1)
        return keep_entries(found, on_spent <= _SPENT * self._totals[found.indices])

    def typical(self, nodes: np.ndarray, clusters: csr_array, most: int) -> csr_array:
        """The features of each node that best characterise its row of `clusters`, the best first."""
        return prune(self._information[nodes].multiply(self._shares(clusters)), most)

    def _shares(self, clusters: csr_array) -> csr_array:
        """The share of each cluster's members that have each feature, where two or more do."""
        counts = clusters.sign().astype(np.float32) @ self._has
        counts = keep_entries(counts, counts.data >= 2)
        counts.data /= np.diff(clusters.indptr)[entry_rows(counts)]
        return counts

    def _similar(self, nodes: np.ndarray, own: csr_array, most: int) -> csr_array:
        shared = hstack([own, own.sign()], format="csr") @ self._index
        rows = entry_rows(shared)
        shared.data *= (shared.indices != nodes[rows]) / (own.sum(axis=1)[rows] + self._totals[shared.indices])
        return prune(shared, most)
