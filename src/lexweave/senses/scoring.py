"""How well each sense of a word fits an occurrence: the one classifier behind shares, examples and sense tags."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from lexweave.corpus.shard import offsets, spread
from lexweave.extraction.lexicon import Lexicon, lexicon_of
from lexweave.graph.lsa import unit
from lexweave.graph.vectors import Vectors, pair_dots
from lexweave.senses import clues
from lexweave.senses.occurrences import INFLECTED, INSIDE, LEFT, REACH, RIGHT, ROW, WINDOW
from lexweave.similarity.counts import FILLERS
from lexweave.store.snapshot import Snapshot

CLUE_STEPS = 32  # of a packed clue, to one unit of log odds
_TOPIC, _CLUES, _NUMBER, _PRIOR = 10.0, 0.6, 0.5, 0.5  # the weight of each kind of evidence
_DECAY = np.array([4, *np.repeat(1 / (1 + 0.4 * np.arange(REACH)), 2)], np.float32)  # the compound, and the window


@dataclass(frozen=True)
class Contexts:
    """Occurrences, sorted by word, in the form that senses are compared with."""

    snapshot: Snapshot
    occurrences: np.ndarray

    @cached_property
    def rows(self) -> np.ndarray:
        return self.occurrences[:, ROW].copy()

    @cached_property
    def vectors(self) -> np.ndarray:
        """The topic around each. It is shorter than 1 where there are few words to go by."""
        from lexweave.senses._kernels import sum_windows

        space, weights = self.snapshot.keep("window weights", lambda: _weighted_space(self.snapshot))
        windows = self.occurrences[:, INSIDE : WINDOW.stop].copy()
        sums = np.zeros((len(windows), space.shape[1]), np.float32)
        sum_windows(windows, self.rows, _DECAY, weights, space, sums)
        sums /= np.sqrt(np.einsum("ij,ij->i", sums, sums) + 0.5)[:, None]
        return sums

    @cached_property
    def clues(self) -> Vectors:
        close = np.append(lexicon_of(self.snapshot).known, -1).take(self.occurrences[:, WINDOW][:, :4])
        words = np.column_stack([self.occurrences[:, LEFT], self.occurrences[:, RIGHT], close]).astype(np.int32)
        kinds = np.array([clues.LEFT, clues.RIGHT, *[clues.CLOSE] * 4], np.int32)
        columns = np.where((words >= 0) & (words < FILLERS), words + kinds * FILLERS, clues.WIDTH).astype(np.uint32)
        return Vectors(np.arange(len(words) + 1, dtype=np.uint32) * len(kinds), columns.ravel() << 8 | 1, clues.WIDTH + 1)


def _weighted_space(snapshot: Snapshot) -> tuple[np.ndarray, np.ndarray]:
    """The stored LSA space, and the factor that gives each row its length: less for a common word, which says less."""
    lexicon: Lexicon = lexicon_of(snapshot)
    space, frequency = np.array(snapshot.array("thesaurus/space")), lexicon.alone[lexicon.known]
    lengths = np.sqrt(np.einsum("ij,ij->i", space, space, dtype=np.int32)).clip(1)
    return space, (1 / (1 + frequency / (3e-4 * lexicon.alone.sum())) / lengths).astype(np.float32)


@dataclass(frozen=True)
class Models:
    """What tells senses apart, a row a sense, sorted by word."""

    rows: np.ndarray
    vectors: np.ndarray
    clues: Vectors
    inflected: np.ndarray  # the chance of a form other than the lemma: "glasses" is not the plural of every glass
    shares: np.ndarray


@dataclass(frozen=True)
class Scores:
    """Every occurrence with every sense of its word, sense by sense."""

    senses: np.ndarray
    occurrences: np.ndarray
    fits: np.ndarray  # the cosine of the two topics
    odds: np.ndarray  # logarithms, up to a constant for the occurrence

    @cached_property
    def chances(self) -> np.ndarray:
        return normalised(self.odds, self.occurrences)


def normalised(odds: np.ndarray, groups: np.ndarray) -> np.ndarray:
    """Log odds as chances that add up to 1 in each group."""
    raised = np.exp(odds.astype(np.float64))
    return np.asarray(raised / np.bincount(groups, raised).take(groups), np.float32)


def score(models: Models, contexts: Contexts) -> Scores:
    at, senses = spread(*(np.searchsorted(contexts.rows, models.rows, side).astype(np.int32) for side in ("left", "right")))  # type: ignore[call-overload]
    fits = pair_dots(models.vectors, contexts.vectors, senses, at)
    odds = _TOPIC * fits + _CLUES / CLUE_STEPS * models.clues.overlaps(contexts.clues, senses, at)[0]
    rest = _NUMBER * np.log([1 - models.inflected, models.inflected]) + _PRIOR * np.log(models.shares + 0.01)
    odds += rest[contexts.occurrences[:, INFLECTED].take(at), senses]
    return Scores(senses, at, fits, odds)


def refitted(models: Models, contexts: Contexts, scores: Scores) -> Models:
    """One step of expectation maximisation, held close to what the members say."""
    from scipy.sparse import csr_array

    size, chances = len(models.rows), scores.chances
    starts = offsets(np.bincount(scores.senses, minlength=size))
    counts = np.bincount(scores.senses, chances, size)
    sums = csr_array((chances**2, scores.occurrences, starts), shape=(size, len(contexts.rows))) @ contexts.vectors
    pull = (0.5 * counts / (counts + 10)).astype(np.float32)[:, None]
    inflected = np.bincount(scores.senses, chances * contexts.occurrences[:, INFLECTED].take(scores.occurrences), size)
    word = np.unique(models.rows, return_inverse=True)[1]
    return Models(
        models.rows,
        unit(models.vectors + pull * unit(sums)),
        models.clues,
        (inflected + 10 * models.inflected) / (counts + 10),
        (counts + 2 * models.shares) / np.bincount(word, counts + 2 * models.shares).take(word),
    )
