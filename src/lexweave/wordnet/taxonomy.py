"""A wordnet as sparse matrices over synset and word numbers, for many questions at once."""

from functools import cached_property

import numpy as np
import polars as pl
from scipy.sparse import csr_array, eye_array

from lexweave.graph.arrays import entry_rows, indicator
from lexweave.tasks import run_blocks
from lexweave.wordnet.records import Tables

_PAIRS_AT_ONCE = 100_000


class Taxonomy:
    """Get one from `Wordnet.taxonomy`. Cycles, several hypernyms and no hierarchy at all are all allowed."""

    def __init__(self, tables: Tables, words: pl.DataFrame, hierarchy: pl.DataFrame) -> None:
        self._tables = tables
        self._shape = tables.synsets.height, tables.synsets.height
        senses = words.select("synsets").with_row_index().explode("synsets").drop_nulls().to_numpy()
        self.senses = indicator(senses[:, 0], senses[:, 1], (words.height, self._shape[0]))
        """Words × synsets."""
        self.hypernyms = indicator(hierarchy["child"].to_numpy(), hierarchy["parent"].to_numpy(), self._shape)
        """Synsets × their direct hypernyms."""

    def relation(self, *types: str) -> csr_array:
        """Synsets × the synsets that they, or their senses, have one of these relations to."""
        chosen = self._tables.relations.filter(pl.col("type").is_in(types))
        return indicator(chosen["source"].to_numpy(), chosen["target"].to_numpy(), self._shape).sign()

    @cached_property
    def ancestors(self) -> csr_array:
        """Synsets × all that they are under. An entry is one more than the fewest steps up, so the diagonal is 1."""
        reached = frontier = eye_array(self._shape[0], dtype=np.int32, format="csr")
        level = 1
        while frontier.nnz:
            level += 1
            frontier = (frontier @ self.hypernyms).sign().sorted_indices()
            frontier = frontier - frontier.multiply(reached).sign()
            reached = reached + level * frontier
        return reached.sorted_indices()

    @cached_property
    def descendants(self) -> np.ndarray:
        """How many synsets are under each one, itself included."""
        return np.bincount(self.ancestors.indices, minlength=self._shape[0])

    @cached_property
    def share(self) -> np.ndarray:
        """The share of the synsets of its part of speech that are under each synset."""
        peers = self._tables.synsets.select(pl.len().over("pos")).to_series().to_numpy()
        return np.asarray(np.minimum(self.descendants / peers, 1))

    def lin(self, first: np.ndarray, second: np.ndarray) -> np.ndarray:
        """2 ln P(c) / (ln P(a) + ln P(b)) for pairs of synsets, where c is their rarest common ancestor.

        Lin (1998); Dorow (2006), 5.4.2. P is `share`, which needs no sense-tagged corpus.
        """
        content = -np.log(self.share)
        shared = self._most_informative(first, second, content)
        both = content[first] + content[second]
        return np.asarray(2 * shared / np.where(both > 0, both, 1))

    def _most_informative(self, first: np.ndarray, second: np.ndarray, content: np.ndarray) -> np.ndarray:
        """The highest `content` among each pair's common ancestors, or 0."""

        def block(start: int, stop: int) -> np.ndarray:
            common = self.ancestors[first[start:stop]].multiply(self.ancestors[second[start:stop]])
            best = np.zeros(stop - start)
            np.maximum.at(best, entry_rows(common), content[common.indices])
            return best

        return np.concatenate([np.zeros(0), *run_blocks(block, len(first), step=_PAIRS_AT_ONCE)])
