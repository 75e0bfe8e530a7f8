"""A word of a project, and the ways on from it."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial

import polars as pl

from lexweave.api.comparison import Comparison
from lexweave.api.inventory import senses_of
from lexweave.api.sense import Sense
from lexweave.errors import TooLittleEvidenceError, UsageError
from lexweave.extraction.hits import gather_hits, word_hits
from lexweave.extraction.lookup import Entry, spell
from lexweave.extraction.quoting import Evidence, quote
from lexweave.similarity import lookup
from lexweave.similarity.relations import CONFIDENT, RELATIONS
from lexweave.store.snapshot import Snapshot


@dataclass(frozen=True, repr=False)
class Word:
    """A lemma and a part of speech, as one build of the project knows it."""

    snapshot: Snapshot
    entry: Entry

    @property
    def word(self) -> str:
        """The lemma."""
        return self.entry.word

    @property
    def pos(self) -> str:
        """The part of speech, as a Universal Dependencies tag."""
        return self.entry.pos

    @property
    def frequency(self) -> int:
        """How often it occurs."""
        return self.entry.frequency

    @property
    def documents(self) -> int:
        """How many documents hold it."""
        return self.entry.documents

    def require_evidence(self, purpose: str) -> None:
        """Say so if the word is too rare for `purpose`, or of a kind that has none."""
        entry = self.entry
        if not entry.content:
            raise TooLittleEvidenceError(
                f"{self} has no {purpose}: only nouns, names, adjectives and verbs that are not stop words do."
            )
        if not entry.known:
            needed = self.snapshot.facts("words")["min_count"] * (2 if self.pos == "PROPN" else 1)
            inside = f" ({entry.alone} outside longer compounds)" if entry.alone < entry.frequency else ""
            times = "once" if entry.frequency == 1 else f"{entry.frequency} times"
            raise TooLittleEvidenceError(
                f"Too little evidence for the {purpose} of {self}: it occurs {times}{inside}, and {needed} are "
                "needed. Add more text, or build with a lower --min-count."
            )

    def links(self) -> pl.DataFrame:
        """Its neighbours in the list graph, strongest first: `other`, `count`, `weight` and `documents`."""
        links = self.snapshot.rows("links/links", self.entry.id)
        return self._spelled(links.sort("weight", "other", descending=[True, False]))

    def senses(self) -> list[Sense]:
        """Its senses, the commonest first."""
        self.require_evidence("senses")
        return [Sense(self.snapshot, self.entry, record) for record in senses_of(self.snapshot, self.entry)]

    def sense(self, number: int) -> Sense:
        """The sense with this number."""
        senses = {sense.number: sense for sense in self.senses()}
        if number not in senses:
            choice = ", ".join(f"{sense.number} ({sense.label})" for sense in senses.values())
            raise UsageError(f"{self} has no sense {number}. Its senses are: {choice or 'none'}.")
        return senses[number]

    def similar(self, limit: int | None = 20, relation: str | None = None) -> pl.DataFrame:
        """The nearest words of its part of speech: `other`, `rank`, `score`, `relation` and `confidence`.

        `relation` says what the other word is to this one; give one to see only those.
        """
        self.require_evidence("similar words")
        if relation not in (None, *RELATIONS):
            raise UsageError(f"{relation!r} is not a relation. Choose one of: {', '.join(RELATIONS)}.")
        rows = lookup.ranked(lookup.similar_rows(self.snapshot, self.entry.id))
        return self._spelled((rows.filter(relation=relation) if relation else rows)[:limit])

    def synonyms(self, min_score: float = CONFIDENT) -> pl.DataFrame:
        """Likely synonyms: `other`, `rank`, and as `score` the chance that a wordnet would have them in one synset."""
        self.require_evidence("synonyms")
        rows = lookup.as_synonyms(lookup.similar_rows(self.snapshot, self.entry.id))
        return self._spelled(rows.filter(pl.col("score") >= min_score).drop("confident"))

    def collocations(self, limit: int = 10) -> pl.DataFrame:
        """The `limit` most typical words in each grammatical relation: `slot, other, pos, phrase, count, log_dice`."""
        self.require_evidence("collocations")
        rows = lookup.described(self.snapshot, lookup.collocations(self.snapshot, self.entry.id, limit), self.word)
        return rows.select("slot", "other", "pos", "phrase", "count", "log_dice")

    def definitions(self, limit: int = 3) -> list[Evidence]:
        """Sentences that say what it is, the shortest first."""
        stated = lookup.statements(self.snapshot, self.entry.id).filter(kind="definition")
        return quote(self.snapshot, stated.unique(["shard", "start"], maintain_order=True).head(limit))

    def compare(self, other: "Word") -> Comparison:
        """Why two words are similar, and where they differ."""
        self.require_evidence("contexts")
        other.require_evidence("contexts")
        return Comparison(self.snapshot, self.entry, other.entry)

    def _spelled(self, rows: pl.DataFrame) -> pl.DataFrame:
        return rows.drop("id").with_columns(spell(self.snapshot, rows["other"]))

    def evidence(self, limit: int = 10, where: Mapping[str, str] | None = None) -> list[Evidence]:
        """The first sentences that hold it. `Project.evidence` has more ways to choose them."""
        hits = gather_hits(self.snapshot, partial(word_hits, self.snapshot, [self.entry]), where, limit)
        return quote(self.snapshot, hits.head(limit))

    def __str__(self) -> str:
        return f"{self.word} ({self.pos})"

    def _repr_html_(self) -> str:
        from lexweave.api.notebook import word_html

        return word_html(self)

    def __repr__(self) -> str:
        return f"Word({self.word!r}, {self.pos!r}, frequency={self.frequency})"
