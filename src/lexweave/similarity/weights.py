"""From counts to vectors: weighing each word's contexts, and keeping those that tell most."""

from functools import partial
from pathlib import Path

import numpy as np
import polars as pl
from scipy.sparse import csr_array, hstack

from lexweave.extraction.lexicon import lexicon_of
from lexweave.graph.arrays import entry_places, entry_rows, keep_entries
from lexweave.graph.tally import sparse, strongest
from lexweave.graph.vectors import Vectors
from lexweave.similarity import slots
from lexweave.similarity.counts import FILLERS, WIDTH, Counts
from lexweave.store.job import Job
from lexweave.store.snapshot import Snapshot

# How many of a word's contexts are kept in each view: to compare words, to search for them, and to show.
_KEPT = {"near": (400, 160, 60), "grammar": (400, 160, 120), "topic": (150, 70, 20)}
_SCALE = {"near": 16, "grammar": 16, "topic": 12}  # of a packed weight; in the search it weighs the views too
_SMOOTHING = 0.75


def attraction(counts: csr_array, totals: np.ndarray, smoothed_total: float) -> tuple[np.ndarray, np.ndarray]:
    """For each entry, a weight PMI · √ln(1 + k), and a salience PMI · ln(1 + k) by which to prune.

    PMI is positive and has the context's frequency raised to 0.75 (Levy, Goldberg and Dagan 2015). A context that no
    other word has gets 0.
    """
    count, total = counts.data.astype(np.float32), totals.take(counts.indices)
    row_totals = np.diff(np.append(0, np.cumsum(counts.data))[counts.indptr])
    rarity = np.repeat((smoothed_total / row_totals.clip(1)).astype(np.float32), np.diff(counts.indptr))
    pmi = np.maximum(np.log(count * rarity) - _SMOOTHING * np.log(total), 0) * (total > count)
    support = np.log(count + 1)
    return pmi * np.sqrt(support), pmi * support


def smoothed_sum(totals: np.ndarray) -> float:
    return float((totals[totals > 0].astype(np.float64) ** _SMOOTHING).sum())


def weigh_contexts(job: Job, counts: Counts) -> pl.DataFrame:
    """Save each view's vectors, and `search`, in the scratch folder. Give the contexts that are worth showing."""
    sums = {view: smoothed_sum(counts.totals(view)) for view in counts.files}
    task = partial(_weigh_block, job.snapshot, counts, sums)
    parts = job.workers.map("Weighing contexts", task, counts.files["topic"].blocks(job))
    for view in [*counts.files, "search"]:
        Vectors.stack([vectors.pop(view) for vectors, _ in parts]).save(vector_path(job.scratch, view))
    return pl.concat(shown for _, shown in parts)


def vector_path(folder: Path, name: str) -> Path:
    return folder / f"vectors-{name}.npy"


def _weigh_block(
    snapshot: Snapshot, counts: Counts, sums: dict[str, float], block: tuple[int, int]
) -> tuple[dict[str, Vectors], pl.DataFrame]:
    lexicon, vectors, search, shown = lexicon_of(snapshot), {}, [], []
    prepositions = lexicon.words["word"].gather(counts.prepositions).to_list()
    names = {"near": list(slots.NEAR), "grammar": slots.grammar_slots(prepositions), "topic": [slots.TOPIC]}
    slot_type = pl.Enum([name for view in names.values() for name in view])
    for view, files in counts.files.items():
        matrix, (compared, searched, showable) = files.load(block), _KEPT[view]
        weights, salience = attraction(matrix, counts.totals(view), sums[view])
        chosen, starts = strongest(matrix.indptr, salience, matrix.indices, compared)
        kept = sparse(weights.take(chosen) * _SCALE[view], matrix.indices.take(chosen), starts, matrix.shape[1])
        vectors[view] = Vectors.pack(kept)
        rank = entry_places(kept)
        search.append(keep_entries(kept, rank < searched))

        count = matrix.data.take(chosen)
        at = np.flatnonzero((rank < showable) & (count > 1))
        slot, filler = np.divmod(kept.indices.take(at), WIDTH)
        frame = {
            "id": lexicon.known.take(entry_rows(kept).take(at) + block[0]),
            "slot": pl.Series(names[view], dtype=slot_type).gather(slot),
            "other": filler,
            "count": count.take(at),
            "weight": (vectors[view].entries.take(at) & 255).astype(np.uint8),
        }
        shown.append(pl.DataFrame(frame).filter((filler < FILLERS) & ((slot < 2) | (view != "near"))))
    vectors["search"] = Vectors.pack(hstack(search, format="csr"))
    return vectors, pl.concat(shown).sort("id", "slot", "other")
