"""Hashes of strings and of token runs that are the same on every machine, so that samples are too."""

import numpy as np
import polars as pl

from lexweave.corpus.shard import offsets


def hash_strings(strings: pl.Series) -> np.ndarray:
    from lexweave.extraction import _kernels

    out = np.empty(len(strings), np.uint64)
    data = np.frombuffer(strings.str.join("").item().encode(), np.uint8)
    _kernels.hash_strings(data, offsets(strings.str.len_bytes().to_numpy()), out)
    return out


def hash_runs(ids: np.ndarray, hashes: np.ndarray, starts: np.ndarray) -> np.ndarray:
    """A hash of `hashes[ids]` between each start and the next."""
    from lexweave.extraction import _kernels

    out = np.empty(len(starts) - 1, np.uint64)
    _kernels.hash_runs(ids, hashes, starts, out)
    return out


def extend(hashes: np.ndarray, more: np.ndarray) -> np.ndarray:
    """Hashes of sequences that have each grown by one item."""
    return np.asarray((hashes ^ (hashes >> np.uint64(29))) * np.uint64(0x9E3779B97F4A7C15) + more)
