"""Occurrences of words with what stands around them, and the bounded sample of them that a build keeps."""

from pathlib import Path

import numpy as np

from lexweave.corpus.shard import offsets, spread
from lexweave.corpus.tags import AUX, NUM, PRON, PROPN, PUNCT, SYM, VERB, X
from lexweave.extraction.lexicon import Lexicon, lexicon_of
from lexweave.extraction.stream import Stream, load_stream
from lexweave.npy import load_array
from lexweave.store.snapshot import Snapshot

REACH = 8  # known words to each side
# An occurrence is a row of integers. INSIDE is the compound that the word is part of there, as a row, or -1.
ROW, INFLECTED, LEFT, RIGHT, INSIDE = range(5)
WINDOW = slice(5, 5 + 2 * REACH)
DRAW, QUALITY, SHARD, START, STOP = range(WINDOW.stop, WINDOW.stop + 5)  # only in the sample
_SAMPLED, _SAMPLED_NAMES = 120, 30


def describe(stream: Stream, lexicon: Lexicon, places: np.ndarray) -> np.ndarray:
    """The occurrences at these places. A word that the project lacks has an id of -2 in `stream`."""
    from lexweave.senses._kernels import gather_windows

    rows = lexicon.rows.take(np.maximum(stream.words, -1))
    windows = np.full((len(places), 2 * REACH), -1, np.int32)
    gather_windows(stream.words, rows, places.astype(np.int32), windows)
    inflected = (stream.types["form"].str.to_lowercase() != stream.types["lemma"].str.to_lowercase()).to_numpy()
    found = np.empty((len(places), STOP + 1), np.int32)
    found[:, WINDOW], found[:, INSIDE] = windows, -1
    found[:, ROW], found[:, INFLECTED] = rows.take(places), inflected.take(stream.ids.take(places))
    found[:, LEFT], found[:, RIGHT] = stream.words.take(places - 1), stream.words.take(places + 1)
    return found


def _quality(stream: Stream, lexicon: Lexicon) -> np.ndarray:
    """From 0 to 100 for each sentence: short, whole, in common words, and clear without the sentence before it."""
    tags, common = lexicon.tags, lexicon.alone >= np.median(lexicon.alone[lexicon.known])
    burden = np.isin(tags, (PUNCT, NUM, SYM)) * 2 + np.isin(tags, (PROPN, PRON)) + 2 * ~common
    verbal = np.isin(tags, (VERB, AUX, X))
    sums = np.add.reduceat((burden + (verbal << 16)).astype(np.int32).take(stream.words), stream.edges)[:-1]
    length = np.diff(stream.edges) - 1
    closed = tags.take(stream.words.take(stream.edges[1:] - 1)) == PUNCT
    awkward = np.maximum(length - 18, 0) + 5 * np.maximum(9 - length, 0) + 1.5 * (sums & 0xFFFF)
    awkward += 30 * (sums >> 16 == 0) + 15 * ~closed + 6 * (tags.take(stream.words.take(stream.edges[:-1] + 1)) == PRON)
    return np.asarray(100 * np.exp(-awkward / 50), np.int32)


def save_sample(snapshot: Snapshot, folder: Path, number: int) -> None:
    """Save a shard's part of the sample, by word."""
    lexicon, stream = lexicon_of(snapshot), load_stream(snapshot, number)
    chance = np.where(lexicon.tags == PROPN, _SAMPLED_NAMES, _SAMPLED) / lexicon.alone.clip(1) * (lexicon.rows >= 0)
    draws = stream.draws.astype(np.float32)
    places = np.flatnonzero(stream.spread(draws) < chance.astype(np.float32).take(stream.words))
    places = np.sort(stream.words.take(places).astype(np.int64) << 32 | places) & 0xFFFFFFFF
    found, sentences = describe(stream, lexicon, places), stream.sentence_at.take(places)
    found[:, DRAW] = (stream.draws.take(sentences) * 2.0**52).astype(np.int64) + places - stream.edges.take(
        sentences
    ) & 2**31 - 1
    found[:, QUALITY], found[:, SHARD] = _quality(stream, lexicon).take(sentences) if len(places) else 0, number
    found[:, START], found[:, STOP] = stream.starts.take(places), stream.starts.take(places + 1)
    np.save(folder / f"sample-{number}.npy", found)
    np.save(folder / f"sample-starts-{number}.npy", offsets(np.bincount(found[:, ROW], minlength=len(lexicon.known))))


def load_sample(snapshot: Snapshot, folder: Path, rows: np.ndarray) -> np.ndarray:
    """The sampled occurrences of these words, by word and then in an order that does not depend on the shards."""
    parts = []
    for number in range(len(snapshot.manifest.shards)):
        starts = load_array(folder / f"sample-starts-{number}.npy", "r")
        at, _ = spread(starts[rows], starts[rows + 1])
        parts.append(load_array(folder / f"sample-{number}.npy", "r").take(at, axis=0))
    found = np.concatenate(parts)
    return found.take(np.argsort(found[:, ROW].astype(np.int64) << 32 | found[:, DRAW]), axis=0)
