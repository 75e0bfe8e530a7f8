"""The voters that a word's spelling gives it: its head, and lemmas that end or begin as it does."""

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from lexweave.proposals.lemmas import Lemmas
from lexweave.proposals.matrices import shared_out, weighted, with_weights
from lexweave.proposals.subjects import Veil

_LETTERS = 12  # compared at either end


def _codes(spellings: pl.Series) -> np.ndarray:
    text = spellings.str.slice(0, _LETTERS).str.pad_end(_LETTERS, "\0").str.join("").item()
    return np.frombuffer(text.encode("utf-32-le"), np.uint32).reshape(-1, _LETTERS).T.copy()


class _Shelf:
    """Spellings in alphabetical order, so that those with the longest common beginning are neighbours."""

    def __init__(self, spellings: pl.Series, voters: pl.Series) -> None:
        rows = pl.DataFrame({"spelling": spellings, "voter": voters}).sort("spelling", "voter")
        self._spellings, self._voters, self._codes = (
            rows["spelling"],
            rows["voter"].to_numpy(),
            _codes(rows["spelling"]),
        )

    def around(self, spellings: pl.Series, reach: int, fewest: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Row, voter and the number of letters in common, for neighbours that share at least `fewest`."""
        at = self._spellings.search_sorted(spellings).to_numpy().astype(np.int32)[:, None] + np.arange(-reach, reach)
        same, shared = (at >= 0) & (at < len(self._voters)), np.zeros(at.shape, np.uint8)
        if len(self._voters):
            for ours, theirs in zip(_codes(spellings), self._codes, strict=True):
                same &= (theirs.take(at, mode="clip") == ours[:, None]) & (ours[:, None] > 0)
                shared += same
        rows, columns = np.nonzero(shared >= fewest)
        return rows, self._voters[at[rows, columns]], shared[rows, columns].astype(np.float32)


class SpellingTies:
    def __init__(self, lemmas: Lemmas) -> None:
        self._lemmas, table = lemmas, lemmas.table
        simple = table.filter(~pl.col("key").str.contains(" "))
        self._backwards = {
            True: _Shelf(table["key"].str.reverse(), table["voter"]),
            False: _Shelf(simple["key"].str.reverse(), simple["voter"]),
        }
        self._forwards = _Shelf(simple["key"], simple["voter"])
        self._endings = lemmas.endings
        self._lengths = table["key"].str.len_chars().to_numpy()

    def of(self, subjects: pl.DataFrame, veil: Veil) -> dict[str, csr_array]:
        """Subjects × voters, by channel."""
        lemmas = self._lemmas
        shape = subjects.height, len(lemmas) + len(lemmas.wordnet)

        def ties(rows: np.ndarray, voters: np.ndarray, weights: np.ndarray) -> csr_array:
            return veil.voters(weighted(rows, voters, weights, shape))

        cuts = self._endings.join(subjects.select("number").with_row_index("at"), on="number", maintain_order="left")
        front, inside = pl.col("front").str.len_chars(), ~pl.col("apart")
        weights = cuts.select(
            head=pl.col("apart") * 0.3 ** (pl.col("apart").cum_sum().over("at") - 1.0),
            ending=inside
            * (pl.col("ending").str.len_chars().clip(0, 7) - 2.0)
            / pl.when(front > 1).then(5).otherwise(25),
            split=inside & (front > 2) & pl.col("two lemmas"),
        )
        channels = {w.name: ties(cuts["at"].to_numpy(), cuts["voter"].to_numpy(), w.to_numpy()) for w in weights}

        parts = []
        for compound, shelf in self._backwards.items():
            chosen = np.flatnonzero(subjects["compound"].to_numpy() == compound)
            rows, voters, shared = shelf.around(subjects["stem"].gather(chosen).str.reverse(), 32, 2)
            fitting = lemmas.fit(subjects["pos"], chosen[rows], lemmas.table, voters)
            parts.append(ties(chosen[rows], voters, shared * fitting))
        rhymes = parts[0] + parts[1]
        rows, voters, shared = self._forwards.around(subjects["key"], 8, 4)
        longer = np.maximum(subjects["key"].str.len_chars().to_numpy()[rows], self._lengths[voters])
        return channels | {
            "suffix": shared_out(with_weights(rhymes, 1.6**rhymes.data)),
            "long suffix": shared_out(with_weights(rhymes, rhymes.data >= 5), 2),
            "stem": ties(
                rows, voters, (shared / longer.clip(1, _LETTERS)) ** 3 * ~subjects["compound"].to_numpy()[rows]
            ),
        }
