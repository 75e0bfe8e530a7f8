"""The vocabulary as arrays by word id, for work in bulk."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import polars as pl

from lexweave.store.snapshot import Snapshot


@dataclass(frozen=True)
class Lexicon:
    """Each array has one more entry than there are words, so that the id -1 of an edge can index it."""

    _snapshot: Snapshot

    def _column(self, column: pl.Expr, edge: int) -> np.ndarray:
        values = self._snapshot.table("words/words", lambda words: words.select(column)).to_series().to_numpy()
        return np.append(values, np.array(edge, values.dtype))

    @property
    def size(self) -> int:
        return int(self._snapshot.facts("words")["ids"])

    @cached_property
    def tags(self) -> np.ndarray:
        return self._column(pl.col("pos").to_physical().cast(pl.UInt8), 255)

    @cached_property
    def alone(self) -> np.ndarray:
        """Occurrences outside longer compounds: those that a stream holds."""
        return self._column(pl.col("alone"), 0)

    @cached_property
    def content(self) -> np.ndarray:
        """Nouns, names, adjectives and verbs, less the user's stop words."""
        return self._column(pl.col("content"), False)

    @cached_property
    def known(self) -> np.ndarray:
        """The ids of the content words that are frequent enough for a thesaurus. An index into this is a row."""
        return np.flatnonzero(self._column(pl.col("known"), False)).astype(np.int32)

    @cached_property
    def rows(self) -> np.ndarray:
        """Each word's index into `known`, or -1."""
        return self.positions(self.known)

    def positions(self, ids: np.ndarray) -> np.ndarray:
        """Each word's index into `ids`, or -1."""
        positions = np.full(self.size + 1, -1, np.int32)
        positions[ids] = np.arange(len(ids))
        return positions

    @cached_property
    def words(self) -> pl.DataFrame:
        """The whole table; a row's number is its id."""
        return self._snapshot.table("words/words")


def lexicon_of(snapshot: Snapshot) -> Lexicon:
    return snapshot.keep("lexicon", lambda: Lexicon(snapshot))
