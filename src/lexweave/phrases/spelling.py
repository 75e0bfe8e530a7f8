"""The spellings that phrases are made of, and phrases as they are written."""

from functools import partial

import numpy as np
import polars as pl

from lexweave.corpus.shard import Shard
from lexweave.extraction.lexicon import lexicon_of
from lexweave.phrases.families import PLACE, least_counts
from lexweave.phrases.runs import best_of, runs
from lexweave.store.job import Job
from lexweave.store.snapshot import Snapshot


def common_spellings(snapshot: Snapshot) -> pl.DataFrame:
    """Each folded `spelling` of one token: its `frequency`, its row as `key`, and its commonest word as `head`.

    Those that are not `common` enough for a candidate are kept only if they have a hyphen.
    """
    rows = snapshot.table("words/spellings", lambda rows: rows.filter(pl.col("count") > 0))
    _, starts, _ = runs(rows["spelling"].rle_id().to_numpy())
    counts = rows["count"].to_numpy().astype(np.int64)
    spellings = rows.select("spelling", head="id")[best_of(counts, starts)]
    spellings = spellings.with_columns(frequency=np.add.reduceat(counts, starts))
    hyphened = pl.col("spelling").str.contains("-", literal=True)
    common = pl.col("frequency") >= least_counts(snapshot)[0]
    spellings = spellings.filter(common | hyphened, ~pl.col("spelling").str.contains(" ", literal=True))
    return spellings.with_columns(key=pl.int_range(pl.len(), dtype=pl.Int32), common=common)


def spell_places(job: Job, places: pl.DataFrame) -> pl.Series:
    """The phrase at each place, with a verb in its base form, and with no capital that only opens a sentence."""
    places = places.select(PLACE).with_row_index("row")
    parts = places.partition_by("shard") or [places.with_columns(shard=0)]
    pieces = pl.concat(job.workers.stream(partial(_pieces, job.snapshot), parts)).sort("row")
    pieces = pieces.with_columns(lemma=lexicon_of(job.snapshot).words["word"].gather(places["first"]))
    word, lemma = pl.col("word"), pl.col("lemma")
    lowered = pl.lit(places["opening"]) & (lemma == lemma.str.to_lowercase())
    word = (
        pl.when(pl.lit(places["cited"])).then(" " + lemma).when(lowered).then(word.str.to_lowercase()).otherwise(word)
    )
    return pieces.select(pl.concat_str("before", word, "after").str.strip_chars_start(" ").alias("phrase")).to_series()


def _pieces(snapshot: Snapshot, places: pl.DataFrame) -> pl.DataFrame:
    shard = Shard(snapshot, places["shard"][0] if places.height else 0)
    start, length, first_at = (places[column].to_numpy() for column in ("start", "length", "first_at"))
    word = start + first_at
    texts = shard.texts(np.concatenate([start, word, word + 1]), np.concatenate([word, word + 1, start + length]))
    pieces = (
        texts.slice(at * len(start), len(start)).alias(name) for at, name in enumerate(("before", "word", "after"))
    )
    return places.select("row", *pieces)
