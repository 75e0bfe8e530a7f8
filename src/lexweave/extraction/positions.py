"""The tokens of a word in one shard. One question scans for them; a process that answers many builds an index."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from lexweave.corpus.shard import kept_shard
from lexweave.extraction.stream import type_words
from lexweave.store.snapshot import Snapshot

MOST_INDEXED_SHARDS = 40  # an index takes four bytes a token; any further shards are scanned


class _Index(NamedTuple):
    words: np.ndarray  # sorted
    firsts: np.ndarray  # where each word's positions start, and where the last one's end
    positions: np.ndarray


def build_index(snapshot: Snapshot, number: int) -> None:
    def build() -> _Index:
        words, ranks = np.unique(type_words(snapshot, number), return_inverse=True)
        keys = (ranks.astype(np.int64) << 32).take(kept_shard(snapshot, number).ids())
        keys |= np.arange(len(keys))
        keys.sort()  # several times faster than a stable argsort
        return _Index(words, keys.searchsorted(np.arange(len(words) + 1, dtype=np.int64) << 32), keys.astype(np.int32))

    snapshot.keep(("index", number), build)


def positions(snapshot: Snapshot, number: int, ids: Sequence[int]) -> np.ndarray:
    """Where any of these simple words stands, in order."""
    if not ids:
        return np.zeros(0, np.int32)
    index: _Index | None = snapshot.kept(("index", number))
    if index is None:
        words = snapshot.keep(("type words", number), lambda: type_words(snapshot, number))
        return kept_shard(snapshot, number).find(np.isin(words, ids, kind="sort"))
    wanted = np.unique(ids).astype(index.words.dtype)
    starts, stops = (index.firsts[index.words.searchsorted(bound)] for bound in (wanted, wanted + 1))
    runs = [index.positions[start:stop] for start, stop in zip(starts, stops, strict=True)]
    return runs[0] if len(runs) == 1 else np.sort(np.concatenate(runs), kind="stable")
