"""Each folder here is a project as a release stored it, less its tables. Never change one: migrate instead."""

import json
import shutil
from pathlib import Path

import pytest
from toy_corpus import documents

import lexweave
from lexweave import Filter
from lexweave.store.manifest import FORMAT, NAME

RELEASED = sorted(path.parent for path in Path(__file__).parent.glob(f"*/{NAME}"))


@pytest.fixture(scope="module", params=RELEASED, ids=lambda path: path.name)
def opened(request, tmp_path_factory):
    return lexweave.open(shutil.copytree(request.param, tmp_path_factory.mktemp("released") / "project"))


def test_todays_format_has_a_project():
    assert FORMAT in [json.loads((path / NAME).read_bytes())["format"] for path in RELEASED]


def test_the_text_is_there_and_the_tables_come_back_unasked(opened):
    assert opened.info()["documents"] == 60
    assert opened.evidence("keyboard")[0].text in " ".join(record["text"] for record in documents(60))
    assert opened.word("heron").similar().height and "stork" in opened.word("heron").links()["other"]
    assert opened.check() == []


def test_every_decision_stands(opened):
    rows = opened.queue(Filter(status="all")).rows
    assert {row["word"]: (row["status"], row["lemmas"][:1]) for row in rows.to_dicts()} == {
        "hamster": ("accepted", ["rodent"]),
        "heron": ("accepted", ["animal"]),
        "printer": ("rejected", ["device"]),
        "truck": ("deferred", ["machine"]),
        "stork": ("pending", ["bird"]),
        "mouse": ("accepted", ["device"]),
        "sieve": ("accepted", ["machine"]),
        "R&D café": ("accepted", ["device"]),
        "lorry": ("accepted", []),
    }
    assert ("lorry", "van") in opened.search_rules().select("word", "other").rows()


def test_the_history_is_whole(opened):
    history = opened.history()[::-1]
    assert [step.author for step in history] == ["first"] * 6 + ["second"] * 4 + ["first"] * 2
    assert [step.id for step in history if step.undone] == [11] and history[6].note == "by hand"


def test_the_edits_of_senses_still_attach(opened):
    assert [(each.action, each.attached) for each in opened.sense_decisions()] == [("rename", True), ("prune", True)]
    [pointer] = [sense for sense in opened.word("mouse").senses() if sense.label == "pointer"]
    assert "modem" in pointer.members and "keyboard" not in pointer.members


def test_accepted_work_is_exported_under_the_same_ids(opened, tmp_path):
    opened.export("wordnet", tmp_path / "extension.xml")
    written = (tmp_path / "extension.xml").read_text(encoding="utf-8")
    assert all(
        text in written for text in ("Reiher", "a wader", "Herons fly.", "R&amp;D café", "mini-ext-c1034430b9291")
    )


def test_it_takes_more_text_and_more_decisions(opened, tmp_path):
    project = lexweave.build(shutil.copytree(opened.path, tmp_path / "project"), texts=["A heron met a stork."])
    project.decide(project.find_key("stork"), "accept")
    assert project.info()["documents"] == 61 and len(project.history()) == 13
