"""A sense that one of the thesis's methods has found."""

from dataclasses import dataclass
from functools import partial
from typing import Any

from lexweave.api.concordance import Concordance
from lexweave.api.sense import Sense
from lexweave.extraction.hits import HIT_SCHEMA, Finder, gather_hits, link_hits, near_hits, word_hits
from lexweave.extraction.lookup import Entry, spell, words_by_id
from lexweave.extraction.quoting import Evidence, quote
from lexweave.senses.classic.lookup import sense_rows
from lexweave.senses.classic.methods import SenseMethod
from lexweave.senses.records import SenseRecord
from lexweave.similarity.slots import phrase
from lexweave.store.snapshot import Snapshot

_MEMBERS, _FILLERS, _REACH = 10, 3, 3  # a sense shows in lists with so many members, or so near to so many fillers
_CHOICE = 8  # examples are the shortest of this many times as many sentences


@dataclass(frozen=True, repr=False)
class ClassicSense(Sense):
    """It has no share or confidence, and its evidence is what the method saw: lists, or grammatical relations."""

    strength: float  # comparable among one word's senses by one method
    affinity: float | None  # how central the word is in the class, from 0 to 1
    member_ids: tuple[int, ...]
    features: tuple[tuple[str, int], ...]  # slots and their fillers

    def contexts(self, limit: int = 8) -> list[str]:
        return [phrase(slot, other.word) for (slot, _), other in zip(self.features, self._fillers(limit), strict=False)]

    def examples(self, limit: int = 2) -> list[Evidence]:
        if not limit:
            return []
        hits = gather_hits(self.snapshot, self._finder(), enough=limit).unique(["shard", "start"], maintain_order=True)
        sentences = {sentence.place: sentence for sentence in quote(self.snapshot, hits.head(_CHOICE * limit))}
        return sorted(sentences.values(), key=lambda sentence: len(sentence.text))[:limit]

    def evidence(self) -> Concordance:
        hits = gather_hits(self.snapshot, self._finder()).unique(HIT_SCHEMA.names(), maintain_order=True)
        return Concordance(self.snapshot, hits, hits.height)

    def to_dict(self, examples: int = 2) -> dict[str, Any]:
        return super().to_dict(examples) | {"strength": self.strength, "affinity": self.affinity}

    def _fillers(self, limit: int) -> list[Entry]:
        fillers = words_by_id(self.snapshot, [other for _, other in self.features[:limit]])
        return [Entry(**row) for row in fillers.iter_rows(named=True)]

    def _finder(self) -> Finder:
        if not self.features:
            return partial(link_hits, self.snapshot, [self.entry.id], self.member_ids[:_MEMBERS])
        own, fillers = (partial(word_hits, self.snapshot, words) for words in ([self.entry], self._fillers(_FILLERS)))
        return partial(near_hits, self.snapshot, own, fillers, _REACH)


def classic_senses(snapshot: Snapshot, entry: Entry, method: SenseMethod) -> list[Sense]:
    rows = sense_rows(snapshot, method, entry.id)
    return [
        ClassicSense(
            snapshot,
            entry,
            SenseRecord(row["sense"], row["words"][0], tuple(row["words"]), None, None, ()),
            row["strength"],
            row.get("affinity"),
            tuple(row["members"]),
            tuple(zip(row.get("slots", ()), row.get("fillers", ()), strict=True)),
        )
        for row in rows.with_columns(words=spell(snapshot, rows["members"])).iter_rows(named=True)
    ]
