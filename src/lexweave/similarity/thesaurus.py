"""The stage that builds the thesaurus.

It writes `contexts` (each word's most telling ones), `statements`, the LSA `space`, and `similar`: each word's
nearest words, with the probability of each relation.
"""

from collections.abc import Callable
from functools import partial
from operator import call
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl

from lexweave.corpus.shard import offsets
from lexweave.corpus.tags import PROPN
from lexweave.extraction.lexicon import lexicon_of
from lexweave.graph.network import Network
from lexweave.graph.tally import strongest
from lexweave.similarity.counts import count_contexts, read_statements
from lexweave.similarity.relations import STEPS, TYPED
from lexweave.similarity.search import save_candidates, save_index
from lexweave.similarity.signals import SIGNALS, candidate_pairs
from lexweave.similarity.space import save_space
from lexweave.similarity.ties import save_ties, save_topic_ties
from lexweave.similarity.traits import save_traits
from lexweave.similarity.weights import vector_path, weigh_contexts
from lexweave.store.job import Job
from lexweave.store.snapshot import Snapshot, write_table
from lexweave.tasks import blocks

MODEL = Path(__file__).with_name("relations.npz")  # made by scripts/train_relations.py
_SIMILAR, _SYNONYMS, _FOR_NAMES = 60, 20, 25  # how many are kept for a word
_BLOCK = 1024  # fixed, since the last digits of a matrix product depend on how it is cut


def build_thesaurus(job: Job) -> dict[str, Any]:
    prepare(job)
    size = len(lexicon_of(job.snapshot).known)
    task = partial(_judge, job.snapshot, job.scratch, job.out)
    similar = pl.concat(job.workers.each("Comparing words", task, blocks(size, _BLOCK) or [(0, 0)]))
    write_table(similar, job.out / "similar.parquet")
    return {"known_words": size, "similar_pairs": similar.height}


def _judge(snapshot: Snapshot, scratch: Path, out: Path, block: tuple[int, int]) -> pl.DataFrame:
    lexicon = lexicon_of(snapshot)
    rows, others, signals = candidate_pairs(snapshot, scratch, out, np.arange(*block))
    chances = snapshot.keep(MODEL, lambda: Network.load(MODEL)).probabilities(signals)
    closeness = (signals[SIGNALS.index("fused")] / 4) ** 2
    # The model alone would favour common words with many senses, which a wordnet relates to nearly everything.
    # Its say is bounded too, for text that is unlike any it learnt from.
    score = (1 - chances[-1]).clip(np.maximum(closeness - 0.15, 0.01)) ** 0.35 * np.tanh(2.6 * closeness) ** 0.65
    starts = offsets(np.bincount(rows - block[0]))
    order, ranked = strongest(starts, score, others, len(lexicon.known))
    rank = np.arange(len(order)) - np.repeat(ranked[:-1], np.diff(ranked))
    named = lexicon.tags[lexicon.known[rows]] == PROPN
    synonym = np.zeros(len(rows), np.bool_)
    synonym[strongest(starts, chances[0], others, _SYNONYMS)[0]] = True
    kept = order[
        (rank < np.where(named, _FOR_NAMES, _SIMILAR)[order]) | (synonym & (~named | (chances[0] > 0.1)))[order]
    ]
    values = {"score": score, "closeness": closeness} | dict(zip(TYPED, chances, strict=False))
    coded = {
        name: np.rint(values[name][kept] * steps).astype(np.min_scalar_type(steps)) for name, steps in STEPS.items()
    }
    return pl.DataFrame({"id": lexicon.known[rows[kept]], "other": lexicon.known[others[kept]]} | coded)


def prepare(job: Job) -> None:
    """Everything up to the candidates, after which `signals.candidate_pairs` can be asked."""
    snapshot, scratch, lexicon = job.snapshot, job.scratch, lexicon_of(job.snapshot)
    write_table(weigh_contexts(job, count_contexts(job)), job.out / "contexts.parquet")
    statements = read_statements(job)
    write_table(statements, job.out / "statements.parquet")
    steps: list[Callable[[], None]] = [
        partial(save_space, vector_path(scratch, "topic"), job.out),
        *(partial(save_index, snapshot, scratch, int(tag)) for tag in np.unique(lexicon.tags[lexicon.known])),
        partial(save_ties, snapshot, statements.select("id", "other", "kind"), scratch),
        partial(save_topic_ties, snapshot, scratch),
        partial(save_traits, snapshot, scratch),
    ]
    job.workers.map("Indexing", call, steps)
    save_candidates(job)
