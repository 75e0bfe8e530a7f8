"""A sense as users meet it, and reading the stored ones."""

from dataclasses import dataclass

import polars as pl

from lexweave.extraction.lookup import spell, with_words, words_by_id
from lexweave.similarity.slots import NEAR, TOPIC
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
    return stored.select(_COLUMNS).with_columns(pl.col("sense").cast(pl.Int32), (pl.col("share", "confidence") / 100).round(2))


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
    return with_words(
        snapshot, _decoded(snapshot.table("senses/senses", lambda t: t.select(_COLUMNS))), "label", "members"
    )


def built_labels(snapshot: Snapshot, ids: pl.Series) -> pl.DataFrame:
    """The `id`, `sense` and `label` of the senses of many words."""
    rows = snapshot.keep("labels", lambda: snapshot.table("senses/senses", lambda t: t.select("id", "sense", "label")))
    rows = rows.filter(pl.col("id").is_in(ids.implode()))
    return rows.with_columns(pl.col("sense").cast(pl.Int32), spell(snapshot, rows["label"]))


def example_hits(snapshot: Snapshot, word: int, parts: tuple[int, ...]) -> pl.DataFrame:
    """The examples that the build chose for some senses of a word, the best of each first."""
    rows = snapshot.rows("senses/senses", word).filter(pl.col("sense").is_in(parts), pl.col("shard").list.len() > 0)
    hits = rows.select("sense", "shard", "start", "length").explode("shard", "start", "length")
    hits = hits.sort(pl.int_range(pl.len()).over("sense"), "sense")
    return hits.select("shard", "start", stop=pl.col("start") + pl.col("length"))


def typical_contexts(snapshot: Snapshot, word: int, parts: tuple[int, ...]) -> pl.DataFrame:
    """The word's contexts that belong to some of its senses, the most typical first: `slot` and `other`."""
    rows = snapshot.rows("senses/senses", word).filter(pl.col("sense").is_in(parts))
    fillers = rows.select("sense", other="contexts").explode("other").drop_nulls()
    fillers = fillers.sort(pl.int_range(pl.len()).over("sense"), "sense").select("other").unique(maintain_order=True)
    fillers = fillers.filter(words_by_id(snapshot, fillers["other"])["content"])
    # Of a filler's slots, a grammatical one says most.
    slots = snapshot.rows("thesaurus/contexts", word).sort(~pl.col("slot").is_in([*NEAR, TOPIC]), "weight", "slot")
    return fillers.join(slots.unique("other", keep="last"), on="other", maintain_order="left").select("slot", "other")


def clearest_ambiguous(snapshot: Snapshot, limit: int) -> pl.DataFrame:
    """Rows of the vocabulary: the simple nouns whose first two senses are surest and both common."""
    columns = "id", "sense", "share", "confidence"
    rows = snapshot.table("senses/senses", lambda rows: rows.select(columns).filter(pl.col("sense") <= 2))
    merit = pl.col("confidence").min() * pl.col("share").min().clip(0, 25).cast(pl.Int32)
    rows = rows.filter(pl.col("id").is_duplicated()).group_by("id").agg(merit=merit)
    words = words_by_id(snapshot, rows.sort("merit", "id", descending=[True, False])["id"].head(20 * limit))
    return words.filter(~pl.col("compound"), pos="NOUN").head(limit)
