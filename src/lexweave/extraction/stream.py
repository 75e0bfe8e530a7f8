"""Text as a stream of word ids, with compounds merged and repeats left out: what every count reads."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import polars as pl

from lexweave.corpus.shard import Shard
from lexweave.corpus.tags import NOUN, PROPN, SPACED
from lexweave.corpus.tokens import TYPE_SCHEMA
from lexweave.extraction.hashes import hash_runs, hash_strings
from lexweave.extraction.lexicon import lexicon_of
from lexweave.extraction.matcher import EDGE, Matcher
from lexweave.extraction.repeats import counted_sentences
from lexweave.languages import Language
from lexweave.store.snapshot import Snapshot

# Types that follow a shard's own: a compound noun, the same inflected, a compound name, and the edge of a sentence.
_EXTRA_TYPES = pl.DataFrame(
    [(" ", " ", NOUN, SPACED), ("  ", " ", NOUN, SPACED), (" ", " ", PROPN, SPACED), (" ", " ", EDGE, SPACED)],
    schema=TYPE_SCHEMA,
    orient="row",
)


@dataclass(frozen=True)
class Stream:
    """Places that each hold a word or an edge. An edge stands before and after every sentence.

    An edge's word is -1, so a table by word id with one more entry at its end can be indexed with `words`.
    """

    words: np.ndarray  # int32 a place
    ids: np.ndarray  # int32 a place: its row of `types`
    starts: np.ndarray  # int32 a place: its first token; the next place's start is where it stops
    edges: np.ndarray  # the places of the edges
    sentences: np.ndarray  # each sentence's number in the shard
    types: pl.DataFrame

    def spread(self, values: np.ndarray) -> np.ndarray:
        """A value for each sentence, as a value for each place. An edge goes with the sentence after it."""
        return np.append(np.repeat(values, np.diff(self.edges)), np.zeros(1, values.dtype))

    @cached_property
    def sentence_at(self) -> np.ndarray:
        """For each place, its index into `sentences`."""
        return self.spread(np.arange(len(self.sentences), dtype=np.int32))

    @cached_property
    def draws(self) -> np.ndarray:
        """For each sentence, a number in [0, 1) that depends on its words alone. Samples are the lowest draws."""
        hashes = hash_runs(self.ids, hash_strings(self.types["form"]), self.edges)
        return np.asarray((hashes >> np.uint64(11)) / 2.0**53)

    def matcher(self, language: Language, patterns: Iterable[str]) -> tuple[Matcher, np.ndarray]:
        """A matcher for these patterns, and the kind of each place."""
        matcher = Matcher(self.types, language.phrases, patterns)
        return matcher, matcher.kinds.take(self.ids)


def make_stream(
    types: pl.DataFrame,
    ids: np.ndarray,
    sentences: np.ndarray,
    chosen: np.ndarray,
    words: np.ndarray,
    spans: pl.DataFrame,
    tags: np.ndarray,
) -> Stream:
    """Merge `spans` (start, length, id) in the `chosen` sentences. `words` is by type, and `tags` by word."""
    from lexweave.extraction._kernels import merge_tokens

    start, length, word = (spans[column].to_numpy().astype(np.int32) for column in ("start", "length", "id"))
    last = types[ids[start + length - 1]]
    inflected = (last["form"].str.to_lowercase() != last["lemma"].str.to_lowercase()).to_numpy()
    kind = types.height + np.where(tags[word] == PROPN, 2, inflected).astype(np.int32)
    out, edges = np.empty((3, len(ids) + len(chosen) + 1), np.int32), np.empty(len(chosen) + 1, np.int32)
    rows = np.column_stack([start, length, word, kind])
    size = merge_tokens(ids, sentences, chosen, words.copy(), rows, types.height + 3, out, edges)
    all_types = pl.concat([types.select(TYPE_SCHEMA.names()), _EXTRA_TYPES])
    return Stream(out[0, :size], out[1, :size], out[2, :size], edges, chosen, all_types)


def type_words(snapshot: Snapshot, number: int) -> np.ndarray:
    """The word of each of a shard's types."""
    return snapshot.table(f"words/types-{number}")["id"].to_numpy()


def compound_spans(snapshot: Snapshot, number: int) -> pl.DataFrame:
    """The `start`, `length` and `id` of a shard's outermost compounds."""
    return snapshot.table(f"words/spans-{number}").with_columns(start=pl.col("gap").cum_sum())


def load_stream(snapshot: Snapshot, number: int, shard: Shard | None = None) -> Stream:
    shard = shard or Shard(snapshot, number)
    chosen = np.flatnonzero(counted_sentences(snapshot, number, shard))
    words, spans = type_words(snapshot, number), compound_spans(snapshot, number)
    return make_stream(shard.types, shard.ids(), shard.sentences, chosen, words, spans, lexicon_of(snapshot).tags)
