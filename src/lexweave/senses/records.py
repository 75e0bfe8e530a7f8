"""A sense as users meet it, and reading the stored ones."""

from dataclasses import dataclass

import polars as pl

from lexweave.extraction.lookup import spell, with_words
from lexweave.store.snapshot import Snapshot

_COLUMNS = "id", "sense", "label", "members", "share", "confidence"


@dataclass(frozen=True)
class SenseRecord:
    """`parts` are the numbers of the built senses whose contexts and occurrences it has: its own, until people edit."""

    number: int
    label: str
    members: tuple[str, ...]
    share: float | None  # of the word's occurrences
    confidence: float | None  # that it is a real sense, and not one of the others again
    parts: tuple[int, ...]


def _decoded(stored: pl.DataFrame) -> pl.DataFrame:
    return stored.select(_COLUMNS).with_columns(pl.col("sense").cast(pl.Int32), pl.col("share", "confidence") / 100)


def built_senses(snapshot: Snapshot, word: int) -> list[SenseRecord]:
    """The senses that the build found for a word, commonest first."""
    rows = _decoded(snapshot.rows("senses/senses", word))
    rows = rows.with_columns(spell(snapshot, rows[column]) for column in ("label", "members"))
    return [
        SenseRecord(number, label, tuple(members), share, confidence, (number,))
        for _, number, label, members, share, confidence in rows.iter_rows()
    ]


def built_table(snapshot: Snapshot) -> pl.DataFrame:
    """All of them: `word, pos, sense, label, members, share, confidence`."""
    return with_words(snapshot, _decoded(snapshot.table("senses/senses", lambda t: t.select(_COLUMNS))), "label", "members")
