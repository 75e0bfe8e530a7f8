"""Ranked places for words, by rankers that learn from the wordnet itself."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import polars as pl

from lexweave.progress import progress
from lexweave.proposals.lemmas import Lemmas
from lexweave.proposals.ranker import Ranker, fit_ranker
from lexweave.proposals.reasons import explain
from lexweave.proposals.signals import ShortLists, Signals
from lexweave.tasks import run_blocks

PLACES = pl.Schema(
    {
        "at": pl.Int64(),  # the subject's row
        "relation": pl.String(),
        "target": pl.Int32(),  # a synset's number
        "confidence": pl.Float64(),
        "reason": pl.String(),
        "witness": pl.String(),
    }
)
HYPERNYMS, SYNONYMS = 5, 3  # places for a subject
_LEAST_SYNONYM = 0.05  # for a word that has hypernyms to choose from
_BLOCK = 2048  # fixed, since the last digits of a matrix product depend on how it is cut
# Log odds from a few signals: where learning starts, and all there is while a wordnet is too small to learn from.
_PRIORS: dict[str, tuple[float, Mapping[str, float]]] = {
    "hypernym": (
        -6.2,
        {"head in": 5.2, "ending in": 3.2, "defined in": 4.2, "example in": 3.0, "hypernym in": 3.0}
        | {"their class in": 2.0, "similar under": 3.5, "listed under": 2.5, "suffix under": 2.0}
        | {"walk profile in": 1.5, "similar in file": 1.0},
    ),
    "synonym": (
        -8.0,
        {"synonym in": 6.0, "alias in": 2.6, "variant in": 5.0, "nearest in": 0.9, "stem in": 4.0}
        | {"similar in file": 1.9},
    ),
}


def _prior(lists: ShortLists, relation: str) -> np.ndarray:
    bias, weights = _PRIORS[relation]
    odds = sum(np.float32(weight) * lists.signal(name) for name, weight in weights.items()) + np.float32(bias)
    return np.where(lists.listed, odds, np.float32(-np.inf))


@dataclass(frozen=True)
class Placer:
    signals: Signals
    rankers: dict[str, Ranker]
    threads: int

    @classmethod
    def learn(cls, lemmas: Lemmas, lessons: pl.DataFrame, threads: int) -> "Placer":
        """Hypernyms are learnt from words whose synset is hidden, and synonyms from those and the rest."""
        with progress("Learning to place words", None, "stage"):
            signals = Signals(lemmas, threads)

            def lesson(start: int, stop: int) -> dict[str, list[np.ndarray]]:
                subjects = lessons[start:stop]
                lists, whole = signals.short_lists(subjects), subjects["whole"].to_numpy()
                own = lists.synsets == subjects["own"].to_numpy()[:, None]
                cases = {
                    "hypernym": (whole & subjects["placed"].to_numpy(), lists.above),
                    "synonym": (np.arange(len(whole)) % 3 > 0, own),
                }
                return {
                    name: [lists.signals.swapaxes(0, 1)[kept], _prior(lists, name)[kept], right[kept]]
                    for name, (kept, right) in cases.items()
                }

            parts = run_blocks(lesson, lessons.height, threads, _BLOCK) or [lesson(0, 0)]
            names = list(_PRIORS)

            def fit(number: int, _: int) -> Ranker:
                arrays = zip(*(part.pop(names[number]) for part in parts), strict=True)
                cases, prior, right = map(np.concatenate, arrays)
                return fit_ranker(cases, prior, right)

            return cls(signals, dict(zip(names, run_blocks(fit, len(names), threads, 1), strict=True)), threads)

    def place(self, subjects: pl.DataFrame, pos_with_hypernyms: list[str], title: str) -> pl.DataFrame:
        """Rows of `PLACES`, by subject and then best first."""
        with progress(title, subjects.height, "words") as advance:

            def block(start: int, stop: int) -> pl.DataFrame:
                found = self._places(subjects[start:stop], pos_with_hypernyms)
                advance(stop - start)
                return found.with_columns(pl.col("at") + start)

            return pl.concat([PLACES.to_frame(), *run_blocks(block, subjects.height, self.threads, _BLOCK)])

    def _places(self, subjects: pl.DataFrame, pos_with_hypernyms: list[str]) -> pl.DataFrame:
        lists, layered = self.signals.short_lists(subjects), subjects["pos"].is_in(pos_with_hypernyms).to_numpy()
        above, among = (ranker.chances(lists.signals, _prior(lists, name)) for name, ranker in self.rankers.items())
        first = np.argsort(-above, axis=1, kind="stable")[:, :HYPERNYMS]
        second = np.argsort(-among, axis=1, kind="stable")[:, :SYNONYMS]
        above, among = np.take_along_axis(above, first, 1), np.take_along_axis(among, second, 1)
        # The hypernym's chance is for a word that needs a synset of its own, which a synonym does not.
        above *= np.minimum(1, (1 - among[:, :1]) / above[:, :1].clip(1e-9))
        slots, chances = np.hstack([first, second]), np.hstack([above, among])
        synonym = np.arange(HYPERNYMS + SYNONYMS) >= HYPERNYMS
        wanted = np.where(layered[:, None], ~synonym | (chances >= _LEAST_SYNONYM), synonym)
        kept = wanted & np.take_along_axis(lists.listed, slots, 1)
        synsets = np.take_along_axis(lists.synsets, slots, 1)
        rows, columns = np.nonzero(kept)
        places = pl.DataFrame(
            {
                "at": rows,
                "relation": pl.Series(["hypernym", "synonym"]).gather(synonym[columns].astype(np.uint8)),
                "target": synsets[kept],
                "confidence": chances[kept].astype(np.float64).round(4),
            }
        )
        places = places.hstack(explain(self.signals, lists.ties, synsets, kept, synonym[columns]))
        return places.sort("at", -pl.col("confidence"), maintain_order=True).cast(PLACES)
