"""How much a word resembles all of a synset's members at once, and all of its hyponyms."""

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from lexweave.extraction.hashes import hash_strings
from lexweave.graph.lsa import unit
from lexweave.graph.vectors import pair_dots
from lexweave.proposals.lemmas import Lemmas
from lexweave.proposals.matrices import shared_out, weighted, with_weights
from lexweave.proposals.subjects import Veil
from lexweave.similarity.space import space_of

_AXES, _SUFFIXES = 128, 1 << 14
_DOUBT = 0.05  # added to a squared length, so that a synset with next to no evidence resembles nothing


def _random(count: int) -> np.ndarray:
    """Nearly orthogonal vectors: the dot product of their sums measures overlap."""
    signs = np.random.default_rng(0).integers(0, 2, (count, _AXES), np.int8)
    return np.where(signs, np.float32(_AXES**-0.5), np.float32(-(_AXES**-0.5)))


class Profiles:
    """In each space, a vector for each word of the thesaurus and a sum for each synset."""

    def __init__(self, lemmas: Lemmas, shares: csr_array, close: csr_array, glosses: csr_array) -> None:
        words, size = lemmas.words, len(lemmas.wordnet)
        known, speakers = np.flatnonzero(words["known"].to_numpy()), words.filter("speaks")
        self._rows, self._basis = words["row"].to_numpy(), _random(_SUFFIXES)
        # A last row of zeros serves words that the thesaurus lacks, and a last synset serves as padding.
        topic = space_of(lemmas.snapshot)
        topic = np.pad(unit(topic - topic.sum(axis=0) / max(len(topic), 1)), ((0, 1), (0, 0)))
        close, own = close[known][:, known], _random(len(known))
        walk = np.pad(unit(close @ unit(close @ own + 0.15 * own)), ((0, 1), (0, 0)))
        spoken = weighted(speakers["voter"], speakers["row"], 1, (len(lemmas), len(topic)))
        members = csr_array(shares.T @ spoken)
        uses = glosses[known]
        rarity = np.log((size + 1) / np.diff(uses.indptr).clip(1))
        defined = csr_array(with_weights(uses, np.repeat(rarity, np.diff(uses.indptr))).T)
        spelled = shared_out(csr_array(shares.T).sign()) @ self._suffixes(lemmas.table["key"])
        self._words = {"topic": topic, "gloss": topic, "walk": walk}
        sums = {
            "topic": members @ topic,
            "gloss": unit(defined @ topic[:-1]),
            "walk": members @ walk,
            "suffix": spelled @ self._basis,
        }
        self._sizes = np.append(np.bincount(shares.indices, minlength=size), 1)
        self._hypernyms = lemmas.wordnet.taxonomy.hypernyms
        below = csr_array(self._hypernyms.T, dtype=np.float32)
        parents = np.flatnonzero(np.diff(below.indptr))
        self._parent_rows = np.full(size + 1, len(parents), np.int32)
        self._parent_rows[parents] = np.arange(len(parents))
        self._sums = {
            name: [_with_lengths(vectors), _with_lengths(below[parents] @ vectors)] for name, vectors in sums.items()
        }

    def _suffixes(self, spellings: pl.Series) -> csr_array:
        columns = np.concatenate([hash_strings(spellings.str.slice(-n)) % np.uint64(_SUFFIXES) for n in (2, 3, 4, 5)])
        return weighted(np.tile(np.arange(len(spellings)), 4), columns, 0.5, (len(spellings), _SUFFIXES))

    def of(
        self, subjects: pl.DataFrame, veil: Veil, synsets: np.ndarray, above: np.ndarray, members: csr_array | None
    ) -> dict[str, np.ndarray]:
        """Cosines for subjects × `synsets`. What is hidden is taken out of its own synset, and of those `above` it."""
        rows, found = np.repeat(np.arange(len(synsets)), synsets.shape[1]), {}
        alone = ((veil.own >= 0) & (veil.gone < 0))[:, None]
        stands = ("in", synsets, synsets == veil.own[:, None]), ("under", self._parent_rows[synsets], above)
        for name, sums in self._sums.items():
            if name == "suffix":
                vectors = self._suffixes(subjects["key"]) @ self._basis
                part = vectors / self._sizes[veil.own][:, None]
            else:
                vectors = self._words[name][subjects["row"].to_numpy()]
                part = vectors * (name != "gloss")
                if members is not None:
                    vectors = unit(_renumbered(members, self._rows, len(self._words[name])) @ self._words[name])
            hidden = np.where(alone, part, sums[0][0][veil.own])
            for (stand, others, holds), (theirs, lengths) in zip(stands, sums, strict=True):
                cosines = pair_dots(vectors, theirs, rows, others.ravel()).reshape(others.shape) / lengths[others]
                at = np.nonzero(holds)
                rest, rest_lengths = _with_lengths(theirs[others[at]] - hidden[at[0]])
                cosines[at] = np.einsum("ij,ij->i", vectors[at[0]], rest[:-1]) / rest_lengths[:-1]
                found[f"{name} profile {stand}"] = cosines
        return found


def _renumbered(matrix: csr_array, columns: np.ndarray, width: int) -> csr_array:
    entries = matrix.tocoo()
    return weighted(entries.row, columns[entries.col], entries.data, (matrix.shape[0], width))


def _with_lengths(vectors: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    padded = np.pad(vectors.astype(np.float32, copy=False), ((0, 1), (0, 0)))
    return padded, np.sqrt(np.einsum("ij,ij->i", padded, padded) + np.float32(_DOUBT))
