"""The stage that finds the default senses.

A word's neighbourhood is clustered; clusters that do not contrast are merged; the rest are tried against the word's own
contexts and a sample of its occurrences; and a small model says which are senses. It writes `senses`, and the arrays
by which `disambiguation` tells the senses of one word apart.
"""

from dataclasses import replace
from functools import partial
from operator import call
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl

from lexweave.corpus.tags import NOUN
from lexweave.extraction.lexicon import lexicon_of
from lexweave.graph.network import Network
from lexweave.senses.candidates import Candidates
from lexweave.senses.clusters import MOST, find_clusters
from lexweave.senses.description import describe_senses
from lexweave.senses.neighbourhoods import Neighbourhoods, save_evidence, save_graphs
from lexweave.senses.occurrences import load_sample, save_sample
from lexweave.senses.scoring import Contexts, Models, save_models
from lexweave.similarity.space import space_of
from lexweave.store.job import Job
from lexweave.store.snapshot import Snapshot, write_table
from lexweave.tasks import blocks

MODEL = Path(__file__).with_name("senses.npz")  # made by scripts/train_senses.py
# The model's chance is that a wordnet confirms a cluster as a sense of its own, which it does for few true ones.
# It learnt from common nouns. Other words, and those of which a corpus says little, must be surer.
_ACCEPTED, _ACCEPTED_OTHERS, _WELL_ATTESTED = 0.15, 0.28, 100
_DISTINCT = 0.75  # and so must a cluster that is more `alike` a heavier one than this
_ABSORBED = 0.6  # a rejected cluster this alike to a sense joins it, and any other is dropped
_BLOCK = 1024  # fixed, since the last digits of a matrix product depend on how it is cut


def find_senses(job: Job) -> dict[str, Any]:
    prepare(job)
    spans = blocks(len(lexicon_of(job.snapshot).known), _BLOCK) or [(0, 0)]
    parts = job.workers.map("Finding senses", partial(_block_senses, job.snapshot, job.scratch), spans)
    senses = pl.concat(table for table, _ in parts)
    write_table(senses, job.out / "senses.parquet", rows=2048)
    save_models([models for _, models in parts], job.out)
    return {"senses": senses.height, "ambiguous_words": senses.filter(sense=2).height}


def _block_senses(snapshot: Snapshot, folder: Path, block: tuple[int, int]) -> tuple[pl.DataFrame, Models]:
    found, lexicon = candidates(snapshot, folder, np.arange(*block)), lexicon_of(snapshot)
    chances = np.zeros((block[1] - block[0], MOST), np.float32)
    chances.ravel()[found.slots] = snapshot.keep(MODEL, lambda: Network.load(MODEL)).probabilities(found.signals())[1]
    chances.ravel()[found.slots[~found.attested() & (found.slots % MOST > 0)]] = 0
    ids = lexicon.known[slice(*block), None]
    trusted = (lexicon.tags[ids] == NOUN) & (lexicon.alone[ids] >= _WELL_ATTESTED)
    trusted = trusted & (np.tril(found.clusters.alike).max(axis=2) < _DISTINCT)
    accepted = (chances >= np.where(trusted, _ACCEPTED, _ACCEPTED_OTHERS)) | (np.arange(MOST) == 0)
    alike = np.where(accepted[:, None, :], found.clusters.alike, 0)
    targets = np.where(accepted, np.arange(MOST), np.where(alike.max(axis=2) >= _ABSORBED, alike.argmax(axis=2), -1))
    senses = replace(found, clusters=found.clusters.regrouped(targets, 0.3))
    return describe_senses(senses, np.take_along_axis(chances, senses.clusters.origins, axis=1).ravel()[senses.slots])


def prepare(job: Job) -> None:
    """Everything after which `candidates` can be asked."""
    steps = [partial(save, job.snapshot, job.scratch) for save in (save_graphs, save_evidence)]
    steps += [partial(save_sample, job.snapshot, job.scratch, number) for number in job.shards]
    job.workers.map("Sampling sentences", call, steps)


def candidates(snapshot: Snapshot, folder: Path, rows: np.ndarray) -> Candidates:
    near = snapshot.keep(folder, lambda: Neighbourhoods.load(folder))
    contexts = Contexts(snapshot, load_sample(snapshot, folder, rows))
    return Candidates(snapshot, near, find_clusters(near, space_of(snapshot), rows), contexts)
