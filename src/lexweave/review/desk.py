"""Where decisions are read and written. One desk serves all the threads that use a build."""

import sqlite3
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from threading import Lock

from lexweave.errors import DecisionError
from lexweave.proposals.table import base_wordnet, read_proposals, stamp
from lexweave.review import journal, store
from lexweave.review.base import Base
from lexweave.review.editing import Edit, Row, edited, proposed
from lexweave.review.growth import Growth, SynsetView
from lexweave.review.journal import Action, Draft
from lexweave.review.ledger import Ledger
from lexweave.review.proposed import ENTRIES, Proposed
from lexweave.review.records import ACCEPTED, DEFERRED, PENDING, REJECTED, VERDICTS, Decision, encode
from lexweave.review.state import State
from lexweave.store.snapshot import Snapshot

VERBS = {"accept": ACCEPTED, "reject": REJECTED, "defer": DEFERRED, "reopen": PENDING}


@dataclass(frozen=True)
class Verdict:
    """What to do with one item. `revision` is the one that the reviewer saw; None overwrites whatever is there."""

    key: str
    status: str  # "accepted", "rejected", "deferred", or "pending" to reopen it; the verbs do too
    edit: Edit = field(default_factory=Edit)
    revision: int | None = None
    note: str = ""
    origin: str = ""  # such as a file and a line, for messages


Plan = Callable[[State], Iterable[tuple[Verdict, Decision | None]]]  # each verdict with the entry, if it is by hand


class Desk:
    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot = snapshot
        self._state: State | None = None
        self._stamp: object = None
        self._updating, self._writing = Lock(), Lock()

    @staticmethod
    def of(snapshot: Snapshot) -> "Desk":
        return snapshot.keep("desk", lambda: Desk(snapshot))

    def state(self) -> State:
        """The present, with whatever other threads and processes have decided or proposed."""
        with self._updating:
            proposals = self._proposals()
            with store.reading(self.snapshot.root) as database:
                ledger = (self._state.ledger if self._state else Ledger()).updated(database)
            self._state = self._laid(self._state, proposals, ledger)
            return self._state

    def decide(self, plan: Plan, author: str | None, note: str) -> Action | None:
        """Record a plan as one action, wholly or not at all. None if it changes nothing."""

        def write(database: sqlite3.Connection, state: State) -> Action | None:
            decided = _decided(state, list(plan(state)), note)
            drafts = [Draft(key, encode(new) if new else None, remark) for key, new, remark in decided]
            return journal.append(database, drafts, _summary(decided), author, note) if drafts else None

        return self._write(write)

    def undo(self, number: int | None, author: str | None, note: str) -> Action:
        def write(database: sqlite3.Connection, _: State) -> Action:
            action, drafts = journal.reversal(database, number, author)
            return journal.append(
                database, drafts, f"undid step {action.id}: {action.summary}", author, note, action.id
            )

        action = self._write(write)
        assert action
        return action

    def _write(self, write: Callable[[sqlite3.Connection, State], Action | None]) -> Action | None:
        with self._writing:
            state = self.state()  # most of the reading is done before other processes are kept waiting
            with store.writing(self.snapshot.root) as database:
                before = self._laid(state, state.proposed, state.ledger.updated(database))
                action = write(database, before)
                after = self._laid(before, before.proposed, before.ledger.updated(database))
                for key, cycle in after.growth.cycles.items():
                    if key not in before.growth.cycles:
                        raise DecisionError(f"That would make {cycle}. Nothing was saved: choose another place.")
            with self._updating:
                if self._state and self._state.proposed is after.proposed:
                    self._state = after
            return action

    def _proposals(self) -> Proposed:
        if self._state and self._stamp == stamp(self.snapshot):
            return self._state.proposed
        while True:  # until the table and its wordnet are of one run
            before = stamp(self.snapshot)
            proposals = Proposed(read_proposals(self.snapshot), Base(base_wordnet(self.snapshot)))
            if before == stamp(self.snapshot):
                self._state, self._stamp = None, before
                return proposals

    def _laid(self, earlier: State | None, proposals: Proposed, ledger: Ledger) -> State:
        if earlier and earlier.ledger is ledger:
            return earlier
        accepted = ledger.accepted()
        growth = earlier.growth.following(accepted) if earlier else Growth(proposals.base, accepted)
        return State(self.snapshot, proposals, ledger, growth)


def _decided(
    state: State, plan: Sequence[tuple[Verdict, Decision | None]], note: str
) -> list[tuple[str, Decision | None, str]]:
    """Each subject that changes, with its new decision and its own note."""
    keys = []
    for verdict, entry in plan:
        with _located(verdict):
            keys.append(entry.key if entry else state.subject(verdict.key))
    places, ledger = state.places(keys), state.ledger
    found: dict[str, tuple[Decision | None, str]] = {}
    changed = []
    starts = [
        (entry or ledger.decisions.get(key) or proposed(places[key], PENDING), verdict)
        for key, (verdict, entry) in zip(keys, plan, strict=True)
    ]
    coming = _coming(starts) if len(plan) > 1 else {}
    for key, (start, verdict) in zip(keys, starts, strict=True):
        old, change = ledger.decisions.get(key), ledger.changes.get(key)
        with _located(verdict):
            new = _after(state, start, verdict, places[key], coming)
            if key in found and found[key][0] != new:
                raise DecisionError(f"“{start.lemma}” is decided twice, in different ways. Keep one.")
            remark = " ".join((verdict.note or (note if len(plan) == 1 else "")).split())
            # To repeat what stands is no conflict, so a sheet or a request may safely come twice.
            if key not in found and (new != old or (old and change and remark and remark != change.note)):
                journal.require_revision(change, verdict.revision, f"“{start.lemma}”")
                changed.append(key)
        found.setdefault(key, (new, verdict.note))
    return [(key, *found[key]) for key in changed]


def _coming(starts: Iterable[tuple[Decision, Verdict]]) -> dict[str, SynsetView]:
    """The entries that a step accepts, by lower-case lemma: its other entries may be placed at them."""
    views = (
        SynsetView(start.concept, None, start.pos, (verdict.edit.lemma or start.lemma,), None, True, start.key)
        for start, verdict in starts
        if start.kind in ENTRIES and VERBS.get(verdict.status, verdict.status) == ACCEPTED
    )
    return {view.name.lower(): view for view in views}


def _after(
    state: State, start: Decision, verdict: Verdict, rows: Sequence[Row], coming: Mapping[str, SynsetView]
) -> Decision | None:
    status = VERBS.get(verdict.status, verdict.status)
    if status not in VERDICTS:
        raise DecisionError(f"{verdict.status[:50]!r} is not a decision. Choose one of: {', '.join(VERBS)}.")
    if status == PENDING:
        if not rows:
            raise DecisionError(f"“{start.lemma}” is not proposed, so reopening would lose it. Defer or reject it.")
        return None
    decision = edited(replace(start, status=status), verdict.edit, rows, state.growth, coming)
    return decision if decision.wordnet else replace(decision, wordnet=state.growth.base.specifier)


@contextmanager
def _located(verdict: Verdict) -> Iterator[None]:
    try:
        yield
    except DecisionError as error:
        if verdict.origin:
            raise type(error)(f"{verdict.origin}: {error}") from error
        raise


def _summary(decided: Sequence[tuple[str, Decision | None, str]]) -> str:
    if len(decided) > 1:
        counts = Counter(decision.status if decision else "reopened" for _, decision, _ in decided)
        return ", ".join(f"{status} {count:,}" for status, count in counts.items())
    key, decision, _ = decided[0]
    if decision is None:
        return f"reopened {key.split('|')[1]}"
    links = "; ".join(f"{link.relation}: {link.target}" for link in decision.links)
    return f"{decision.status} {', '.join((decision.lemma, *decision.labels[:3]))}" + (f" ({links})" if links else "")
