"""The one LSA space. Words that are near in it occur in sentences about the same things."""

from pathlib import Path

import numpy as np

from lexweave.graph.lsa import projection, unit
from lexweave.store.snapshot import Snapshot

DIMENSIONS = 128
_FITTED_WORDS, _COLUMNS = 20_000, 40_000  # the commonest words fix the axes, and all are then projected on them


def save_space(topic_path: Path, out: Path) -> None:
    from lexweave.graph.vectors import Vectors

    topic = Vectors.load(topic_path).unpack()[:, :_COLUMNS]
    np.save(out / "space.npy", to_bytes(topic @ projection(topic[:_FITTED_WORDS], DIMENSIONS)))


def to_bytes(vectors: np.ndarray) -> np.ndarray:
    """The direction of each vector, as it is stored."""
    return np.asarray(np.rint(vectors * 127 / np.abs(vectors).max(axis=1, keepdims=True, initial=1e-9)), np.int8)


def read_space(stored: np.ndarray) -> np.ndarray:
    return unit(stored.astype(np.float32))


def space_of(snapshot: Snapshot) -> np.ndarray:
    """A unit vector for each known word, by its row in the lexicon; zeros where it has no topic."""
    return snapshot.keep("space", lambda: read_space(snapshot.array("thesaurus/space")))
