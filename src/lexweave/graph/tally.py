"""Exact counts of pairs, and pruning of finished rows."""

import numpy as np
from scipy.sparse import csr_array

from lexweave.graph.arrays import for_kernel


def sparse(values: np.ndarray, columns: np.ndarray, starts: np.ndarray, width: int) -> csr_array:
    """A matrix over these arrays, with 32-bit indices so that kernels are compiled once."""
    indices = columns.astype(np.int32, copy=False), starts.astype(np.int32, copy=False)
    return csr_array((values, *indices), shape=(len(starts) - 1, width))


def tally(rows: np.ndarray, columns: np.ndarray, shape: tuple[int, int]) -> csr_array:
    """How often each pair occurs. A row's columns are in order of first occurrence.

    >>> tally(np.array([0, 1, 0]), np.array([1, 0, 1]), (2, 2)).toarray().tolist()
    [[0, 2], [1, 0]]
    """
    from lexweave.graph._tally_kernels import count_pairs

    starts, found, counts = np.zeros(shape[0] + 2, np.int32), *np.empty((2, len(rows)), np.int32)
    pairs = for_kernel(rows, np.int32), for_kernel(columns, np.int32)
    size = count_pairs(*pairs, np.zeros(shape[1], np.int32), starts, found, counts)
    return sparse(counts[:size], found[:size], starts[:-1], shape[1])


def add_up(
    rows: np.ndarray, lengths: np.ndarray, columns: np.ndarray, counts: np.ndarray, shape: tuple[int, int]
) -> csr_array:
    """The sum, in 64 bits, of runs of counts that lie one after another. Each run has its row and its length."""
    from lexweave.graph._tally_kernels import add_runs

    runs = np.sort(rows.astype(np.int64) << 32 | np.arange(len(rows)))
    starts = np.append(0, np.cumsum(lengths, dtype=np.int64))
    offsets, found, sums = np.zeros(shape[0] + 1, np.int32), np.empty_like(columns), np.empty(len(columns), np.int64)
    size = add_runs(runs, starts, columns, counts, np.zeros(shape[1], np.int64), offsets, found, sums)
    return sparse(sums[:size], found[:size], offsets, shape[1])


def strongest(starts: np.ndarray, scores: np.ndarray, ties: np.ndarray, most: int) -> tuple[np.ndarray, np.ndarray]:
    """The entries of each row that have its `most` highest positive scores, best first, and their row offsets.

    Of equal scores, the lower `ties` wins.

    >>> [a.tolist() for a in strongest(np.array([0, 3]), np.array([1.0, 2.0, 1.0]), np.array([9, 8, 7]), 2)]
    [[1, 2], [0, 2]]
    """
    from lexweave.graph._tally_kernels import select_rows

    starts = for_kernel(starts, np.int32)
    offsets = np.zeros(len(starts), np.int32)
    chosen = np.empty(int(np.minimum(np.diff(starts), most).sum()), np.int32)
    bits = for_kernel(scores, np.float32).view(np.int32)  # positive floats order as their bits do
    size = select_rows(starts, bits, for_kernel(ties, np.int32), most, offsets, chosen)
    return chosen[:size], offsets


def prune(matrix: csr_array, most: int) -> csr_array:
    """Keep the `most` highest positive entries of each row, best first."""
    chosen, starts = strongest(matrix.indptr, matrix.data, matrix.indices, most)
    return sparse(matrix.data[chosen], matrix.indices[chosen], starts, matrix.shape[1])
