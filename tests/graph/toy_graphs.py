"""Graphs small enough to check by hand, and seeded random ones."""

from itertools import combinations

import networkx as nx
import numpy as np
from hypothesis import strategies as st
from scipy.sparse import csr_array


def from_links(links, size=None, weights=None):
    ends = np.array(links, dtype=np.int64).reshape(-1, 2)
    size = ends.max() + 1 if size is None else size
    half = csr_array((np.ones(len(ends)) if weights is None else weights, tuple(ends.T)), shape=(size, size))
    return (half + half.T).sorted_indices()


def cliques(*groups):
    return from_links([pair for group in groups for pair in combinations(group, 2)])


def planted(groups=12, size=20, seed=0):
    links = list(nx.planted_partition_graph(groups, size, 0.4, 0.01, seed=seed).edges)
    return from_links(links, groups * size, np.random.default_rng(seed).integers(1, 9, len(links)).astype(float))


def as_sets(clusters):
    return [set(clusters.indices[a:b].tolist()) for a, b in zip(clusters.indptr, clusters.indptr[1:], strict=False)]


graphs = st.sets(st.sampled_from(list(combinations(range(12), 2)))).map(lambda links: from_links(sorted(links), 12))
