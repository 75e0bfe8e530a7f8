"""The spellings that phrases are made of, and phrases as they are written."""

from functools import partial

import numpy as np
import polars as pl

from lexweave.corpus.shard import Shard
from lexweave.extraction.lexicon import lexicon_of
from lexweave.phrases.families import PLACE, least_counts
from lexweave.phrases.kinds import USES, VERB_OBJECT
from lexweave.store.job import Job
from lexweave.store.snapshot import Snapshot


def common_spellings(snapshot: Snapshot) -> pl.DataFrame:
    """Each folded `spelling` of one token: its `frequency`, its row as `key`, and its commonest word as `head`."""
    rows = snapshot.table("words/spellings", lambda rows: rows.filter(pl.col("count") > 0))
    run = rows["spelling"].rle_id().to_numpy()
    ids, counts = rows["id"].to_numpy(), rows["count"].to_numpy().astype(np.int64)
    starts = np.flatnonzero(np.diff(run.astype(np.int64), prepend=-1))
    head = 2**31 - 1 - (np.maximum.reduceat(counts << 31 | (2**31 - 1 - ids), starts) & (2**31 - 1))
    spellings = rows.select("spelling")[starts].with_columns(
        frequency=np.add.reduceat(counts, starts), head=head.astype(np.int32)
    )
    hyphened = pl.col("spelling").str.contains("-", literal=True)
    common = (pl.col("frequency") >= least_counts(snapshot)[0]) | hyphened
    spellings = spellings.filter(common, ~pl.col("spelling").str.contains(" ", literal=True))
    return spellings.with_columns(key=pl.int_range(pl.len(), dtype=pl.Int32))


def spell_places(job: Job, places: pl.DataFrame) -> pl.Series:
    """The phrase at each place, with a verb in its base form, and with no capital that only opens a sentence."""
    places = places.select(PLACE).with_row_index("row")
    parts = places.partition_by("shard") or [places.with_columns(shard=0)]
    pieces = pl.concat(job.workers.stream(partial(_pieces, job.snapshot), parts)).sort("row")
    pieces = pieces.with_columns(lemma=lexicon_of(job.snapshot).words["word"].gather(places["first"]))
    word, lemma = pl.col("word"), pl.col("lemma")
    uses = places["uses"].to_numpy()
    opening = (uses >> USES.index("opening") & ~(uses >> USES.index("named")) & 1).astype(np.bool_)
    lowered = pl.lit(pl.Series(opening)) & (lemma == lemma.str.to_lowercase())
    word = (
        pl.when(places["kind"] == VERB_OBJECT)
        .then(" " + lemma)
        .when(lowered)
        .then(word.str.to_lowercase())
        .otherwise(word)
    )
    return pieces.select(pl.concat_str("before", word, "after").str.strip_chars_start(" ").alias("phrase")).to_series()


def _pieces(snapshot: Snapshot, places: pl.DataFrame) -> pl.DataFrame:
    shard = Shard(snapshot, places["shard"][0] if places.height else 0)
    start = places["start"].to_numpy()
    word, stop = start + places["first_at"].to_numpy(), start + places["length"].to_numpy()
    return places.select("row").with_columns(
        before=shard.texts(start, word), word=shard.texts(word, word + 1), after=shard.texts(word + 1, stop)
    )
