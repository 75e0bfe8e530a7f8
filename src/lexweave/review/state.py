"""Proposals and decisions together, at one moment."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import polars as pl

from lexweave.errors import DecisionError
from lexweave.review.editing import Row
from lexweave.review.growth import Growth
from lexweave.review.ledger import Ledger
from lexweave.review.proposed import ENTRIES, Proposed
from lexweave.review.records import ACCEPTED, DEFERRED, PENDING, REJECTED, Decision
from lexweave.store.snapshot import Snapshot

COVERED = "covered"  # a proposal for a word that another decision has settled, as a lemma or a label
STATUSES = PENDING, ACCEPTED, REJECTED, DEFERRED, COVERED


@dataclass(frozen=True, eq=False)
class State:
    snapshot: Snapshot
    proposed: Proposed
    ledger: Ledger
    growth: Growth

    @cached_property
    def _answers(self) -> dict[str, str]:
        """The key of the decision, for each proposal that was decided under another key."""
        movable = self.ledger.listing.filter(~pl.col("kind").is_in(ENTRIES))["key"]
        keys = ((self.proposed.key_of(self.ledger.decisions[key]), key) for key in movable)
        return {new: old for new, old in keys if new and new not in self.ledger.decisions}

    def subject(self, key: str) -> str:
        """The key under which a proposal's decision is kept."""
        if key in self.ledger.decisions:
            return key
        if key not in self.proposed:
            raise DecisionError(f"There is no proposal or decision {key[:200]!r}. Read the queue again.")
        return self._answers.get(key, key)

    def places(self, subjects: Sequence[str]) -> dict[str, list[Row]]:
        """The rows of each subject's proposal; none if it is no longer made."""
        decided = self.ledger.decisions
        keys = {key: (self.proposed.key_of(decided[key]) or key) if key in decided else key for key in subjects}
        rows = self.proposed.places(keys.values())
        return {subject: rows.get(key, []) for subject, key in keys.items()}

    @cached_property
    def listing(self) -> pl.DataFrame:
        """A slim row, with its `status`, for every open proposal in the queue's order and then every decision."""
        decided, entry = self.ledger.listing, pl.col("kind").is_in(ENTRIES)
        settled = decided.filter(entry, pl.col("status") != DEFERRED)["names"].str.split("\n").explode()
        answered = pl.concat([decided["key"], pl.Series(list(self._answers), dtype=pl.String)])
        status = pl.when(pl.col("name").is_in(settled.implode())).then(pl.lit(COVERED)).otherwise(pl.lit(PENDING))
        waiting = self.proposed.heads.filter(~pl.col("key").is_in(answered.implode())).with_columns(status=status)
        return pl.concat([waiting.drop("name"), decided.drop("names").with_columns(flags=pl.lit(""))], how="diagonal")

    def statuses(self) -> pl.DataFrame:
        """The `status` of each proposal's `key`."""
        renamed = [(new, self.ledger.decisions[old].status) for new, old in self._answers.items()]
        listed = self.listing.select("key", "status")
        return pl.concat([listed, pl.DataFrame(renamed, listed.schema, orient="row")])

    def problems(self, decisions: Sequence[Decision]) -> dict[str, str]:
        """What has gone from under these decisions, or keeps them from counting."""
        held: dict[str, bool] = self.snapshot.keep("decided words", dict)
        counted = [decision for decision in decisions if decision.frequency and not decision.source]
        if asked := list({decision.word for decision in counted} - held.keys()):
            # A word that the corpus has only with a capital may have been proposed without.
            spellings = {word: {word, word.capitalize()} for word in asked}
            wanted = pl.col("word").is_in(list(set().union(*spellings.values())))
            found = set(self.snapshot.table("words/words", lambda t: t.select("word").filter(wanted))["word"])
            held.update({word: not found.isdisjoint(spellings[word]) for word in asked})
        problems = {
            decision.key: f"“{decision.word}” is no longer in the corpus. The decision stands."
            for decision in counted
            if not held[decision.word]
        }
        growth = self.growth
        for decision in decisions:
            if decision.key in growth.problems:
                problems[decision.key] = growth.problems[decision.key]
            elif decision.status == DEFERRED and not self.proposed.key_of(decision):
                problems.setdefault(decision.key, "It is no longer proposed. It can still be decided.")
        return problems
