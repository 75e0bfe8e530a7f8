"""Every word's co-occurrences, iterated: Biemann, Bordag and Quasthoff (2004), section 2.

Each word's strongest co-occurrences become a sentence, their significances are dropped, and the count runs again.
"""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from lexweave.corpus.shard import offsets
from lexweave.extraction.counting import PairFiles
from lexweave.extraction.lexicon import lexicon_of
from lexweave.extraction.stream import load_stream
from lexweave.graph.arrays import entry_rows, keep_entries
from lexweave.graph.tally import sparse, strongest, tally
from lexweave.similarity.classic.measures import COUNTS, LEAST_COUNT, counted_words, strength
from lexweave.store.job import Job
from lexweave.store.snapshot import Snapshot
from lexweave.tasks import Workers, available_cores

# The limits on a word's set. A neighbour such as "red" has many partners, and with few the rarer ones lose it.
SET_SIZE, NEIGHBOUR_SET_SIZE = 200, 1000
_TASK_BYTES = 400_000_000
_PRODUCTS_AT_ONCE = 20_000_000


@contextmanager
def _job(snapshot: Snapshot) -> Iterator[Job]:
    with TemporaryDirectory() as folder, ThreadPoolExecutor(available_cores()) as pool:
        yield Job(snapshot, Path(folder), Path(folder), Workers(pool, available_cores()), _TASK_BYTES)


def _sentences(snapshot: Snapshot, number: int) -> csr_array:
    """A shard's sentences × the words that each holds, as ones."""
    stream, counted = load_stream(snapshot, number), counted_words(snapshot, "sentence")
    places = np.flatnonzero(counted.take(stream.words))
    held = tally(stream.sentence_at[places], stream.words[places], (len(stream.sentences), len(counted)))
    held.data[:] = 1
    return held


def sentence_counts(snapshot: Snapshot) -> pl.DataFrame:
    """By id, the `sentences` that hold each known word."""

    def of_shard(number: int) -> np.ndarray:
        return np.bincount(_sentences(snapshot, number).indices, minlength=lexicon_of(snapshot).size + 1)

    with _job(snapshot) as job:
        return pl.DataFrame({"sentences": sum(job.workers.each("Counting sentences", of_shard, job.shards))})


def _save_shard(snapshot: Snapshot, unit: str, files: PairFiles, number: int) -> None:
    if unit == "sentence":
        held = _sentences(snapshot, number)
        files.save(number, held.T.tocsr() @ held)
        return
    words = load_stream(snapshot, number).words
    counted = counted_words(snapshot, unit).take(words)
    first = np.flatnonzero(counted[:-1] & counted[1:])
    left, right = words[first], words[first + 1]
    files.save(number, tally(*((right, left) if unit == "left" else (left, right)), files.shape))


def first_order(snapshot: Snapshot, unit: str, measure: str, totals: np.ndarray, total: int) -> pl.DataFrame:
    """Each word's set in the unit "sentence", "left" or "right". `totals` has each word's units, of `total`."""
    size = lexicon_of(snapshot).size + 1
    with _job(snapshot) as job:
        files = PairFiles(job.scratch, unit, (size, size), len(job.shards))
        job.workers.map("Counting co-occurrences", partial(_save_shard, snapshot, unit, files), job.shards)
        most = SET_SIZE if unit == "sentence" else NEIGHBOUR_SET_SIZE
        return _sets(job, files.load, files.blocks(job), measure, totals, total, most)


def next_order(snapshot: Snapshot, earlier: list[pl.DataFrame], measure: str) -> pl.DataFrame:
    """Each word's set, counted in the sets of the `earlier` tables that have two members or more."""
    lengths = np.concatenate([np.bincount(table["id"].to_numpy()) for table in earlier])
    members = pl.concat(table["other"] for table in earlier).to_numpy()[np.repeat(lengths > 1, lengths)]
    lengths = lengths[lengths > 1]
    sets = sparse(np.ones(len(members), np.int32), members, offsets(lengths), lexicon_of(snapshot).size)
    holders = sets.T.tocsr()
    work = np.cumsum(holders @ lengths)
    cuts = np.searchsorted(work, np.arange(_PRODUCTS_AT_ONCE, work[-1], _PRODUCTS_AT_ONCE))
    blocks = list(pairwise(sorted({0, *cuts.tolist(), len(work)})))
    with _job(snapshot) as job:
        held = np.diff(holders.indptr)
        return _sets(job, lambda block: holders[slice(*block)] @ sets, blocks, measure, held, len(lengths), SET_SIZE)


def _sets(
    job: Job,
    count: Callable[[tuple[int, int]], csr_array],
    blocks: list[tuple[int, int]],
    measure: str,
    totals: np.ndarray,
    total: int,
    most: int,
) -> pl.DataFrame:
    """Weigh the finished counts of each block of rows, and keep every row's strongest."""

    def finish(block: tuple[int, int]) -> pl.DataFrame:
        counts = count(block)
        counts = keep_entries(counts, counts.data >= LEAST_COUNT)
        rows, others = entry_rows(counts) + block[0], counts.indices
        scores = strength(measure, counts.data, totals[rows], totals[others], total) * (rows != others)
        at = strongest(counts.indptr, scores, others, most)[0]
        columns = rows[at], others[at], counts.data[at], totals[rows[at]], totals[others[at]], np.full(len(at), total)
        return pl.DataFrame(list(columns), schema=COUNTS, orient="col")

    return pl.concat(job.workers.each("Weighing co-occurrences", finish, blocks))
