"""Fit the model that tells how two similar words are related. It sees signals only, never a word.

    uv run --group bench scripts/train_relations.py oewn-2024.xml PROJECT... --hold-out words.tsv

The shipped model learnt from Open English WordNet 2024 (McCrae et al., CC BY 4.0), on projects built from English and
Simple English Wikipedia, MedQuAD and the demo corpus: three sizes, so that it holds for small corpora too.
"""

import numpy as np
from fitting import fit, parse_arguments, prepared

from lexweave.similarity.signals import SIGNALS, candidate_pairs
from lexweave.similarity.thesaurus import MODEL, prepare
from lexweave.tasks import blocks
from lexweave.wordnet.pairs import RELATIONS, pair_relations

NONE = RELATIONS.index("none")
UNRELATED_KEPT = 1 / 3  # the last layer's bias makes up for the rest


def examples(project, arguments, random):
    """Signals and relations of candidate pairs whose words the wordnet knows, and of which neither is held out."""
    with prepared(project, prepare, arguments) as (job, words, usable):
        asked = np.flatnonzero(usable)
        for start, stop in blocks(len(asked), 4096):
            rows, others, signals = candidate_pairs(job.snapshot, job.scratch, job.out, asked[start:stop])
            rows, others, signals = rows[usable[others]], others[usable[others]], signals.T[usable[others]]
            relations = pair_relations(
                arguments.wordnet, words["word"][rows], words["word"][others], words["pos"][rows]
            )
            classes = relations.replace_strict(RELATIONS, range(len(RELATIONS))).to_numpy()
            kept = (classes != NONE) | (random.random(len(classes)) < UNRELATED_KEPT)
            yield signals[kept], classes[kept]


if __name__ == "__main__":
    arguments, random = parse_arguments(__doc__, MODEL), np.random.default_rng(0)
    found = [part for project in arguments.projects for part in examples(project, arguments, random)]
    network = fit(SIGNALS, found, hidden=(64, 32), epochs=16, penalty=0.03)
    network.layers[-1][1][NONE] -= np.log(UNRELATED_KEPT)
    network.save(arguments.output)
