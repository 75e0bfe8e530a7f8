"""What the scripts that fit our small models share: their arguments, their examples' words, and the fit."""

import argparse
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import polars as pl
from sklearn.neural_network import MLPClassifier

import lexweave
from lexweave.extraction.lexicon import lexicon_of
from lexweave.graph.network import Network
from lexweave.pipeline.executors import local_workers
from lexweave.store.job import Job
from lexweave.tasks import available_cores
from lexweave.wordnet import load_wordnet


def parse_arguments(description, output):
    parser = argparse.ArgumentParser(description=description, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("wordnet", type=load_wordnet)
    parser.add_argument("projects", nargs="+")
    parser.add_argument("--hold-out", action="append", required=True, help="a TSV file with a column of test words")
    parser.add_argument("-o", "--output", type=Path, default=output)
    return parser.parse_args()


@contextmanager
def prepared(project, prepare, arguments):
    """Run the first part of a stage. Give its job, the known words, and which of them may be learnt from."""
    snapshot = lexweave.open(project).snapshot
    words = lexicon_of(snapshot).words.filter("known").with_columns(pl.col("pos").cast(pl.String))
    usable = arguments.wordnet.word_numbers(words["word"], words["pos"]) >= 0
    for path in arguments.hold_out:
        tested = pl.read_csv(path, separator="\t", quote_char=None)
        tags = tested.get_column("pos", default="NOUN")
        keys = words["word"].str.to_lowercase() + "/" + words["pos"].replace("PROPN", "NOUN")
        usable &= ~keys.is_in((tested["word"].str.to_lowercase() + "/" + tags).implode()).to_numpy()
    with TemporaryDirectory() as folder, local_workers(available_cores()) as workers:
        job = Job(snapshot, Path(folder), Path(folder), workers, 10**9)
        prepare(job)
        yield job, words, usable


def fit(names, examples, hidden, epochs, penalty):
    """A network over raw signals, from parts of (cases × signals, classes)."""
    signals, classes = map(np.concatenate, zip(*examples, strict=True))
    print("Examples by class:", np.bincount(classes).tolist())
    mean, spread = signals.mean(axis=0), signals.std(axis=0) + 0.02
    signals = (signals - mean) / spread
    model, versions = MLPClassifier(hidden, batch_size=512, alpha=penalty, random_state=0), []
    for _ in range(epochs):
        model.partial_fit(signals, classes, classes=range(classes.max() + 1))
        versions.append([array.T.copy() for array in (*model.coefs_, *model.intercepts_)])
    # The mean of the last epochs is steadier than any one of them.
    arrays = [np.mean(last, axis=0) for last in zip(*versions[2 * epochs // 3 :], strict=True)]
    weights, biases = arrays[: len(hidden) + 1], arrays[len(hidden) + 1 :]
    weights[0] /= spread
    biases[0] -= weights[0] @ mean
    if len(biases[-1]) == 1:  # a logistic output is a softmax whose other class has 0
        weights[-1], biases[-1] = np.vstack([0 * weights[-1], weights[-1]]), np.append(0, biases[-1])
    return Network(names, list(zip(weights, biases, strict=True)))
