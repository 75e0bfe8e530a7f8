"""However a project came about, the same text gives the same tables."""

import shutil
import socket
import subprocess
import sys
import threading
import time
from contextlib import ExitStack

import pytest
from project_tables import tables_of

import lexweave
from lexweave.pipeline import build
from lexweave.pipeline.build import Request, Resources, run_build
from lexweave.readers.sources import find_sources
from lexweave.tagging.taggers import TrainedTagger


def test_workers_file_order_shard_size_and_memory_change_nothing(parts, whole, tmp_path, monkeypatch):
    monkeypatch.setattr(Resources, "task_bytes", lambda self, workers: 300_000)
    run_build(tmp_path / "project", Request(find_sources(parts[::-1])), Resources(2, shard_characters=20_000))
    assert len(lexweave.open(tmp_path / "project").snapshot.manifest.shards) > 3
    assert tables_of(tmp_path / "project") == whole


def test_a_compound_is_spelt_alike_whichever_occurrence_comes_first(tmp_path):
    texts = [f"Short stature is seen in {n} cases." for n in range(9)] + [
        f"Case {n} has Short stature." for n in range(5)
    ]
    texts += [f"The cat number {n} sleeps, and a dog eats well in the garden every day." for n in range(300)]
    first, second = (lexweave.build(tmp_path / str(step), texts=texts[::step]).table("words") for step in (1, -1))
    assert first.rows() == second.rows() and "short stature" in first["word"].str.to_lowercase()


def test_adding_a_file_tags_only_that_file(parts, whole, tmp_path, monkeypatch):
    lexweave.build(tmp_path / "project", parts[:2])
    tagged, tag = [], TrainedTagger.tag
    monkeypatch.setattr(TrainedTagger, "tag", lambda self, batch: tagged.extend(batch) or tag(self, batch))
    lexweave.build(tmp_path / "project", parts)
    assert {document.source for document in tagged} == {str(parts[2])}
    assert tables_of(tmp_path / "project") == whole


def test_an_input_is_removed_and_replaced_after_the_project_has_moved(parts, whole, tmp_path):
    extra, changing = tmp_path / "extra.txt", tmp_path / "changing.jsonl"
    extra.write_text("Zebras, lions and tigers sleep.", encoding="utf-8")
    changing.write_text('{"text": "Walruses swim."}', encoding="utf-8")
    lexweave.build(tmp_path / "project", [*parts[:2], extra, changing])
    moved = shutil.move(tmp_path / "project", tmp_path / "moved")
    extra.unlink()
    shutil.copy(parts[2], changing)
    lexweave.build(moved, changing, remove="extra.txt")
    assert tables_of(moved) == whole


def test_a_setting_redoes_only_what_depends_on_it(toy_copy):
    before = toy_copy.snapshot.manifest
    lexweave.build(toy_copy.path, min_count=50)
    after = toy_copy.snapshot.manifest
    assert (after.shards, after.stages["repeats"]) == (before.shards, before.stages["repeats"])
    assert after.stages["senses"] != before.stages["senses"] and toy_copy.info()["min_count"] == 50


@pytest.mark.parametrize("memory", ["lots", "10MB"])
def test_a_memory_bound_that_cannot_work_is_refused(parts, tmp_path, memory):
    with pytest.raises(lexweave.LexweaveError, match="such as 4GB"):
        build.run_build(tmp_path / "project", Request(find_sources(parts)), Resources(memory=memory))
    assert not (tmp_path / "project").exists()


@pytest.mark.slow
def test_a_cluster_gives_the_same_tables_even_if_a_worker_is_killed(parts, whole, tmp_path):
    distributed = pytest.importorskip("distributed")
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    address, root = f"tcp://127.0.0.1:{port}", tmp_path / "project"
    with ExitStack() as stack:

        def start(*arguments):
            options = "--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"
            command = [sys.executable, "-m", "dask", *arguments, *options]
            process = stack.enter_context(subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.DEVNULL))
            stack.callback(process.kill)
            return process

        start("scheduler", "--port", str(port))
        workers = [start("worker", address, "--nthreads", "1", "--no-nanny") for _ in range(2)]
        with distributed.Client(address, timeout=120) as client:
            client.wait_for_workers(2, timeout=120)
        ended = threading.Event()

        def kill_midway():
            while not any(root.glob("work/thesaurus-*/*")) and not ended.is_set():
                time.sleep(0.005)
            workers[0].kill()

        killer = threading.Thread(target=kill_midway)
        killer.start()
        try:
            run_build(root, Request(find_sources(parts)), Resources(cluster=address, shard_characters=30_000))
            assert workers[0].poll() is not None
        finally:
            ended.set()
            killer.join()
    assert tables_of(root) == whole
