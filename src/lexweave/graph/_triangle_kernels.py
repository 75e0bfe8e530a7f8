"""Compiled loops over the triangles of a symmetric graph with sorted indices."""

import numpy as np

from lexweave.kernels import kernel


@kernel
def count_triangles(indptr: np.ndarray, indices: np.ndarray, out: np.ndarray, start: int, stop: int) -> None:
    """Fill both entries of each link whose end of higher degree is in the block.

    Only the shorter of the two rows is walked, so a hub costs no more than its leaves.
    """
    marked = np.zeros(len(indptr) - 1, np.uint8)
    for node in range(start, stop):
        row = indices[indptr[node] : indptr[node + 1]]
        for other in row:
            marked[other] = 1
        for place in range(len(row)):
            other = row[place]
            theirs = indices[indptr[other] : indptr[other + 1]]
            if len(theirs) > len(row) or (len(theirs) == len(row) and other > node):
                continue
            shared = 0
            before = 0
            for i in range(len(theirs)):
                shared += marked[np.uint32(theirs[i])]
                before += theirs[i] < node
            out[indptr[node] + place] = shared
            out[indptr[other] + before] = shared
        for other in row:
            marked[other] = 0
