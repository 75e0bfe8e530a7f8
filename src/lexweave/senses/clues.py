"""Clues: the contexts of a word that its sense's members have too, as "~ hole" tells the animal mouse."""

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from lexweave.corpus.shard import offsets, spread
from lexweave.extraction.lexicon import Lexicon
from lexweave.graph.arrays import entry_rows
from lexweave.graph.tally import sparse
from lexweave.graph.vectors import Vectors
from lexweave.similarity.counts import FILLERS
from lexweave.similarity.slots import TOPIC

# New text is not parsed, so all grammatical slots count as CLOSE: one of the two nearest content words on a side.
LEFT, RIGHT, CLOSE, AROUND = range(4)
WIDTH = 4 * FILLERS  # a clue's column is its kind * FILLERS + its word


def context_vectors(lexicon: Lexicon, contexts: pl.DataFrame) -> Vectors:
    """Each known word's rows of `thesaurus/contexts`, in the columns of clues."""
    slots = contexts["slot"].dtype.categories  # type: ignore[attr-defined]
    kinds = np.array([{"left": LEFT, "right": RIGHT, TOPIC: AROUND}.get(slot, CLOSE) for slot in slots], np.int64)
    columns = kinds.take(contexts["slot"].to_physical().to_numpy()) * FILLERS + contexts["other"].to_numpy()
    rows = lexicon.rows.take(contexts["id"].to_numpy())
    keys = np.sort((rows.astype(np.int64) * WIDTH + columns) << 8 | contexts["weight"].to_numpy())
    keys = keys[np.diff(keys >> 8, append=-1) != 0]  # of one filler in several slots, the strongest
    starts = np.searchsorted(keys, np.arange(len(lexicon.known) + 1) * WIDTH << 8)
    return Vectors(starts.astype(np.uint32), (keys % (WIDTH << 8)).astype(np.uint32), WIDTH)


def support(contexts: Vectors, words: np.ndarray, members: csr_array) -> tuple[csr_array, np.ndarray]:
    """Senses × columns: the members' mean weight for each context of the sense's word. Also the word's own weights."""
    from lexweave.senses._kernels import support_contexts

    at, sense = spread(contexts.starts[words].astype(np.int32), contexts.starts[words + 1].astype(np.int32))
    sums, own = np.empty(len(at), np.float32), contexts.entries.take(at)
    starts, position = members.indptr.astype(np.int32), np.zeros(WIDTH, np.uint16)
    support_contexts(contexts.starts, contexts.entries, words, starts, members.indices.astype(np.int32), position, sums)
    sums /= (np.diff(starts) + 2).astype(np.float32).take(sense)
    return sparse(sums, own >> 8, offsets(np.bincount(sense, minlength=len(words))), WIDTH), own & 255


def compare_senses(support: csr_array, words: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """For each entry of `support`, the most that another sense of the same word has for that context; and for each
    sense, its greatest cosine with an earlier one. Two clusters that explain the same contexts are one sense."""
    lengths, rivals, overlap = np.diff(support.indptr), np.zeros(support.nnz, np.float32), np.zeros(len(words))
    norms = np.sqrt(np.bincount(entry_rows(support), support.data, len(words)) + 10)
    for step in range(1, len(words)):
        senses = np.flatnonzero(words[step:] == words[:-step])
        if not len(senses):
            break
        at, owner = spread(support.indptr[senses], support.indptr[senses + 1])
        later = at + step * lengths[senses].take(owner)
        first, second = support.data.take(at), support.data.take(later)
        rivals[at] = np.maximum(rivals.take(at), second)
        rivals[later] = np.maximum(rivals.take(later), first)
        cosines = np.bincount(owner, np.sqrt(first * second), len(senses)) / (norms[senses] * norms[senses + step])
        overlap[senses + step] = np.maximum(overlap[senses + step], cosines)
    return rivals, overlap
