"""Clustering the neighbourhood of each node, without the node itself."""

from typing import NamedTuple

import numpy as np

from lexweave.graph.vectors import Vectors


class Neighbourhoods(NamedTuple):
    clusters: np.ndarray  # for each neighbour its cluster, numbered by falling weight, or -1
    inner: np.ndarray  # for each neighbour the weight of its links within that cluster
    between: np.ndarray  # rows × clusters × clusters: the weight of the links from one to another


def cluster_neighbourhoods(graph: Vectors, around: Vectors, most: int, fewest: int) -> Neighbourhoods:
    """For each row of `around`, the `most` heaviest clusters of `fewest` or more among those nodes of `graph`.

    Chinese Whispers (Biemann 2006): each node takes the label that weighs most among its links, until none changes.
    We visit a row's nodes from the last to the first instead of at random, so the result is always the same.

    >>> from scipy.sparse import csr_array
    >>> graph = Vectors.pack(csr_array(([1, 1], ([0, 2], [1, 3])), shape=(4, 4)))
    >>> cluster_neighbourhoods(graph, Vectors.pack(csr_array([[1, 1, 5, 5]])), 4, 2).clusters.tolist()
    [1, 1, 0, 0]
    """
    from lexweave.graph import _whisper_kernels

    size = len(around.entries)
    found = Neighbourhoods(
        np.empty(size, np.int32), np.zeros(size, np.int32), np.zeros((len(around), most, most), np.int32)
    )
    _whisper_kernels.cluster_neighbourhoods(graph.starts, graph.entries, around.starts, around.entries, fewest, *found)
    return found
