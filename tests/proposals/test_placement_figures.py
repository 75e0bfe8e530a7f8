import json

import pytest
from toy_wordnet import concepts, toy_wordnet, write_wordnet

from lexweave.errors import TooLittleEvidenceError
from lexweave.wordnet import Concept, Lexicon, wordnet_from_concepts


def test_hidden_words_are_found_again(toy):
    figures = toy.evaluate_placement(toy_wordnet(), sample=8)
    assert (figures.words, figures.covered, figures.exact_at_1, figures.exact_at_1_surest_quarter) == (8, 100, 100, 100)
    assert figures.paths.rows() == [(1, 0, 8, 100.0)]
    assert figures.calibration["words"].sum() == 8
    assert not (toy.path / "proposals").exists()


def test_two_releases_meet_by_ili_and_paths_are_counted(toy):
    def renamed(id):
        return id.replace("toy-", "new-")

    newer = []
    for concept in concepts(complete=True):
        parents = ["toy-bird-n"] if concept.members[0] == "ferret" else [id for _, id in concept.relations]
        relations = [("hypernym", renamed(id)) for id in parents]
        newer.append(Concept(renamed(concept.id), concept.members, relations=relations, ili=concept.ili))
    figures = toy.evaluate_placement(toy_wordnet(), newer=wordnet_from_concepts(Lexicon("new", "2", "", "en"), newer))
    assert (figures.words, figures.exact_at_1) == (5, 80)
    assert figures.paths.select("up", "down", "words").rows() == [(1, 0, 4), (2, 1, 1)]


def test_synonyms_are_tested_where_there_is_no_hierarchy(toy):
    pairs = [Concept("a", ["plum", "pear"]), Concept("b", ["heron", "stork"]), Concept("c", ["cat", "dog"])]
    figures = toy.evaluate_placement(wordnet_from_concepts(Lexicon("flat", "1", "", "en"), pairs))
    assert (figures.relation, figures.exact_at_1) == ("synonym", 100)


def test_nothing_to_test(toy):
    with pytest.raises(TooLittleEvidenceError, match="no noun to test"):
        toy.evaluate_placement(toy_wordnet(), newer=toy_wordnet())


def test_the_command_counts_a_listed_word_that_the_corpus_lacks_as_wrong(toy, tmp_path, run):
    rare = Concept("toy-quince-n", ["quince"], relations=[("hypernym", "toy-fruit-n")])
    file = write_wordnet(tmp_path / "toy.xml", [*concepts(), rare])
    (tmp_path / "words.txt").write_text("plum\nquince\n", encoding="utf-8")
    command = "evaluate", toy.path, "placement", "--wordnet", file, "--words", tmp_path / "words.txt"
    assert json.loads(run(*command, "--json")[1])["exact_at_1"] == 50
    assert "down 0" in run(*command)[1]
