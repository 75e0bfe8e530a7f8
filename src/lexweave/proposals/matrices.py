"""Sparse matrices of weights, in the one layout that proposals use."""

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from lexweave.graph.arrays import entry_places, entry_rows
from lexweave.graph.tally import prune

Column = np.ndarray | pl.Series


def weighted(rows: Column, columns: Column, weights: Column | float, shape: tuple[int, int]) -> csr_array:
    """The summed weight of each pair. Pairs with a negative row or column, or with no weight, are left out."""
    row, column = np.asarray(rows).astype(np.int32), np.asarray(columns).astype(np.int32)
    values = np.broadcast_to(np.asarray(weights, np.float32), row.shape)
    kept = (row >= 0) & (column >= 0) & (values > 0)
    return csr_array((values[kept], (row[kept], column[kept])), shape=shape)


def with_weights(matrix: csr_array, weights: np.ndarray) -> csr_array:
    return csr_array((weights.astype(np.float32, copy=False), matrix.indices, matrix.indptr), shape=matrix.shape)


def shared_out(matrix: csr_array, doubt: float = 0.0) -> csr_array:
    """Each row over its sum plus `doubt`, so that little evidence weighs less than much.

    >>> shared_out(csr_array([[1.0, 2.0]]), 1).toarray().tolist()
    [[0.25, 0.5]]
    """
    totals = np.maximum(matrix.sum(axis=1) + doubt, 1e-30)
    return with_weights(matrix, matrix.data / np.repeat(totals, np.diff(matrix.indptr)))


def best_columns(matrix: csr_array, most: int, padding: int) -> tuple[np.ndarray, np.ndarray]:
    """The columns of each row's `most` highest entries, best first, and those entries, as two padded arrays."""
    best = prune(matrix, most)
    at = entry_rows(best), entry_places(best)
    columns, values = np.full((best.shape[0], most), padding, np.int32), np.zeros((best.shape[0], most), np.float32)
    columns[at], values[at] = best.indices, best.data
    return columns, values
