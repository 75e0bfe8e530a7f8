"""Finding each known word's candidates: words of its part of speech that share its most telling contexts."""

from functools import partial
from pathlib import Path

import numpy as np

from lexweave.corpus.shard import offsets
from lexweave.corpus.tags import NOUN, PROPN
from lexweave.extraction.lexicon import lexicon_of
from lexweave.graph.tally import prune, sparse
from lexweave.graph.vectors import Vectors
from lexweave.npy import load_array
from lexweave.similarity.weights import vector_path
from lexweave.store.job import Job
from lexweave.store.snapshot import Snapshot
from lexweave.tasks import blocks

# Nouns and names are many, and their nearest words easier to find. Other parts of speech get the last figure.
_CANDIDATES, CANDIDATES = {PROPN: 32, NOUN: 64}, 90
# A context leads only to the words that it fits best, which bounds the work for a word.
_POSTINGS, _MOST_POSTINGS = {PROPN: 100, NOUN: 160}, 300
_LENGTH_POWER = 0.4  # 0.5 would give the cosine; less favours the words that more is known about
_BLOCK = 4096


def save_index(snapshot: Snapshot, folder: Path, tag: int) -> None:
    """Save the inverted index of one part of speech."""
    lexicon, search = lexicon_of(snapshot), Vectors.load(vector_path(folder, "search"))
    chosen = lexicon.tags[lexicon.known] == tag
    lengths = np.diff(search.starts)
    mine = Vectors(offsets(lengths * chosen), search.entries[np.repeat(chosen, lengths)], search.width)
    index = prune(mine.unpack().T.tocsr(), _POSTINGS.get(tag, _MOST_POSTINGS))
    Vectors.pack(index).save(vector_path(folder, f"index-{tag}"))
    squares = np.bincount(index.indices, index.data.astype(np.float64) ** 2, len(chosen))
    np.save(folder / f"scale-{tag}.npy", (squares + 4000) ** -_LENGTH_POWER)


def save_candidates(job: Job) -> None:
    """Save `candidates`, weighted by their rank, and its transpose."""
    lexicon = lexicon_of(job.snapshot)
    size = len(lexicon.known)
    found = np.concatenate(
        job.workers.map("Searching", partial(_search, job.snapshot, job.scratch), blocks(size, _BLOCK) or [(0, 0)])
    )
    weights = np.broadcast_to(rank_weight(np.arange(CANDIDATES)), found.shape)
    matrix = sparse(weights[found >= 0], found[found >= 0], offsets((found >= 0).sum(axis=1)), size)
    Vectors.pack(matrix).save(vector_path(job.scratch, "candidates"))
    Vectors.pack(matrix.T.tocsr()).save(vector_path(job.scratch, "candidate of"))


def rank_weight(rank: np.ndarray) -> np.ndarray:
    return np.asarray(255 - 50 * np.log1p(rank), np.float32)


def _search(snapshot: Snapshot, folder: Path, block: tuple[int, int]) -> np.ndarray:
    lexicon, search = lexicon_of(snapshot), Vectors.load(vector_path(folder, "search"))
    tags, found = lexicon.tags[lexicon.known[slice(*block)]], np.full((block[1] - block[0], CANDIDATES), -1, np.int32)
    for tag in np.unique(tags):
        index, scale = Vectors.load(vector_path(folder, f"index-{tag}")), load_array(folder / f"scale-{tag}.npy")
        most, rows = _CANDIDATES.get(tag, CANDIDATES), np.flatnonzero(tags == tag)
        found[rows, :most] = search.nearest(index, rows + block[0], scale, most)
    return found
