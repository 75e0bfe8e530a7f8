"""Fit the model that tells how two similar words are related. It sees signals only, never a word.

    uv run --group bench scripts/train_relations.py oewn-2024.xml PROJECT... --hold-out words.tsv

The shipped model learnt from Open English WordNet 2024 (McCrae et al., CC BY 4.0), on projects built from English and
Simple English Wikipedia, MedQuAD and the demo corpus: three sizes, so that it holds for small corpora too.
"""

import argparse
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import polars as pl
from sklearn.neural_network import MLPClassifier

import lexweave
from lexweave.extraction.lexicon import lexicon_of
from lexweave.graph.network import Network
from lexweave.pipeline.executors import local_workers
from lexweave.similarity.signals import SIGNALS, candidate_pairs
from lexweave.similarity.thesaurus import MODEL, prepare
from lexweave.store.job import Job
from lexweave.tasks import available_cores, blocks
from lexweave.wordnet import load_wordnet
from lexweave.wordnet.pairs import RELATIONS, pair_relations

NONE = RELATIONS.index("none")
UNRELATED_KEPT = 1 / 3  # the last layer's bias makes up for the rest


def examples(project, wordnet, held_out, random):
    """Signals and relations of candidate pairs whose words the wordnet knows, and of which neither is held out."""
    snapshot = lexweave.open(project).snapshot
    words = lexicon_of(snapshot).words.filter("known")
    spellings, tags = words["word"], words["pos"].cast(pl.String)
    keys = spellings.str.to_lowercase() + "/" + tags.replace("PROPN", "NOUN")
    usable = (wordnet.word_numbers(spellings, tags) >= 0) & ~keys.is_in(held_out).to_numpy()
    asked = np.flatnonzero(usable)
    with TemporaryDirectory() as folder, local_workers(available_cores()) as workers:
        folder = Path(folder)
        prepare(Job(snapshot, folder, folder, workers, 10**9))
        for start, stop in blocks(len(asked), 4096):
            rows, others, signals = candidate_pairs(snapshot, folder, folder, asked[start:stop])
            rows, others, signals = rows[usable[others]], others[usable[others]], signals.T[usable[others]]
            relations = pair_relations(wordnet, spellings[rows], spellings[others], tags[rows])
            classes = relations.replace_strict(RELATIONS, range(len(RELATIONS))).to_numpy()
            kept = (classes != NONE) | (random.random(len(classes)) < UNRELATED_KEPT)
            yield signals[kept], classes[kept]


def fit(signals, classes):
    mean, spread = signals.mean(axis=0), signals.std(axis=0) + 0.02
    signals = (signals - mean) / spread
    model = MLPClassifier((64, 32), batch_size=512, learning_rate_init=1e-3, alpha=0.03, random_state=0)
    averaged = []
    for epoch in range(16):
        model.partial_fit(signals, classes, classes=range(len(RELATIONS)))
        if epoch >= 10:  # the mean of the last epochs is steadier than any one of them
            averaged.append([array.copy() for array in (*model.coefs_, *model.intercepts_)])
    arrays = [np.mean(versions, axis=0) for versions in zip(*averaged, strict=True)]
    weights, biases = [array.T for array in arrays[:3]], arrays[3:]
    weights[0] = weights[0] / spread
    biases[0] -= weights[0] @ mean
    biases[-1][NONE] -= np.log(UNRELATED_KEPT)
    return Network(SIGNALS, list(zip(map(np.ascontiguousarray, weights), biases, strict=True)))


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("wordnet")
    parser.add_argument("projects", nargs="+")
    parser.add_argument("--hold-out", required=True, help="a TSV file of word and pos: the words to test on")
    parser.add_argument("-o", "--output", type=Path, default=MODEL)
    arguments = parser.parse_args()
    tested = pl.read_csv(arguments.hold_out, separator="\t", quote_char=None)
    held_out = (tested["word"].str.to_lowercase() + "/" + tested["pos"]).to_list()
    wordnet, random = load_wordnet(arguments.wordnet), np.random.default_rng(0)
    found = [part for project in arguments.projects for part in examples(project, wordnet, held_out, random)]
    signals, classes = map(np.concatenate, zip(*found, strict=True))
    print(dict(zip(RELATIONS, np.bincount(classes).tolist(), strict=True)))
    fit(signals, classes).save(arguments.output)


if __name__ == "__main__":
    main()
