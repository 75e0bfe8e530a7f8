import polars as pl
import pytest
from toy_corpus import write_corpus

import lexweave
from lexweave.api.inventory import senses_of_many
from lexweave.errors import ConflictError, DecisionError
from lexweave.review.senses import new_edit, replayed
from lexweave.senses.records import SenseRecord


def built(*senses):
    return [
        SenseRecord(number, text.split()[0], tuple(text.split()), share, 0.5, (number,))
        for number, (text, share) in enumerate(senses, 1)
    ]


SENSES = built(("heron stork crow raven", 0.4), ("hoist winch derrick", 0.35), ("truck tractor", 0.25))


def edited(*steps):
    edits = []
    for step in steps:
        edits.append(new_edit(replayed(SENSES, edits)[0], *step))
    return edits


def summary(senses):
    return [(sense.number, sense.label, " ".join(sense.members), sense.share, sense.parts) for sense in senses]


def test_edits_in_turn():
    edits = edited(
        ("merge", [2, 3], "machine", ()), ("split", [2], None, ["crow", "raven"]), ("prune", [1], None, ["truck"])
    )
    assert summary(replayed(SENSES, edits)[0]) == [
        (1, "machine", "hoist winch tractor derrick", 0.6, (2, 3)),
        (2, "heron", "heron stork", 0.4, (1,)),
        (3, "crow", "crow raven", None, ()),
    ]


def test_edits_attach_by_overlap_or_are_detached():
    edits = edited(("rename", [1], "bird", ()), ("drop", [3], None, ()))
    senses, attached = replayed(built(("winch hoist", 0.6), ("egret stork heron", 0.4)), edits)
    assert [sense.label for sense in senses] == ["winch", "bird"]
    assert attached == [True, False]


@pytest.mark.parametrize(
    "step",
    [
        ("merge", [1, 1], None, ()),
        ("drop", [4], None, ()),
        ("rename", [1], " ", ()),
        ("prune", [1], None, ["hoist"]),
        ("split", [3], None, ["truck", "tractor"]),
        ("split", [1], None, ()),
    ],
)
def test_edits_that_make_no_sense_are_refused(step):
    with pytest.raises(DecisionError):
        edited(step)


def test_every_reader_sees_the_edits_even_after_a_build(toy_copy, tmp_path):
    project = toy_copy

    def sense_with(member):
        return next(sense for sense in project.word("crane").senses() if member in sense.members)

    seen, before = project.sense_revision("crane"), project.table("senses")
    project.edit_senses("crane", "rename", sense_with("heron").number, label="wader", revision=seen)
    with pytest.raises(ConflictError):
        project.edit_senses("crane", "drop", 1, revision=seen)
    project.edit_senses("crane", "drop", sense_with("bulldozer").number)
    table = project.table("senses")
    assert table.filter(word="crane").select("sense", "label").rows() == [(1, "wader")]
    assert table.filter(pl.col("word") != "crane").equals(before.filter(pl.col("word") != "crane"))
    assert senses_of_many(project.snapshot, pl.Series([project.word("crane").entry.id]))["label"].to_list() == ["wader"]
    seen = project.sense_revision("crane")
    lexweave.build(project.path, write_corpus(tmp_path / "more.jsonl", 60, seed=2))
    assert [sense.label for sense in project.word("crane").senses()] == ["wader"]
    with pytest.raises(ConflictError, match="built again"):
        project.edit_senses("crane", "drop", 1, revision=seen)
    project.undo()
    assert len(project.word("crane").senses()) == 2
    (decision,) = project.sense_decisions()
    assert decision.attached
    project.withdraw_sense_decision(decision)
    assert sense_with("heron").label != "wader"
