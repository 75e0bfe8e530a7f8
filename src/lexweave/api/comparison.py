"""Two words side by side: why they are similar, and where they differ."""

from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any

import polars as pl

from lexweave.extraction.hits import gather_hits, link_hits
from lexweave.extraction.lookup import Entry, require_entries
from lexweave.extraction.quoting import Evidence, quote
from lexweave.similarity import lookup
from lexweave.similarity.examples import context_hits
from lexweave.store.snapshot import Snapshot


@dataclass(frozen=True, repr=False)
class Comparison:
    """Contexts come as frames of `slot`, `other`, `pos`, `phrase`, and each word's `weight` and `other_weight`."""

    snapshot: Snapshot
    word: Entry
    other: Entry

    @cached_property
    def _pair(self) -> dict[str, Any]:
        rows = lookup.similar_rows(self.snapshot, self.word.id).filter(other=self.other.id)
        return rows.row(0, named=True) if rows.height else {}

    @property
    def score(self) -> float | None:
        """None if the other word is not among this one's nearest; so are `relation` and `confidence`."""
        return self._pair.get("score")

    @property
    def relation(self) -> str | None:
        return self._pair.get("relation")

    @property
    def confidence(self) -> float | None:
        return self._pair.get("confidence")

    @cached_property
    def _contexts(self) -> pl.DataFrame:
        return lookup.compare_contexts(self.snapshot, self.word.id, self.other.id)

    def _having(self, word: bool, other: bool, limit: int) -> pl.DataFrame:
        rows = self._contexts.filter((pl.col("weight") > 0) == word, (pl.col("other_weight") > 0) == other)
        return lookup.described(self.snapshot, rows.head(limit))

    def shared(self, limit: int = 10) -> pl.DataFrame:
        """The contexts that are typical of both, strongest first."""
        return self._having(True, True, limit)

    def distinct(self, limit: int = 10) -> tuple[pl.DataFrame, pl.DataFrame]:
        """The contexts that are typical of the first word only, and of the second only."""
        return self._having(True, False, limit), self._having(False, True, limit)

    def examples(self, context: dict[str, Any]) -> list[Evidence]:
        """A sentence with each of the two words in a context, which is a row of `shared` or `distinct`."""
        filler = require_entries(self.snapshot, context["other"], context["pos"])[0]
        hits = [context_hits(self.snapshot, entry, context["slot"], filler, 1) for entry in (self.word, self.other)]
        return quote(self.snapshot, pl.concat(hits))

    def sentences(self, limit: int = 3) -> list[Evidence]:
        """Sentences that relate the two themselves: "such as", "also called" and the like, and then shared lists."""
        found = quote(self.snapshot, lookup.statements(self.snapshot, self.word.id, self.other.id).head(limit))
        low, high = sorted((self.word.id, self.other.id))
        if len(found) < limit and high in self.snapshot.rows("links/pairs", low)["other"]:
            listed = partial(link_hits, self.snapshot, [self.word.id], [self.other.id])
            found += quote(self.snapshot, gather_hits(self.snapshot, listed, enough=limit).head(limit))
        return list({sentence.place: sentence for sentence in found}.values())[:limit]

    def to_dict(self) -> dict[str, Any]:
        first, second = self.distinct()
        return {
            "word": self.word.word,
            "other": self.other.word,
            "score": self.score,
            "relation": self.relation,
            "confidence": self.confidence,
            "shared": self.shared(),
            "word_only": first,
            "other_only": second,
            "sentences": self.sentences(),
        }

    def __repr__(self) -> str:
        return f"Comparison({self.word.word!r}, {self.other.word!r}, relation={self.relation!r})"
