import json
import subprocess
import sys

import polars as pl
import pytest
from lxml import etree
from toy_corpus import FIELDS

import lexweave
from lexweave.errors import LimitError, TooLittleEvidenceError, UsageError
from lexweave.senses.classic import clustering
from lexweave.senses.classic.methods import CLASS_METHODS, SENSE_METHODS

NOUNS = {field: set(parts[1].split()) for field, parts in FIELDS.items()}
SPLITTING = {"discovery": {}, "grammar": {}, "curvature": {"threshold": 0.6}, "link-graph": {"threshold": 0}}


def field_of(members):
    return max(NOUNS, key=lambda field: len(NOUNS[field] & set(members[:6])))


@pytest.mark.parametrize("method", SPLITTING)
def test_mouse_is_an_animal_and_a_device_with_sentences_of_each(toy, method):
    senses = toy.senses("mouse", method=method, **SPLITTING[method])
    assert sorted(field_of(sense.members) for sense in senses) == ["computers", "pets"]
    assert [sense.number for sense in senses] == [1, 2]
    for sense in senses:
        assert "mouse" not in sense.members
        shown = [*sense.examples(2), *sense.evidence()[:5]]
        assert len(shown) == 7
        assert all(field_of(sense.members).title() in sentence.citation for sentence in shown)


@pytest.mark.parametrize("method", [name for name in SENSE_METHODS if name != "link-graph"])
def test_one_meaning_gives_one_sense(toy, method):
    assert [field_of(sense.members) for sense in toy.senses("pear", method=method)] == ["kitchen"]


def test_grammar_names_the_contexts_of_each_sense(toy):
    for sense in toy.senses("crane", method="grammar"):
        adjectives = FIELDS[field_of(sense.members)][2].split()
        assert {f"{adjective} ~" for adjective in adjectives} & set(sense.contexts())


@pytest.mark.parametrize("method", SENSE_METHODS)
def test_the_table_and_one_word_agree(toy, method):
    table = toy.sense_table(method)
    assert table.columns[:5] == ["word", "pos", "sense", "label", "members"]
    rows = table.filter(word="pear").select("sense", "label", "members").rows()
    assert rows == [(sense.number, sense.label, sense.members) for sense in toy.senses("pear", method=method)] != []


def test_curvature_classes_overlap_only_when_asked(toy):
    assert toy.classes(word="mouse", threshold=0.6).height == 2
    cores = toy.classes(pos="NOUN", threshold=0.6, overlap=False)
    assert set(map(frozenset, cores["members"])) >= {frozenset(nouns - {"mouse", "crane"}) for nouns in NOUNS.values()}
    assert cores["size"].to_list() == cores["core"].to_list() == sorted(cores["size"], reverse=True)


@pytest.mark.parametrize("method", [*CLASS_METHODS, "contrast"])
def test_a_threshold_that_leaves_nothing(toy, method):
    threshold = 1 if method == "curvature" else 1e9
    assert toy.senses("mouse", method=method, threshold=threshold, **{"overlap": False} if threshold == 1 else {}) == []


def test_the_best_contrast_is_between_the_two_meanings(toy):
    (best,) = toy.contrasts("crane", threshold=0, limit=1).to_dicts()
    assert {field_of(best["members"]), field_of(best["other_members"])} == {"birds", "building"}
    expected = best["affinity"] * best["other_affinity"] / max(best["similarity"], 0.05)
    assert best["contrast"] == pytest.approx(expected, rel=1e-4)
    assert toy.contrasts("pear", threshold=1e9).is_empty()


def test_ambiguous_words_have_the_lowest_curvature(toy):
    assert set(toy.ambiguous(limit=3)["word"]) >= {"mouse", "crane"}


def test_the_plot_takes_the_colour_of_its_page(toy, run, tmp_path):
    code, out, _ = run("percolation", toy.path, "-o", tmp_path / "sweep.svg", "--json")
    (chosen,) = (row["threshold"] for row in json.loads(out) if row["chosen"])
    drawing = etree.parse(tmp_path / "sweep.svg")
    assert code == 0
    assert f"chosen: {chosen:g}" in drawing.xpath("//text()")
    assert set(drawing.xpath("//@fill | //@stroke | //@style")) == {"currentColor", "none"}


def test_a_link_graph_that_would_not_fit(toy_copy, monkeypatch):
    monkeypatch.setattr(clustering, "MOST_LINKS", 100)
    with pytest.raises(LimitError, match="It fits with a threshold of"):
        toy_copy.classes("link-graph", threshold=0.5)
    assert toy_copy.classes("link-graph", inflation=2.5).height > 0


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"method": "magic"}, "Choose one of: default"),
        ({"threshold": 7}, "no setting 'threshold'"),
        ({"method": "curvature", "threshold": 7}, "from 0 to 1"),
        ({"method": "markov", "threshold": float("nan")}, "0 or more"),
        ({"method": "markov", "inflation": 1}, "over 1"),
    ],
)
def test_impossible_settings_are_refused(toy, options, message):
    with pytest.raises(UsageError, match=message):
        toy.senses("mouse", **options)


def test_a_corpus_without_lists_says_so(tmp_path):
    text = " ".join(f"The dog barked at house {number}." for number in range(60))
    (tmp_path / "text.txt").write_text(text, encoding="utf-8")
    project = lexweave.build(tmp_path / "project", tmp_path / "text.txt")
    for method in list(SENSE_METHODS)[1:]:
        assert project.senses("dog", method=method) == []
        assert project.sense_table(method).is_empty()
    assert all(project.classes(method).is_empty() for method in CLASS_METHODS)
    assert project.ambiguous().is_empty()
    with pytest.raises(TooLittleEvidenceError, match="Add more text"):
        project.percolation()


def test_the_commands(toy, run, tmp_path):
    code, out, _ = run("senses", toy.path, "mice")
    assert (code, out.count("\n  1. "), out.count("\n  2. "), "     - " in out) == (0, 1, 1, True)
    rows = json.loads(run("senses", toy.path, "crane", "--method", "discovery", "--pos", "noun", "--json")[1])
    assert [len(row["examples"]) for row in rows] == [2, 2]
    assert run("senses", toy.path, "--method", "markov", "-o", tmp_path / "all.parquet")[0] == 0
    assert pl.read_parquet(tmp_path / "all.parquet").equals(toy.sense_table("markov"))
    assert "Give either a word" in run("senses", toy.path)[2]
    assert "pear" in run("classes", toy.path, "apple")[1]
    assert "affinity" in run("contrasts", toy.path, "mouse", "--threshold", "0")[1]
    assert "crane" in run("ambiguous", toy.path, "-n", "3")[1]
    assert "yes" in run("percolation", toy.path)[1]


def test_cached_look_ups_load_neither_scipy_nor_numba(toy):
    for method in SENSE_METHODS:
        toy.senses("mouse", method=method)
    script = (
        "import sys, lexweave, lexweave.cli.main\n"
        "project = lexweave.open(sys.argv[1])\n"
        "for method in project.sense_methods(): [sense.to_dict() for sense in project.senses('mouse', method=method)]\n"
        "project.classes(), project.ambiguous(), project.percolation_svg()\n"
        "print(sorted({'scipy', 'numba'} & set(sys.modules)))"
    )
    assert subprocess.check_output([sys.executable, "-c", script, toy.path], encoding="utf-8").strip() == "[]"
