"""One sense of a word, and the ways on from it."""

from dataclasses import dataclass
from functools import partial
from typing import Any

import polars as pl

from lexweave.api.concordance import Concordance, by_sense
from lexweave.extraction.hits import gather_hits, link_hits, word_hits
from lexweave.extraction.lookup import Entry, find_entries, spell
from lexweave.extraction.quoting import Evidence, quote
from lexweave.senses.records import EXAMPLES, SenseRecord, example_hits, typical_contexts
from lexweave.similarity import lookup
from lexweave.similarity.relations import CONFIDENT
from lexweave.store.snapshot import Snapshot

_LISTED_MEMBERS = 6  # shared lists with this many members are searched when the sample gave no example


@dataclass(frozen=True, repr=False)
class Sense:
    """One meaning of a word, as the corpus shows it."""

    snapshot: Snapshot
    entry: Entry
    record: SenseRecord

    @property
    def word(self) -> str:
        """The lemma."""
        return self.entry.word

    @property
    def pos(self) -> str:
        """The part of speech, as a Universal Dependencies tag."""
        return self.entry.pos

    @property
    def number(self) -> int:
        """From 1, the commonest sense first."""
        return self.record.number

    @property
    def label(self) -> str:
        """What the corpus says its members are; failing that, the one that stands best for the word."""
        return self.record.label

    @property
    def members(self) -> list[str]:
        """Words like it in this sense, the most typical first."""
        return list(self.record.members)

    @property
    def share(self) -> float | None:
        """Its share of the word's occurrences, estimated from a sample."""
        return self.record.share

    @property
    def confidence(self) -> float | None:
        """The chance that a wordnet would confirm it as a meaning of its own."""
        return self.record.confidence

    def contexts(self, limit: int = 8) -> list[str]:
        """Phrases that are typical of this sense, with ~ for the word."""
        rows = typical_contexts(self.snapshot, self.entry.id, self.record.parts).head(limit)
        return lookup.described(self.snapshot, rows)["phrase"].to_list()

    def examples(self, limit: int = 2) -> list[Evidence]:
        """Short sentences that clearly show this sense."""
        hits = example_hits(self.snapshot, self.entry.id, self.record.parts)
        if hits.is_empty():
            found = (find_entries(self.snapshot, member, self.pos)[:1] for member in self.members[:_LISTED_MEMBERS])
            listed = partial(link_hits, self.snapshot, [self.entry.id], [entry.id for one in found for entry in one])
            hits = gather_hits(self.snapshot, listed, enough=limit).select(hits.columns)
        if limit > EXAMPLES and self.record.parts:
            surest = self.evidence().hits.sort("confidence", descending=True, maintain_order=True)
            hits = pl.concat([hits, surest.select(hits.columns).head(limit)])
        sentences = quote(self.snapshot, hits.head(limit + EXAMPLES))
        return list({sentence.place: sentence for sentence in sentences}.values())[:limit]

    def evidence(self) -> Concordance:
        """Its occurrences. Those of a very frequent word come from a sample."""
        hits = gather_hits(self.snapshot, partial(word_hits, self.snapshot, [self.entry]))
        return by_sense(Concordance(self.snapshot, hits, hits.height), self.entry, self.record.parts)

    def _neighbours(self) -> pl.DataFrame:
        rows = lookup.similar_rows(self.snapshot, self.entry.id)
        return rows.with_columns(spell(self.snapshot, rows["other"]))

    def similar(self, limit: int | None = 20) -> pl.DataFrame:
        """Its members as `Word.similar` gives words. One outside the word's own nearest has no score or relation."""
        members = pl.DataFrame({"other": self.members[:limit]}, schema={"other": pl.String})
        rows = members.join(self._neighbours().unique("other"), on="other", how="left", maintain_order="left")
        return lookup.ranked(rows.with_columns(id=self.entry.id)).drop("id")

    def synonyms(self, min_score: float = CONFIDENT) -> pl.DataFrame:
        """Those of `Word.synonyms` that belong to this sense."""
        rows = lookup.as_synonyms(self._neighbours().filter(pl.col("other").is_in(self.members)))
        return rows.filter(pl.col("score") >= min_score).drop("id", "confident")

    def to_dict(self, examples: int = 2) -> dict[str, Any]:
        """What `lexweave senses --json` gives for it."""
        return {
            "word": self.word,
            "pos": self.pos,
            "sense": self.number,
            "label": self.label,
            "members": self.members,
            "share": self.share,
            "confidence": self.confidence,
            "contexts": self.contexts(),
            "examples": self.examples(examples),
        }

    def _repr_html_(self) -> str:
        from lexweave.api.notebook import sense_html

        return sense_html(self)

    def __repr__(self) -> str:
        return f"Sense({self.word!r}, {self.pos!r}, {self.number}, label={self.label!r})"
