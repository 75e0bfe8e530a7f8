"""What the LSA space says about a phrase: non-compositionality, anomaly and dispersion (Dorow 2006, 7.5)."""

import warnings
from dataclasses import dataclass

import numpy as np
import polars as pl

from lexweave.graph.lsa import unit
from lexweave.graph.vectors import pair_dots
from lexweave.similarity.space import read_space

FEWEST_CONTEXTS = 3
_TOPICS, _CLUSTERED_WORDS = 24, 4000
_FEWEST_WORDS = 200  # a space of fewer words has no topics to speak of


@dataclass(frozen=True)
class Space:
    """The stored LSA vectors, what brings each to length 1, and the centres of the topics."""

    vectors: np.ndarray
    scale: np.ndarray
    topics: np.ndarray

    @classmethod
    def of(cls, stored: np.ndarray) -> "Space":
        """Topics are the k-means clusters of the commonest words."""
        from scipy.cluster.vq import kmeans2

        vectors = np.array(stored) * (len(stored) >= _FEWEST_WORDS)
        lengths = np.sqrt(np.einsum("ij,ij->i", vectors, vectors, dtype=np.float32))
        common = read_space(vectors[:_CLUSTERED_WORDS])
        topics = np.zeros((_TOPICS, stored.shape[1]), np.float32)
        if common.any():
            with warnings.catch_warnings(action="ignore"):  # an empty cluster does no harm
                topics = kmeans2(common, common[np.linspace(0, len(common) - 1, _TOPICS).astype(int)], minit="matrix")[
                    0
                ]
        return cls(vectors, ((lengths > 0) / lengths.clip(1)).astype(np.float32), unit(topics))

    def anomaly(self, members: np.ndarray) -> np.ndarray:
        """One less the mean cosine between members, which are rows of first, middle and last; NaN if one is unknown."""
        rows, at = np.unique(members, return_inverse=True)
        vectors = np.full((len(rows), self.vectors.shape[1]), np.nan, np.float32)
        known = rows >= 0
        known[known] = self.scale[rows[known]] > 0
        vectors[known] = read_space(self.vectors[rows[known]])
        first, middle, last = at.reshape(members.shape).T
        ends, left, right = (
            pair_dots(vectors, vectors, *two) for two in ((first, last), (first, middle), (middle, last))
        )
        return np.asarray(1 - np.where(first == middle, ends, (ends + left + right) / 3))

    def context_signals(self, starts: np.ndarray, contexts: np.ndarray, members: np.ndarray) -> pl.DataFrame:
        """Signals for phrases whose contexts, each a row of words, lie between neighbouring `starts`.

        With n unit context vectors whose sum is s, r² = (|s|² − n) / n(n − 1) is their mean cosine. It estimates the
        squared length of the true mean without bias, where the thesis's |s| / n is large for any few vectors.
        `dispersion` is the circular standard deviation √(−2 ln r). `noncompositionality` is one less the cosine
        between that mean and the sum of the members.
        """
        from lexweave.phrases._kernels import compare_contexts

        out, work = np.zeros((len(members), 5)), np.zeros((4, self.vectors.shape[1]), np.float32)
        starts, contexts, members = (np.array(array, np.int32, order="C") for array in (starts, contexts, members))
        seen = np.zeros(_TOPICS)
        compare_contexts(starts, contexts, members, self.vectors, self.scale, self.topics, work, seen, out)
        count, squares, product, diagonal, crowding = out.T
        count = np.where(count >= FEWEST_CONTEXTS, count, np.nan)
        mean = np.sqrt(((squares - count) / (count * (count - 1))).clip(0.01, 1))
        signals = {
            "noncompositionality": np.where(product != 0, 1 - (product / count / mean).clip(-1, 1), np.nan),
            "anomaly": self.anomaly(members),
            "dispersion": np.sqrt(-2 * np.log(mean)),
            "box": np.where(count > 0, np.sqrt(diagonal), np.nan),
            "topic_entropy": ((np.log(count) - crowding / count) / np.log(2)).clip(0),
        }
        return pl.DataFrame(signals).fill_nan(None)
