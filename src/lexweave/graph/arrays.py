"""Building and cutting sparse matrices, and the one layout that the kernels are compiled for."""

from collections.abc import Iterable

import numpy as np
from scipy.sparse import csr_array


def for_kernel(array: np.ndarray, kind: type[np.generic]) -> np.ndarray:
    """Of this type, contiguous and writable: any other layout compiles a kernel anew."""
    return np.require(array, kind, ("C", "W"))


def structure(graph: csr_array) -> tuple[np.ndarray, np.ndarray]:
    """Row offsets as int64 and columns as int32."""
    return for_kernel(graph.indptr, np.int64), for_kernel(graph.indices, np.int32)


def entry_rows(graph: csr_array) -> np.ndarray:
    """The row of each stored entry."""
    return np.repeat(np.arange(graph.shape[0], dtype=np.int32), np.diff(graph.indptr))


def entry_places(graph: csr_array) -> np.ndarray:
    """The place of each stored entry in its row."""
    return np.asarray(np.arange(graph.nnz, dtype=np.int32) - np.repeat(graph.indptr[:-1], np.diff(graph.indptr)))


def keep_entries(graph: csr_array, keep: np.ndarray) -> csr_array:
    """A copy with only the stored entries where `keep` is true."""
    indptr = np.concatenate([[0], np.cumsum(keep)])[graph.indptr]
    return csr_array((graph.data[keep], graph.indices[keep], indptr), shape=graph.shape)


def join_offsets(blocks: Iterable[np.ndarray]) -> np.ndarray:
    """The row offsets of several blocks of rows, stacked."""
    return np.cumsum(np.concatenate([[0], *map(np.diff, blocks)]), dtype=np.int64)


def indicator(rows: np.ndarray, columns: np.ndarray, shape: tuple[int, int]) -> csr_array:
    """How often each (row, column) is given."""
    return csr_array((np.ones(len(rows), dtype=np.int32), (rows, columns)), shape=shape)


def largest_first(clusters: csr_array, fewest: int = 1) -> csr_array:
    """The rows with at least `fewest` (one or more) entries, by falling size and then by their lowest column."""
    clusters = clusters.sorted_indices()
    sizes = np.diff(clusters.indptr)
    rows = np.flatnonzero(sizes >= fewest)
    return clusters[rows[np.lexsort((clusters.indices[clusters.indptr[rows]], -sizes[rows]))]]
