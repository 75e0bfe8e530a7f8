"""The append-only history.

An *action* is one step by one person. It makes one *change* or many, each of which gives a *subject* a new state as
JSON, or none. A subject's *revision* is the number of its latest change, and 0 until it has one.
"""

import getpass
import os
import sqlite3
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import NamedTuple

from lexweave.errors import ConflictError, DecisionError
from lexweave.review.text import LONGEST_NAME, LONGEST_TEXT, checked

AUTHOR_VARIABLE = "LEXWEAVE_AUTHOR"
_CHANGES = """SELECT changes.id, subject, state, author, time, coalesce(nullif(changes.note, ''), actions.note)
    FROM changes JOIN actions ON actions.id = action"""
_ACTIONS = """SELECT id, time, author, summary, note, (SELECT count(*) FROM changes WHERE action = a.id), undoes,
    EXISTS (SELECT 1 FROM actions WHERE undoes = a.id) FROM actions a"""


class Change(NamedTuple):
    revision: int
    subject: str
    state: str | None
    author: str
    time: str
    note: str


class Draft(NamedTuple):
    """A change that is yet to be written."""

    subject: str
    state: str | None
    note: str = ""


@dataclass(frozen=True)
class Action:
    """One step of the history, which is undone as a whole."""

    id: int
    time: str  # ISO 8601, in UTC
    author: str
    summary: str
    note: str
    changes: int
    undoes: int | None
    undone: bool


def author_name(given: str | None) -> str:
    """The name given, or else `$LEXWEAVE_AUTHOR`, or else the login name."""
    try:
        name = given or os.environ.get(AUTHOR_VARIABLE) or getpass.getuser()
    except (OSError, KeyError, ImportError):
        name = ""
    return checked(name, "author's name", LONGEST_NAME) or "anonymous"


def append(
    database: sqlite3.Connection,
    drafts: Iterable[Draft],
    summary: str,
    author: str | None,
    note: str = "",
    undoes: int | None = None,
) -> Action:
    time = datetime.now(UTC).isoformat(timespec="milliseconds")
    action = database.execute(
        "INSERT INTO actions VALUES (NULL, ?, ?, ?, ?, ?)",
        (time, author_name(author), summary, checked(note, "note", LONGEST_TEXT), undoes),
    ).lastrowid
    rows = ((action, draft.subject, draft.state, checked(draft.note, "note", LONGEST_TEXT)) for draft in drafts)
    database.executemany("INSERT INTO changes VALUES (NULL, ?, ?, ?, ?)", rows)
    return _actions(database, "WHERE id = ?", action)[0]


def changes_from(database: sqlite3.Connection, revision: int) -> Iterator[Change]:
    return map(Change._make, database.execute(f"{_CHANGES} WHERE changes.id >= ? ORDER BY changes.id", (revision,)))


def latest(database: sqlite3.Connection, subject: str, before: int = 2**62) -> Change | None:
    query = f"{_CHANGES} WHERE subject = ? AND changes.id < ? ORDER BY changes.id DESC LIMIT 1"
    row = database.execute(query, (subject, before)).fetchone()
    return row and Change(*row)


def subjects(database: sqlite3.Connection, prefix: str) -> list[str]:
    query = "SELECT DISTINCT subject FROM changes WHERE subject >= ? AND subject < ? ORDER BY subject"
    return [row[0] for row in database.execute(query, (prefix, prefix + "\U0010ffff"))]


def require_revision(change: Change | None, expected: int | None, name: str) -> None:
    """Refuse to go on if the subject has changed since the caller read it."""
    if expected is not None and expected != (change.revision if change else 0):
        by = f" by {change.author} at {change.time[:19]}" if change else ""
        raise ConflictError(f"{name} was changed{by}, after you read it. Nothing was saved: read it again and decide.")


def history(
    database: sqlite3.Connection, subject: str | None, author: str | None, offset: int, limit: int | None
) -> list[Action]:
    """Actions, the latest first. The history of one subject has the notes that were made on it alone."""
    about = "AND id IN (SELECT action FROM changes WHERE subject = ?2)" if subject else ""
    clause = f"WHERE (?1 IS NULL OR author = ?1) {about} ORDER BY id DESC LIMIT ?3 OFFSET ?4"
    actions = _actions(database, clause, author, subject, -1 if limit is None else limit, offset)
    notes = dict(database.execute("SELECT action, note FROM changes WHERE subject = ? AND note != ''", (subject,)))
    return [Action(**vars(action) | {"note": notes.get(action.id, action.note)}) for action in actions]


def reversal(database: sqlite3.Connection, number: int | None, author: str | None) -> tuple[Action, list[Draft]]:
    """An action, by default the author's latest that still stands, and the changes that take it back."""
    if number is None:
        standing = "undoes IS NULL AND NOT EXISTS (SELECT 1 FROM actions WHERE undoes = a.id)"
        found = _actions(database, f"WHERE author = ? AND {standing} ORDER BY id DESC LIMIT 1", author_name(author))
        if not found:
            raise DecisionError(f"{author_name(author)} has nothing to undo. To undo another's step, give its number.")
    elif not (found := _actions(database, "WHERE id = ?", number if abs(number) < 2**62 else 0)):
        raise DecisionError(f"The history has no step {number}. Look its number up there.")
    action = found[0]
    if action.undone or action.undoes:
        raise DecisionError(f"Step {action.id} is {'undone already' if action.undone else 'an undo'}. Decide anew.")
    drafts = []
    for change in map(Change._make, database.execute(f"{_CHANGES} WHERE action = ?", (action.id,)).fetchall()):
        now, earlier = latest(database, change.subject), latest(database, change.subject, change.revision)
        if now and now.state != change.state:
            raise ConflictError(
                f"Cannot undo step {action.id}: {now.author} has since changed {change.subject}. Undo that first."
            )
        drafts.append(Draft(change.subject, earlier.state if earlier else None))
    return action, drafts


def _actions(database: sqlite3.Connection, clause: str, *values: object) -> list[Action]:
    rows = database.execute(f"{_ACTIONS} {clause}", values)
    return [Action(*row[:-1], undone=bool(row[-1])) for row in rows]  # type: ignore[misc]
