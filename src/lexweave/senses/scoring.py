"""How well each sense of a word fits an occurrence: the one classifier behind shares, examples and sense tags."""

from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Literal

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from lexweave.corpus.shard import offsets, spread
from lexweave.extraction.lexicon import Lexicon, lexicon_of
from lexweave.graph.lsa import unit
from lexweave.graph.vectors import Vectors, pair_dots
from lexweave.senses import clues
from lexweave.senses.occurrences import INFLECTED, INSIDE, LEFT, REACH, RIGHT, ROW, WINDOW
from lexweave.similarity.counts import FILLERS
from lexweave.similarity.space import read_space
from lexweave.store.snapshot import Snapshot

SIDES: tuple[Literal["left"], Literal["right"]] = "left", "right"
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
        return Vectors(
            np.arange(len(words) + 1, dtype=np.uint32) * len(kinds), columns.ravel() << 8 | 1, clues.WIDTH + 1
        )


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

    def take(self, senses: np.ndarray) -> "Models":
        return Models(
            self.rows[senses],
            self.vectors[senses],
            self.clues.take(senses),
            self.inflected[senses],
            self.shares[senses],
        )


def save_models(parts: list[Models], folder: Path) -> None:
    np.save(folder / "vectors.npy", np.concatenate([part.vectors for part in parts]))
    Vectors.stack([part.clues for part in parts]).save(folder / "clues.npy")
    columns = {
        name: np.concatenate([getattr(part, name) for part in parts]) for name in ("rows", "inflected", "shares")
    }
    pl.DataFrame(columns).cast({pl.Float64: pl.Float32}).write_parquet(folder / "models.parquet")


def load_models(snapshot: Snapshot, rows: np.ndarray) -> Models:
    """The models of some words, whose `rows` are sorted. A word with one sense has its own vector and no clues."""
    stored = snapshot.keep("sense models", lambda: snapshot.table("senses/models"))
    first, stop = (np.searchsorted(stored["rows"].to_numpy(), rows, side) for side in SIDES)
    at, word = spread(first, np.maximum(stop, first + 1))
    single = (stop == first)[word]
    at[single] = stored.height
    vectors = snapshot.array("thesaurus/space")[rows[word]]
    vectors[~single] = snapshot.array("senses/vectors")[at[~single]]
    all_clues = Vectors.load(snapshot.path("senses/clues.npy"))
    padded = replace(all_clues, starts=np.append(all_clues.starts, all_clues.starts[-1]))
    inflected, shares = (np.append(stored[name], alone)[at] for name, alone in (("inflected", 0.5), ("shares", 1)))
    return Models(rows[word].astype(np.int32), read_space(vectors), padded.take(at), inflected, shares)


@dataclass(frozen=True)
class Scores:
    """Every occurrence with every sense of its word, sense by sense."""

    senses: np.ndarray
    occurrences: np.ndarray
    fits: np.ndarray  # the cosine of the two topics
    evidence: np.ndarray  # log odds from the context alone, up to a constant for the occurrence
    odds: np.ndarray  # and with the word's form and the sense's share

    @cached_property
    def chances(self) -> np.ndarray:
        return normalised(self.odds, self.occurrences)


def normalised(odds: np.ndarray, groups: np.ndarray) -> np.ndarray:
    """Log odds as chances that add up to 1 in each group."""
    raised = np.exp(odds.astype(np.float64))
    return np.asarray(raised / np.bincount(groups, raised).take(groups), np.float32)


def score(models: Models, contexts: Contexts) -> Scores:
    at, senses = spread(*(np.searchsorted(contexts.rows, models.rows, side).astype(np.int32) for side in SIDES))
    fits = pair_dots(models.vectors, contexts.vectors, senses, at)
    evidence = _TOPIC * fits + _CLUES / CLUE_STEPS * models.clues.overlaps(contexts.clues, senses, at)[0]
    rest = _NUMBER * np.log([1 - models.inflected, models.inflected]) + _PRIOR * np.log(models.shares + 0.01)
    return Scores(senses, at, fits, evidence, evidence + rest[contexts.occurrences[:, INFLECTED].take(at), senses])


def refitted(models: Models, contexts: Contexts, scores: Scores) -> Models:
    """One step of expectation maximisation, held close to what the members say."""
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
