"""The one way to count pairs: each shard saves its own counts, and blocks of rows are then added up.

No task holds more than one shard's pairs or one block's, and only finished rows are ever pruned.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

import numpy as np
from scipy.sparse import csr_array

from lexweave.extraction.partitions import partition_count
from lexweave.graph.tally import add_up
from lexweave.npy import load_array
from lexweave.store.job import Job

_BYTES_A_PAIR = 96  # while a block is added up and weighed
_MOST_PAIRS = 4_000_000  # a block that stays near the processor's cache is faster, however much memory there is


@dataclass(frozen=True)
class PairFiles:
    """The partition files of one matrix of counts."""

    folder: Path
    name: str
    shape: tuple[int, int]
    shards: int

    def _path(self, shard: int) -> Path:
        return self.folder / f"{self.name}-{shard}.npy"

    def save(self, shard: int, counts: csr_array) -> None:
        """Store one shard's `tally`. Empty rows take no room, since a shard has few of a large corpus's words."""
        rows = np.flatnonzero(np.diff(counts.indptr))
        parts = [len(rows)], rows, counts.indptr[rows], [counts.nnz], counts.indices, counts.data
        np.save(self._path(shard), np.concatenate(parts, dtype=np.int32))

    def _parts(self) -> Iterator[list[np.ndarray]]:
        """Each shard's rows, their offsets, the columns and the counts."""
        for shard in range(self.shards):
            stored = load_array(self._path(shard), "r")
            head = 2 * int(stored[0]) + 1
            yield np.split(stored[1:], [head // 2, head, head + int(stored[head])])

    def blocks(self, job: Job) -> list[tuple[int, int]]:
        """Ranges of rows that each hold about as many pairs as a task should."""
        sizes = np.zeros(self.shape[0] + 1, np.int64)
        for rows, starts, _, _ in self._parts():
            sizes[rows + 1] += np.diff(starts)
        before = np.cumsum(sizes)
        count = max(1, partition_count(int(before[-1]) * _BYTES_A_PAIR, job), int(before[-1]) // _MOST_PAIRS)
        cuts = np.searchsorted(before, np.linspace(0, before[-1], count + 1)[1:-1])
        return list(pairwise(sorted({0, *cuts.tolist(), self.shape[0]}))) or [(0, 0)]

    def load(self, block: tuple[int, int]) -> csr_array:
        """The finished counts of a range of rows. Columns are in no fixed order."""
        parts = []
        for rows, starts, columns, counts in self._parts():
            first, stop = np.searchsorted(rows, np.array(block, np.int32))
            pairs = slice(starts[first], starts[stop])
            runs = rows[first:stop] - block[0], np.diff(starts[first : stop + 1])
            parts.append((*runs, columns[pairs].copy(), counts[pairs].copy()))
        rows, lengths, columns, counts = (np.concatenate(part, dtype=np.int32) for part in zip(*parts, strict=True))
        return add_up(rows, lengths, columns, counts, (block[1] - block[0], self.shape[1]))
