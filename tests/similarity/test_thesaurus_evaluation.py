import json
import subprocess
import sys

import numpy as np
import polars as pl
import pytest
from scipy.stats import spearmanr

from lexweave.api.word_lists import read_ratings, read_word_list
from lexweave.errors import InputError, TooLittleEvidenceError
from lexweave.evaluation.relations import class_figures, tune_rule

CLEAN = [("oak", "élan", 7.5), ("spinal cord", "rat", 1.0)]


@pytest.mark.parametrize(
    "content",
    [
        "word1,word2,rating\noak,élan,7.5\nspinal cord,rat,1".encode(),
        "oak\télan\t7.5\r\n\r\nspinal cord\trat\t1\r\n".encode("utf-16"),
        "My study;;\n;;\nWord 1;Word 2;Score\noak;élan;7,5\nspinal cord;rat;1\n".encode("cp1252"),
        'Nr,Links,Rechts,Wert\n1,oak,élan,"7,5"\n2,"spinal cord",rat,1\n'.encode("utf-8-sig"),
        "# a comment\nSCORE\tWORD2\tWORD1\n7.5\télan\toak\n1\trat\tspinal cord".encode(),
        "word1\tword2\tPOS\tSimLex999\tconc\noak\télan\t\t7.5\t3\nspinal cord\trat\t\t1\t4".encode(),
    ],
)
def test_ratings_as_people_save_them(tmp_path, content):
    (tmp_path / "pairs.csv").write_bytes(content)
    assert read_ratings(tmp_path / "pairs.csv", "en").drop("pos").rows() == CLEAN


def test_ratings_parted_by_spaces_and_a_first_pair_that_looks_like_a_header(tmp_path):
    (tmp_path / "pairs.txt").write_text("word score 3\noak elm 9\n", encoding="utf-8")
    assert read_ratings(tmp_path / "pairs.txt", "en").drop("pos").rows() == [("word", "score", 3), ("oak", "elm", 9)]


@pytest.mark.parametrize(
    ("text", "cause"),
    [("a,b,1\nc,d,high\n", "line 2"), ("word1,word2,score\na,b,7,5\n", "line 2"), ("\n", "no rated pairs")],
)
def test_bad_ratings_name_their_cause(tmp_path, text, cause):
    (tmp_path / "pairs.csv").write_text(text, encoding="utf-8")
    with pytest.raises(InputError, match=cause):
        read_ratings(tmp_path / "pairs.csv", "en")


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("Held out\n\nPOS;Word\nn;oak\n", [("oak", "NOUN")]),
        ("oak noun\ntall adj\n", [("oak", "NOUN"), ("tall", "ADJ")]),
        ("oak\nspinal cord\nterm\n", [("oak", None), ("spinal cord", None), ("term", None)]),
        ("spinal cord\nblood cell\n", [("spinal cord", None), ("blood cell", None)]),
        ("Word\noak\n", [("oak", None)]),
    ],
)
def test_word_lists_as_people_save_them(tmp_path, text, rows):
    (tmp_path / "words.txt").write_text(text, encoding="utf-8")
    assert read_word_list(tmp_path / "words.txt", "en").rows() == rows


def test_ratings_correlate_as_scipy_says(tagged, tmp_path):
    pairs = [("oak", "elm", 9), ("Oak", "pine", 7), ("rat", "vole", 8), ("oak", "printer", 1), ("oak", "unicorn", 2)]
    (tmp_path / "pairs.csv").write_text("\n".join(",".join(map(str, pair)) for pair in pairs), encoding="utf-8")
    figures = tagged.evaluate_ratings(tmp_path / "pairs.csv", methods="lists").row(0, named=True)
    weights = [tagged.word(a).links().filter(other=b)["weight"].sum() for a, b, _ in pairs[:4]]
    assert (figures["pairs"], figures["missing"], figures["scored"]) == (4, 1, 3)
    assert figures["spearman"] == pytest.approx(spearmanr(weights, [9, 7, 8, 1])[0], abs=1e-3)
    (tmp_path / "pairs.csv").write_text("oak,unicorn,2", encoding="utf-8")
    with pytest.raises(TooLittleEvidenceError):
        tagged.evaluate_ratings(tmp_path / "pairs.csv")


def test_related_at_5_by_hand(tagged, wordnet_file, tmp_path):
    """Of elm's five list partners the wordnet relates neither pine nor birch; "trees" is not in the corpus."""
    (tmp_path / "words.txt").write_text("elm\ntrees\nunicorn\n", encoding="utf-8")
    figures = tagged.evaluate_similar(wordnet_file, methods="lists", words=tmp_path / "words.txt")
    assert figures.rows() == [("lists", "NOUN", 2, 50.0, 30.0, 0.0, None)]


def test_every_method_is_evaluated_with_and_without_tags(tagged, untagged, wordnet_file):
    for project in tagged, untagged:
        figures = project.evaluate_similar(wordnet_file, methods="all")
        assert figures.height == 7 and figures.filter(method="neighbours")["related_at_5"][0] > 50


def test_figures_agree_with_the_judge(tagged, wordnet_file, shared, tmp_path):
    words = tagged.table("words").filter(
        pl.col("word").is_in(pl.Series(wordnet_file.read_text("utf-8").split('"')).implode())
    )
    words.filter(pos="NOUN").select("word", "pos").write_csv(tmp_path / "words.tsv", separator="\t")
    for table, method in ("similar", "default"), ("synonyms", "synonyms"):
        tagged.export(table, tmp_path / "table.jsonl")
        command = [
            shared / "judge/judge",
            "similar",
            tmp_path / "table.jsonl",
            "--wordnet",
            wordnet_file,
            "--gold",
            tmp_path,
        ]
        theirs = json.loads(subprocess.run([sys.executable, *command], capture_output=True, check=True).stdout)
        ours = tagged.evaluate_similar(wordnet_file, methods=method, words=tmp_path / "words.tsv").row(0)[-3:]
        assert ours == tuple(
            theirs[f"noun_{name}"] for name in ("related_at_5", "synonym_at_1", "synonym_surest_tenth")
        )


def test_f1_by_hand():
    pairs = pl.DataFrame({"gold": ["synonym", "synonym", "hypernym"], "relation": ["synonym", "hypernym", "hypernym"]})
    figures = {row[0]: row[1:] for row in class_figures(pairs).rows()}
    assert figures["synonym"] == (2, 100, 50, 66.7) and figures["hypernym"] == (1, 50, 100, 66.7)
    assert figures["antonym"] == (0, None, None, None)


def test_tuning_finds_thresholds_that_separate():
    vertical, first = np.array([True, True, False, False]), np.array([0.0, 1.0, 5.0, 6.0])
    accuracy, threshold, _ = tune_rule(vertical, first, np.ones(4))
    assert accuracy == 100 and 1 < threshold <= 5


def test_relations_and_distractors(tagged, wordnet_file):
    relations = tagged.evaluate_relations(wordnet_file)
    assert relations["classes"]["pairs"].sum() == relations["pairs"] and relations["co_hyponym_or_hypernym"]["pairs"]
    figures = tagged.evaluate_distractors(wordnet_file, methods="t2").filter(pairs="all")
    assert figures["problems"].to_list() == [4, 4] and figures.filter(distractors="random")["mean_rank"][0] < 4
