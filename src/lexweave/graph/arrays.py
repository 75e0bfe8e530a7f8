"""Sparse graphs in the one layout that the kernels are compiled for."""

import numpy as np
from scipy.sparse import csr_array


def structure(graph: csr_array) -> tuple[np.ndarray, np.ndarray]:
    """Row offsets as int64 and columns as int32, contiguous and writable: any other type compiles a kernel anew."""
    return np.require(graph.indptr, np.int64, "CW"), np.require(graph.indices, np.int32, "CW")


def entry_rows(graph: csr_array) -> np.ndarray:
    """The row of each stored entry."""
    return np.repeat(np.arange(graph.shape[0], dtype=np.int32), np.diff(graph.indptr))


def keep_entries(graph: csr_array, keep: np.ndarray) -> csr_array:
    """A copy with only the stored entries where `keep` is true."""
    indptr = np.concatenate([[0], np.cumsum(keep)])[graph.indptr]
    return csr_array((graph.data[keep], graph.indices[keep], indptr), shape=graph.shape)
