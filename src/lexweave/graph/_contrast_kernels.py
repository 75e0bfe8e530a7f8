"""The compiled colouring of each node's contrast graph."""

import numpy as np

from lexweave.kernels import vector_kernel


@vector_kernel
def colour_clusters(
    indptr: np.ndarray,
    clusters: np.ndarray,
    affinity: np.ndarray,
    vectors: np.ndarray,
    least_similarity: float,
    threshold: float,
    colours: np.ndarray,
    start: int,
    stop: int,
) -> None:
    """Give each of a node's clusters in turn the most similar colour that no contrasting cluster has, or a new one."""
    for node in range(start, stop):
        first, last = indptr[node], indptr[node + 1]
        nearest = np.empty(last - first, np.float64)
        used = 0
        for i in range(first, last):
            nearest[:used] = 0.0  # below zero: barred
            for j in range(first, i):
                similarity = 0.0
                for k in range(vectors.shape[1]):
                    similarity += vectors[clusters[i], k] * vectors[clusters[j], k]
                similarity = max(similarity, least_similarity)
                if affinity[i] * affinity[j] / similarity > threshold:
                    nearest[colours[j]] = -1.0
                elif nearest[colours[j]] >= 0:
                    nearest[colours[j]] = max(nearest[colours[j]], similarity)
            best = used
            for colour in range(used):
                if nearest[colour] > 0 and (best == used or nearest[colour] > nearest[best]):
                    best = colour
            colours[i] = best
            used += best == used
