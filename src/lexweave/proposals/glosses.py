"""The voters that the wordnet itself gives a word: definitions that use it, and what is derived from its relatives."""

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from lexweave.graph.arrays import entry_rows
from lexweave.graph.tally import prune
from lexweave.proposals.lemmas import Lemmas, numbered, usual_words
from lexweave.proposals.matrices import shared_out, weighted
from lexweave.proposals.subjects import Veil

_OPENING = 4  # a definition names the class within this many words


class WordnetTies:
    def __init__(self, lemmas: Lemmas, shares: csr_array) -> None:
        snapshot, wordnet, taxonomy = lemmas.snapshot, lemmas.wordnet, lemmas.wordnet.taxonomy
        self._lemmas, self._shares = lemmas, shares
        tokens = wordnet.tables.synsets.select(
            spelling=pl.col("definition").str.to_lowercase().str.extract_all(r"[\w-]+")
        ).with_row_index("synset")
        tokens = tokens.with_columns(at=pl.int_ranges(pl.col("spelling").list.len())).explode("spelling", "at")
        forms = usual_words(snapshot, tokens["spelling"].unique())
        tokens = tokens.join(numbered(snapshot, forms.with_columns(other="id")), on="spelling", maintain_order="left")
        shape = lemmas.words.height, len(wordnet)
        self.uses = weighted(tokens["number"], tokens["synset"], 1, shape)
        """Words × the synsets whose definition has them."""
        self._opens = weighted(tokens["number"], tokens["synset"], tokens["at"] < _OPENING, shape)
        derived = taxonomy.relation("derivation", "pertainym", "attribute")
        self._derived = csr_array(derived + derived.T).sign().astype(np.float32)
        self._up = taxonomy.hypernyms.astype(np.float32)
        self._down = prune(shared_out(csr_array(self._up.T)), 30)
        self._beside = shared_out(taxonomy.relation("similar", "also", "antonym"))

    def of(self, subjects: pl.DataFrame, veil: Veil, stems: csr_array) -> dict[str, csr_array]:
        """Subjects × voters, by channel. `stems` has the lemmas that begin as each subject does.

        *Abolition* and *abolish* lead to the nouns derived from them, and from the verbs above and beside them.
        """
        lemmas, numbers = self._lemmas, subjects["number"].to_numpy()
        relatives = prune(veil.synsets(stems[:, : len(lemmas)] @ self._shares), 8)
        above, beside = relatives @ self._up, relatives @ self._beside
        cousins = veil.synsets(prune(above @ self._down + beside @ self._beside, 40))

        def derived(synsets: csr_array) -> csr_array:
            found = veil.synsets(synsets @ self._derived)
            found.data *= lemmas.fit(subjects["pos"], entry_rows(found), lemmas.wordnet.tables.synsets, found.indices)
            return prune(found, 30)

        channels = {
            "gloss": shared_out(veil.synsets(self.uses[numbers]), 1),
            "gloss opening": shared_out(veil.synsets(self._opens[numbers]), 1),
            "derived": derived(relatives + above + beside),
            "derived alike": derived(cousins),
        }
        shape = subjects.height, len(lemmas) + len(lemmas.wordnet)
        return {name: csr_array((m.data, m.indices + len(lemmas), m.indptr), shape) for name, m in channels.items()}
