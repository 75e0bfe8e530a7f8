"""Which of a node's link clusters are different senses, and which are the same: Dorow (2006), 6.6 and 6.7."""

from functools import partial

import numpy as np
from scipy.sparse import csr_array

from lexweave.graph.arrays import entry_rows, keep_entries, structure
from lexweave.graph.discovery import Senses
from lexweave.graph.linkgraph import LinkClusters
from lexweave.graph.lsa import unit
from lexweave.tasks import run_blocks

# Contrast divides by similarity, which can be zero or negative. Anything below this is simply unrelated.
LEAST_SIMILARITY = 0.05


def affinity(members: csr_array) -> csr_array:
    """(n − rank) / n for each of a cluster's n members, ranked by their counts; ties share their mean rank.

    The result has the same stored entries as `members`, zeros included.

    >>> affinity(csr_array([[5, 2, 2, 1]])).data.tolist()
    [0.75, 0.375, 0.375, 0.0]
    """
    row = entry_rows(members).astype(np.int64)
    key = row * (int(members.data.max(initial=0)) + 1) + members.data
    ordered = np.sort(key)
    below = (np.searchsorted(ordered, key, "left") + np.searchsorted(ordered, key, "right") - 1) / 2
    share = (below - members.indptr[row]) / np.diff(members.indptr)[row]
    return csr_array((share, members.indices.copy(), members.indptr.copy()), shape=members.shape)


def coherent(clusters: LinkClusters, least_transitivity: float = 0.2) -> np.ndarray:
    """Which clusters are not mixed. A mixed one is a star round one word, with few triangles."""
    return clusters.transitivity >= least_transitivity


def contrast(affinities: np.ndarray, vectors: np.ndarray) -> np.ndarray:
    """aff(c1) · aff(c2) / cos(c1, c2) for each pair of one node's clusters, and 0 on the diagonal.

    >>> contrast(np.array([0.64, 0.9]), np.array([[1, 0], [0.28, 0.96]])).round(2).tolist()
    [[0.0, 2.06], [2.06, 0.0]]
    """
    directions = unit(vectors)
    table = np.outer(affinities, affinities) / np.maximum(directions @ directions.T, LEAST_SIMILARITY)
    np.fill_diagonal(table, 0)
    return np.asarray(table)


def merge_clusters(
    members: csr_array, vectors: np.ndarray, *, threshold: float = 1.0, least_affinity: float = 0.3, threads: int = 1
) -> Senses:
    """Merge each node's clusters into senses by colouring the graph of its contrasts over `threshold`.

    `members` is as in `LinkClusters`, and `vectors` has a row for each cluster. Dorow leaves the colouring open: we
    take clusters by falling affinity, and put each with the most similar sense that it may join. A cluster under
    `least_affinity` contrasts with nothing and would blur any sense, so it counts only where it is a node's best.
    A sense's strength is the number of the node's links in it. Dorow's threshold, 0.5, parts even identical clusters
    once their affinities pass 0.71; at 1, clusters must be less similar than the product of their affinities.
    """
    from lexweave.graph._contrast_kernels import colour_clusters

    order = np.lexsort((-members.data, -(ties := affinity(members).data), members.indices))
    node, cluster, links, ties = members.indices[order], entry_rows(members)[order], members.data[order], ties[order]
    keep = (ties >= least_affinity) | (np.diff(node, prepend=-1) > 0)
    node, cluster, links, ties = node[keep], cluster[keep], links[keep], ties[keep]
    indptr = np.searchsorted(node, np.arange(members.shape[1] + 1))
    by_node = structure(csr_array((ties, cluster, indptr), shape=members.shape[::-1]))
    colours = np.zeros(len(node), dtype=np.int64)
    work = partial(colour_clusters, *by_node, ties, unit(vectors), LEAST_SIMILARITY, float(threshold), colours)
    run_blocks(work, members.shape[1], threads)

    _, first, sense = np.unique(indptr[node] + colours, return_index=True, return_inverse=True)
    owner, strength = node[first], np.bincount(sense, links, len(first))
    merged = csr_array((links / strength[sense], (sense, cluster)), shape=(len(first), members.shape[0])) @ members
    merged = keep_entries(merged, merged.indices != owner[entry_rows(merged)])
    order = np.lexsort((-strength, owner))
    return Senses(owner[order].astype(np.int64), strength[order], merged[order].sorted_indices())
