"""What ties two known words directly: shared lists, statements, and standing near each other."""

from pathlib import Path

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from lexweave.extraction.lexicon import Lexicon, lexicon_of
from lexweave.graph.tally import prune
from lexweave.graph.vectors import Vectors
from lexweave.similarity.counts import FILLERS, WIDTH
from lexweave.similarity.weights import attraction, smoothed_sum, vector_path
from lexweave.store.snapshot import Snapshot

_MOST_LISTED, _SEEDS_LISTED, _SEEDS_STATED = 200, 16, 8


def _matrix(lexicon: Lexicon, pairs: pl.DataFrame, value: str | None = None) -> csr_array:
    rows, columns = (lexicon.rows.take(pairs[side].to_numpy()) for side in ("id", "other"))
    kept, size = (rows >= 0) & (columns >= 0), len(lexicon.known)
    values = pairs[value].to_numpy()[kept] if value else np.ones(int(kept.sum()), np.int64)
    matrix = csr_array((values.astype(np.int64), (rows[kept], columns[kept])), shape=(size, size))
    matrix.eliminate_zeros()
    return matrix


def _with_data(matrix: csr_array, data: np.ndarray) -> csr_array:
    return csr_array((data.astype(np.float32), matrix.indices, matrix.indptr), shape=matrix.shape)


def _weighed(counts: csr_array) -> csr_array:
    totals = np.bincount(counts.indices, counts.data, counts.shape[1]).astype(np.float32) + 0.5
    return prune(_with_data(counts, 16 * attraction(counts, totals, smoothed_sum(totals))[0]), _MOST_LISTED)


def save_ties(snapshot: Snapshot, statements: pl.DataFrame, folder: Path) -> None:
    """Save, as vectors over the known words: two more views, each count of a tie, and `seeds` for the search."""
    lexicon = lexicon_of(snapshot)
    pairs = snapshot.table("links/pairs").with_columns(second=pl.col("count") - pl.col("first"))
    first = csr_array(_matrix(lexicon, pairs, "first") + _matrix(lexicon, pairs, "second").T)

    def stated(*kinds: str) -> csr_array:
        return _matrix(lexicon, statements.filter(pl.col("kind").is_in(kinds)))

    hypernyms, definitions = stated("hypernym"), stated("definition")
    counts = {
        "listed first": first,
        "listed second": first.T,
        "hypernym": hypernyms,
        "hyponym": hypernyms.T,
        "defined as": definitions,
        "defines": definitions.T,
    }
    for kind in ("alias", "bracket", "antonym"):
        counts[kind] = stated(kind) + stated(kind).T
    counts = {name: csr_array(matrix) for name, matrix in counts.items()}
    lists, classes = _weighed(counts["listed first"] + counts["listed second"]), _weighed(hypernyms + definitions)
    matrices = {name: _with_data(matrix, 32 * np.log1p(matrix.data)) for name, matrix in counts.items()}
    named = _weighed(hypernyms + definitions + 3 * counts["alias"] + counts["bracket"] + counts["antonym"])
    matrices |= {"lists": lists, "classes": classes, "seeds": prune(lists, _SEEDS_LISTED) + prune(named, _SEEDS_STATED)}
    for name, matrix in matrices.items():
        Vectors.pack(matrix).save(vector_path(folder, name))


def save_topic_ties(snapshot: Snapshot, folder: Path) -> None:
    """Save how strongly each known word is in another's topic, in both directions."""
    lexicon, topic = lexicon_of(snapshot), Vectors.load(vector_path(folder, "topic")).unpack()
    rows = np.zeros(WIDTH, np.int32)
    rows[: min(FILLERS, lexicon.size)] = lexicon.rows[: min(FILLERS, lexicon.size)]
    size = len(lexicon.known)
    ties = csr_array((topic.data, rows.take(topic.indices), topic.indptr), shape=(size, size))
    Vectors.pack(ties).save(vector_path(folder, "in topic"))
    Vectors.pack(ties.T.tocsr()).save(vector_path(folder, "has in topic"))
