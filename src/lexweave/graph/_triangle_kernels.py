"""Compiled loops over the triangles of a symmetric graph with sorted indices."""

import numpy as np

from lexweave.kernels import kernel


@kernel
def _walks(node: int, degree: int, other: int, their_degree: int) -> bool:
    """Whether the link is this end's to work on."""
    return their_degree < degree or (their_degree == degree and other < node)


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
            if not _walks(node, len(row), other, len(theirs)):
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


@kernel
def join_links(
    indptr: np.ndarray,
    indices: np.ndarray,
    link: np.ndarray,
    offsets: np.ndarray,
    out: np.ndarray,
    start: int,
    stop: int,
) -> None:
    """List, for each link, the other two sides of each of its triangles. `link` numbers the stored entries."""
    side = np.zeros(len(indptr) - 1, np.int64)  # one more than the entry that leads from `node` to each neighbour
    for node in range(start, stop):
        degree = indptr[node + 1] - indptr[node]
        for i in range(indptr[node], indptr[node + 1]):
            side[indices[i]] = i + 1
        for i in range(indptr[node], indptr[node + 1]):
            other = indices[i]
            if not _walks(node, degree, other, indptr[other + 1] - indptr[other]):
                continue
            at = offsets[link[i]]
            for j in range(indptr[other], indptr[other + 1]):
                if side[indices[j]]:
                    out[at], out[at + 1] = link[side[indices[j]] - 1], link[j]
                    at += 2
        for i in range(indptr[node], indptr[node + 1]):
            side[indices[i]] = 0
