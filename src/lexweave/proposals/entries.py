"""From subjects and their places to rows of the stored table."""

import numpy as np
import polars as pl

from lexweave.extraction.quoting import quote
from lexweave.proposals.table import SCHEMA
from lexweave.similarity.terms import best_definitions
from lexweave.store.snapshot import Snapshot
from lexweave.wordnet.net import Wordnet


def key_of(kind: str, *details: pl.Expr | str) -> pl.Expr:
    """`proposal_key`, for rows of `word` and `pos`."""
    return pl.concat_str(pl.lit(kind), "word", "pos", *details, separator="|")


def with_definitions(snapshot: Snapshot, subjects: pl.DataFrame) -> pl.DataFrame:
    """Add a defining sentence and its source to the rows whose `id` has one."""
    hits = best_definitions(snapshot, subjects["id"].unique())
    sentences = quote(snapshot, hits.select("shard", "start", "stop"))
    found = hits.select(
        "id",
        definition=pl.Series([sentence.text for sentence in sentences], dtype=pl.String),
        definition_source=pl.Series([sentence.citation for sentence in sentences], dtype=pl.String),
    )
    return subjects.join(found, on="id", how="left", maintain_order="left")


def described(wordnet: Wordnet, numbers: pl.Series | np.ndarray) -> pl.DataFrame:
    """`synset`, `ili`, `lemmas` and `gloss` of some synsets; nulls for a null."""
    synsets = wordnet.tables.synsets.select(synset="id", ili="ili", lemmas="members", gloss="definition")
    return synsets.select(pl.all().gather(pl.Series(numbers)))


def as_proposals(kind: str, subjects: pl.DataFrame, places: pl.DataFrame, wordnet: Wordnet) -> pl.DataFrame:
    """`places` are rows of `placing.PLACES`, best first. `subjects` have at least `key, word, pos, frequency, worth`.

    Priority grows with worth, with the square of the first place's confidence, and with the frequency's logarithm.
    """
    subjects = subjects.select(name for name in SCHEMA if name in subjects)
    places = places.filter(subjects["key"].is_first_distinct().gather(places["at"]))
    rows = places.hstack(described(wordnet, places["target"])).hstack(subjects[places["at"]])
    priority = pl.col("worth") * pl.col("confidence").first().over("at") ** 2 * pl.col("frequency").log1p()
    rows = rows.with_columns(
        kind=pl.lit(kind), rank=pl.int_range(1, pl.len() + 1).over("at"), priority=priority.round(5)
    )
    absent = [pl.lit([] if type == pl.List else None).alias(name) for name, type in SCHEMA.items() if name not in rows]
    return rows.with_columns(absent).select(SCHEMA.names()).cast(SCHEMA)
