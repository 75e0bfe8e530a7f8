import json
import subprocess
import sys

import polars as pl
import pytest
from scipy.stats import spearmanr
from toy_wordnet import concepts, toy_wordnet, write_wordnet

from lexweave.errors import UsageError, WordnetError
from lexweave.evaluation.senses import score_senses

PETS, DEVICES = ["rat", "cat", "dog", "rabbit", "hamster"], ["keyboard", "printer", "monitor", "modem", "speaker"]
FRUIT = ["pear", "plum", "cherry", "peach", "lemon"]


@pytest.fixture
def wordnet(tmp_path, monkeypatch):
    monkeypatch.setenv("LEXWEAVE_CACHE", str(tmp_path / "cache"))
    return write_wordnet(tmp_path / "toy.xml")


def test_figures_worked_by_hand():
    """Mouse has one of its two senses twice, and a wrong one; apple has its only one; heron has none."""
    words = pl.DataFrame({"word": ["mouse", "apple", "heron"], "pos": "NOUN"})
    senses = pl.DataFrame(
        {"word": ["mouse"] * 3 + ["Apple", "dog"], "pos": "NOUN", "members": [PETS, PETS[::-1], FRUIT, FRUIT, DEVICES]}
    )
    usual, impossible = score_senses(toy_wordnet(), words, senses, [0.25, 1]).to_dicts()
    assert usual == {
        "similarity": 0.25,
        "words": 3,
        "covered": 66.7,
        "senses_per_word": 2,
        "precision": 66.7,
        "recall": 50,
        "f": 57.2,
        "relaxed_precision": 83.3,
        "relaxed_f": 62.5,
        "split_words": 0,
    }
    assert (impossible["precision"], impossible["f"]) == (0, 0)


def test_the_judge_agrees(toy, wordnet, shared, tmp_path):
    filed = wordnet.read_text(encoding="utf-8").replace("<Synset ", '<Synset lexfile="noun.Tops" ')
    wordnet.write_text(filed.replace('Tops" id="toy-mouse.2', 'artifact" id="toy-mouse.2'), encoding="utf-8")
    words = ["mouse", "crane", "pear", "rat", "truck", "modem", "animal"]
    (tmp_path / "words.tsv").write_text("word\tpos\n" + "".join(f"{word}\tNOUN\n" for word in words), encoding="utf-8")
    toy.sense_table("link-graph").write_ndjson(tmp_path / "senses.jsonl")
    command = [
        shared / "judge" / "judge",
        "senses",
        tmp_path / "senses.jsonl",
        "--wordnet",
        wordnet,
        "--gold",
        tmp_path,
    ]
    theirs = json.loads(subprocess.check_output([sys.executable, *command]))
    (ours,) = toy.evaluate_senses(wordnet, methods="link-graph", words=tmp_path / "words.tsv").to_dicts()
    del theirs["later_sense_precision"]
    assert 0 < ours["f"] < 100
    assert theirs == {name: ours[name] for name in theirs}


def test_every_threshold_and_similarity_gets_a_row(toy, wordnet, run):
    options = "--method", "link-graph", "--threshold", "0", "--threshold", "1e9", "--similarity", "0.25", "--json"
    rows = json.loads(run("evaluate", toy.path, "senses", "--wordnet", wordnet, *options, "--similarity", "0.9")[1])
    assert [(row["threshold"], row["similarity"], row["f"] > 0) for row in rows] == [
        (0, 0.25, True),
        (0, 0.9, False),
        (1e9, 0.25, False),
        (1e9, 0.9, False),
    ]
    with pytest.raises(UsageError, match="from 0 to 1"):
        toy.evaluate_senses(wordnet, similarities=[25])


def test_correlation_with_polysemy(toy, wordnet):
    lemmas = [member for concept in concepts() for member in concept.members]
    words = toy.table("words").filter(pl.col("word").is_in(lemmas), pos="NOUN").drop_nulls("curvature")
    expected = spearmanr([lemmas.count(word) for word in words["word"]], words["curvature"]).statistic
    assert expected < 0
    assert toy.evaluate_polysemy(wordnet).filter(measure="curvature")["polysemy"][0] == pytest.approx(
        expected, abs=1e-3
    )


@pytest.mark.parametrize("method", ["default", "discovery"])
def test_a_wordnet_labels_senses(toy, wordnet, method):
    assert {sense.label for sense in toy.senses("crane", method=method, wordnet=wordnet)} == {"bird", "machine"}
    assert set(toy.sense_table(method, wordnet=wordnet).filter(word="mouse")["synset"]) == {
        "toy-animal-n",
        "toy-device-n",
    }


def test_a_class_that_the_wordnet_lacks_keeps_its_first_member(toy, wordnet):
    assert toy.classes("markov", word="pear", wordnet=wordnet)["label"].to_list() == ["fruit"]
    (row,) = toy.classes("markov", word="ripe", wordnet=wordnet).to_dicts()
    assert (row["label"], row["synset"]) == (row["members"][0], None)


def test_a_wordnet_without_hypernyms_is_refused(toy, wordnet, tmp_path):
    flat = write_wordnet(tmp_path / "flat.xml", concepts(hierarchy=False))
    with pytest.raises(WordnetError, match="has no hypernyms"):
        toy.senses("crane", wordnet=flat)
