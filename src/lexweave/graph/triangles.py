"""Triangles, and the curvature that they give to nodes."""

from functools import partial

import numpy as np
from scipy.sparse import csr_array

from lexweave.graph.arrays import structure
from lexweave.tasks import run_blocks


def link_triangles(graph: csr_array, *, threads: int = 1) -> np.ndarray:
    """The number of triangles on each stored entry of a symmetric graph with sorted indices and no self-links.

    >>> link_triangles(csr_array([[0, 1, 1, 0], [1, 0, 1, 0], [1, 1, 0, 1], [0, 0, 1, 0]])).tolist()
    [1, 1, 1, 1, 1, 1, 0, 0]
    """
    from lexweave.graph._triangle_kernels import count_triangles

    out = np.zeros(graph.nnz, dtype=np.int32)
    run_blocks(partial(count_triangles, *structure(graph), out), graph.shape[0], threads, step=512)
    return out


def curvature(graph: csr_array, triangles: np.ndarray) -> np.ndarray:
    """The share of each node's pairs of neighbours that are linked; NaN with fewer than two neighbours.

    This is the local clustering coefficient: Dorow (2006), 2.3. `triangles` comes from `link_triangles`.

    >>> graph = csr_array([[0, 1, 1, 0], [1, 0, 1, 0], [1, 1, 0, 1], [0, 0, 1, 0]])
    >>> curvature(graph, link_triangles(graph)).round(2).tolist()
    [1.0, 1.0, 0.33, nan]
    """
    degree = np.diff(graph.indptr).astype(np.float64)
    closed = np.diff(np.concatenate([[0], np.cumsum(triangles, dtype=np.int64)])[graph.indptr])
    out = np.full(len(degree), np.nan)
    np.divide(closed, degree * (degree - 1), out=out, where=degree > 1)
    return out
