"""The graphs that the default senses are found in, as vectors over the known words."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from lexweave.corpus.shard import offsets
from lexweave.corpus.tags import PROPN
from lexweave.extraction.lexicon import Lexicon, lexicon_of
from lexweave.graph.arrays import entry_rows, keep_entries
from lexweave.graph.tally import prune, sparse
from lexweave.graph.vectors import Vectors
from lexweave.senses.clues import context_vectors
from lexweave.similarity.relations import STEPS
from lexweave.store.snapshot import Snapshot

_LINKS, _LISTED, _LISTED_NAMES, _CLASSES = 50, 120, 40, 12
_NAMES = ("graph", "around", "listed", "classes", "contexts")


@dataclass(frozen=True)
class Neighbourhoods:
    graph: Vectors  # each word's most similar words: the links inside any neighbourhood
    around: Vectors  # each word's neighbourhood, heaviest first: similar words, and those it is listed with
    listed: Vectors  # the part of that weight that comes from lists, where rare senses show
    classes: Vectors  # what each word is said to be a kind of
    contexts: Vectors

    @classmethod
    def load(cls, folder: Path) -> "Neighbourhoods":
        return cls(*(Vectors.load(folder / f"{name}.npy") for name in _NAMES))


def _matrix(lexicon: Lexicon, pairs: pl.DataFrame, values: np.ndarray) -> csr_array:
    """From pairs that are sorted by `id`."""
    rows, columns = (lexicon.rows.take(pairs[side].to_numpy()) for side in ("id", "other"))
    kept, size = (rows >= 0) & (columns >= 0), len(lexicon.known)
    return sparse(values[kept].astype(np.float32), columns[kept], offsets(np.bincount(rows[kept], minlength=size)), size)


def _rank(matrix: csr_array) -> np.ndarray:
    return np.asarray(np.arange(matrix.nnz) - np.repeat(matrix.indptr[:-1], np.diff(matrix.indptr)))


def save_graphs(snapshot: Snapshot, folder: Path) -> None:
    lexicon = lexicon_of(snapshot)
    pairs = snapshot.table("thesaurus/similar", lambda rows: rows.select("id", "other", "score"))
    similar = _matrix(lexicon, pairs, pairs["score"].to_numpy() / np.float32(STEPS["score"]))
    links = snapshot.table("links/links")
    listed = prune(_matrix(lexicon, links, 12 * np.log1p(links["weight"].to_numpy())), _LISTED)
    named = (lexicon.tags[lexicon.known] == PROPN)[entry_rows(listed)]
    listed = keep_entries(listed, ~named | (_rank(listed) < _LISTED_NAMES))
    Vectors.pack(keep_entries(similar, _rank(similar) < _LINKS) * 200).save(folder / "graph.npy")
    Vectors.pack(prune(120 * similar + listed, 250)).save(folder / "around.npy")
    Vectors.pack(listed).save(folder / "listed.npy")


def save_evidence(snapshot: Snapshot, folder: Path) -> None:
    lexicon, stated = lexicon_of(snapshot), pl.col("kind").is_in(["hypernym", "definition"])
    pairs = snapshot.table("thesaurus/statements", lambda rows: rows.filter(stated).group_by("id", "other").len())
    pairs = pairs.sort("id", "other")
    classes = _matrix(lexicon, pairs, np.log1p(pairs["len"].to_numpy()))
    # "Thing" and "example" are said of everything.
    spread = np.bincount(classes.indices, minlength=classes.shape[1])
    classes.data *= 8 * np.log(2 + classes.shape[0] / spread.clip(30))[classes.indices].astype(np.float32)
    Vectors.pack(prune(classes, _CLASSES)).save(folder / "classes.npy")
    context_vectors(lexicon, snapshot.table("thesaurus/contexts")).save(folder / "contexts.npy")
