"""Curvature clustering: take out the nodes of low curvature, and the graph falls apart. Dorow (2006), 5.3."""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import connected_components

from lexweave.graph.arrays import indicator, keep_entries, largest_first


class Sweep(NamedTuple):
    """What is left of a graph at each curvature threshold. Sizes count nodes."""

    threshold: np.ndarray
    nodes: np.ndarray
    largest: np.ndarray
    second: np.ndarray
    clusters: np.ndarray  # of five nodes or more
    random_largest: np.ndarray  # the mean when as many nodes are left by chance


def percolation_sweep(graph: csr_array, curvature: np.ndarray, *, runs: int = 3, seed: int = 0) -> Sweep:
    """Raise the threshold from 0 to 1 in steps of 0.025, beside `runs` controls that remove nodes at random."""
    thresholds = np.arange(41) / 40
    sizes = [_component_sizes(graph, np.flatnonzero(curvature >= threshold)) for threshold in thresholds]
    nodes = np.array([size.sum() for size in sizes])
    random, control = np.random.default_rng(seed), np.zeros(len(thresholds))
    for _ in range(runs):
        order = random.permutation(np.flatnonzero(curvature >= 0))
        control += [_component_sizes(graph, order[:left])[0] for left in nodes]
    largest, second = np.array([size[:2] for size in sizes]).T
    clusters = np.array([(size >= 5).sum() for size in sizes])
    return Sweep(thresholds, nodes, largest, second, clusters, control / max(runs, 1))


def percolation_threshold(sweep: Sweep) -> float:
    """One step past the threshold at which the giant component goes, since its remains are least coherent there.

    It has gone once it is at most twice the next component. Dorow chooses by eye; on her table this rule gives her
    0.35. A graph that never falls apart gets the last threshold that leaves a cluster.
    """
    usable = np.flatnonzero(sweep.largest >= 2)
    if not len(usable):
        return 0.0
    gone = usable[sweep.largest[usable] <= 2 * sweep.second[usable]]
    return float(sweep.threshold[min(gone[0] + 1, usable[-1]) if len(gone) else usable[-1]])


def curvature_clusters(graph: csr_array, curvature: np.ndarray, threshold: float) -> csr_array:
    """The components of two nodes or more among the nodes that reach `threshold`: a row each, largest first."""
    nodes = np.flatnonzero(curvature >= threshold)
    count, component = connected_components(graph[nodes][:, nodes], directed=False)
    return largest_first(indicator(component, nodes, (count, graph.shape[0])), fewest=2)


def with_neighbours(graph: csr_array, clusters: csr_array, *, fewest_links: int = 2) -> csr_array:
    """Let clusters overlap, by adding each node with `fewest_links` links to a cluster's core.

    An entry is the node's number of links to the core. Subtract `clusters` from its signs for the added nodes.
    """
    links = clusters @ graph.sign().astype(np.int32)
    return keep_entries(links, links.data >= fewest_links).maximum(links.multiply(clusters)).sorted_indices()


def _component_sizes(graph: csr_array, nodes: np.ndarray) -> np.ndarray:
    """Largest first, and padded so that there are always two."""
    # In a symmetric graph strong components are the components, and finding them needs no transpose.
    _, component = connected_components(graph[nodes][:, nodes], connection="strong")
    return np.sort(np.bincount(component, minlength=2))[::-1]
