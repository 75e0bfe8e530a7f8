"""The stored proposals in memory, and how decisions attach to them."""

from collections.abc import Iterable, Sequence
from functools import cached_property

import polars as pl

from lexweave.proposals.table import CONCEPT, NEW_MEMBER, NEW_RELATION, NEW_SENSE, NEW_WORD, proposal_key
from lexweave.review.base import Base
from lexweave.review.editing import Row
from lexweave.review.overlap import closest
from lexweave.review.records import RELATED, Decision, Reference

ENTRIES = NEW_WORD, CONCEPT
_LISTED = "key", "kind", "word", "pos", "relation", "synset", "confidence", "frequency", "flags"


class Proposed:
    def __init__(self, table: pl.DataFrame, base: Base) -> None:
        self.table, self.base = table.rechunk(), base
        spans = table.select("key").with_row_index("row").group_by("key", maintain_order=True).agg("row")
        self._rows = spans["row"]
        self._numbers = dict(zip(spans["key"].to_list(), range(spans.height), strict=True))
        self.heads = self.table.select(_LISTED)[self._rows.list.first()].with_columns(
            pl.col("flags").list.join("|").fill_null(""),
            name=pl.when(pl.col("kind").is_in(ENTRIES)).then(pl.concat_str("word", "pos", separator="|")),
        )
        """Each proposal with its first place, in the queue's order. Flags are joined, as lists filter slowly."""
        self._aliases: dict[Decision, str | None] = {}

    def __contains__(self, key: str) -> bool:
        return key in self._numbers

    def places(self, keys: Iterable[str]) -> dict[str, list[Row]]:
        numbers = [self._numbers[key] for key in dict.fromkeys(keys) if key in self]
        found: dict[str, list[Row]] = {}
        if numbers:
            for row in self.table[self._rows.gather(numbers).explode()].iter_rows(named=True):
                found.setdefault(row["key"], []).append(row)
        return found

    def key_of(self, decision: Decision) -> str | None:
        """The proposal that a decision answers. New text, or a newer wordnet, may have given it another key."""
        if decision.key in self:
            return decision.key
        if decision.kind not in (NEW_SENSE, NEW_MEMBER, NEW_RELATION):
            return None
        if decision not in self._aliases:
            self._aliases[decision] = next((key for key in self._other_keys(decision) if key in self), None)
        return self._aliases[decision]

    @cached_property
    def _senses(self) -> dict[tuple[str, str], list[tuple[str, Sequence[str]]]]:
        senses: dict[tuple[str, str], list[tuple[str, Sequence[str]]]] = {}
        rows = self.table.filter(kind=NEW_SENSE, rank=1).select("word", "pos", "key", "members")
        for word, pos, key, members in rows.iter_rows():
            senses.setdefault((word, pos), []).append((key, members or ()))
        return senses

    def _other_keys(self, decision: Decision) -> list[str]:
        if decision.kind == NEW_SENSE:
            senses = self._senses.get((decision.word, decision.pos), [])
            place = closest(decision.members, [members for _, members in senses])
            return [] if place is None else [senses[place][0]]

        def named(reference: Reference | None) -> tuple[str, str]:
            found = reference and self.base.find(reference, decision.pos)
            if not found:
                return (reference.id or "", (*reference.lemmas, "")[0]) if reference else ("", "")
            synset = self.base.synset(found)
            return synset.ili or synset.id, (*synset.members, "")[0]

        if not decision.links:
            return []
        relation, (target, other) = decision.links[0].relation, named(decision.links[0].target)
        if decision.kind == NEW_MEMBER:
            return [proposal_key(NEW_MEMBER, decision.word, decision.pos, target)]
        source, word = named(decision.source)
        ways = [(word, source, target), (other, target, source)][: 1 + (relation == RELATED)]
        return [proposal_key(NEW_RELATION, lemma, decision.pos, start, relation, end) for lemma, start, end in ways]
