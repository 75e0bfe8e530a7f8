"""Grouping by sorting, which for millions of small groups is several times faster than a hash table."""

import numpy as np

_LOW = 2**31 - 1


def runs(keys: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """For sorted keys: the run of each, and the start and the size of each run.

    >>> [part.tolist() for part in runs(np.array([4, 4, 7]))]
    [[0, 0, 1], [0, 2], [2, 1]]
    """
    opens = np.ones(len(keys), np.bool_)
    opens[1:] = keys[1:] != keys[:-1]
    starts = np.flatnonzero(opens)
    return np.cumsum(opens) - 1, starts, np.diff(starts, append=len(keys))


def paired(groups: np.ndarray, values: np.ndarray) -> np.ndarray:
    """One key that sorts by group, and then by a value of 32 bits that is not negative."""
    return np.asarray(groups.astype(np.int64) << 32 | values)


def value_counts(groups: np.ndarray, values: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The group and the count of each distinct value in a group."""
    keys = np.sort(paired(groups, values))
    _, starts, sizes = runs(keys)
    return keys.take(starts) >> 32, sizes


def best_of(merits: np.ndarray, starts: np.ndarray) -> np.ndarray:
    """The index of the first highest merit, of at most 32 bits, in each run.

    >>> best_of(np.array([1, 5, 5, 2]), np.array([0, 3])).tolist()
    [1, 3]
    """
    keys = merits.astype(np.int64) << 31 | _LOW - np.arange(len(merits))
    return np.asarray(_LOW - (np.maximum.reduceat(keys, starts) & _LOW))
