"""Counting each known word's contexts: its neighbours, its grammatical relations and the content words around it."""

from dataclasses import dataclass
from functools import partial

import numpy as np
import polars as pl

from lexweave.corpus.shard import Shard
from lexweave.corpus.tags import ADP, TAGS
from lexweave.extraction.counting import PairFiles
from lexweave.extraction.grammar import find_relations
from lexweave.extraction.lexicon import Lexicon, lexicon_of
from lexweave.extraction.rules import language_of
from lexweave.extraction.statements import find_statements
from lexweave.extraction.stream import Stream, load_stream
from lexweave.graph.tally import tally
from lexweave.npy import load_array
from lexweave.similarity import slots
from lexweave.store.job import Job
from lexweave.store.snapshot import Snapshot

FILLERS = 1 << 17  # this many of the commonest words fill slots; a rarer one stands for its part of speech
WIDTH = FILLERS + len(TAGS)  # a context's column is slot * WIDTH + filler
TOPIC_REACH = 5  # content words to each side
# A very frequent word's windows are counted in a sample of about this many sentences: more changes nothing.
_ENOUGH_NEAR, ENOUGH_TOPIC = 6000, 1500


@dataclass(frozen=True)
class Counts:
    """The partition files of each view, whose rows are the known words."""

    files: dict[str, PairFiles]
    prepositions: list[int]

    def totals(self, view: str) -> np.ndarray:
        """How often each context was counted."""
        return load_array(self.files[view].folder / f"{view}-totals.npy", "r")


def count_contexts(job: Job) -> Counts:
    """Also writes each shard's statements into the scratch folder."""
    lexicon = lexicon_of(job.snapshot)
    prepositions = np.flatnonzero(lexicon.tags == ADP)[: slots.PREPOSITIONS].tolist()
    sizes = {"near": len(slots.NEAR), "grammar": 2 * (len(slots.GRAMMAR) + len(prepositions)), "topic": 1}
    files = {
        view: PairFiles(job.scratch, view, (len(lexicon.known), size * WIDTH), len(job.shards))
        for view, size in sizes.items()
    }
    counts, totals = Counts(files, prepositions), {view: np.zeros(size * WIDTH) for view, size in sizes.items()}
    for part in job.workers.each("Counting contexts", partial(_count_shard, job.snapshot, counts), job.shards):
        for view, (columns, sums) in part.items():
            totals[view][columns] += sums
    for view, sums in totals.items():
        np.save(job.scratch / f"{view}-totals.npy", sums.astype(np.float32))
    return counts


def read_statements(job: Job) -> pl.DataFrame:
    statements = pl.concat(pl.read_ipc(job.scratch / f"statements-{number}.arrow") for number in job.shards)
    return statements.sort("id", "other", "kind", "length", "shard", "start", "other_start")


def _fillers(lexicon: Lexicon) -> np.ndarray:
    ids = np.arange(lexicon.size + 1, dtype=np.int32)
    fillers = np.where(ids < FILLERS, ids, FILLERS + lexicon.tags.astype(np.int32))
    fillers[-1] = -2
    return fillers


def _count_shard(snapshot: Snapshot, counts: Counts, number: int) -> dict[str, tuple[np.ndarray, np.ndarray]]:
    """Save the shard's pairs. Give the contexts that it has in each view, and how often."""
    shard, lexicon = Shard(snapshot, number), lexicon_of(snapshot)
    stream, totals = load_stream(snapshot, number, shard), {}

    def save(view: str, rows: np.ndarray, columns: np.ndarray) -> None:
        counts.files[view].save(number, tally(rows, columns, counts.files[view].shape))
        sums = np.bincount(columns)
        seen = np.flatnonzero(sums > 0)
        totals[view] = seen, sums[seen]

    statements = find_statements(stream, language_of(snapshot), lexicon.content, number)
    statements.write_ipc(counts.files["near"].folder / f"statements-{number}.arrow")
    rows = lexicon.rows.take(stream.words)
    fillers = snapshot.keep("fillers", lambda: _fillers(lexicon)).take(stream.words)
    save("grammar", *_grammar_pairs(snapshot, shard, stream, counts, rows, fillers))

    crowding = stream.spread(stream.draws.astype(np.float32)) * lexicon.alone.astype(np.float32).take(stream.words)
    save("near", *_windows(np.where(crowding < _ENOUGH_NEAR, rows, np.int32(-1)), fillers, len(slots.NEAR) // 2, WIDTH))
    topical = np.flatnonzero((rows >= 0) | (fillers == -2))
    sampled = np.where(crowding.take(topical) < ENOUGH_TOPIC, rows.take(topical), np.int32(-1))
    fillers = fillers.take(topical)
    fillers[fillers >= FILLERS] = -1
    save("topic", *_windows(sampled, fillers, TOPIC_REACH, 0))
    return totals


def _windows(rows: np.ndarray, fillers: np.ndarray, reach: int, width: int) -> tuple[np.ndarray, np.ndarray]:
    from lexweave.extraction._kernels import window_pairs

    out = np.empty((2, 2 * reach * np.count_nonzero(rows >= 0) + 1), np.int32)
    size = window_pairs(rows, fillers, reach, width, out[0], out[1])
    return out[0, :size], out[1, :size]


def _grammar_pairs(
    snapshot: Snapshot, shard: Shard, stream: Stream, counts: Counts, rows: np.ndarray, fillers: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    positions = lexicon_of(snapshot).positions(np.array(counts.prepositions, np.int32))
    all_rows, columns = [np.zeros(0, np.int32)], [np.zeros(0, np.int32)]
    for found in find_relations(stream, shard, language_of(snapshot)):
        if found.prepositions is None:
            slot = np.full(len(found.heads), 2 * list(slots.GRAMMAR).index(found.kind), np.int32)
        else:
            position = positions.take(stream.words.take(found.prepositions))
            slot = np.where(position >= 0, 2 * (len(slots.GRAMMAR) + position), -1)
        for side, (own, other) in enumerate(((found.heads, found.dependents), (found.dependents, found.heads))):
            row, filler = rows.take(own), fillers.take(other)
            kept = np.flatnonzero((row >= 0) & (filler >= 0) & (slot >= 0))
            all_rows.append(row.take(kept))
            columns.append(((slot + side) * WIDTH + filler).take(kept))
    return np.concatenate(all_rows), np.concatenate(columns)
