"""The present state of every entry, which follows the journal without reading it twice."""

import sqlite3
from collections.abc import Iterator
from dataclasses import dataclass, field

import polars as pl

from lexweave.review import journal
from lexweave.review.records import ACCEPTED, Decision, decode

SENSES = "senses|"  # the subjects that are a word's senses start so; all others are entries
_LISTED = pl.Schema(
    {
        **dict.fromkeys(("key", "status", "kind", "word", "pos", "relation", "synset"), pl.String()),
        "confidence": pl.Float64(),
        "frequency": pl.Int64(),
        "names": pl.String(),  # lines of a spelling, a bar and the part of speech
    }
)


@dataclass(frozen=True, eq=False)
class Ledger:
    """It never changes, so threads may share it."""

    last: journal.Change | None = None
    changes: dict[str, journal.Change] = field(default_factory=dict)  # the latest for each entry
    decisions: dict[str, Decision] = field(default_factory=dict)  # of those that have one
    listing: pl.DataFrame = field(default_factory=_LISTED.to_frame)  # a row for each decision, the latest first

    def updated(self, database: sqlite3.Connection) -> "Ledger":
        news = list(journal.changes_from(database, self.last.revision if self.last else 0))
        if self.last and news[:1] != [self.last]:  # the file was replaced, perhaps by an earlier copy
            return Ledger().updated(database)
        if not (news := news[bool(self.last) :]):
            return self
        entries = {change.subject: change for change in news if not change.subject.startswith(SENSES)}
        decisions = self.decisions.copy()
        for key, change in entries.items():
            if change.state is None:
                decisions.pop(key, None)
            else:
                decisions[key] = decode(change.state)
        latest = sorted(entries, key=lambda key: -entries[key].revision)
        rows = pl.DataFrame([_row(decisions[key]) for key in latest if key in decisions], _LISTED, orient="row")
        listing = pl.concat([rows, self.listing.filter(~pl.col("key").is_in(latest))], rechunk=True)
        return Ledger(news[-1], self.changes | entries, decisions, listing)

    def accepted(self) -> list[Decision]:
        """In the order in which their subjects were first decided."""
        found = map(self.decisions.get, self.changes)
        return [decision for decision in found if decision and decision.status == ACCEPTED]

    def revision(self, key: str) -> int:
        return self.changes[key].revision if key in self.changes else 0


def _row(decision: Decision) -> tuple[object, ...]:
    about = decision.key, decision.status, decision.kind, decision.lemma, decision.pos
    place = (decision.links[0].relation, decision.links[0].target.id) if decision.links else (None, None)
    return *about, *place, decision.confidence, decision.frequency, "\n".join(_names(decision))


def _names(decision: Decision) -> Iterator[str]:
    """More text may turn a noun into a name or back, and give a word that is no name a capital or take it away."""
    for name in decision.word, decision.lemma, *decision.labels:
        for pos in ("NOUN", "PROPN") if decision.pos in ("NOUN", "PROPN") else (decision.pos,):
            yield f"{name}|{pos}"
        if decision.pos != "PROPN" and name[1:].islower():
            yield f"{name[0].swapcase()}{name[1:]}|{decision.pos}"
