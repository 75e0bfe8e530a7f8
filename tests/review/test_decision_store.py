import random
import shutil
import sqlite3
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from hypothesis import given
from hypothesis import strategies as st

import lexweave
from lexweave.api.review import Edit, Filter
from lexweave.errors import ConflictError, ProjectError
from lexweave.review import journal, store
from lexweave.review.ledger import Ledger

HERON = "new word|heron|NOUN"
# Writes steps of three changes, and prints the number of each once it is saved.
WRITER = """
import sys
from pathlib import Path
from lexweave.review import journal, store
for step in range(int(sys.argv[3])):
    with store.writing(Path(sys.argv[1])) as database:
        drafts = [journal.Draft(f"{sys.argv[2]}-{step}-{n}", "x" * 9000) for n in range(3)]
        action = journal.append(database, drafts, "a step", sys.argv[2])
    print(action.id, flush=True)
"""
REVIEWER = """
import sys, lexweave
project = lexweave.open(sys.argv[1])
project.queue()
print("ready", flush=True)
input()
for number in range(25):
    project.add_entry(f"{sys.argv[2]} {number}", author=sys.argv[2])
"""


def start(script, *arguments):
    command = [sys.executable, "-c", script, *map(str, arguments)]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8")


def test_kills_at_random_moments_lose_nothing(tmp_path):
    choose, confirmed = random.Random(1), set()
    for number in range(10):
        with start(WRITER, tmp_path, number, 10**6) as process:
            first = process.stdout.readline() if number else ""  # the first kill may hit the file's creation
            time.sleep(choose.uniform(0, 0.05))
            process.kill()
            confirmed |= {int(line) for line in (first + process.stdout.read()).split("\n")[:-1]}
        with store.reading(tmp_path) as database:
            steps = journal.history(database, None, None, 0, None)
            assert database.execute("PRAGMA integrity_check").fetchone() == ("ok",)
        assert confirmed <= {step.id for step in steps}
        assert all(step.changes == 3 for step in steps)
    assert len(confirmed) >= 9


def test_two_processes_at_once_lose_nothing(project):
    with start(REVIEWER, project.path, "Ann") as ann, start(REVIEWER, project.path, "Bo") as bo:
        assert [process.stdout.readline() for process in (ann, bo)] == ["ready\n"] * 2
        for process in ann, bo:
            print(file=process.stdin, flush=True)
    assert (ann.returncode, bo.returncode) == (0, 0)
    assert project.queue(Filter(status="accepted")).total == len(project.history(limit=None)) == 50


def test_of_threads_that_edit_one_item_one_wins(project):
    def edit(number):
        project.add_entry(f"word {number}")
        try:
            return project.decide(HERON, "accept", Edit(definition=f"bird {number}"), revision=0)
        except ConflictError:
            return None

    with ThreadPoolExecutor(8) as pool:
        assert sum(action is not None for action in pool.map(edit, range(16))) == 1
    assert project.queue(Filter(status="accepted")).total == 17


def test_the_history_cannot_be_rewritten(project):
    project.decide(HERON, "accept")
    with closing(sqlite3.connect(project.path / store.NAME)) as database:
        for statement in "DELETE FROM changes", "UPDATE actions SET author = 'x'":
            with pytest.raises(sqlite3.IntegrityError, match="append-only"):
                database.execute(statement)


def test_an_older_file_is_read_as_it_is_and_migrated_by_a_write(project, monkeypatch):
    project.decide(HERON, "accept")
    path = project.path / store.NAME
    before = path.read_bytes()
    monkeypatch.setattr(store, "MIGRATIONS", [*store.MIGRATIONS, ("CREATE TABLE later (x)",)])
    assert lexweave.open(project.path).proposal(HERON).status == "accepted"
    assert path.read_bytes() == before
    project.add_entry("egret")
    with store.reading(project.path) as database:
        assert database.execute("SELECT count(*) FROM later").fetchone() == (0,)
    monkeypatch.undo()
    newer = path.read_bytes()
    for use in project.queue, lambda: project.add_entry("ibis"):
        with pytest.raises(ProjectError, match="newer lexweave"):
            use()
    assert path.read_bytes() == newer


def test_a_decision_of_the_first_format_stays_readable(tmp_path):
    state = (
        '{"key":"concept|a|NOUN","kind":"concept","status":"accepted","word":"a","pos":"NOUN","lemma":"A","labels":'
        '["b"],"links":[{"relation":"hypernym","target":{"id":null,"ili":null,"lemmas":["c"]}}],"source":null,'
        '"definition":{"text":"d","source":"e"},"examples":[],"members":[],"confidence":0.5,"frequency":3,"wordnet":null}'
    )
    with closing(sqlite3.connect(tmp_path / store.NAME)) as database, database:
        database.executescript(";".join(store.MIGRATIONS[0]) + "; PRAGMA user_version = 1")
        database.execute("INSERT INTO actions VALUES (1, '2027-01-01', 'Ann', 'accepted A', '', NULL)")
        database.execute("INSERT INTO changes VALUES (1, 1, 'concept|a|NOUN', ?, '')", (state,))
    with store.reading(tmp_path) as database:
        (decision,) = Ledger().updated(database).accepted()
    assert (decision.concept, decision.labels, decision.definition.source) == ("c8aefd2c5be18", ("b",), "e")


def test_a_damaged_file_is_left_alone(project):
    (project.path / store.NAME).write_bytes(b"not a database" * 100)
    with pytest.raises(ProjectError, match="damaged"):
        project.decide(HERON, "accept")
    assert (project.path / store.NAME).read_bytes() == b"not a database" * 100


def test_a_read_only_project_answers_and_refuses_to_write(project, monkeypatch):
    assert project.queue().total == 5
    assert not (project.path / store.NAME).exists()
    project.decide(HERON, "accept")
    # Permissions do not bind an administrator, so the file is opened as SQLite opens a protected one.
    connect, uri = sqlite3.connect, f"{(project.path / store.NAME).as_uri()}?mode=ro"
    monkeypatch.setattr(sqlite3, "connect", lambda _, **options: connect(uri, uri=True, **options))
    assert lexweave.open(project.path).queue().progress.accepted == 1
    with pytest.raises(ProjectError, match="can be written"):
        project.decide(HERON, "reject")


def test_a_file_restored_from_a_copy_is_noticed(project, tmp_path):
    project.decide(HERON, "accept")
    shutil.copy(project.path / store.NAME, tmp_path / "copy")
    project.decide(HERON, "reject")
    shutil.copy(tmp_path / "copy", project.path / store.NAME)
    assert project.proposal(HERON).status == "accepted"


@given(st.lists(st.none() | st.dictionaries(st.sampled_from("abc"), st.sampled_from([None, "1", "2"]), min_size=1)))
def test_undo_behaves_as_a_stack(tmp_path_factory, steps):
    states = [dict.fromkeys("abc")]
    with store.reading(tmp_path_factory.getbasetemp()) as database:
        for step in steps:
            if step:
                journal.append(database, [journal.Draft(*item) for item in step.items()], "", "Ann")
                states.append(states[-1] | step)
            elif len(states) > 1:
                action, drafts = journal.reversal(database, None, "Ann")
                journal.append(database, drafts, "", "Ann", undoes=action.id)
                states.pop()
            assert {name: getattr(journal.latest(database, name), "state", None) for name in "abc"} == states[-1]
