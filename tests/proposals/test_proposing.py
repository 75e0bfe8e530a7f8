import json
import shutil

import polars as pl
import pytest
from toy_corpus import write_corpus
from toy_wordnet import MISSING, concepts, synset_id, toy_wordnet, write_wordnet

import lexweave
from lexweave.errors import ProjectError, UsageError, WordnetError
from lexweave.proposals.table import SCHEMA, proposal_key
from lexweave.wordnet import Concept, Lexicon, wordnet_from_concepts


@pytest.mark.parametrize(("word", "hypernym"), MISSING.items())
def test_missing_words_go_under_their_class_with_evidence(proposed, word, hypernym):
    first = proposed.proposals(word.upper(), pos="noun").row(0, named=True)
    assert (first["relation"], first["synset"], first["flags"]) == ("hypernym", synset_id(hypernym), [])
    assert first["key"] == proposal_key("new word", word, "NOUN")
    assert f"“{hypernym}”" in first["reason"]
    assert first["definition"].startswith(f"The {word} is a very") and "toy.jsonl" in first["definition_source"]


def test_the_table_keeps_its_contract(proposed):
    rows = proposed.table("proposals")
    assert rows.select(SCHEMA.names()).schema == SCHEMA and rows["priority"].is_sorted(descending=True)
    assert rows.select((pl.col("rank") == pl.int_range(1, pl.len() + 1).over("key")).all()).item()
    assert rows.select((pl.col("confidence").diff().over("key") <= 0).all()).item()
    assert rows.select(pl.all_horizontal(pl.col("confidence", "worth").is_between(0, 1)).all()).item()
    assert not toy_wordnet().word_numbers(*rows.filter(kind="new word").select("word", "pos")).clip(-1, 0).max() + 1


def test_a_sense_that_the_wordnet_lacks(proposed):
    senses = proposed.table("proposals").filter(kind="new sense", rank=1)
    assert senses.select("word", "synset").rows() == [("crane", synset_id("machine"))]
    assert "bulldozer" in senses["members"][0]


def test_a_missing_relation_is_proposed_for_its_synset(toy_copy):
    loose = [Concept(c.id, c.members, ili=c.ili) if c.id == synset_id("plum") else c for c in concepts()]
    toy_copy.propose(wordnet_from_concepts(Lexicon("toy", "1", "Toy", "en"), loose))
    rows = toy_copy.proposals(synset=synset_id("plum")).filter(kind="new relation", relation="hypernym")
    assert rows.select("source", "synset").rows() == [(synset_id("plum"), synset_id("fruit"))]
    common = toy_copy.expand_synset(synset_id("plum"))
    assert common.filter(word="melon")["known"].to_list() == [False]


def test_threads_change_nothing(proposed, toy_copy, monkeypatch):
    monkeypatch.setattr("lexweave.proposals.placing._BLOCK", 16)
    toy_copy.propose(toy_wordnet(), workers=3)
    assert toy_copy.table("proposals").equals(proposed.table("proposals"))


def test_a_wordnet_without_hierarchy_gets_synonyms(toy_copy):
    toy_copy.propose(toy_wordnet(hierarchy=False))
    assert toy_copy.table("proposals")["relation"].unique().to_list() == ["synonym"]
    with pytest.raises(UsageError, match="needs a wordnet with hypernyms"):
        toy_copy.propose(toy_wordnet(hierarchy=False), method="cluster-label")


def test_cluster_labels(toy_copy):
    toy_copy.propose(toy_wordnet(), method="cluster-label")
    assert toy_copy.proposals("melon").row(0, named=True)["synset"] == synset_id("fruit")


def test_accepted_concepts_are_the_base_of_the_next_run(toy_copy):
    toy_copy.propose()
    plum = toy_copy.proposals("plum")
    assert plum.select("kind", "relation", "synset", "lemmas").row(0) == ("concept", "hypernym", None, ["fruit"])
    assert "related" in plum["relation"] and toy_copy.base_wordnet() is None
    toy_copy.decide(proposal_key("concept", "fruit", "NOUN"), "accept", author="Tester")
    toy_copy.propose()
    assert toy_copy.proposals("plum")["synset"][0] == toy_copy.search_synsets("fruit")[0].id
    assert toy_copy.proposals("fruit").filter(kind="concept").is_empty()


def test_proposals_outlast_the_file_a_move_and_a_rebuild(toy_copy, tmp_path):
    toy_copy.propose(file := write_wordnet(tmp_path / "toy.xml"))
    before = toy_copy.table("proposals")
    file.unlink()
    shutil.rmtree(tmp_path / "cache")
    moved = lexweave.build(toy_copy.path.rename(tmp_path / "moved"), write_corpus(tmp_path / "more.jsonl", 5, seed=1))
    assert moved.table("proposals").equals(before) and not moved.proposals_are_current()
    moved.propose(moved.base_wordnet())
    assert moved.proposals_are_current() and len(list((moved.path / "proposals").glob("wordnet-*"))) == 1


def test_bad_wordnets_change_nothing(toy_copy, tmp_path):
    (tmp_path / "torn.xml").write_text("<LexicalResource><Lexicon", encoding="utf-8")
    foreign = write_wordnet(tmp_path / "foreign.xml", [Concept("toy-a-n", ["Hund"])])
    for file in tmp_path / "torn.xml", write_wordnet(tmp_path / "de.xml", language="de"), foreign:
        with pytest.raises(WordnetError):
            toy_copy.propose(file)
    with pytest.raises(ProjectError, match="no proposals yet"):
        toy_copy.table("proposals")


@pytest.mark.parametrize("text", ["Hello.", "The dog saw the dog. A dog ran. That dog and this dog ate. " * 3])
def test_a_tiny_corpus_gives_nothing_or_says_why(tmp_path, text):
    (tmp_path / "tiny.txt").write_text(text, encoding="utf-8")
    project = lexweave.build(tmp_path / "tiny", tmp_path / "tiny.txt")
    assert project.propose()["queued"].sum() <= 1
    if "dog" in text:
        assert project.propose(toy_wordnet()).is_empty()
    else:
        with pytest.raises(WordnetError, match="Add more text"):
            project.propose(toy_wordnet())


def test_the_commands(toy_copy, tmp_path, run):
    code, out, _ = run("propose", toy_copy.path, "--wordnet", write_wordnet(tmp_path / "toy.xml"), "--json")
    assert code == 0 and json.loads(out)[0]["kind"] == "new word"
    assert "hypernym fruit (toy-fruit-n: a kind of food)" in run("proposals", toy_copy.path, "melon")[1]
    assert "have in common" in run("proposals", toy_copy.path, "--synset", synset_id("plum"))[1]
    assert "new word" in run("propose", toy_copy.path, "--again")[1]
    assert "replace those for toy:1" in run("propose", toy_copy.path)[2]
    assert "no method 'best'" in run("propose", toy_copy.path, "--method", "best")[2]
