"""The list graph as plain arrays, and two steps of a random walk on it: Dorow (2006), chapter 8."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import polars as pl

from lexweave.corpus.shard import offsets, spread
from lexweave.extraction.lexicon import lexicon_of
from lexweave.similarity.classic.cooccurrence import SECOND_ORDER, cooccurrence_sets
from lexweave.store.snapshot import Snapshot

_STAND_IN_LINKS = 20


@dataclass(frozen=True)
class WordGraph:
    """A symmetric graph over word ids, in compressed rows."""

    starts: np.ndarray
    others: np.ndarray
    weights: np.ndarray
    counts: np.ndarray

    @classmethod
    def of_links(cls, links: pl.DataFrame, size: int) -> "WordGraph":
        """From rows of `id, other, weight, count` in both directions, sorted by id."""
        starts = offsets(np.bincount(links["id"].to_numpy(), minlength=size))
        return cls(starts, *(links[name].to_numpy() for name in ("other", "weight", "count")))

    def links(self, words: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The places of these words' links, and for each the index of its word."""
        return spread(self.starts[words], self.starts[words + 1])

    def _row_sums(self, values: np.ndarray) -> np.ndarray:
        return np.asarray(np.diff(np.append(0.0, np.cumsum(values, dtype=np.float64))[self.starts]))

    @cached_property
    def strengths(self) -> np.ndarray:
        """Each word's summed weights."""
        return self._row_sums(self.weights)

    @cached_property
    def totals(self) -> np.ndarray:
        """Each word's summed counts."""
        return self._row_sums(self.counts)

    def two_steps(self, word: int, *, minus_one: bool = False) -> tuple[np.ndarray, np.ndarray]:
        """The other words within two steps, and their entries in sym(T²), or with `minus_one` in sym(T² − T).

        T is the matrix of weights with its columns scaled to 1, and sym(M) = (M + Mᵀ) / 2.

        >>> path = pl.DataFrame({"id": [0, 1, 1, 2], "other": [1, 0, 2, 1], "weight": 1.0, "count": 1})
        >>> [part.tolist() for part in WordGraph.of_links(path, 3).two_steps(0, minus_one=True)]
        [[1, 2], [-0.75, 0.5]]
        """
        first = self.links(np.array([word]))[0]
        near, weights = self.others[first], self.weights[first].astype(np.float64)
        second, through = self.links(near)
        flows = (weights / self.strengths[near].clip(1e-30))[through] * self.weights[second]
        others, slot = np.unique(np.concatenate([self.others[second], near]), return_inverse=True)
        sums = np.bincount(slot, np.concatenate([flows, -weights * minus_one]), len(others))
        scale = 1 / self.strengths[others].clip(1e-30) + 1 / max(self.strengths[word], 1e-30)
        return others[others != word], (sums * scale / 2)[others != word]


def word_graph(snapshot: Snapshot) -> WordGraph:
    """The list graph, weighted by G².

    Lists are found by tags. In a project without any, each word's strongest second-order neighbours stand in.
    """

    def stand_in() -> pl.DataFrame:
        sets = cooccurrence_sets(snapshot, lexicon_of(snapshot).known.tolist(), SECOND_ORDER)
        sets = sets.filter(pl.int_range(pl.len()).over("id") < _STAND_IN_LINKS)
        sets = sets.select("id", "other", "count", weight="log_likelihood")
        both = pl.concat([sets, sets.with_columns(id="other", other="id")])
        return both.unique(["id", "other"], keep="first").sort("id", "other")

    def read() -> WordGraph:
        links = snapshot.table("links/links", lambda rows: rows.select("id", "other", "weight", "count"))
        if links.is_empty() and is_untagged(snapshot):
            links = snapshot.cached("stand-in-links", None, stand_in).collect()
        return WordGraph.of_links(links, lexicon_of(snapshot).size)

    return snapshot.keep("word graph", read)


def is_untagged(snapshot: Snapshot) -> bool:
    """Whether the project's words have no parts of speech."""
    first = snapshot.table("words/words", lambda words: words.head(100).select("pos", "content"))
    return not first.filter("content", pos="X").is_empty()
