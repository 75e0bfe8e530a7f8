"""Loops over the members and the occurrences of senses."""

import numpy as np

from lexweave.kernels import kernel, vector_kernel


@kernel
def support_contexts(
    starts: np.ndarray,
    entries: np.ndarray,
    words: np.ndarray,
    member_starts: np.ndarray,
    members: np.ndarray,
    position: np.ndarray,
    out: np.ndarray,
) -> None:
    """For each sense in turn, and each context of its word: the members' summed weight for that context."""
    size = 0
    sums = np.zeros(65536, np.int32)
    for sense in range(len(words)):
        own = entries[starts[words[sense]] : starts[words[sense] + 1]]
        for place in range(len(own)):
            position[own[place] >> np.uint32(8)] = place + 1
            sums[place + 1] = 0
        for member in members[member_starts[sense] : member_starts[sense + 1]]:
            for entry in entries[starts[member] : starts[member + 1]]:
                found = position[entry >> np.uint32(8)]
                if found:
                    sums[found] += entry & 255
        for place in range(len(own)):
            position[own[place] >> np.uint32(8)] = 0
            out[size + place] = sums[place + 1]
        size += len(own)


@kernel
def gather_windows(words: np.ndarray, rows: np.ndarray, places: np.ndarray, out: np.ndarray) -> None:
    """The known words nearest to each place within its sentence, alternately left and right. `out` starts at -1."""
    for number in range(len(places)):
        for side in range(2):
            at, column = places[number] + 2 * side - 1, side
            while words[at] != -1 and column < out.shape[1]:
                if rows[at] >= 0:
                    out[number, column] = rows[at]
                    column += 2
                at += 2 * side - 1


@vector_kernel
def sum_windows(
    windows: np.ndarray, own: np.ndarray, decay: np.ndarray, weights: np.ndarray, space: np.ndarray, out: np.ndarray
) -> None:
    """Add up the vectors of each window's words, but for the word itself. `space` holds small integers."""
    for number in range(len(windows)):
        total = out[number]
        for column in range(windows.shape[1]):
            row = windows[number, column]
            if row >= 0 and row != own[number]:
                weight, vector = decay[column] * weights[row], space[row]
                for axis in range(len(total)):
                    total[axis] += weight * np.float32(vector[axis])
