"""What the list graph says about a coordination: triangles on its link, and synchrony (Dorow 2006, 7.4)."""

import numpy as np
import polars as pl

from lexweave.extraction.lexicon import lexicon_of
from lexweave.phrases.kinds import PAIR, TRIPLE
from lexweave.store.snapshot import Snapshot


def link_signals(snapshot: Snapshot, candidates: pl.DataFrame) -> pl.DataFrame:
    """`triangles` and `synchrony`; each is empty where the graph lacks a link, or a word has no other neighbour.

    The thesis defines neither. `triangles` is t / (min(d₁, d₂) − 1): the triangles on a link as a share of those that
    the degrees of its words allow, before the triangle filter. A triple has the mean of its sides. `synchrony` is the
    share that holds all three words, of the lists that hold any two.
    """
    pairs, size = snapshot.table("links/pairs"), lexicon_of(snapshot).size
    low, high = (pairs[column].to_numpy().astype(np.int64) for column in ("id", "other"))
    degree = np.bincount(low, minlength=size) + np.bincount(high, minlength=size)
    keys = np.append(low * size + high, size * size)
    counts, triangles = (np.append(pairs[column].to_numpy(), 0) for column in ("count", "triangles"))

    def link(one: np.ndarray, other: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        key = np.minimum(one, other) * size + np.maximum(one, other)
        at = np.searchsorted(keys, key)
        linked, room = keys[at] == key, np.minimum(degree[one], degree[other]) - 1
        return np.where(linked, counts[at], np.nan), np.where(linked & (room > 0), triangles[at] / room.clip(1), np.nan)

    first, middle, last, kind, total = candidates.select("first", "middle", "last", "kind", "total").to_numpy().T
    lists, shares = np.array([link(first, last), link(first, middle), link(middle, last)]).swapaxes(0, 1)
    synchrony = total / (np.maximum(lists, total).sum(axis=0) - 2 * total)
    signals = {
        "triangles": np.select([kind == PAIR, kind == TRIPLE], [shares[0], shares.mean(axis=0)], np.nan),
        "synchrony": np.where(kind == TRIPLE, synchrony, np.nan),
    }
    return pl.DataFrame(signals).fill_nan(None)
