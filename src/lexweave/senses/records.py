"""A sense as users meet it, and reading the stored ones."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import compress, islice, zip_longest
from typing import Any, TypeVar

import numpy as np
import polars as pl

from lexweave.extraction.hits import HIT_SCHEMA
from lexweave.extraction.lookup import spell, with_words, words_by_id
from lexweave.similarity.slots import NEAR, TOPIC
from lexweave.store.snapshot import Snapshot

Item = TypeVar("Item")
EXAMPLES = 4  # stored for each sense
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
    return stored.select(_COLUMNS).with_columns(
        pl.col("sense").cast(pl.Int32), (pl.col("share", "confidence") / 100).round(2)
    )


def built_senses(snapshot: Snapshot, word: int) -> list[SenseRecord]:
    """The senses that the build found for a word, commonest first."""
    rows = snapshot.rows("senses/senses", word).select(_COLUMNS).rows()
    names = iter(words_by_id(snapshot, (id for row in rows for id in (row[2], *row[3])))["word"].to_list())
    return [
        SenseRecord(number, next(names), tuple(islice(names, len(members))), share / 100, confidence / 100, (number,))
        for _, number, _, members, share, confidence in rows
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


def _parts(snapshot: Snapshot, word: int, parts: tuple[int, ...]) -> list[dict[str, Any]]:
    """A word has few senses, and for so few rows plain Python is much faster than a query."""
    return [row for row in snapshot.rows("senses/senses", word).to_dicts() if row["sense"] in parts]


def _in_turn(lists: Iterable[Iterable[Item]]) -> list[Item]:
    """The first of each list, then the second of each, and so on."""
    return [item for items in zip_longest(*lists) for item in items if item is not None]


def example_hits(snapshot: Snapshot, word: int, parts: tuple[int, ...]) -> pl.DataFrame:
    """The examples that the build chose for some senses of a word, the best of each first."""
    places = [
        zip(row["shard"] or (), row["start"] or (), row["length"] or (), strict=True)
        for row in _parts(snapshot, word, parts)
    ]
    hits = [(shard, start, start + length) for shard, start, length in _in_turn(places)]
    return pl.DataFrame(hits, HIT_SCHEMA, orient="row")


def typical_contexts(snapshot: Snapshot, word: int, parts: tuple[int, ...]) -> pl.DataFrame:
    """The word's contexts that belong to some of its senses, the most typical first: `slot` and `other`."""
    fillers = list(dict.fromkeys(_in_turn(row["contexts"] or () for row in _parts(snapshot, word, parts))))
    fillers = list(compress(fillers, words_by_id(snapshot, fillers)["content"]))
    contexts = snapshot.rows("thesaurus/contexts", word)
    contexts = contexts[np.flatnonzero(np.isin(contexts["other"].to_numpy(), fillers))]
    # Of a filler's slots, a grammatical one says most.
    merit = [
        (slot not in (*NEAR, TOPIC), weight) for slot, weight in zip(contexts["slot"], contexts["weight"], strict=True)
    ]
    others = contexts["other"].to_list()
    best = {others[at]: at for at in sorted(range(len(merit)), key=merit.__getitem__)}
    return contexts[np.array([best[filler] for filler in fillers if filler in best], np.int64)][["slot", "other"]]
