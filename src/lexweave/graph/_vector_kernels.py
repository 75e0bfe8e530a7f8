"""Loops over packed vectors. Sums of weights are integers, so their order does not matter."""

import numpy as np

from lexweave.kernels import kernel, vector_kernel


@kernel
def row_sizes(starts: np.ndarray, entries: np.ndarray, out: np.ndarray) -> None:
    for row in range(len(starts) - 1):
        squares, total = np.int64(0), np.int64(0)
        for entry in entries[starts[row] : starts[row + 1]]:
            squares += np.int64(entry & 255) ** 2
            total += np.int64(entry & 255)
        out[0, row], out[1, row] = squares, total


@kernel
def overlap_rows(
    starts: np.ndarray,
    entries: np.ndarray,
    other_starts: np.ndarray,
    other_entries: np.ndarray,
    rows: np.ndarray,
    others: np.ndarray,
    table: np.ndarray,
    out: np.ndarray,
) -> None:
    """For each pair: the dot product, and each side's weight on the columns that both have."""
    pair = 0
    while pair < len(rows):
        row = rows[pair]
        mine = entries[starts[row] : starts[row + 1]]
        for entry in mine:
            table[entry >> np.uint32(8)] = entry & np.uint32(255)
        while pair < len(rows) and rows[pair] == row:
            dot, left, right = np.uint32(0), np.uint32(0), np.uint32(0)
            if len(mine):
                for entry in other_entries[other_starts[others[pair]] : other_starts[others[pair] + 1]]:
                    weight, other_weight = np.uint32(table[entry >> np.uint32(8)]), entry & np.uint32(255)
                    dot += weight * other_weight
                    left += weight
                    right += other_weight * np.uint32(weight > 0)
            out[0, pair], out[1, pair], out[2, pair] = dot, left, right
            pair += 1
        for entry in mine:
            table[entry >> np.uint32(8)] = 0


@kernel
def _sift(heap: np.ndarray, size: int, key: int) -> None:
    """Put `key` in place of the least of a heap."""
    at = 0
    while 2 * at + 1 < size:
        child = 2 * at + 1
        child += child + 1 < size and heap[child + 1] < heap[child]
        if heap[child] >= key:
            break
        heap[at] = heap[child]
        at = child
    heap[at] = key


@kernel
def top_products(
    starts: np.ndarray,
    entries: np.ndarray,
    index_starts: np.ndarray,
    index_entries: np.ndarray,
    rows: np.ndarray,
    scale: np.ndarray,
    out: np.ndarray,
) -> None:
    """For some rows of a product, the columns of the largest entries after scaling, but for the diagonal."""
    sums, touched = np.zeros(len(scale), np.uint32), np.empty(len(scale) + 1, np.uint32)
    most = out.shape[1]
    heap = np.empty(most, np.int64)
    for number in range(len(rows)):
        row, count = rows[number], np.uint32(0)
        for entry in entries[starts[row] : starts[row + 1]]:
            feature, weight = entry >> np.uint32(8), entry & np.uint32(255)
            for posting in index_entries[index_starts[feature] : index_starts[feature + 1]]:
                other = posting >> np.uint32(8)
                touched[count] = other
                count += np.uint32(sums[other] == 0)
                sums[other] += weight * (posting & np.uint32(255))
        for place in range(most):
            heap[place] = 0
        for other in touched[:count]:
            key = np.int64(sums[other]) * scale[other] << 24 | 0xFFFFFF - np.int64(other)
            sums[other] = 0
            if key > heap[0] and other != row:
                _sift(heap, most, key)
        for size in range(most - 1, -1, -1):
            out[number, size] = 0xFFFFFF - (heap[0] & 0xFFFFFF) if heap[0] else -1
            _sift(heap, size, heap[size])


@vector_kernel
def pair_dots(
    vectors: np.ndarray, other_vectors: np.ndarray, rows: np.ndarray, others: np.ndarray, out: np.ndarray
) -> None:
    for pair in range(len(rows)):
        left, right, total = vectors[rows[pair]], other_vectors[others[pair]], np.float32(0)
        for axis in range(len(left)):
            total += left[axis] * right[axis]
        out[pair] = total
