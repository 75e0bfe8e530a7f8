"""Keyword in context: finding, filtering, sampling and sorting the occurrences of a word or phrase."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from typing import overload

import numpy as np
import polars as pl

from lexweave.corpus.shard import kept_shard
from lexweave.errors import UsageError
from lexweave.extraction.compounds import term_tokens
from lexweave.extraction.hits import Finder, gather_hits, link_hits, near_hits, phrase_hits, word_hits
from lexweave.extraction.lookup import Entry, find_entries, folded, require_entries
from lexweave.extraction.quoting import Evidence, quote
from lexweave.store.snapshot import Snapshot

MOST_EXAMINED = 5000  # sorting, and filtering by sense, work on a sample of this size
_SORT_TOKENS = 3


@dataclass(frozen=True)
class Query:
    """What to look for. `Project.evidence` explains each part."""

    text: str
    other: str | None = None
    pos: str | None = None
    where: tuple[tuple[str, str], ...] = ()
    in_list: bool = False
    within: int | None = None
    exact: bool = False


@dataclass(frozen=True)
class Concordance:
    """A sequence of `Evidence`. Sentences are read only when they are asked for, so slices are cheap."""

    snapshot: Snapshot
    hits: pl.DataFrame
    total: int  # before any sampling

    def __len__(self) -> int:
        return self.hits.height

    @overload
    def __getitem__(self, index: int) -> Evidence: ...
    @overload
    def __getitem__(self, index: slice) -> list[Evidence]: ...
    def __getitem__(self, index: int | slice) -> Evidence | list[Evidence]:
        if isinstance(index, slice):
            return quote(self.snapshot, self.hits[index])
        return quote(self.snapshot, self.hits[[range(len(self))[index]]])[0]

    def __iter__(self) -> Iterator[Evidence]:
        for start in range(0, len(self), 500):
            yield from self[start : start + 500]

    def sample(self, size: int, seed: int = 0) -> "Concordance":
        """At most `size` of the hits, the same ones each time, in their order."""
        if size >= len(self):
            return self
        chosen = np.sort(np.random.default_rng(seed).choice(len(self), max(size, 0), replace=False))
        return Concordance(self.snapshot, self.hits[chosen], self.total)

    def sorted(self, side: str) -> "Concordance":
        """In alphabetical order of the words to the "left" or "right", from the nearest outwards."""
        if side not in ("left", "right"):
            raise UsageError(f"Cannot sort by {side!r}. Choose left or right.")
        parts = []
        for (number,), hits in self.sample(MOST_EXAMINED).hits.partition_by("shard", as_dict=True).items():
            shard, steps = kept_shard(self.snapshot, number), np.arange(_SORT_TOKENS)[:, None]
            sentences = shard.sentence_of(hits["start"].to_numpy())
            at = hits["stop"].to_numpy() + steps if side == "right" else hits["start"].to_numpy() - 1 - steps
            inside = (at >= shard.sentences[sentences]) & (at < shard.sentences[sentences + 1])
            forms = shard.forms["form"].gather(shard.ids_at((at * inside).ravel())).str.to_lowercase()
            forms = forms.scatter(np.flatnonzero(~inside.ravel()), "")
            parts.append(hits.with_columns(forms.slice(n * len(hits), len(hits)).alias(f"key{n}") for n in steps[:, 0]))
        if not parts:
            return self
        keys = [f"key{n}" for n in range(_SORT_TOKENS)]
        return Concordance(self.snapshot, pl.concat(parts).sort(*keys, "shard", "start").drop(keys), self.total)

    def spread(self) -> pl.DataFrame:
        """The documents that hold the hits, most first: `document`, `title`, `source` and `hits`."""
        parts = [pl.DataFrame(schema={"id": pl.String, "title": pl.String, "source": pl.String, "hits": pl.Int64})]
        for (number,), hits in self.hits.partition_by("shard", as_dict=True).items():
            shard = kept_shard(self.snapshot, number)
            counts = np.diff(np.searchsorted(np.sort(hits["start"].to_numpy()), shard.sentences[shard.first_sentences]))
            parts.append(shard.documents.select("id", "title", "source", hits=counts).filter(pl.col("hits") > 0))
        return pl.concat(parts).rename({"id": "document"}).sort("hits", "title", descending=[True, False])


def by_sense(found: Concordance, entry: Entry, parts: tuple[int, ...]) -> Concordance:
    """The hits on a word, or on a sample of very many, that have one of these built senses, with its `confidence`."""
    from lexweave.senses.disambiguation import tag_hits

    sample = found.sample(MOST_EXAMINED)
    hits = tag_hits(found.snapshot, entry.id, sample.hits).filter(pl.col("sense").is_in(parts)).drop("sense")
    return Concordance(found.snapshot, hits, round(hits.height * found.total / max(len(sample), 1)))


def finder(snapshot: Snapshot, text: str, pos: str | None = None, *, exact: bool = False) -> Finder:
    """A word in all its forms; or else, and if `exact`, these very tokens."""
    tokens = term_tokens(folded(text).replace(",", " ,").replace(" ,0", ",0"))
    if not tokens:
        raise UsageError("There is nothing to look for. Give a word or a phrase.")
    if not exact and (pos or find_entries(snapshot, text)):
        entries = require_entries(snapshot, text, pos)
        if pos is None and text.islower():  # a look-up in lower case means the common word, if there is one
            entries = [entry for entry in entries if entry.pos != "PROPN"] or entries
        elif pos is None:
            entries = [entry for entry in entries if entry.word == text] or entries
        return partial(word_hits, snapshot, entries)
    return partial(phrase_hits, snapshot, tokens, lemmas=not exact)


def concordance(snapshot: Snapshot, query: Query) -> Concordance:
    where: Mapping[str, str] = dict(query.where)
    if query.other is None:
        if query.in_list or query.within:
            raise UsageError("--in-list and --within need a second word. Give one.")
        find = finder(snapshot, query.text, query.pos, exact=query.exact)
    elif query.in_list:
        words, others = ([e.id for e in require_entries(snapshot, t, query.pos)] for t in (query.text, query.other))
        find = partial(link_hits, snapshot, words, others)
    else:
        first = finder(snapshot, query.text, query.pos, exact=query.exact)
        find = partial(near_hits, snapshot, first, finder(snapshot, query.other, exact=query.exact), query.within)
    hits = gather_hits(snapshot, find, where)
    if hits.is_empty():
        for text in filter(None, (query.text, query.other)):
            if len(text.split()) == 1 and any(map(str.isalpha, text)):
                require_entries(snapshot, text)
    return Concordance(snapshot, hits, hits.height)
