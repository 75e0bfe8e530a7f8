"""Reviewing proposals. Every call may come from any thread, and a decision is on disk when its call returns."""

import os
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

import polars as pl

from lexweave.api.proposing import proposals_table
from lexweave.api.sense_review import SenseReview
from lexweave.errors import UsageError
from lexweave.export.tables import export_table
from lexweave.extraction.quoting import Evidence
from lexweave.review import journal, manual, queue, store, views
from lexweave.review.desk import Desk, Verdict
from lexweave.review.editing import Edit
from lexweave.review.growth import SynsetView
from lexweave.review.journal import Action
from lexweave.review.queue import Filter, Page
from lexweave.review.records import ACCEPTED, REJECTED, Decision
from lexweave.review.sentences import supporting_sentences
from lexweave.review.state import State
from lexweave.review.views import Proposal, Surroundings
from lexweave.store.snapshot import Snapshot

__all__ = ["Action", "Edit", "Filter", "Page", "Proposal", "Review", "Surroundings", "SynsetView", "Verdict"]


def standing_proposals(snapshot: Snapshot) -> pl.DataFrame:
    """The table `proposals`, with each one's `status`, and without the rejected ones."""
    rows, statuses = proposals_table(snapshot), Desk.of(snapshot).state().statuses()
    rows = rows.join(statuses, on="key", how="left", maintain_order="left")
    return rows.filter(pl.col("status").ne_missing(REJECTED))


class Review(SenseReview):
    def _state(self) -> State:
        return Desk.of(self.snapshot).state()

    def queue(self, where: Filter | None = None, *, offset: int = 0, limit: int | None = 50) -> Page:
        """A page of items, with the progress. Open proposals come frequent and sure first, decisions latest first."""
        return queue.page(self._state(), where or Filter(), offset, limit)

    def proposal(self, key: str) -> Proposal:
        """One item, decided or not, with its places and the surroundings of the chosen one."""
        return views.proposal(self._state(), key)

    def find_key(self, text: str) -> str:
        """The key of the one item that is about a word, or of the one without a flag. A key is returned as it is."""
        items = self._state().listing
        for condition in (
            pl.col("key") == text,
            pl.col("word") == text,
            pl.col("word").str.to_lowercase() == text.lower(),
        ):
            found = items.filter(condition)
            for keys in found.filter(flags="")["key"], found["key"]:
                if len(keys) == 1:
                    return str(keys[0])
            if len(keys):
                choices = "".join(f"\n  {key}" for key in keys.head(15))
                raise UsageError(f"{len(keys)} items are about {text!r}. Name one by its key, in quotes:{choices}")
        raise UsageError(f"Nothing is proposed or decided about {text[:100]!r}. Search the queue, or add it by hand.")

    def proposal_sentences(self, proposal: Proposal, limit: int = 5, *, rank: int | None = None) -> list[Evidence]:
        """Sentences with the word: first those that speak for its place, or for the place of that `rank`."""
        places = [place for place in proposal.places if place.rank == rank] if rank else proposal.chosen[:1]
        witness = places[0].witness if places else None
        return supporting_sentences(self.snapshot, proposal.word, proposal.pos, proposal.members, witness, limit)

    def synset(self, synset: str) -> Surroundings:
        """A synset of the wordnet or an accepted concept, with its way to the root and its hyponyms."""
        return views.surroundings(self._state().growth, synset)

    def search_synsets(self, text: str, limit: int = 20) -> list[SynsetView]:
        """Synsets and accepted concepts by lemma, part of a lemma, id or ILI."""
        return views.search(self._state().growth, text, limit)

    def concept_tree(self, *, offset: int = 0, limit: int | None = None) -> tuple[pl.DataFrame, int]:
        """Accepted work as an outline (`depth, synset, parent, lemmas, definition, new, key`), and its full length."""
        return views.tree(self._state().growth, offset, limit)

    def decide(
        self,
        key: str,
        status: str,
        edit: Edit | None = None,
        *,
        revision: int | None = None,
        author: str | None = None,
        note: str = "",
    ) -> Action | None:
        """Accept, reject, defer or reopen an item, perhaps edited. The result is None if that changes nothing.

        With the `revision` that was read with the item, a change made since then raises `ConflictError`.
        """
        return self.decide_many([Verdict(key, status, edit or Edit(), revision)], author=author, note=note)

    def decide_many(self, verdicts: Iterable[Verdict], *, author: str | None = None, note: str = "") -> Action | None:
        """Several decisions as one step of the history: all of them are saved, or none."""
        plan = [(verdict, None) for verdict in verdicts]
        return Desk.of(self.snapshot).decide(lambda _: plan, author, note)

    def decide_all(
        self,
        where: Filter,
        status: str,
        edit: Edit | None = None,
        *,
        limit: int | None = None,
        author: str | None = None,
        note: str = "",
    ) -> Action | None:
        """Decide everything that a filter takes, or the first `limit` of it, as one step.

        Here `quote_definition` only fills gaps: it replaces no definition that somebody has given.
        """
        change = edit or Edit()

        def plan(state: State) -> list[tuple[Verdict, None]]:
            defined = {key for key, decision in state.ledger.decisions.items() if decision.definition}
            keys, unquoted = queue.chosen(state, where)[0][:limit], replace(change, quote_definition=False)
            return [(Verdict(key, status, unquoted if key in defined else change), None) for key in keys]

        return Desk.of(self.snapshot).decide(plan, author, note)

    def add_entry(
        self, lemma: str, pos: str = "NOUN", edit: Edit | None = None, *, author: str | None = None, note: str = ""
    ) -> str:
        """Enter a word by hand, in the corpus or not, where `edit` puts it. The result is its key."""
        entries: list[Decision] = []

        def plan(state: State) -> list[tuple[Verdict, Decision]]:
            entries.append(manual.new_entry(state, lemma, pos, edit or Edit()))
            return [(Verdict(entries[0].key, ACCEPTED, edit or Edit()), entries[0])]

        Desk.of(self.snapshot).decide(plan, author, note)
        return entries[0].key

    def decide_pair(
        self, word: str, other: str, status: str, *, author: str | None = None, note: str = ""
    ) -> Action | None:
        """Accept or reject two words as synonyms for search. This touches no wordnet."""
        pair = manual.pair(word, other)
        return Desk.of(self.snapshot).decide(lambda _: [(Verdict(pair.key, status), pair)], author, note)

    def undo(self, step: int | None = None, *, author: str | None = None, note: str = "") -> Action:
        """Take back a step of the history; by default the author's own latest. The undoing is recorded too."""
        return Desk.of(self.snapshot).undo(step, author, note)

    def history(
        self, key: str | None = None, *, author: str | None = None, offset: int = 0, limit: int | None = 50
    ) -> list[Action]:
        """The steps taken, the latest first: all, or those on one item, or by one author."""
        with store.reading(self.path) as database:
            return journal.history(database, key, author, offset, limit)

    def write_sheet(self, path: str | os.PathLike[str], where: Filter | None = None, limit: int | None = None) -> int:
        """Write items to a `.csv` or `.tsv` file to be decided in a spreadsheet. The result is their number."""
        from lexweave.review.sheet import check_replaceable, sheet

        if Path(path).suffix.lower() not in (".csv", ".tsv"):
            raise UsageError(f"A sheet is CSV or TSV. End the name {Path(path).name} in .csv or .tsv.")
        check_replaceable(self._state(), Path(path).expanduser())
        rows = self.queue(where, limit=limit).rows
        export_table(sheet(rows), Path(path), bom=True)
        return rows.height

    def read_sheet(self, path: str | os.PathLike[str], *, author: str | None = None, note: str = "") -> Action | None:
        """Record the decisions of a filled sheet as one step. Reading it a second time changes nothing."""
        from lexweave.review.sheet import read_sheet

        return self.decide_many(read_sheet(self._state(), Path(path).expanduser()), author=author, note=note)
