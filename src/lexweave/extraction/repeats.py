"""The stage that finds exact repeats. A sentence counts once, however often it was copied."""

from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl

from lexweave.corpus.shard import Shard
from lexweave.extraction.hashes import hash_runs, hash_strings
from lexweave.extraction.partitions import hash_ranges, read_range
from lexweave.store.job import Job
from lexweave.store.snapshot import Snapshot, write_table

_BYTES_A_SENTENCE = 120


def find_repeats(job: Job) -> dict[str, Any]:
    """Write `repeats`: the sentences, by shard (`id`), that do not count."""
    sizes = job.workers.map("Finding repeats", partial(_hash_shard, job.snapshot, job.scratch), job.shards)
    sentences = sum(size for size, _ in sizes)
    ranges = hash_ranges(sentences * _BYTES_A_SENTENCE, job)
    repeats = pl.concat(job.workers.stream(partial(_copies, job.scratch), ranges)).sort("id", "sentence")
    write_table(repeats, job.out / "repeats.parquet")
    documents = np.concatenate([hashes for _, hashes in sizes])
    return {
        "documents": len(documents),
        "repeated_documents": len(documents) - pl.Series(documents).n_unique(),
        "sentences": sentences,
        "repeated_sentences": repeats.height,
    }


def counted_sentences(snapshot: Snapshot, number: int, shard: Shard) -> np.ndarray:
    """For each sentence of a shard, whether it counts."""
    counted = np.ones(len(shard.sentences) - 1, np.bool_)
    counted[snapshot.rows("repeats/repeats", number)["sentence"].to_numpy()] = False
    return counted


def _hash_shard(snapshot: Snapshot, scratch: Path, number: int) -> tuple[int, np.ndarray]:
    shard = Shard(snapshot, number)
    hashes = hash_runs(shard.ids(), hash_strings(shard.forms["form"]), shard.sentences)
    order = np.arange(len(hashes), dtype=np.int32)
    documents = hash_runs(order, hashes, shard.first_sentences)
    lengths = np.diff(shard.first_sentences)
    frame = pl.DataFrame({"hash": hashes, "document": np.repeat(documents, lengths), "sentence": order})
    write_table(frame.with_columns(id=pl.lit(number, pl.Int32)).sort("hash"), scratch / f"sentences-{number}.parquet")
    return len(hashes), documents[lengths > 0]


def _copies(scratch: Path, span: tuple[int, int]) -> pl.DataFrame:
    # The copy that counts is chosen by its document's content, so the order of the files does not matter.
    copies = read_range(scratch, "sentences", span).filter(pl.col("hash").is_duplicated())
    later = copies.sort("document", "id", "sentence").filter(~pl.col("hash").is_first_distinct())
    return later.select("id", "sentence").collect()
