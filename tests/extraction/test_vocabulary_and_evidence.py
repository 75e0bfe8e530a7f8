import polars as pl
import pytest
from toy_corpus import documents

import lexweave
from lexweave.errors import TooLittleEvidenceError, UnknownWordError, UsageError


def test_compounds_are_words_and_never_span_a_conjunction(toy):
    compounds = toy.table("words").filter("compound")["word"].to_list()
    assert "post office" in compounds
    assert not [word for word in compounds if " and " in word]
    assert toy.word("post office").frequency == len(toy.evidence("post office"))


def test_a_form_in_any_case_leads_to_its_word(toy):
    assert [toy.word(spelling).word for spelling in ("mice", "MOUSE", " mouse ", "mouse/NOUN")] == ["mouse"] * 4


def test_names_are_words_of_their_own(tmp_path):
    texts = ["Yesterday we met Stephen and Crane at home.", "A crane stood in the river."]
    project = lexweave.build(tmp_path / "project", texts=texts)
    assert [word.pos for word in project.words("crane")] == ["NOUN", "PROPN"]
    assert project.word("Crane").pos == "PROPN"
    with pytest.raises(TooLittleEvidenceError, match="occurs once"):
        project.word("crane").senses()


def test_an_unknown_word_gets_near_spellings(toy):
    with pytest.raises(UnknownWordError, match="Did you mean: keyboard"):
        toy.word("keybaord")


def test_evidence_is_the_text_as_written_with_its_source(toy):
    texts = {record["id"]: record for record in documents()}
    found = toy.evidence("mouse")
    assert len(found) == toy.word("mouse").frequency
    for sentence in found.sample(30):
        record = texts[sentence.document]
        assert sentence.text in record["text"] and sentence.target in ("mouse", "mice")
        assert (sentence.title, sentence.fields, sentence.file) == (
            record["title"],
            {"field": record["field"]},
            "toy.jsonl",
        )


def test_evidence_is_filtered_by_field_and_sorted(toy):
    found = toy.evidence("mouse", where={"Field": "PETS"})
    assert {sentence.fields["field"] for sentence in found} == {"pets"}
    following = [sentence.right.split()[0].lower() for sentence in found.sorted("right") if sentence.right[0] == " "]
    assert following == sorted(following, key=lambda word: word.rstrip(",."))
    assert found.spread()["hits"].sum() == len(found)
    with pytest.raises(UsageError, match="The fields are"):
        toy.evidence("mouse", where={"colour": "red"})


def test_repeated_documents_and_sentences_count_once(tmp_path):
    footer = " We use cookies, trackers and beacons."
    texts = ["Cats sleep." + footer, "Dogs bark." + footer, "Dogs bark." + footer]
    project = lexweave.build(tmp_path / "project", texts=texts)
    assert (project.info()["repeated_documents"], project.info()["repeated_sentences"]) == (1, 3)
    assert project.table("words").filter(pl.col("word").is_in(["dog", "cookie"]))["frequency"].to_list() == [1, 1]
    assert set(project.table("links")["count"]) == {1}
