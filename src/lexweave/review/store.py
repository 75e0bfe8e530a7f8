"""The file `decisions.sqlite`: its schema, its migrations, and transactions on it.

It uses a rollback journal, which unlike a write-ahead log leaves one file to copy, and works on read-only folders.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from lexweave.errors import ProjectError

NAME = "decisions.sqlite"
_PATIENCE = 60  # seconds to wait for another writer

# Step n leads from version n to n + 1, which SQLite keeps as `user_version`. A released step never changes.
MIGRATIONS: list[tuple[str, ...]] = [
    (
        """CREATE TABLE actions (
            id INTEGER PRIMARY KEY, time TEXT NOT NULL, author TEXT NOT NULL, summary TEXT NOT NULL,
            note TEXT NOT NULL, undoes INTEGER UNIQUE REFERENCES actions)""",
        """CREATE TABLE changes (
            id INTEGER PRIMARY KEY, action INTEGER NOT NULL REFERENCES actions, subject TEXT NOT NULL,
            state TEXT, note TEXT NOT NULL)""",
        "CREATE INDEX changes_by_subject ON changes (subject, id)",
        "CREATE INDEX changes_by_action ON changes (action)",
        *(
            f"CREATE TRIGGER no_{verb.lower()}_in_{table} BEFORE {verb} ON {table} "
            "BEGIN SELECT RAISE(ABORT, 'the history is append-only'); END"
            for table in ("actions", "changes")
            for verb in ("UPDATE", "DELETE")
        ),
    ),
]


@contextmanager
def reading(root: Path) -> Iterator[sqlite3.Connection]:
    """One consistent view of the decisions. A missing or older file is migrated in memory only."""
    path = root / NAME
    with _explained(path), closing(_connect(path if path.exists() else ":memory:")) as database:
        database.execute("BEGIN")
        if _version(database, path) == len(MIGRATIONS):
            yield database
            return
        with closing(_connect(":memory:")) as copy:
            database.backup(copy)
            _migrate(copy, path)
            yield copy


@contextmanager
def writing(root: Path) -> Iterator[sqlite3.Connection]:
    """A transaction that no other writer shares. It is on disk when the block ends, and void if the block fails."""
    path = root / NAME
    with _explained(path), closing(_connect(path)) as database:
        database.execute("PRAGMA synchronous = EXTRA")
        database.execute("PRAGMA fullfsync = ON")
        database.execute("BEGIN IMMEDIATE")
        _migrate(database, path)
        yield database
        database.execute("COMMIT")


def _connect(path: Path | str) -> sqlite3.Connection:
    return sqlite3.connect(path, timeout=_PATIENCE, isolation_level=None)


def _version(database: sqlite3.Connection, path: Path) -> int:
    version: int = database.execute("PRAGMA user_version").fetchone()[0]
    if version > len(MIGRATIONS):
        raise ProjectError(f"{path} was written by a newer lexweave and is left untouched. Upgrade lexweave.")
    if not version and database.execute("SELECT 1 FROM sqlite_master").fetchone():
        raise ProjectError(f"{path} is another program's database and is left untouched. Move it out of the project.")
    return version


def _migrate(database: sqlite3.Connection, path: Path) -> None:
    for version in range(_version(database, path), len(MIGRATIONS)):
        for statement in MIGRATIONS[version]:
            database.execute(statement)
        database.execute(f"PRAGMA user_version = {version + 1}")


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except sqlite3.OperationalError as error:
        raise ProjectError(
            f"Cannot use {path} ({error}); nothing was changed. Check that the folder can be written, that the disk "
            "has room, and that no other program holds the file."
        ) from error
    except sqlite3.DatabaseError as error:
        raise ProjectError(f"{path} is damaged ({error}). Run: lexweave check {path.parent}") from error
