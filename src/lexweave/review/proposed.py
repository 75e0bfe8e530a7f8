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
            self._aliases[decision] = self._other_key(decision)
        return self._aliases[decision]

    @cached_property
    def _senses(self) -> dict[tuple[str, str], list[tuple[str, Sequence[str]]]]:
        senses: dict[tuple[str, str], list[tuple[str, Sequence[str]]]] = {}
        rows = self.table.filter(kind=NEW_SENSE, rank=1).select("word", "pos", "key", "members")
        for word, pos, key, members in rows.iter_rows():
            senses.setdefault((word, pos), []).append((key, members or ()))
        return senses

    @cached_property
    def _relations(self) -> dict[tuple[str, ...], str]:
        """The key for each source, relation and target. Its word is the source's first lemma, which may change."""
        keys = self.heads.filter(kind=NEW_RELATION)["key"]
        return {tuple(key.rsplit("|", 3)[1:]): key for key in keys}

    def _other_key(self, decision: Decision) -> str | None:
        if decision.kind == NEW_SENSE:
            senses = self._senses.get((decision.word, decision.pos), [])
            place = closest(decision.members, [members for _, members in senses])
            return None if place is None else senses[place][0]

        def named(reference: Reference) -> str:
            found = self.base.find(reference, decision.pos)
            return (self.base.synset(found).ili or found) if found else reference.id or ""

        if not decision.links:
            return None
        relation, target = decision.links[0].relation, named(decision.links[0].target)
        if decision.source is None:
            key = proposal_key(NEW_MEMBER, decision.word, decision.pos, target)
            return key if key in self else None
        source = named(decision.source)
        back = self._relations.get((target, relation, source)) if relation == RELATED else None
        return self._relations.get((source, relation, target), back)
