"""The link graph, whose nodes are another graph's links, and its clusters: Dorow (2006), 6.2 to 6.4."""

from bisect import bisect_left
from functools import partial
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from lexweave.errors import LimitError
from lexweave.graph.arrays import entry_rows, indicator, keep_entries, structure
from lexweave.graph.markov import markov_clusters
from lexweave.graph.triangles import link_triangles
from lexweave.tasks import run_blocks

MOST_LINKS = 8_000_000  # three million take about 1 GB to cluster


class LinkGraph(NamedTuple):
    graph: csr_array
    ends: np.ndarray  # for each of its nodes, the two nodes of the original graph, lower first


class LinkClusters(NamedTuple):
    members: csr_array  # clusters × nodes: how many of the cluster's links end at the node
    transitivity: np.ndarray  # the share of a cluster's pairs of adjacent links that a third of its links closes


def link_graph_size(graph: csr_array, *, threads: int = 1) -> int:
    """How many links the link graph would have: three for each triangle."""
    return int(link_triangles(graph, threads=threads).sum(dtype=np.int64)) // 2


def fitting_threshold(graph: csr_array, most_links: int = MOST_LINKS, *, threads: int = 1) -> float:
    """The lowest round weight (two digits) such that the links over it have a link graph of `most_links` or fewer."""
    weights = np.unique(graph.data[graph.data > 0]).astype(np.float64)
    unit = 10 ** (np.floor(np.log10(weights)) - 1)
    steps = [0.0, *(float(f"{step:.2g}") for step in np.unique(np.ceil(weights / unit) * unit))]

    def fits(threshold: float) -> bool:
        return link_graph_size(keep_entries(graph, graph.data > threshold), threads=threads) <= most_links

    return steps[min(bisect_left(steps, True, key=fits), len(steps) - 1)]


def link_graph(graph: csr_array, *, most_links: int = MOST_LINKS, threads: int = 1) -> LinkGraph:
    """Make a node of each link, and join those that share a triangle. `graph` is as for `link_triangles`.

    >>> link_graph(csr_array([[0, 1, 1], [1, 0, 1], [1, 1, 0]])).ends.tolist()
    [[0, 1], [0, 2], [1, 2]]
    """
    from lexweave.graph._triangle_kernels import join_links

    rows = entry_rows(graph)
    upper = rows < graph.indices
    offsets = np.concatenate([[0], np.cumsum(2 * link_triangles(graph, threads=threads)[upper], dtype=np.int64)])
    if offsets[-1] // 2 > most_links:
        raise LimitError(
            f"The link graph would have {offsets[-1] // 2:,} links, and the limit is {most_links:,}. "
            f"It fits with a threshold of {fitting_threshold(graph, most_links, threads=threads):g} on link weights."
        )
    count = len(offsets) - 1
    link = np.empty(graph.nnz, dtype=np.int32)
    link[upper] = np.arange(count)
    lower = np.flatnonzero(~upper)
    link[lower[np.argsort(graph.indices[lower], kind="stable")]] = np.arange(count)
    joined = np.empty(offsets[-1], dtype=np.int32)
    run_blocks(partial(join_links, *structure(graph), link, offsets, joined), graph.shape[0], threads)
    result = csr_array((np.ones(len(joined), dtype=np.float32), joined, offsets), shape=(count, count))
    result.sort_indices()
    return LinkGraph(result, np.column_stack([rows[upper], graph.indices[upper]]))


def link_clusters(
    graph: csr_array, *, inflation: float = 2.0, most_links: int = MOST_LINKS, threads: int = 1
) -> LinkClusters:
    """Markov clusters of the link graph, as overlapping clusters of the original nodes. Lone links form none."""
    links, ends = link_graph(graph, most_links=most_links, threads=threads)
    clusters = markov_clusters(links, inflation=inflation, threads=threads)
    clusters = clusters[np.diff(clusters.indptr) > 1]
    cluster, ends = entry_rows(clusters).astype(np.int64), ends[clusters.indices]
    members = indicator(np.repeat(cluster, 2), ends.ravel(), (clusters.shape[0], graph.shape[0]))

    # Give each cluster its own copy of its nodes, so that one count finds the triangles inside every cluster.
    copies = np.unique(cluster[:, None] * graph.shape[0] + ends, return_inverse=True)[1].reshape(-1, 2)
    apart = indicator(copies.ravel(), copies[:, ::-1].ravel(), (members.nnz, members.nnz))
    owner = entry_rows(members)
    closed = np.bincount(owner[entry_rows(apart)], link_triangles(apart, threads=threads), members.shape[0])
    adjacent = np.bincount(owner, members.data * (members.data - 1.0), members.shape[0])
    return LinkClusters(members, closed / np.maximum(adjacent, 1))
