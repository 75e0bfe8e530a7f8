"""Reading the thesaurus. Words are ids here; nothing heavier than Polars is loaded."""

from collections.abc import Iterable

import polars as pl

from lexweave.extraction.lookup import words_by_id
from lexweave.graph.significance import log_dice
from lexweave.similarity.relations import CONFIDENT, decoded
from lexweave.similarity.slots import NEAR, TOPIC, phrase
from lexweave.store.snapshot import Snapshot

SYNONYMS_KEPT = 20


def similar_rows(snapshot: Snapshot, ids: int | Iterable[int] | None = None) -> pl.DataFrame:
    """The nearest words of some words or of all, best first.

    Beside `id` and `other` come `score`, `closeness` (shared contexts alone), the probability of each typed
    relation under its name, and the likeliest `relation` with its `confidence`.
    """
    return decoded(snapshot.table("thesaurus/similar") if ids is None else snapshot.rows("thesaurus/similar", ids))


def ranked(rows: pl.DataFrame) -> pl.DataFrame:
    """Sorted pairs as `id, other, rank, score, relation, confidence`."""
    rank = pl.int_range(1, pl.len() + 1, dtype=pl.Int32).over("id")
    return rows.select("id", "other", rank.alias("rank"), "score", "relation", "confidence")


def as_synonyms(rows: pl.DataFrame) -> pl.DataFrame:
    """`similar_rows` ranked by the chance of synonymy: `id, other, rank, score`, and whether it is `confident`."""
    rows = ranked(rows.with_columns(score="synonym").sort("id", "score", descending=[False, True], maintain_order=True))
    rows = rows.filter(pl.col("rank") <= SYNONYMS_KEPT)
    return rows.select("id", "other", "rank", "score", confident=pl.col("score") >= CONFIDENT)


def described(snapshot: Snapshot, contexts: pl.DataFrame, word: str = "~") -> pl.DataFrame:
    """Rows of `slot` and `other`, with that word spelled, its `pos`, and the `phrase` that they make with `word`."""
    fillers = words_by_id(snapshot, contexts["other"])
    phrases = [phrase(slot, other, word) for slot, other in zip(contexts["slot"], fillers["word"], strict=True)]
    return contexts.with_columns(
        pl.col("slot").cast(pl.String),
        other=fillers["word"],
        pos=fillers["pos"].cast(pl.String),
        phrase=pl.Series(phrases, dtype=pl.String),
    )


def collocations(snapshot: Snapshot, word: int, most: int) -> pl.DataFrame:
    """The `most` typical content words in each grammatical slot: `slot, other, count, log_dice`. Full slots first."""
    rows = snapshot.rows("thesaurus/contexts", word).filter(~pl.col("slot").is_in([*NEAR, TOPIC]))
    fillers, own = words_by_id(snapshot, rows["other"]), words_by_id(snapshot, [word])["alone"][0]
    rows = rows.with_columns(log_dice=log_dice(rows["count"], own, fillers["alone"]).round(2)).filter(
        fillers["content"]
    )
    rows = rows.sort(
        pl.col("count").sum().over("slot"), "slot", "log_dice", "other", descending=[True, False, True, False]
    )
    return rows.filter(pl.int_range(pl.len()).over("slot") < most).select("slot", "other", "count", "log_dice")


def compare_contexts(snapshot: Snapshot, word: int, other: int) -> pl.DataFrame:
    """The contexts of two words that content words fill: `slot, other, weight, other_weight`, 0 where one lacks it.

    Those that both have come first, the strongest at the top.
    """
    rows = snapshot.rows("thesaurus/contexts", [word, other]).filter(~pl.col("other").is_in([word, other]))
    rows = rows.filter(words_by_id(snapshot, rows["other"])["content"])
    weight = pl.col("weight") / 16
    both = rows.group_by("slot", "other").agg(
        weight=weight.filter(pl.col("id") == word).sum(), other_weight=weight.filter(pl.col("id") == other).sum()
    )
    # A neighbour usually repeats a grammatical relation, which says more.
    telling = pl.when(pl.col("slot").is_in([*NEAR, TOPIC])).then(0.6).otherwise(1.0)
    order = [telling * measure("weight", "other_weight") for measure in (pl.min_horizontal, pl.max_horizontal)]
    both = both.sort(*order, "slot", "other", descending=[True, True, False, False])
    return both.unique("other", keep="first", maintain_order=True)


def statements(snapshot: Snapshot, word: int, other: int | None = None) -> pl.DataFrame:
    """Hits on statements about a word, or between two words in either order, from the shortest sentence up."""
    rows = snapshot.rows("thesaurus/statements", [word] if other is None else [word, other])
    if other is not None:
        rows = rows.filter(pl.col("other").is_in([word, other]))
    return rows.sort("length", maintain_order=True)
