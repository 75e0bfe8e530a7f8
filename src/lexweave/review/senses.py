"""Decisions about a word's senses: a list of edits, replayed over whatever senses the latest build found."""

import sqlite3
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import chain, zip_longest

import orjson

from lexweave.errors import DecisionError
from lexweave.review import journal
from lexweave.review.editing import KEPT_MEMBERS
from lexweave.review.ledger import SENSES
from lexweave.review.overlap import closest
from lexweave.review.text import checked
from lexweave.senses.records import SenseRecord

RENAME, MERGE, SPLIT, DROP, PRUNE = ACTIONS = "rename", "merge", "split", "drop", "prune"


@dataclass(frozen=True)
class SenseEdit:
    action: str
    senses: Sequence[Sequence[str]]  # each by its first members
    label: str | None = None
    members: Sequence[str] = ()  # to split off, or to prune

    def __str__(self) -> str:
        names = " and ".join(f"[{', '.join(members[:3])}]" for members in self.senses)
        members = f" {', '.join(self.members)} from" if self.members else ""
        return f"{self.action}{members} {names}" + (f" as “{self.label}”" if self.label else "")


def subject(word: str, pos: str) -> str:
    return f"{SENSES}{word}|{pos}"


def stored(change: journal.Change | None) -> list[SenseEdit]:
    return [SenseEdit(**fields) for fields in orjson.loads(change.state)] if change and change.state else []


def all_stored(database: sqlite3.Connection) -> dict[tuple[str, str], list[SenseEdit]]:
    """The edits of every word and part of speech that has any."""
    found = {}
    for name in journal.subjects(database, SENSES):
        if edits := stored(journal.latest(database, name)):
            word, _, pos = name.removeprefix(SENSES).rpartition("|")
            found[word, pos] = edits
    return found


def replayed(built: Sequence[SenseRecord], edits: Sequence[SenseEdit]) -> tuple[list[SenseRecord], list[bool]]:
    """The senses as edited and numbered anew, and for each edit whether it found its senses."""
    senses, attached = list(built), []
    for edit in edits:
        found = [closest(members, [sense.members for sense in senses]) for members in edit.senses]
        places = sorted({place for place in found if place is not None})
        results = _applied(edit, [senses[place] for place in places]) if places else None
        attached.append(results is not None and None not in found)
        if results is not None:
            senses = [
                *senses[: places[0]],
                *results,
                *(s for n, s in enumerate(senses) if n > places[0] and n not in places),
            ]
            senses.sort(key=lambda sense: -1 if sense.share is None else sense.share, reverse=True)
    return [replace(sense, number=number) for number, sense in enumerate(senses, 1)], attached


def _applied(edit: SenseEdit, senses: list[SenseRecord]) -> list[SenseRecord] | None:
    first = senses[0]
    if edit.action == DROP:
        return []
    if edit.action == RENAME:
        return [replace(first, label=edit.label or first.label)]
    if edit.action == MERGE:
        in_turn = chain.from_iterable(zip_longest(*(sense.members for sense in senses)))
        shares = [sense.share for sense in senses if sense.share is not None]
        members, share = tuple(dict.fromkeys(filter(None, in_turn))), round(sum(shares), 4) if shares else None
        parts = tuple(sorted(part for sense in senses for part in sense.parts))
        return [replace(first, label=edit.label or first.label, members=members, share=share, parts=parts)]
    taken = tuple(member for member in first.members if member in edit.members)
    kept = tuple(member for member in first.members if member not in edit.members)
    if not kept:
        return [] if edit.action == PRUNE else [replace(first, label=edit.label or first.label)]
    rest = replace(first, members=kept, label=kept[0] if first.label in taken else first.label)
    if edit.action == PRUNE:
        return [rest]
    return [rest, SenseRecord(0, edit.label or taken[0], taken, None, None, ())] if taken else None


def new_edit(
    senses: Sequence[SenseRecord], action: str, numbers: Sequence[int], label: str | None, members: Sequence[str]
) -> SenseEdit:
    """An edit of senses as they are now numbered."""
    if action not in ACTIONS:
        raise DecisionError(f"Cannot {action[:50]!r} a sense. Choose one of: {', '.join(ACTIONS)}.")
    if unknown := [number for number in numbers if not 1 <= number <= len(senses)]:
        raise DecisionError(f"The word has no sense {unknown[0]}: it has {len(senses)}.")
    chosen = [senses[number - 1] for number in sorted(set(numbers))]
    if len(chosen) < 2 if action == MERGE else len(chosen) != 1:
        raise DecisionError(f"To {action}, give {'two senses or more' if action == MERGE else 'one sense'}.")
    label = checked(label or "", "label") or None
    if action == RENAME and not label:
        raise DecisionError("The label is empty. Give one.")
    if bool(members) != (action in (SPLIT, PRUNE)):
        raise DecisionError(f"To {action}, name {'no' if members else 'some'} members.")
    if strangers := [member for member in members if member not in chosen[0].members]:
        raise DecisionError(f"{strangers[0][:100]!r} is not a member of sense {chosen[0].number}. Spell it as shown.")
    if members and set(members) == set(chosen[0].members):
        raise DecisionError("That would leave the sense empty. Rename it or drop it instead.")
    return SenseEdit(action, [sense.members[:KEPT_MEMBERS] for sense in chosen], label, list(dict.fromkeys(members)))
