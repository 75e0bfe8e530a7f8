"""The stage that finds the default senses.

A word's neighbourhood is clustered; clusters that do not contrast are merged; the rest are tried against the word's own
contexts and a sample of its occurrences; and a small model says which are senses. It writes `senses`, and the arrays
by which `disambiguation` tells the senses of one word apart.
"""

from functools import partial
from operator import call
from pathlib import Path

import numpy as np

from lexweave.senses.candidates import Candidates
from lexweave.senses.clusters import find_clusters
from lexweave.senses.neighbourhoods import Neighbourhoods, save_evidence, save_graphs
from lexweave.senses.occurrences import load_sample, save_sample
from lexweave.senses.scoring import Contexts
from lexweave.similarity.space import space_of
from lexweave.store.job import Job
from lexweave.store.snapshot import Snapshot


def prepare(job: Job) -> None:
    """Everything after which `candidates` can be asked."""
    steps = [partial(save, job.snapshot, job.scratch) for save in (save_graphs, save_evidence)]
    steps += [partial(save_sample, job.snapshot, job.scratch, number) for number in job.shards]
    job.workers.map("Sampling sentences", call, steps)


def candidates(snapshot: Snapshot, folder: Path, rows: np.ndarray) -> Candidates:
    near = snapshot.keep(folder, lambda: Neighbourhoods.load(folder))
    contexts = Contexts(snapshot, load_sample(snapshot, folder, rows))
    return Candidates(snapshot, near, find_clusters(near, space_of(snapshot), rows), contexts)
