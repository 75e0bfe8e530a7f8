"""Candidate senses tried against the word's own contexts and occurrences, and the signals by which they are judged."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from lexweave.extraction.lexicon import lexicon_of
from lexweave.graph.arrays import entry_places, entry_rows, keep_entries
from lexweave.graph.tally import prune, sparse
from lexweave.graph.vectors import Vectors, pair_dots
from lexweave.senses import clues
from lexweave.senses.clusters import MEMBERS, MOST, Clusters
from lexweave.senses.neighbourhoods import Neighbourhoods
from lexweave.senses.scoring import CLUE_STEPS, Contexts, Models, Scores, refitted, score
from lexweave.similarity.counts import FILLERS
from lexweave.store.snapshot import Snapshot

SIGNALS = (
    "first", "place", "frequency", "size", "weight", "weight share", "from lists", "best tie", "best list tie",
    "cohesion", "topic cohesion", "near the word", "cosine with stronger", "leak to stronger", "alike stronger",
    "cosine with first", "contexts of stronger",
    "contexts won", "contexts won, share", "contexts held", "share", "sure occurrences", "fit",
    "number differs", "member frequency", "compound members", "class agreement", "class of the word",
)  # fmt: skip
_MOST_CLUES, _FILLED = 48, 8


def word_columns(snapshot: Snapshot) -> dict[str, np.ndarray]:
    """What is known of each known word by itself."""

    def read() -> dict[str, np.ndarray]:
        words = snapshot.table("words/words", lambda rows: rows.filter("known"))
        return {
            "inflected": (words["inflected"] / words["frequency"]).fill_null(0.3).to_numpy(),
            "frequency": np.log(words["alone"].to_numpy()),
            "compound": words["compound"].to_numpy(),
        }

    return snapshot.keep("word columns", read)


def _closest(graph: Vectors) -> csr_array:
    """Each word's closest, with weights between 1 and 2, so that a sum over 2 means two words or more."""
    closest = prune(graph.unpack(), 30)
    closest.data = 1 + closest.data / 256
    return closest


@dataclass(frozen=True)
class Candidates:
    """The clusters that exist, a row each, by word and then heaviest first."""

    snapshot: Snapshot
    near: Neighbourhoods
    clusters: Clusters
    contexts: Contexts

    @cached_property
    def slots(self) -> np.ndarray:
        return np.flatnonzero(self.clusters.total())

    @cached_property
    def rows(self) -> np.ndarray:
        return np.asarray(self.clusters.rows.take(self.slots // MOST), np.int32)

    @cached_property
    def core(self) -> csr_array:
        return self.clusters.core[self.slots]

    @cached_property
    def members(self) -> csr_array:
        """The most typical first. A small cluster is filled up with words that are close to several of its members."""
        members = self.clusters.members[self.slots]
        missing = (_FILLED - np.diff(members.indptr)).clip(0)
        small = keep_entries(members, np.repeat(missing > 0, np.diff(members.indptr))).sign()
        close = small @ self.snapshot.keep("closest", lambda: _closest(self.near.graph))
        close = close - close.multiply(small)
        close = prune(keep_entries(close, (close.data > 2) & (close.indices != self.rows[entry_rows(close)])), _FILLED)
        close = keep_entries(close, entry_places(close) < missing[entry_rows(close)])
        return prune(members + close / 100, MEMBERS)

    def _member_mean(self, values: np.ndarray) -> np.ndarray:
        return np.asarray(self.core.sign() @ values.astype(np.float32) / np.diff(self.core.indptr))

    def _share(self, values: np.ndarray) -> np.ndarray:
        return np.asarray(values / (np.bincount(self.slots // MOST, values).take(self.slots // MOST) + 1e-9))

    @cached_property
    def _support(self) -> tuple[csr_array, np.ndarray, np.ndarray, np.ndarray]:
        """The members' weight for each of the word's contexts, the word's own, the log odds against other senses, and
        each sense's overlap with a stronger one."""
        support, own = clues.support(self.near.contexts, self.rows, self.core)
        rivals, overlap = clues.compare_senses(support, self.rows)
        return support, own, np.log((support.data + 4) / (rivals + 4)), overlap

    @cached_property
    def typical(self) -> csr_array:
        """The contexts of the word that belong to each sense, the most typical first."""
        support, own, odds, _ = self._support
        itself = support.indices % FILLERS == lexicon_of(self.snapshot).known[self.rows].take(entry_rows(support))
        return prune(sparse(own * odds.clip(-1, 1.5) * ~itself, support.indices, support.indptr, clues.WIDTH), 16)

    @cached_property
    def models(self) -> Models:
        support, _, odds, _ = self._support
        shared = np.bincount(self.slots // MOST).take(self.slots // MOST) > 1
        useful = np.repeat(shared, np.diff(support.indptr)) & (support.indices < clues.AROUND * FILLERS) & (odds > 0.2)
        telling = keep_entries(sparse(CLUE_STEPS * odds, support.indices, support.indptr, clues.WIDTH), useful)
        rate = word_columns(self.snapshot)["inflected"]
        models = Models(
            self.rows,
            self.clusters.vectors[self.slots],
            Vectors.pack(prune(telling, _MOST_CLUES)),
            (0.6 * self._member_mean(rate) + 0.4 * rate[self.rows]).clip(0.02, 0.98),
            self._share(self.clusters.total(self.clusters.weights).ravel()[self.slots]),
        )
        return refitted(models, self.contexts, score(models, self.contexts))

    @cached_property
    def scores(self) -> Scores:
        return score(self.models, self.contexts)

    @cached_property
    def shares(self) -> np.ndarray:
        return self._share(self._by_sense(self.scores.chances) + self.models.shares)

    def _by_sense(self, values: np.ndarray) -> np.ndarray:
        return np.bincount(self.scores.senses, values, len(self.slots))

    @cached_property
    def classes(self) -> tuple[csr_array, np.ndarray]:
        """What the members are said to be, the best first, and how strongly the word itself is said to be that."""
        stated = self.snapshot.keep("classes", self.near.classes.unpack)
        found = prune(self.core.sign() @ stated.sqrt(), 6)
        words = self.rows.take(entry_rows(found))
        return found, self.near.classes.overlaps(Vectors.identity(stated.shape[1]), words, found.indices)[0]

    @cached_property
    def _won(self) -> np.ndarray:
        """The weight of the word's contexts that each sense explains better than any other."""
        support, own, odds, _ = self._support
        return np.bincount(entry_rows(support), own * odds.clip(0, 1.5), len(self.slots))

    @cached_property
    def _sure(self) -> np.ndarray:
        return self._by_sense((self.scores.chances > 0.8) & (self.scores.fits > 0.5))

    def attested(self) -> np.ndarray:
        """Whether sentences show the word in each sense: in lists with its members, or in contexts like theirs."""
        listed = self.clusters.total(self.clusters.listed > 0).ravel()[self.slots]
        return np.asarray((listed >= 3) | ((self._sure >= 2) & (self._share(self._won) >= 0.04)))

    def signals(self) -> np.ndarray:
        """`SIGNALS` × candidates."""
        clusters, slots, size = self.clusters, self.slots, len(self.slots)
        columns, scores = word_columns(self.snapshot), self.scores

        def total(values: np.ndarray | None = None) -> np.ndarray:
            return np.asarray(clusters.total(values).ravel()[slots])

        def stronger(values: np.ndarray) -> np.ndarray:
            return np.asarray(np.tril(values, -1).max(axis=2).ravel()[slots])

        support, own, _, overlap = self._support
        owner, (classes, said) = entry_rows(support), self.classes
        weight, count, assigned = total(clusters.weights), total(), self._by_sense(scores.chances) + 0.5
        fits = pair_dots(clusters.vectors, clusters.space, slots.take(entry_rows(self.core)), self.core.indices)
        signals = [
            slots % MOST == 0,
            np.log1p(slots % MOST),
            columns["frequency"][self.rows].clip(0, 9),
            np.log(count),
            np.log(weight),
            np.log(self._share(weight)),
            total(clusters.listed) / weight,
            total((clusters.weights - clusters.listed).clip(0).astype(np.float64) ** 4) ** 0.25,
            total(clusters.listed.astype(np.float64) ** 4) ** 0.25,
            np.log1p(np.einsum("wcc->wc", clusters.between).ravel()[slots] / count**1.5),
            np.bincount(entry_rows(self.core), fits, size) / np.diff(self.core.indptr),
            pair_dots(clusters.vectors, clusters.space, slots, self.rows),
            stronger(clusters.cosines),
            np.sqrt(stronger(clusters.leaks)),
            stronger(clusters.alike),
            clusters.cosines[:, :, 0].ravel()[slots],
            overlap,
            np.log1p(self._won / 50),
            np.sqrt(self._share(self._won)),
            np.sqrt(
                np.bincount(owner, own * np.minimum(support.data, 20), size)
                / (20 * np.bincount(owner, own, size) + 500)
            ),
            np.sqrt(self.shares),
            np.log1p(self._sure),
            self._by_sense(scores.chances * scores.fits) / assigned,
            np.abs(self.models.inflected - columns["inflected"][self.rows]),
            self._member_mean(columns["frequency"]) - columns["frequency"].sum() / max(len(columns["frequency"]), 1),
            self._member_mean(columns["compound"]),
            np.sqrt(np.bincount(entry_rows(classes), classes.data**2, size)) / (np.diff(self.core.indptr) + 2),
            np.log1p(np.bincount(entry_rows(classes), said, size) / 20),
        ]
        return np.array(signals, np.float32).reshape(len(SIGNALS), size)
