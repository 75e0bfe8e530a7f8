"""Loops over pairs."""

import numpy as np

from lexweave.kernels import kernel


@kernel
def count_pairs(
    rows: np.ndarray, columns: np.ndarray, sums: np.ndarray, starts: np.ndarray, found: np.ndarray, counts: np.ndarray
) -> int:
    for row in rows:
        starts[row + 2] += 1
    for row in range(2, len(starts)):
        starts[row] += starts[row - 1]
    for pair in range(len(rows)):
        found[starts[rows[pair] + 1]] = columns[pair]
        starts[rows[pair] + 1] += 1
    size, at = 0, 0
    for row in range(1, len(starts) - 1):
        first = size
        while at < starts[row]:
            column = found[at]
            found[size] = column
            size += sums[column] == 0
            sums[column] += 1
            at += 1
        for entry in range(first, size):
            counts[entry] = sums[found[entry]]
            sums[found[entry]] = 0
        starts[row] = size
    return size


@kernel
def add_runs(
    runs: np.ndarray,
    starts: np.ndarray,
    columns: np.ndarray,
    counts: np.ndarray,
    sums: np.ndarray,
    offsets: np.ndarray,
    found: np.ndarray,
    totals: np.ndarray,
) -> int:
    """`runs` are sorted, each as `row << 32 | number`."""
    size, done = 0, 0
    for row in range(len(offsets) - 1):
        while done < len(runs) and runs[done] >> 32 == row:
            run = runs[done] & 0xFFFFFFFF
            done += 1
            for at in range(starts[run], starts[run + 1]):
                column = columns[at]
                found[size] = column
                size += sums[column] == 0
                sums[column] += counts[at]
        for entry in range(offsets[row], size):
            totals[entry] = sums[found[entry]]
            sums[found[entry]] = 0
        offsets[row + 1] = size
    return size


@kernel
def _split(keys: np.ndarray, places: np.ndarray, low: np.int64, high: np.int64) -> np.int64:
    """Move the keys above a pivot to the front, without branches, and give the pivot's place."""
    middle, last = (low + high) >> 1, high - 1
    if (keys[low] > keys[middle]) != (keys[low] > keys[last]):
        middle = low
    elif (keys[last] > keys[middle]) != (keys[last] > keys[low]):
        middle = last
    pivot, pivot_place = keys[middle], places[middle]
    keys[middle], places[middle] = keys[last], places[last]
    front = low
    for at in range(low, last):
        key, place = keys[at], places[at]
        keys[at], places[at] = keys[front], places[front]
        keys[front], places[front] = key, place
        front += key > pivot
    keys[last], places[last] = keys[front], places[front]
    keys[front], places[front] = pivot, pivot_place
    return front


@kernel
def select_rows(
    starts: np.ndarray, bits: np.ndarray, ties: np.ndarray, most: int, offsets: np.ndarray, chosen: np.ndarray
) -> int:
    """A quicksort of each row that leaves alone whatever lies past the first `most`."""
    longest = 1
    for row in range(len(starts) - 1):
        longest = max(longest, starts[row + 1] - starts[row])
    keys, places, stack = np.empty(longest, np.int64), np.empty(longest, np.int32), np.empty(longest + 2, np.int64)
    size = 0
    for row in range(len(starts) - 1):
        count = 0
        for at in range(starts[row], starts[row + 1]):
            keys[count], places[count] = (np.int64(bits[at]) << 32) - ties[at], at
            count += 0 < bits[at] <= 0x7F800000
        low, depth = np.int64(0), 1
        stack[0] = count
        while depth and low < most:
            high = stack[depth - 1]
            if high - low > 1:
                stack[depth] = _split(keys, places, low, high)
                depth += 1
            else:
                low, depth = high + 1, depth - 1
        for rank in range(min(count, most)):
            chosen[size] = places[rank]
            size += 1
        offsets[row + 1] = size
    return size
