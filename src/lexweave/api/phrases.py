"""Idioms and word order."""

import os
from collections.abc import Collection
from functools import partial
from typing import TYPE_CHECKING

import polars as pl

from lexweave.api.base import ProjectBase
from lexweave.api.order import Order, find_order
from lexweave.errors import UsageError
from lexweave.extraction.hits import gather_hits, phrase_hits
from lexweave.extraction.lookup import folded, require_entries
from lexweave.extraction.quoting import Evidence, quote
from lexweave.phrases import lookup
from lexweave.phrases.reasons import reasons
from lexweave.store.snapshot import Snapshot

if TYPE_CHECKING:
    from lexweave.wordnet import Wordnet


class Phrases(ProjectBase):
    def idioms(
        self,
        word: str | None = None,
        *,
        kind: str | None = None,
        sort: str = "score",
        limit: int | None = 20,
        offset: int = 0,
        marked: bool = True,
        wordnet: "Wordnet | str | os.PathLike[str] | None" = None,
    ) -> pl.DataFrame:
        """The likeliest fixed expressions, or those that hold a `word`.

        The columns are `phrase`, `count`, `score`, `kind`, `mark`, the signals, `variants` with `variant_counts`, and
        `reasons` in plain words. A signal is null where it does not apply, or the evidence is too little.
        `kind` is "pair", "triple", "adjective-noun" or "verb-object"; the default is the first two. `sort` names a
        signal. Names, fragments and phrases of one document come last, or not at all unless `marked`.
        A `wordnet` adds the signal `wordnet_anomaly`, and changes no score.
        """
        if min(limit or 0, offset) < 0:
            raise UsageError("The limit and the offset cannot be negative. Give 0 or more.")
        snapshot, stop = self.snapshot, None if limit is None else offset + limit
        rows = lookup.phrase_rows(snapshot, kind, word, stop if sort == "score" else None)
        if rows.is_empty() and word is not None and len(word.split()) < 2:
            require_entries(snapshot, word)
        if sort == lookup.WORDNET_SIGNAL:
            rows, wordnet = _with_wordnet(snapshot, rows, wordnet), None
        rows = lookup.sorted_by(rows, sort).sort(pl.col("mark").is_not_null(), maintain_order=True)
        rows = (rows if marked else rows.filter(pl.col("mark").is_null()))[offset:stop]
        rows = _with_wordnet(snapshot, rows, wordnet)
        explained = pl.Series(list(map(reasons, rows.iter_rows(named=True))), dtype=pl.List(pl.String))
        return lookup.shown(rows).with_columns(reasons=explained)

    def idiom_examples(self, phrase: str, limit: int = 3) -> list[Evidence]:
        """Sentences that hold a phrase of any kind. The first is at hand; for more than three the text is searched."""
        snapshot = self.snapshot
        hits, count, joined = lookup.stored_hits(snapshot, phrase)
        if hits.height < min(limit, count):
            tokens = folded(phrase).replace(",", " ,").split()
            found = gather_hits(snapshot, partial(phrase_hits, snapshot, tokens, lemmas=not joined), enough=limit)
            hits = pl.concat([hits, found]).unique(maintain_order=True)
        return quote(snapshot, hits.head(limit))

    def order(self, *words: str, pos: str | None = None, limit: int = 15) -> Order:
        """The order in which lists name these words; for one word, it and up to `limit` around it."""
        return find_order(self.snapshot, words, pos, limit)

    def evaluate_idioms(
        self,
        phrases: str | os.PathLike[str] | Collection[str],
        *,
        kind: str | None = None,
        wordnet: "Wordnet | str | os.PathLike[str] | None" = None,
    ) -> pl.DataFrame:
        """How well the score, and each signal alone, finds known idioms: a file of them, or the phrases themselves."""
        from lexweave.evaluation.idioms import evaluate_idioms, read_phrases

        snapshot = self.snapshot
        if isinstance(phrases, str | os.PathLike):
            phrases = read_phrases(phrases, snapshot.settings.lang)
        return evaluate_idioms(_with_wordnet(snapshot, lookup.phrase_rows(snapshot, kind), wordnet), phrases)


def _with_wordnet(
    snapshot: Snapshot, rows: pl.DataFrame, wordnet: "Wordnet | str | os.PathLike[str] | None"
) -> pl.DataFrame:
    if wordnet is None:
        return rows
    from lexweave.wordnet import Wordnet, load_wordnet

    loaded = wordnet if isinstance(wordnet, Wordnet) else load_wordnet(wordnet, snapshot.settings.lang)
    return lookup.with_wordnet_anomaly(snapshot, rows, loaded)
