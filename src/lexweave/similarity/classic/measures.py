"""What a co-occurrence is counted in, and how it is weighed.

A table of co-occurrences has `id`, `other`, and the four counts of `graph.significance`: `count`, `own`, `theirs` and
`total`.
"""

from dataclasses import dataclass

import numpy as np
import polars as pl

from lexweave.errors import UsageError
from lexweave.extraction.lexicon import lexicon_of
from lexweave.extraction.vocabulary import NOT_WORDS
from lexweave.graph.significance import log_dice, log_likelihood, poisson
from lexweave.store.snapshot import Snapshot

UNITS = ("sentence", "left", "right", "neighbours")
MEASURES = ("poisson", "log-likelihood", "log-dice")
COUNTS = pl.Schema({"id": pl.Int32, "other": pl.Int32} | dict.fromkeys(("count", "own", "theirs", "total"), pl.Int64))
SIGNIFICANT, LEAST_COUNT = 6.63, 2  # G² at the 1% level
HIGHEST_ORDER = 20  # the sets stop changing long before


@dataclass(frozen=True)
class Cooccurrence:
    """A kind of co-occurrence. Order n counts within the sets of order n − 1; `neighbours` takes both sides' sets."""

    unit: str = "sentence"
    order: int = 1
    measure: str = "poisson"

    def __post_init__(self) -> None:
        for name, value, choices in ("unit", self.unit, UNITS), ("measure", self.measure, MEASURES):
            if value not in choices:
                raise UsageError(f"{value!r} is not a {name} of co-occurrence. Choose one of: {', '.join(choices)}.")
        if not 1 <= self.order <= HIGHEST_ORDER:
            raise UsageError(f"The order is {self.order}. Give a number from 1 to {HIGHEST_ORDER}.")


def counted_words(snapshot: Snapshot, unit: str) -> np.ndarray:
    """By id, whether a word is counted: in a sentence the known words are, and as neighbours all that are frequent."""

    def read() -> np.ndarray:
        frequent = (pl.col("alone") >= snapshot.facts("words")["min_count"]) & ~pl.col("pos").is_in(NOT_WORDS)
        chosen = snapshot.table("words/words", lambda words: words.select("known" if unit == "sentence" else frequent))
        return np.append(chosen.to_series().to_numpy(), False)

    return snapshot.keep(("counted words", unit == "sentence"), read)


def occurrences(snapshot: Snapshot) -> tuple[np.ndarray, int]:
    """What neighbours are weighed against: each word's places in the text, and all places."""
    alone = lexicon_of(snapshot).alone
    return alone, int(alone.sum())


def strength(measure: str, k: np.ndarray, a: np.ndarray, b: np.ndarray, n: np.ndarray | int) -> np.ndarray:
    """A positive number that orders pairs as the measure does, or 0 for a pair that is not significant."""
    surprise = log_likelihood(k, a, b, n)
    value = poisson(k, a, b, n) if measure == "poisson" else 2 * k / (a + b) if measure == "log-dice" else surprise
    return np.where((surprise >= SIGNIFICANT) & (k >= LEAST_COUNT), value, 0).astype(np.float32)


def measured(counts: pl.DataFrame, measure: str) -> pl.DataFrame:
    """The significant pairs, strongest first: `id, other, count, poisson, log_likelihood, log_dice` and `score`."""
    k, a, b, n = (counts[name].to_numpy() for name in COUNTS.names()[2:])
    rows = counts.select("id", "other", "count").with_columns(
        poisson=poisson(k, a, b, n),
        log_likelihood=log_likelihood(k, a, b, n),
        log_dice=log_dice(k, a, b),
        score=strength(measure, k, a, b, n),
    )
    return rows.filter(pl.col("score") > 0).sort("id", "score", "other", descending=[False, True, False])
