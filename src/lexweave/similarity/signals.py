"""The signals by which a word and its candidate are judged. None depends on which words they are."""

from pathlib import Path
from typing import NamedTuple

import numpy as np

from lexweave.corpus.shard import offsets, spread
from lexweave.corpus.tags import ADJ, PROPN, VERB
from lexweave.extraction.lexicon import lexicon_of
from lexweave.graph.vectors import Vectors, pair_dots
from lexweave.npy import load_array
from lexweave.similarity.space import read_space
from lexweave.similarity.traits import SPELLING, TRAITS, compare_spellings
from lexweave.similarity.weights import vector_path
from lexweave.store.snapshot import Snapshot

# Views in which two words are compared, and each one's share in their `fused` similarity.
VIEWS = {"near": 0.4, "grammar": 0.3, "topic": 0.2, "lists": 0.1, "classes": 0.0, "candidates": 0.0}
TIES = (
    "candidates", "candidate of", "lists", "listed first", "listed second", "hypernym", "hyponym", "defined as",
    "defines", "alias", "bracket", "antonym", "in topic", "has in topic",
)  # fmt: skip
SIGNALS = (
    "fused", "fused, of the best", "best fused", "space", "space, below the best", "name", "adjective", "verb",
    *(f"{view}: {part}" for view in VIEWS for part in ("cosine", "of the best", "word covered", "other covered")),
    *(f"tie: {tie}" for tie in TIES),
    *(f"{side}: {trait}" for side in ("word", "other") for trait in TRAITS),
    *(f"spelling: {name}" for name in SPELLING),
)  # fmt: skip


class Pairs(NamedTuple):
    """Pairs of known words, as rows of the lexicon, with the signals × pairs."""

    rows: np.ndarray
    others: np.ndarray
    signals: np.ndarray


class _Evidence:
    """The files that the stage has prepared, opened once for each worker."""

    def __init__(self, folder: Path, out: Path) -> None:
        self.vectors = {name: Vectors.load(vector_path(folder, name)) for name in {*VIEWS, *TIES, "seeds"}}
        self.traits, self.shapes = load_array(folder / "traits.npy"), load_array(folder / "shapes.npy")
        self.space = read_space(load_array(out / "space.npy"))
        self.identity = Vectors.identity(len(self.space))


def candidate_pairs(snapshot: Snapshot, folder: Path, out: Path, rows: np.ndarray) -> Pairs:
    """Each of the sorted `rows` with the words that the search found for it, and those it is tied to."""
    lexicon, evidence = lexicon_of(snapshot), snapshot.keep(folder, lambda: _Evidence(folder, out))
    tags, size, keys = lexicon.tags[lexicon.known], len(lexicon.known), []
    for vectors in evidence.vectors["candidates"], evidence.vectors["seeds"]:
        at, owner = spread(vectors.starts[rows].astype(np.int64), vectors.starts[rows + 1].astype(np.int64))
        keys.append(rows[owner].astype(np.int64) * size + (vectors.entries[at] >> 8))
    ordered = np.sort(np.concatenate(keys))
    rows, others = (side.astype(np.int32) for side in np.divmod(ordered[np.diff(ordered, prepend=-1) > 0], size))
    kept = (tags[rows] == tags[others]) & (rows != others)
    rows, others = rows[kept], others[kept]
    signals = np.empty((len(SIGNALS), len(rows)), np.float32)
    if len(rows):
        for out_row, values in zip(signals, _signals(evidence, rows, others, tags[rows]), strict=True):
            out_row[:] = values
    return Pairs(rows, others, signals)


def _signals(evidence: _Evidence, rows: np.ndarray, others: np.ndarray, tags: np.ndarray) -> list[np.ndarray]:
    lengths = np.diff(np.flatnonzero(np.diff(rows, prepend=-1, append=-1)))

    def best(values: np.ndarray) -> np.ndarray:
        return np.repeat(np.maximum.reduceat(values, offsets(lengths)[:-1]), lengths)

    fused, compared = np.zeros(len(rows), np.float32), []
    for view, share in VIEWS.items():
        vectors = evidence.vectors[view]
        (dot, mine, theirs), (squares, sums) = vectors.overlaps(vectors, rows, others), vectors.sizes + 1
        cosine = dot / np.sqrt(squares.take(rows) * squares.take(others))
        fused += share * cosine
        covered = mine / sums.take(rows), theirs / sums.take(others)
        compared += [3 * np.sqrt(cosine), cosine / (best(cosine) + 0.01), *(2 * np.sqrt(part) for part in covered)]
    space = pair_dots(evidence.space, evidence.space, rows, others)
    return [
        4 * np.sqrt(fused),
        2 * fused / (best(fused) + 0.005),
        4 * np.sqrt(best(fused)),
        2 * space,
        2 * (best(space) - space),
        *(tags == tag for tag in (PROPN, ADJ, VERB)),
        *compared,
        *(evidence.vectors[tie].overlaps(evidence.identity, rows, others)[0] / 64 for tie in TIES),
        *evidence.traits.take(rows, axis=1),
        *evidence.traits.take(others, axis=1),
        *compare_spellings(evidence.shapes.take(rows, axis=1), evidence.shapes.take(others, axis=1)),
    ]
