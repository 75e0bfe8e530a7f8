"""How a wordnet relates pairs of words."""

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from lexweave.wordnet.net import Strings, Wordnet

RELATIONS = "synonym", "antonym", "hypernym", "hyponym", "co-hyponym", "none"


def pair_relations(
    wordnet: Wordnet, words: Strings, others: Strings, pos: Strings | str, *, steps: int = 2, untagged: bool = False
) -> pl.Series:
    """What each other word is to its word: the first of `RELATIONS` that holds for any of their senses.

    A hypernym is up to `steps` above the word, and a hyponym as far below. Co-hyponyms share a direct hypernym, or
    are adjectives of one cluster. The result is null where the wordnet lacks either word.
    """
    first, second = (wordnet.word_numbers(side, pos, untagged=untagged) for side in (words, others))
    known = np.flatnonzero((first >= 0) & (second >= 0))
    taxonomy = wordnet.taxonomy
    ours, theirs = taxonomy.senses[first[known]], taxonomy.senses[second[known]]
    above = parents = taxonomy.hypernyms
    for _ in range(steps - 1):
        above = (parents + above @ parents).sign()
    beside = taxonomy.relation("antonym", "similar")
    tests = [
        _meet(ours, theirs),
        _meet(ours @ taxonomy.relation("antonym"), theirs),
        _meet(ours @ above, theirs),
        _meet(ours, theirs @ above),
        _meet(ours @ parents, theirs @ parents) | _meet(ours @ beside, theirs + theirs @ beside),
        np.ones(len(known), dtype=bool),
    ]
    codes = np.full(len(first), len(RELATIONS))
    codes[known] = np.argmax(tests, axis=0)
    return pl.Series("relation", [*RELATIONS, None]).gather(codes)


def _meet(ours: csr_array, theirs: csr_array) -> np.ndarray:
    return np.asarray(np.diff(ours.multiply(theirs).indptr) > 0)
