"""Words that a wordnet knows vote for the synsets that they are in, or just under."""

import numpy as np
import polars as pl
from scipy.sparse import csr_array, eye_array, hstack, vstack

from lexweave.graph.arrays import entry_rows, for_kernel, structure
from lexweave.proposals.lemmas import Lemmas, similar_pairs
from lexweave.proposals.matrices import best_columns, shared_out, weighted, with_weights
from lexweave.wordnet.net import Wordnet

# Where a voter is, seen from a synset: a member, a hyponym, its hypernym, a sister, or in its lexicographer file.
STANDS = ("in", "under", "above", "beside", "in file")
_SENSES_WEIGHED = 12


def synset_files(wordnet: Wordnet) -> np.ndarray:
    """Each synset's lexicographer file, or else its part of speech, as a number from 1."""
    return wordnet.tables.synsets.select(pl.coalesce("lexfile", "pos").rank("dense")).to_series().to_numpy()


class Electorate:
    """Voters are a wordnet's lemmas and then its synsets. `shares` splits a lemma's vote among its senses.

    Arrays of synsets may be padded with `len(wordnet)`, which gets no votes.
    """

    def __init__(self, wordnet: Wordnet, shares: csr_array) -> None:
        size, self.shares = len(wordnet), shares
        files = synset_files(wordnet)
        hypernyms = wordnet.taxonomy.hypernyms.astype(np.float32)
        self.parents = best_columns(hypernyms, 1, size)[0].ravel()
        self.parents = np.append(self.parents, np.int32(size))
        self._files = np.append(files.astype(np.int32), np.int32(0))
        members = vstack([shares, eye_array(size)], format="csr", dtype=np.float32)
        under = members @ hypernyms
        self.near = vstack([members, under, under @ hypernyms], format="csr")
        """Three matrices, one above the other: voters × the synsets that they are in, under, and two steps under."""
        filed = members @ weighted(np.arange(size), files, 1, (size, int(self._files.max()) + 1))
        padding = csr_array((members.shape[0], 1), dtype=np.float32)
        reach = hstack([members, padding, under, padding, filed], format="csr")
        self._reach, self._boxes = _arrays(reach), reach.shape[1]

    def boxes(self, synsets: np.ndarray) -> np.ndarray:
        """For subjects × synsets, where to find the votes of each of `STANDS`."""
        step, parents = len(self.parents), self.parents[synsets]
        parts = synsets, step + synsets, parents, step + parents, 2 * step + self._files[synsets]
        return np.hstack(parts, dtype=np.int32)

    def count(self, ties: csr_array, boxes: np.ndarray, *, leaders: bool = False) -> tuple[np.ndarray, np.ndarray]:
        """From subjects × voters: votes by subject, stand and synset.

        With `leaders`, also the two voters (or -1) that gave most, for the first two stands.
        """
        from lexweave.proposals._kernels import count_votes

        size, width = len(boxes), boxes.shape[1] // len(STANDS)
        votes, best = np.zeros(boxes.shape, np.float32), np.full((size, 2 * width * leaders, 2), -1, np.int32)
        slots = np.full(self._boxes, -1, np.int16)
        count_votes(*_arrays(ties), *self._reach, boxes, slots, votes, best)
        return votes.reshape(size, len(STANDS), width), best.reshape(size, 2, width * leaders, 2)


def _arrays(matrix: csr_array) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    return *structure(matrix), for_kernel(matrix.data, np.float32)


def corpus_shares(lemmas: Lemmas) -> csr_array:
    """Lemmas × synsets: how likely each sense is in this corpus, by its order and by where its similar words stand.

    After McCarthy, Koeling, Weeds and Carroll (2004). Leaves of one sense have no say: they are the words that the
    ranker learns from, and would otherwise draw their neighbours towards the answer.
    """
    shares, wordnet = shared_out(lemmas.senses), lemmas.wordnet
    counts = np.diff(shares.indptr)
    speakers = lemmas.words.filter("speaks")
    speakers = speakers.filter(counts[speakers["voter"].to_numpy()] > 1)
    if speakers.is_empty():
        return shares
    voters, pairs = speakers["voter"].to_numpy(), similar_pairs(lemmas.snapshot)
    rows = np.full(lemmas.words.height, -1)
    rows[speakers["number"].to_numpy()] = np.arange(len(voters))
    silent = (counts == 1) & (wordnet.taxonomy.descendants[shares.indices[shares.indptr[:-1]]] == 1)
    heard = np.where(silent[lemmas.voters], -1, lemmas.voters)
    shape = len(voters), len(lemmas) + len(wordnet)
    ties = weighted(rows[pairs["number"].to_numpy()], heard[pairs["other"].to_numpy()], pairs["score"] ** 2, shape)
    synsets, prior = best_columns(shares[voters], _SENSES_WEIGHED, len(wordnet))
    electorate, ties = Electorate(wordnet, shares), shared_out(ties)
    near = electorate.count(ties, electorate.boxes(synsets))[0]
    far = electorate.count(ties, electorate.boxes(electorate.parents[synsets]))[0]
    support = near[:, 0] + near[:, 2] + near[:, 3] + near[:, 1] + 0.3 * (far[:, 2] + far[:, 3]) + 0.08 * near[:, 4]
    owners = np.repeat(voters, _SENSES_WEIGHED)
    weighed = weighted(owners, synsets.ravel(), (prior * (0.01 + support)).ravel(), shares.shape)
    others = with_weights(shares, shares.data * np.where(np.isin(entry_rows(shares), voters), 1e-5, 1))
    return shared_out(weighed + others)
