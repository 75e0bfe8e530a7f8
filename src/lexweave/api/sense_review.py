"""Renaming, merging, splitting and pruning a word's senses."""

from collections.abc import Sequence
from dataclasses import dataclass

import orjson

from lexweave.api.base import ProjectBase
from lexweave.api.inventory import exact_entry
from lexweave.errors import ConflictError, DecisionError
from lexweave.extraction.lookup import parse_pos
from lexweave.review import journal, senses, store
from lexweave.review.journal import Action, Draft
from lexweave.senses.records import built_senses


@dataclass(frozen=True)
class SenseDecision:
    word: str
    pos: str
    number: int  # among the word's decisions, from 1
    action: str
    description: str
    attached: bool  # False if the latest build has no sense like the one it was about


class SenseReview(ProjectBase):
    def sense_revision(self, word: str, pos: str | None = None) -> str:
        """Changes with every decision about the word's senses, and with every build, which may renumber them."""
        found = self.word(word, pos)
        with store.reading(self.path) as database:
            change = journal.latest(database, senses.subject(found.word, found.pos))
        return f"{change.revision if change else 0}-{found.snapshot.version}"

    def edit_senses(
        self,
        word: str,
        action: str,
        sense: int | Sequence[int],
        *,
        pos: str | None = None,
        label: str | None = None,
        members: Sequence[str] = (),
        revision: str | None = None,
        author: str | None = None,
        note: str = "",
    ) -> Action:
        """One action: "rename" to `label`, "merge" several, "split" `members` off, "prune" them, or "drop".

        With a `revision` from `sense_revision`, a change made since then raises `ConflictError`.
        """
        found = self.word(word, pos)
        subject, built = senses.subject(found.word, found.pos), built_senses(found.snapshot, found.entry.id)
        seen, _, build = (revision or "").partition("-")
        if revision is not None and not (seen.isdecimal() and build == found.snapshot.version):
            raise ConflictError("The project was built again after you read these senses. Read them again and decide.")
        with store.writing(self.path) as database:
            change = journal.latest(database, subject)
            journal.require_revision(change, int(seen[:18]) if seen else None, f"A sense of {found}")
            edits, numbers = senses.stored(change), [sense] if isinstance(sense, int) else sense
            edit = senses.new_edit(senses.replayed(built, edits)[0], action, numbers, label, members)
            draft = Draft(subject, orjson.dumps([*edits, edit]).decode())
            return journal.append(database, [draft], f"{found}: {edit}", author, note)

    def sense_decisions(self, word: str | None = None, pos: str | None = None) -> list[SenseDecision]:
        """The standing decisions about senses, of one lemma or of all, including the detached ones."""
        snapshot, found = self.snapshot, []
        with store.reading(self.path) as database:
            stored = senses.all_stored(database)
        for (lemma, tag), edits in stored.items():
            if word in (None, lemma) and parse_pos(pos) in (None, tag):
                entry = exact_entry(snapshot, lemma, tag)
                _, attached = senses.replayed(built_senses(snapshot, entry.id) if entry else [], edits)
                found += [
                    SenseDecision(lemma, tag, place + 1, edit.action, str(edit), attached[place])
                    for place, edit in enumerate(edits)
                ]
        return found

    def withdraw_sense_decision(self, decision: SenseDecision, *, author: str | None = None, note: str = "") -> Action:
        """Take back one of `sense_decisions`, and leave those that came after it."""
        subject = senses.subject(decision.word, decision.pos)
        with store.writing(self.path) as database:
            edits = senses.stored(journal.latest(database, subject))
            if decision.number < 1 or decision.number > len(edits):
                raise DecisionError(f"{decision.word!r} has no decision {decision.number}. List them again.")
            if str(edits.pop(decision.number - 1)) != decision.description:
                raise ConflictError(f"The decisions about {decision.word!r} have changed. List them again.")
            draft = Draft(subject, orjson.dumps(edits).decode() if edits else None)
            summary = f"{decision.word} ({decision.pos}): withdrew {decision.description}"
            return journal.append(database, [draft], summary, author, note)
