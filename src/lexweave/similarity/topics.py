"""Whether two words are used for the same things, even if one is too rare for the thesaurus."""

from math import ceil

import numpy as np
import polars as pl

from lexweave.corpus.shard import Shard, spread
from lexweave.extraction.lexicon import lexicon_of
from lexweave.extraction.stream import compound_spans, type_words
from lexweave.graph.arrays import indicator
from lexweave.graph.lsa import unit
from lexweave.similarity.space import space_of
from lexweave.store.snapshot import Snapshot

_REACH = 12  # tokens to each side
_ENOUGH, _IN_A_SHARD = 150, 25  # occurrences of a word: in all, which the shards share, and in one of them


def topic_agreement(snapshot: Snapshot, words: np.ndarray, others: np.ndarray) -> np.ndarray:
    """For each pair of ids, the cosine of the summed LSA vectors of the words around them, less the corpus's mean."""
    lexicon, space = lexicon_of(snapshot), space_of(snapshot)
    wanted = np.union1d(words, others)
    numbers, sums = lexicon.positions(wanted), np.zeros((len(wanted), space.shape[1]), np.float32)
    weights = lexicon.alone[lexicon.known]
    centred = space - (weights @ space / max(weights.sum(), 1)).astype(np.float32)
    shards = len(snapshot.manifest.shards)
    quota = min(_IN_A_SHARD, ceil(_ENOUGH / shards))
    for number in range(shards):
        shard, spans = Shard(snapshot, number), compound_spans(snapshot, number)
        text = type_words(snapshot, number).take(shard.ids())
        simple = np.flatnonzero(numbers.take(text) >= 0)
        places = pl.DataFrame({"start": simple, "id": text[simple]}).cast(pl.Int32)
        places = pl.concat([places, spans.select("start", "id").cast(pl.Int32).filter(numbers[spans["id"]] >= 0)])
        at, ids = places.filter(pl.int_range(pl.len()).over("id") < quota).to_numpy().T
        around, owner = spread(np.maximum(at - _REACH, 0), np.minimum(at + _REACH + 1, len(text)))
        rows = lexicon.rows.take(text.take(around))
        kept = (rows >= 0) & (around != at[owner])
        sums += indicator(numbers[ids][owner[kept]], rows[kept], (len(wanted), len(space))).astype(np.float32) @ centred
    vectors = unit(sums)
    return np.asarray((vectors[numbers[words]] * vectors[numbers[others]]).sum(axis=1))
