"""Fit the model that tells which clusters of a word's neighbourhood are senses. It sees signals only, never a word.

    uv run --group bench scripts/train_senses.py oewn-2024.xml PROJECT... --hold-out words.tsv --hold-out homonyms.tsv

A cluster counts as a sense if it matches a synset of the word that is unlike those of all heavier clusters. The shipped
model learnt from the same wordnet and projects as that of train_relations.py.
"""

import numpy as np
import polars as pl
from fitting import fit, parse_arguments, prepared

from lexweave.senses.candidates import SIGNALS
from lexweave.senses.induction import MODEL, candidates, prepare
from lexweave.tasks import blocks
from lexweave.wordnet.matching import THRESHOLD, match_senses

ALIKE = 0.5  # synsets with this Lin similarity, or in one lexicographer file, are one meaning


def is_new_sense(wordnet, rows, matches):
    right = matches.with_columns(word=rows).with_row_index().filter(pl.col("resemblance") >= THRESHOLD)
    right = right.with_columns(file=wordnet.tables.synsets["lexfile"].gather(right["synset"]))
    pairs = right.join(right, on="word").filter(pl.col("index_right") < pl.col("index"))
    lin = wordnet.taxonomy.lin(pairs["synset"].to_numpy(), pairs["synset_right"].to_numpy())
    again = pairs.filter((pl.col("file") == pl.col("file_right")) | pl.Series(lin >= ALIKE))["index"]
    return np.isin(np.arange(len(rows)), np.setdiff1d(right["index"], again))


def examples(project, arguments):
    with prepared(project, prepare, arguments) as (job, words, usable):
        asked = np.flatnonzero(usable & (words["pos"] == "NOUN").to_numpy())
        for start, stop in blocks(len(asked), 1024):
            found = candidates(job.snapshot, job.scratch, asked[start:stop])
            spelled = words["word"].to_numpy()[found.members.indices]
            members = [part.tolist() for part in np.split(spelled, found.members.indptr[1:-1])]
            senses = words[found.rows].select("word", "pos", members=pl.Series(members))
            classes = is_new_sense(arguments.wordnet, found.rows, match_senses(arguments.wordnet, senses))
            yield found.signals().T, classes.astype(int)


if __name__ == "__main__":
    arguments = parse_arguments(__doc__, MODEL)
    found = [part for project in arguments.projects for part in examples(project, arguments)]
    fit(SIGNALS, found, hidden=(24,), epochs=90, penalty=0.3).save(arguments.output)
