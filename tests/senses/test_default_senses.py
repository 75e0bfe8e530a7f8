import json

import polars as pl
import pytest
from toy_corpus import FIELDS

from lexweave.errors import InputError, UsageError


def by_label(project, word):
    return {sense.label: sense for sense in project.word(word).senses()}


def row(left, right="", target="mouse", id="1"):
    return {"id": id, "word": "mouse", "left": left, "target": target, "right": right}


@pytest.mark.parametrize(("word", "fields"), [("mouse", ["pets", "computers"]), ("crane", ["birds", "building"])])
def test_an_ambiguous_word_has_a_sense_for_each_field(toy, word, fields):
    senses = by_label(toy, word)
    assert set(senses) == {FIELDS[field][0] for field in fields}
    for field in fields:
        kind, nouns, *rest = FIELDS[field]
        sense = senses[kind]
        assert set(sense.members[:4]) <= {kind, *nouns.split()}
        assert 0.3 < sense.share < 0.7
        assert [example.fields["field"] for example in sense.examples(6)] == [field] * 6
        assert any(cue in context for context in sense.contexts() for cue in " ".join(rest).split())
        assert sense.similar(3)["other"].to_list() == sense.members[:3]


@pytest.mark.parametrize("word", ["rat", "printer", "heron", "tractor", "apple"])
def test_a_word_with_one_meaning_has_one_sense(toy, word):
    assert len(toy.word(word).senses()) == 1


def test_the_table_counts_senses_from_the_commonest(toy):
    for (word, _), rows in toy.table("senses").group_by("word", "pos"):
        assert rows["sense"].to_list() == list(range(1, rows.height + 1))
        assert rows["share"].is_sorted(descending=True) and rows["share"].sum() == pytest.approx(1, abs=0.03)
        assert not rows["members"].list.contains(word).any()


def test_evidence_by_sense(toy):
    found = toy.evidence("mouse", sense=by_label(toy, "mouse")["animal"].number)
    fields = pl.Series([sentence.fields["field"] for sentence in found])
    assert len(found) > 0.3 * toy.word("mouse").frequency and (fields == "pets").mean() > 0.95
    with pytest.raises(UsageError, match="Its senses are"):
        toy.evidence("mouse", sense=9)


def test_running_text_is_tagged_in_place(toy):
    text = "Anna unplugged the  wireless mouse.\nThe furry mice hid near the post office. It is a mouse."
    tagged = toy.disambiguate(text)
    assert tagged.table.filter(word="mouse").select("target", "label").rows() == [
        ("mouse", "device"),
        ("mice", "animal"),
        ("mouse", None),
    ]
    assert "post office" in tagged.table["word"]
    assert "".join(piece for piece, _ in tagged.pieces()) == tagged.text


def test_rows_may_be_tokenised_or_lower_case_and_do_not_affect_each_other(toy):
    rows = [
        row("peter connected the ", " to the printer ."),
        row("The hungry ", " hid in the barn .", "mice", "2"),
        row("", id="3"),
        {"id": "4", "word": "zebra", "left": "a ", "target": "zebra", "right": ""},
    ]
    together = toy.disambiguate_rows(rows)
    assert together.columns[:4] == ["id", "pos", "sense", "confidence"]
    assert together["label"].to_list() == ["device", "animal", None, None]
    assert together.rows() == [toy.disambiguate_rows([one]).row(0) for one in rows]


def test_the_command_takes_rows_and_text(toy, run, tmp_path):
    rows, out = tmp_path / "rows.jsonl", tmp_path / "out.jsonl"
    rows.write_text(json.dumps(row("the wireless ", id=7)) + "\r\n\r\n", encoding="utf-16")
    assert run("disambiguate", toy.path, rows, "-o", out)[0] == 0
    assert pl.read_ndjson(out).select("id", "pos", "label").rows() == [(7, "NOUN", "device")]
    (tmp_path / "plain.txt").write_text("The crane waded in the marsh.", encoding="utf-8")
    tagged = json.loads(run("disambiguate", toy.path, tmp_path / "plain.txt", "--json")[1])
    assert [word["label"] for word in tagged if word["word"] == "crane"] == ["bird"]
    rows.write_text(json.dumps(row("a ")) + "\n{oops\n", encoding="utf-8")
    with pytest.raises(InputError, match="line 2"):
        toy.disambiguate_file(rows)
