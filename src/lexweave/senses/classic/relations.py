"""Known words' grammatical contexts. They are counted anew, since rare senses need the single sightings too."""

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from lexweave.corpus.shard import Shard
from lexweave.corpus.tags import PROPN
from lexweave.extraction.grammar import find_relations
from lexweave.extraction.lexicon import lexicon_of
from lexweave.extraction.rules import language_of
from lexweave.extraction.stream import load_stream
from lexweave.graph.arrays import indicator
from lexweave.graph.tally import prune
from lexweave.progress import progress
from lexweave.similarity.counts import FILLERS
from lexweave.similarity.slots import GRAMMAR
from lexweave.similarity.weights import attraction, smoothed_sum
from lexweave.store.snapshot import Snapshot

_SLOTS = [slot for slots in GRAMMAR.values() for slot in slots]
# A feature is a filler, a slot, and whether a name has it: names and nouns fill the same slots, and must stay apart.
_FEATURES = FILLERS, len(_SLOTS), 2
WIDTH = int(np.prod(_FEATURES))
_KEPT, _SCALE = 300, 16


def count_features(snapshot: Snapshot) -> csr_array:
    """Known words × features, with the information of each word's most telling ones as a whole number."""
    shards = len(snapshot.manifest.shards)
    counts = csr_array((len(lexicon_of(snapshot).known), WIDTH), dtype=np.int64)
    with progress("Counting grammatical relations", shards) as advance:
        for number in range(shards):
            counts += indicator(*_shard_pairs(snapshot, number), counts.shape)
            advance(1)
    totals = counts.sum(axis=0).astype(np.float32)
    information = np.ceil(_SCALE * attraction(counts, totals, smoothed_sum(totals))[0]).clip(0, 255)
    return prune(csr_array((information, counts.indices, counts.indptr), shape=counts.shape), _KEPT)


def named_features(snapshot: Snapshot, features: np.ndarray) -> tuple[pl.Series, np.ndarray]:
    """Each one's slot, and its filler's id."""
    fillers, slots, _ = np.unravel_index(features, _FEATURES)
    return pl.Series(_SLOTS).gather(slots), lexicon_of(snapshot).known[fillers]


def _shard_pairs(snapshot: Snapshot, number: int) -> tuple[np.ndarray, np.ndarray]:
    shard, lexicon = Shard(snapshot, number), lexicon_of(snapshot)
    stream = load_stream(snapshot, number, shard)
    rows, named = lexicon.rows.take(stream.words), lexicon.tags[lexicon.known] == PROPN
    words, features = [np.zeros(0, np.int64)], [np.zeros(0, np.int64)]
    for found in find_relations(stream, shard, language_of(snapshot), tuple(GRAMMAR)):
        ends = rows.take(found.heads), rows.take(found.dependents)
        for slot, (own, filler) in zip(GRAMMAR[found.kind], (ends, ends[::-1]), strict=True):
            kept = (own >= 0) & (filler >= 0) & (filler < FILLERS)
            words.append(own[kept])
            features.append(np.ravel_multi_index((filler[kept], _SLOTS.index(slot), named[own[kept]]), _FEATURES))
    return np.concatenate(words), np.concatenate(features)
