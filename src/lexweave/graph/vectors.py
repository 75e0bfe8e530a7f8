"""Sparse vectors packed into four bytes an entry, their overlaps, and the search for the nearest."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
from scipy.sparse import csr_array

from lexweave.graph.arrays import for_kernel, join_offsets
from lexweave.graph.tally import sparse
from lexweave.npy import load_array


@dataclass(frozen=True)
class Vectors:
    """Rows whose entries are `column << 8 | weight`. Comparing vectors is bound by memory, so small is fast."""

    starts: np.ndarray
    entries: np.ndarray
    width: int

    @classmethod
    def pack(cls, matrix: csr_array) -> "Vectors":
        """From positive weights, which are rounded to whole numbers from 1 to 255."""
        weights = np.rint(matrix.data).clip(1, 255).astype(np.uint32)
        entries = matrix.indices.astype(np.uint32) << 8 | weights
        return cls(matrix.indptr.astype(np.uint32), entries, matrix.shape[1])

    @classmethod
    def identity(cls, size: int) -> "Vectors":
        """The overlap of a row with row j of these is its weight in column j."""
        return cls(np.arange(size + 1, dtype=np.uint32), np.arange(size, dtype=np.uint32) << 8 | 1, size)

    @classmethod
    def stack(cls, blocks: Sequence["Vectors"]) -> "Vectors":
        starts = join_offsets(block.starts.astype(np.int64) for block in blocks).astype(np.uint32)
        return cls(starts, np.concatenate([block.entries for block in blocks]), blocks[0].width)

    @classmethod
    def load(cls, path: Path) -> "Vectors":
        stored = load_array(path)
        return cls(stored[2 : 3 + stored[0]], stored[3 + stored[0] :], int(stored[1]))

    def save(self, path: Path) -> None:
        np.save(path, np.concatenate([np.array([len(self), self.width], np.uint32), self.starts, self.entries]))

    def __len__(self) -> int:
        return len(self.starts) - 1

    def take(self, rows: np.ndarray) -> "Vectors":
        first, stop = (self.starts[rows + end].astype(np.int64) for end in (0, 1))
        starts = np.append(0, np.cumsum(stop - first))
        at = np.arange(starts[-1]) + np.repeat(first - starts[:-1], stop - first)
        return Vectors(starts.astype(np.uint32), self.entries.take(at), self.width)

    def unpack(self) -> csr_array:
        return sparse((self.entries & 255).astype(np.float32), self.entries >> 8, self.starts, self.width)

    @cached_property
    def sizes(self) -> np.ndarray:
        """Each row's squared length, and its sum."""
        from lexweave.graph._vector_kernels import row_sizes

        out = np.empty((2, len(self)), np.float32)
        row_sizes(self.starts, self.entries, out)
        return out

    def overlaps(self, other: "Vectors", rows: np.ndarray, others: np.ndarray) -> np.ndarray:
        """For pairs of a row here and a row of `other`: their dot product, and each one's weight on shared columns.

        Pairs with the same row should be neighbours.

        >>> vectors = Vectors.pack(csr_array([[1, 2, 0], [0, 3, 4]]))
        >>> vectors.overlaps(vectors, np.array([0]), np.array([1])).ravel().tolist()
        [6.0, 2.0, 3.0]
        """
        from lexweave.graph._vector_kernels import overlap_rows

        out, table = np.empty((3, len(rows)), np.float32), np.zeros(max(self.width, other.width), np.uint8)
        overlap_rows(self.starts, self.entries, other.starts, other.entries, _ids(rows), _ids(others), table, out)
        return out

    def nearest(self, index: "Vectors", rows: np.ndarray, scale: np.ndarray, most: int) -> np.ndarray:
        """For each of `rows`, the other columns with the largest entries in `self @ index`, each times its `scale`.

        `index` has a row for each column here. The result is padded with -1. Only one row of the product is ever held.

        >>> matrix = csr_array([[1, 2, 0], [0, 3, 4], [1, 0, 0]])
        >>> Vectors.pack(matrix).nearest(Vectors.pack(csr_array(matrix.T)), np.arange(3), np.ones(3), 2).tolist()
        [[1, 2], [0, -1], [0, -1]]
        """
        from lexweave.graph._vector_kernels import top_products

        out = np.empty((len(rows), most), np.int32)
        steps = np.ceil(scale * (4096 / scale.max(initial=1e-30))).astype(np.uint16)
        top_products(self.starts, self.entries, index.starts, index.entries, _ids(rows), steps, out)
        return out


def pair_dots(vectors: np.ndarray, other_vectors: np.ndarray, rows: np.ndarray, others: np.ndarray) -> np.ndarray:
    """The dot product of `vectors[rows]` and `other_vectors[others]`, pair by pair, without copying either."""
    from lexweave.graph import _vector_kernels

    out = np.empty(len(rows), np.float32)
    dense = for_kernel(vectors, np.float32), for_kernel(other_vectors, np.float32)
    _vector_kernels.pair_dots(*dense, _ids(rows), _ids(others), out)
    return out


def _ids(numbers: np.ndarray) -> np.ndarray:
    return for_kernel(numbers, np.int32)
