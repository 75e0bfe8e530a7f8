"""The voters that the corpus gives a word: similar words, list mates, stated classes and words around it."""

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from lexweave.corpus.shard import offsets
from lexweave.graph.tally import prune, sparse
from lexweave.proposals.lemmas import Lemmas, numbered, similar_pairs
from lexweave.proposals.matrices import shared_out, weighted, with_weights
from lexweave.proposals.subjects import Veil
from lexweave.similarity.variants import all_variants

_TYPED = ("co-hyponym", "hypernym", "hyponym", "synonym")
_AFTER = ["right", "modifies noun", "after of"]  # slots whose filler often names the word's class


class CorpusTies:
    """Matrices of words × voters, from which blocks of subjects take their rows."""

    def __init__(self, lemmas: Lemmas) -> None:
        snapshot, words, voters = lemmas.snapshot, lemmas.words, lemmas.voters
        self._voters, self._shape = voters, (words.height, len(lemmas) + len(lemmas.wordnet))
        pairs = similar_pairs(snapshot)
        close = pairs.filter(pl.int_range(pl.len()).over("number") < 20)
        self.close = shared_out(weighted(close["number"], close["other"], close["score"] ** 2, (words.height,) * 2))
        """Words × their nearest words, whether the wordnet knows those or not."""
        pairs = pairs.filter(voters[pairs["other"].to_numpy()] >= 0)
        starts = offsets(np.bincount(pairs["number"].to_numpy(), minlength=words.height))
        columns = voters[pairs["other"].to_numpy()]
        self._similar = {
            name: sparse(pairs[name].to_numpy(), columns, starts, self._shape[1]) for name in ("score", *_TYPED)
        }

        listed = numbered(snapshot, snapshot.table("links/pairs", lambda rows: rows.select("id", "other", "count")))
        listed = pl.concat([listed, _reversed(listed)])
        commonness = (words["alone"].to_numpy() + 50.0) ** 0.4
        self._listed = prune(self._matrix(listed, listed["count"] / commonness[listed["other"].to_numpy()]), 80)

        # "A is a rare skin disorder" says something even to a wordnet that knows only disorders.
        heads = np.where(voters >= 0, voters, lemmas.find(words["stem"].str.extract(r"([^ -]*)$"), words["pos"]))
        said = numbered(snapshot, snapshot.table("thesaurus/statements", lambda t: t.select("id", "other", "kind")))
        kinds = {kind: said.filter(pl.col("kind") == kind) for kind in ("hypernym", "definition", "alias", "bracket")}
        both = {kind: pl.concat([kinds[kind], _reversed(kinds[kind])]) for kind in ("alias", "bracket")}
        self._stated = {
            "example": self._matrix(kinds["hypernym"], 1, heads),
            "defined": self._matrix(kinds["definition"], 1, heads),
            "alias": self._matrix(both["alias"], 1) + self._matrix(both["bracket"], 0.3),
            "class of": self._matrix(_reversed(pl.concat([kinds["hypernym"], kinds["definition"]])), 1),
        }
        self._classes = prune(shared_out(self._stated["example"] + 2 * self._stated["defined"], 2), 5)

        slots = pl.col("slot").is_in(["topic", *_AFTER])
        around = numbered(snapshot, snapshot.table("thesaurus/contexts", lambda rows: rows.filter(slots)))
        nouns, topic = np.where((words["pos"] == "NOUN").to_numpy(), voters, -1), pl.col("slot") == "topic"
        self._around = {
            name: self._matrix(rows, rows["weight"] / 300, nouns)
            for name, rows in (("topic", around.filter(topic)), ("before", around.filter(~topic)))
        }

    def _matrix(self, pairs: pl.DataFrame, weights: pl.Series | float, voters: np.ndarray | None = None) -> csr_array:
        others = (self._voters if voters is None else voters)[pairs["other"].to_numpy()]
        return weighted(pairs["number"], others, weights, self._shape)

    def of(self, subjects: pl.DataFrame, veil: Veil, members: csr_array | None) -> dict[str, csr_array]:
        """Subjects × voters, by channel. With `members` (subjects × words), those stand for the similar words."""
        numbers = subjects["number"].to_numpy()

        def seen(matrix: csr_array) -> csr_array:
            return veil.voters(matrix[numbers])

        similar, listed = {name: seen(matrix) for name, matrix in self._similar.items()}, seen(self._listed)
        around = {name: seen(matrix) for name, matrix in self._around.items()}
        if members is not None:
            sense = veil.voters(members @ weighted(np.arange(self._shape[0]), self._voters, 1, self._shape))
            similar = {name: matrix.multiply(sense.sign()) for name, matrix in similar.items()} | {"score": sense}
            listed = listed.multiply(sense.sign())
        score = similar.pop("score")
        return {
            "similar": shared_out(with_weights(score, score.data**2)),
            "nearest": shared_out(with_weights(score, score.data**6)),
            **similar,
            "listed": shared_out(listed, 0.2),
            **{name: shared_out(seen(matrix), 1) for name, matrix in self._stated.items()},
            "their class": veil.voters(
                (self.close[numbers] if members is None else shared_out(members)) @ self._classes
            ),
            **around,
        }


def variant_ties(lemmas: Lemmas) -> csr_array:
    """Words × the voters that they are another way to write. A full form has none: its letters may mean anything."""
    variants = numbered(lemmas.snapshot, all_variants(lemmas.snapshot))
    pairs = pl.concat([_reversed(variants), variants.filter(pl.col("kind") != "abbreviation")])
    shape = lemmas.words.height, len(lemmas) + len(lemmas.wordnet)
    return weighted(pairs["number"], lemmas.voters[pairs["other"].to_numpy()], 1, shape)


def _reversed(pairs: pl.DataFrame) -> pl.DataFrame:
    return pairs.with_columns(number="other", other="number")
