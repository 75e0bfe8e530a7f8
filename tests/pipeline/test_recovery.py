"""Whatever stops a build, nothing is lost, and the next build gives the same result."""

import errno
import json
import os
import random
import select
import shutil
import signal
import subprocess
import sys
import time
from contextlib import suppress
from functools import partial

import numpy as np
import pytest
from filelock import FileLock
from project_tables import files_of, tables_of

import lexweave
from lexweave.errors import InputError, ProjectError
from lexweave.readers.sources import Source

posix = pytest.mark.skipif(not hasattr(os, "fork"), reason="needs POSIX processes and signals")

# Starts each build by forking, so that twenty of them do not each pay for importing the libraries.
BUILDER = """
import json, os, sys
import lexweave.api.building, numba
for line in sys.stdin:
    if not (child := os.fork()):
        print(os.getpid(), flush=True)
        lexweave.build(*json.loads(line), workers=2)
        os._exit(0)
    print(os.waitpid(child, 0)[1], flush=True)
"""


@pytest.fixture(scope="module")
def builder():
    """Runs a build in a process of its own, and kills it after `kill_after` seconds. Gives whether it was killed."""
    with subprocess.Popen(
        [sys.executable, "-c", BUILDER], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as parent:

        def build(root, inputs, kill_after=None):
            print(json.dumps([str(root), list(map(str, inputs))]), file=parent.stdin, flush=True)
            child = int(parent.stdout.readline())
            if kill_after is not None and not select.select([parent.stdout], [], [], kill_after)[0]:
                with suppress(ProcessLookupError):
                    os.kill(child, signal.SIGKILL)
            status = int(parent.stdout.readline())
            assert status in (0, signal.SIGKILL)
            return status != 0

        yield build


@posix
@pytest.mark.slow
def test_kills_at_twenty_moments_lose_nothing(builder, parts, whole, tmp_path):
    """Ten kills follow each other in a first build and ten in a rebuild, each resuming what the last one left."""
    root, moments, started = tmp_path / "project", random.Random(0), time.monotonic()
    builder(tmp_path / "plain", parts[:2])
    duration, first = time.monotonic() - started, tables_of(tmp_path / "plain")

    kills = sum(builder(root, parts[:2], moments.uniform(0, 0.5) * duration) for _ in range(10))
    lexweave.build(root, parts[:2])
    assert tables_of(root) == first

    lexweave.open(root).decide_pair("mouse", "rat", "rejected")
    history = lexweave.open(root).history()
    for _ in range(10):
        kills += builder(root, parts, moments.uniform(0, 0.5) * duration)
        assert tables_of(root) in (first, whole)
        assert lexweave.open(root).history() == history != []
    project = lexweave.build(root, parts)
    assert kills >= 4 and tables_of(root) == whole and not project.check()
    assert not list(root.rglob(".*")) and not (root / "work").exists()


@posix
def test_an_interrupt_stops_the_command(tmp_path):
    command = [sys.executable, "-m", "lexweave", "build", tmp_path / "project", "-"]
    # A background job ignores interrupts, and its children would inherit that.
    heed = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stderr=subprocess.PIPE, text=True, start_new_session=True, preexec_fn=heed
    ) as process:
        while not (tmp_path / "project" / "text").exists() and process.poll() is None:
            time.sleep(0.02)
        process.send_signal(signal.SIGINT)
        assert process.wait(60) == 130
        assert "Traceback" not in process.stderr.read()
    with pytest.raises(ProcessLookupError):
        os.killpg(process.pid, 0)


def test_a_full_disk_is_named_and_loses_nothing(toy_copy, parts, monkeypatch):
    before = tables_of(toy_copy.path)

    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(np, "save", full)
    with pytest.raises(ProjectError, match="is full"):
        lexweave.build(toy_copy.path, parts[1])
    assert tables_of(toy_copy.path) == before and not toy_copy.check()


def test_an_input_that_changes_while_it_is_read_is_refused(toy_copy, tmp_path, monkeypatch):
    before, path, fingerprint = files_of(toy_copy.path), tmp_path / "growing.txt", Source.fingerprint
    path.write_text("The cats sleep.\n", encoding="utf-8")

    def then_append(source):
        value = fingerprint(source)
        with path.open("a", encoding="utf-8") as file:
            file.write("The dogs bark.\n")
        return value

    monkeypatch.setattr(Source, "fingerprint", then_append)
    with pytest.raises(InputError, match="changed"):
        lexweave.build(toy_copy.path, path)
    assert files_of(toy_copy.path) == before


@pytest.mark.parametrize("pattern", ["tables/senses-*/senses.parquet", "text/*/tokens.npy"])
def test_damage_is_found_and_repaired(toy, toy_copy, run, pattern):
    (damaged := next(toy_copy.path.glob(pattern))).write_bytes(b"PAR1 nonsense")
    code, _, message = run("senses", toy_copy.path, "mouse")
    assert code and "lexweave check" in message
    code, report, _ = run("check", toy_copy.path)
    assert code and damaged.name in report and "lexweave build" in report
    assert not lexweave.build(toy_copy.path).check()
    assert tables_of(toy_copy.path) == tables_of(toy.path)


def test_a_second_build_is_refused(toy_copy, parts):
    with FileLock(toy_copy.path / "build.lock"), pytest.raises(ProjectError, match="Another build"):
        lexweave.build(toy_copy.path, parts[1])


def test_a_folder_that_is_no_project_is_never_written_to(parts, tmp_path):
    (tmp_path / "notes.txt").write_text("mine", encoding="utf-8")
    with pytest.raises(ProjectError, match="not a lexweave project"):
        lexweave.build(tmp_path, parts)
    assert [path.name for path in tmp_path.iterdir()] == ["notes.txt"]


def set_format(root, **numbers):
    manifest = root / "lexweave.json"
    manifest.write_text(json.dumps(json.loads(manifest.read_bytes()) | numbers), encoding="utf-8")


def test_a_newer_format_is_refused_untouched(toy_copy, parts):
    set_format(toy_copy.path, format=99)
    before = files_of(toy_copy.path)
    for attempt in lexweave.open, lambda path: lexweave.build(path, parts):
        with pytest.raises(ProjectError, match="newer lexweave"):
            attempt(toy_copy.path)
    assert files_of(toy_copy.path) == before


def test_older_tables_are_computed_again_unasked(toy, toy_copy):
    set_format(toy_copy.path, tables_format=0)
    shutil.rmtree(toy_copy.path / "tables")
    assert tables_of(toy_copy.path) == tables_of(toy.path)
