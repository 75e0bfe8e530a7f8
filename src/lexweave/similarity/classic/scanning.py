"""A few words' first-order co-occurrences, counted in their own sentences alone. It needs no whole matrix."""

from collections.abc import Sequence

import numpy as np
import polars as pl

from lexweave.corpus.shard import kept_shard, spread
from lexweave.extraction.hits import gather_hits, kept_spans, word_hits
from lexweave.extraction.lookup import Entry
from lexweave.extraction.stream import type_words
from lexweave.store.snapshot import Snapshot


def sentences_with(snapshot: Snapshot, entries: Sequence[Entry]) -> pl.DataFrame:
    """The sentences that hold one of these words, as rows of `sentence` and word `id` in order, compounds merged."""
    hits = gather_hits(snapshot, lambda number: word_hits(snapshot, entries, number))
    frames = [pl.DataFrame(schema={"sentence": pl.Int64, "id": pl.Int32})]
    for (number,), part in hits.partition_by("shard", as_dict=True).items():
        shard, spans = kept_shard(snapshot, number), kept_spans(snapshot, number)
        sentences = np.unique(shard.sentence_of(part["start"].to_numpy()))
        starts, stops = shard.sentences[sentences], shard.sentences[sentences + 1]
        places, owner = spread(starts, stops)
        by_type = snapshot.keep(("type words", number), lambda number=number: type_words(snapshot, number))  # type: ignore[misc]
        words, kept = by_type.take(shard.ids_at(places)), np.ones(len(places), np.bool_)
        inside = spans[spread(*np.searchsorted(spans["start"].to_numpy(), [starts, stops]))[0]]
        first = np.searchsorted(places, inside["start"].to_numpy())
        words[first] = inside["id"].to_numpy()
        kept[spread(first + 1, first + inside["length"].to_numpy())[0]] = False
        frames.append(pl.DataFrame({"sentence": (number << 32) + owner[kept].astype(np.int64), "id": words[kept]}))
    return pl.concat(frames)


def beside(text: pl.DataFrame, ids: Sequence[int], step: int) -> pl.DataFrame:
    """The rows of `text` that stand `step` places after one of `ids` in its sentence."""
    return text.filter(pl.col("id").shift(step).is_in(ids), pl.col("sentence").shift(step) == pl.col("sentence"))


def count_around(snapshot: Snapshot, entry: Entry, unit: str) -> tuple[pl.DataFrame, int]:
    """Each `other` word with its `count` in a unit, and the number of such units that the word has."""
    text = sentences_with(snapshot, [entry])
    own = text.filter(id=entry.id)
    if unit == "sentence":
        others, units = text.join(own, on="sentence", how="semi").unique(), own["sentence"].n_unique()
    else:
        others, units = beside(text, [entry.id], -1 if unit == "left" else 1), own.height
    return others.filter(pl.col("id") != entry.id).group_by(other="id").agg(count=pl.len()), units
