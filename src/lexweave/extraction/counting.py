"""The one way to count pairs: each shard saves its own counts, and blocks of rows are then added up.

No task holds more than one shard's pairs or one block's, and only finished rows are ever pruned.
"""

from collections.abc import Iterable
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
        """Store one shard's `tally`."""
        np.save(self._path(shard), np.concatenate([counts.indptr, counts.indices, counts.data], dtype=np.int32))

    def _parts(self) -> Iterable[tuple[np.ndarray, np.ndarray, np.ndarray]]:
        for shard in range(self.shards):
            stored, rows = load_array(self._path(shard), "r"), self.shape[0] + 1
            yield stored[:rows], stored[rows : rows + stored[rows - 1]], stored[rows + stored[rows - 1] :]

    def blocks(self, job: Job) -> list[tuple[int, int]]:
        """Ranges of rows that each hold about as many pairs as a task should."""
        before = np.zeros(self.shape[0] + 1, np.int64)
        for starts, _, _ in self._parts():
            before += starts
        count = max(1, partition_count(int(before[-1]) * _BYTES_A_PAIR, job), int(before[-1]) // _MOST_PAIRS)
        cuts = np.searchsorted(before, np.linspace(0, before[-1], count + 1)[1:-1])
        return list(pairwise(sorted({0, *cuts.tolist(), self.shape[0]}))) or [(0, 0)]

    def load(self, block: tuple[int, int]) -> csr_array:
        """The finished counts of a range of rows. Columns are in no fixed order."""
        offsets, columns, counts, size = [], [], [], 0
        for all_starts, all_columns, all_counts in self._parts():
            starts = np.array(all_starts[block[0] : block[1] + 1], np.int64)
            columns.append(np.array(all_columns[starts[0] : starts[-1]]))
            counts.append(np.array(all_counts[starts[0] : starts[-1]]))
            offsets.append(starts - starts[0] + size)
            size += len(columns[-1])
        return add_up(np.array(offsets), np.concatenate(columns), np.concatenate(counts), self.shape[1])
