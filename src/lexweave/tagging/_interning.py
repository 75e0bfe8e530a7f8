"""Give equal keys equal ids, and collect the text of each."""

import numpy as np

from lexweave.kernels import kernel


@kernel
def intern(keys: np.ndarray, table: np.ndarray, ids: np.ndarray, firsts: np.ndarray) -> int:
    """Number the keys in order of appearance, and return how many differ, or -1 if `firsts` has no room for them.

    `table` has rows of a key and its id plus one, all zero at first. Its length is a power of two.
    """
    count, mask = 0, len(table) - 1
    for at in range(len(keys)):
        key = keys[at]
        slot = np.uint64(key * 0x5851F42D4C957F2D >> 32 & mask)
        while table[slot, 0] != key and table[slot, 1]:
            slot = np.uint64(np.int64(slot) + 1 & mask)
        if not table[slot, 1]:
            if count == len(firsts):
                return -1
            firsts[count] = at
            count += 1
            table[slot, 0], table[slot, 1] = key, count
        ids[at] = table[slot, 1] - 1
    return count


@kernel
def gather_lines(text: np.ndarray, starts: np.ndarray, stops: np.ndarray, lines: np.ndarray) -> None:
    """Copy spans of the text, each followed by a line break."""
    size = 0
    for span in range(len(starts)):
        for at in range(starts[span], stops[span]):
            lines[size] = text[at]
            size += 1
        lines[size] = 10
        size += 1
