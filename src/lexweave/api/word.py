"""A word of a project, and the ways on from it."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial

import polars as pl

from lexweave.errors import TooLittleEvidenceError
from lexweave.extraction.hits import gather_hits, word_hits
from lexweave.extraction.lookup import Entry, spell
from lexweave.extraction.quoting import Evidence, quote
from lexweave.store.snapshot import Snapshot


@dataclass(frozen=True, repr=False)
class Word:
    """A lemma and a part of speech, as one build of the project knows it."""

    snapshot: Snapshot
    entry: Entry

    @property
    def word(self) -> str:
        return self.entry.word

    @property
    def pos(self) -> str:
        return self.entry.pos

    @property
    def frequency(self) -> int:
        return self.entry.frequency

    @property
    def documents(self) -> int:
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
        links = self.snapshot.rows("links/links", self.entry.id).sort("weight", "other", descending=[True, False])
        return links.drop("id").with_columns(spell(self.snapshot, links["other"]))

    def evidence(self, limit: int = 10, where: Mapping[str, str] | None = None) -> list[Evidence]:
        """The first sentences that hold it. `Project.evidence` has more ways to choose them."""
        hits = gather_hits(self.snapshot, partial(word_hits, self.snapshot, [self.entry]), where, limit)
        return quote(self.snapshot, hits.head(limit))

    def __str__(self) -> str:
        return f"{self.word} ({self.pos})"

    def __repr__(self) -> str:
        return f"Word({self.word!r}, {self.pos!r}, frequency={self.frequency})"
