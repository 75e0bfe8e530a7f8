"""What is to be placed, and the known words that are hidden in order to learn how."""

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from lexweave.extraction.hashes import hash_strings
from lexweave.graph.arrays import entry_rows, keep_entries
from lexweave.proposals.lemmas import Lemmas

# How many words are hidden at most: with their whole synset, of those how many names, and without their synonyms.
_WHOLE, _NAMES, _ALONE = 9000, 800, 3000


def as_subjects(words: pl.DataFrame) -> pl.DataFrame:
    """Rows of `Lemmas.words` as subjects. Those have `own`, the synset that holds the word or -1; and `whole`,
    whether all of that synset is hidden or only the word. A subject with `members` is one sense of its word.
    """
    return words.with_columns(own=pl.lit(-1, pl.Int32), whole=False)


def shuffled(words: pl.DataFrame, salt: str = "") -> pl.DataFrame:
    """In an order that depends on the spellings alone."""
    return words.sort(pl.Series(hash_strings(words["word"] + salt)), "number")


def of_one_sense(lemmas: Lemmas) -> pl.DataFrame:
    """The corpus's words that have one synset, `own`; with its `size`, and whether it is a `leaf` and `placed`."""
    senses, taxonomy = lemmas.senses, lemmas.wordnet.taxonomy
    words = lemmas.words.filter("speaks")
    words = words.filter(np.diff(senses.indptr)[words["voter"].to_numpy()] == 1)
    own = senses.indices[senses.indptr[words["voter"].to_numpy()]].astype(np.int32)
    return words.with_columns(
        own=own,
        size=lemmas.wordnet.tables.synsets["members"].list.len().gather(own),
        leaf=taxonomy.descendants[own] == 1,
        placed=np.diff(taxonomy.hypernyms.indptr)[own] > 0,
    )


def lessons(lemmas: Lemmas) -> pl.DataFrame:
    """Subjects whose place is known. Each is hidden from itself only, so the wordnet stays as full as it is."""
    words = shuffled(of_one_sense(lemmas))
    words = words.filter((pl.col("pos") != "PROPN") | (pl.int_range(pl.len()).over("pos") < _NAMES))
    whole, alone = words.filter("leaf").head(_WHOLE), words.filter(pl.col("size") > 1)
    if lemmas.wordnet.has_hierarchy:
        alone = alone.tail(min(_ALONE, whole.height // 2))
    else:  # here the hidden synsets teach only that a word may belong nowhere
        alone = alone.tail(_WHOLE)
        whole = whole.head(alone.height // 2)
    return pl.concat([whole.with_columns(whole=True), alone.with_columns(whole=False)])


class Veil:
    """What a block of subjects may not see: their lemma, its false friends and, if hidden whole, their synset's."""

    def __init__(self, lemmas: Lemmas, subjects: pl.DataFrame) -> None:
        self._lemmas, self._width = len(lemmas), len(lemmas) + len(lemmas.wordnet)
        self.own, self._voter = subjects["own"].to_numpy(), subjects["voter"].to_numpy()
        self.gone = np.where(subjects["whole"].to_numpy(), self.own, -1)
        rows = np.flatnonzero(self.gone >= 0)
        members = lemmas.senses[:, self.gone[rows]].tocoo()
        # Lessons keep theirs, since a hidden lemma would itself tell its true abbreviations from the false.
        placed = subjects.with_row_index("at").filter(pl.col("own") < 0)
        false = placed.select("at", "number").join(lemmas.false_friends, on="number")
        rows, voters = np.append(rows[members.col], false["at"]), np.append(members.row, false["voter"])
        self._pairs = rows.astype(np.int64) * self._width + voters
        self._suspects = np.zeros(self._width, np.bool_)
        self._suspects[voters] = True

    def voters(self, ties: csr_array) -> csr_array:
        """Subjects × voters, less the hidden ones."""
        if (self._voter < 0).all() and not self._pairs.size:
            return ties
        rows = entry_rows(ties)
        own = np.where(self.own >= 0, self._lemmas + self.own, -1)
        hidden = (ties.indices == self._voter[rows]) | (ties.indices == own[rows])
        at = np.flatnonzero(self._suspects[ties.indices])
        hidden[at] |= np.isin(rows[at].astype(np.int64) * self._width + ties.indices[at], self._pairs)
        return keep_entries(ties, ~hidden) if hidden.any() else ties

    def synsets(self, ties: csr_array) -> csr_array:
        """Subjects × synsets, less each one's own."""
        return keep_entries(ties, ties.indices != self.own[entry_rows(ties)])
