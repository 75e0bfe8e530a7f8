"""Candidates, signals and marks on a corpus whose counts are known."""

import json
import math

import numpy as np
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from phrases.phrase_texts import build_tagged, joined, scattered

import lexweave
from lexweave.evaluation.idioms import read_phrases
from lexweave.phrases.contexts import Space
from lexweave.phrases.kinds import SIGNALS
from lexweave.phrases.runs import best_of, runs, value_counts
from lexweave.phrases.score import sound
from lexweave.pipeline.build import Request, Resources, run_build
from lexweave.readers.sources import find_sources
from lexweave.wordnet import Concept, Lexicon, wordnet_from_concepts

NUTS = "nuts/NOUN/nut and/CCONJ bolts/NOUN/bolt"
PHRASES = {
    NUTS: 12,
    "bolts/NOUN/bolt and/CCONJ nuts/NOUN/nut": 2,
    "nut/NOUN and/CCONJ steel/NOUN bolt/NOUN": 2,
    joined("apples", "oranges"): 3,
    joined("oranges", "apples"): 3,
    joined("apples", "bananas"): 2,
    joined("oranges", "bananas"): 2,
    joined("safe", "sound", "ADJ"): 4,
    "safe/ADJ and/CCONJ sound/NOUN": 1,
    joined("in", "out", "ADV"): 9,
    "more/ADV or/CCONJ less/ADV": 4,
    joined("neck", "neck"): 4,
    "neck-and-neck/ADJ": 2,
    "warts/NOUN and/CCONJ all/DET": 2,
    "an/DET arm/NOUN and/CCONJ a/DET leg/NOUN": 3,
    "lock/NOUN ,/PUNCT stock/NOUN and/CCONJ barrel/NOUN": 6,
    joined("lock", "barrel"): 2,
    joined("Trinidad", "Tobago", "PROPN"): 20,
    "red/ADJ tape/NOUN": 6,
    "tape/NOUN is/AUX/be red/ADJ": 2,
    "kicked/VERB/kick the/DET bucket/NOUN": 3,
    "kicks/VERB/kick the/DET bucket/NOUN": 2,
    "bucket/NOUN was/AUX/be kicked/VERB/kick": 2,
}


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    documents = scattered(PHRASES)
    documents[0] += [f"{number}/NUM ;/PUNCT {joined('dit', 'dah')} ./PUNCT" for number in range(9)]
    return build_tagged(tmp_path_factory.mktemp("idioms"), documents)


@pytest.fixture(scope="module")
def rows(project):
    return {row["phrase"]: row for kind in ("idioms", "phrases") for row in project.table(kind).to_dicts()}


def test_candidates_of_any_part_of_speech_keep_their_written_form(rows):
    expected = {"nuts and bolts": 12, "bolts and nuts": 2, "safe and sound": 5, "in and out": 9, "more or less": 4}
    expected |= {"neck and neck": 4, "warts and all": 2, "an arm and a leg": 3, "lock, stock and barrel": 6}
    assert {phrase: rows[phrase]["count"] for phrase in expected} == expected
    assert "arm and a" not in rows and rows["lock, stock and barrel"]["kind"] == "triple"


def test_order_and_forms_are_counted_over_the_family(rows):
    nuts = rows["nuts and bolts"]
    assert (nuts["reversed"], nuts["asymmetry"], rows["bolts and nuts"]["asymmetry"]) == (2, 9, -9)
    assert nuts["form_entropy"] == pytest.approx(-sum(n / 16 * math.log2(n / 16) for n in (12, 2, 2)), abs=0.03)
    assert dict(zip(nuts["variants"], nuts["variant_counts"], strict=True)) == {
        "bolts and nuts": 2,
        "nut and steel bolt": 2,
    }
    assert (rows["neck and neck"]["asymmetry"], rows["neck and neck"]["hyphenated"]) == (None, 2)
    assert nuts["score"] > rows["apples and oranges"]["score"] and nuts["score"] > rows["bolts and nuts"]["score"]


def test_triangles_and_synchrony(rows):
    assert rows["apples and oranges"]["triangles"] == 1 and rows["in and out"]["triangles"] is None
    assert rows["lock, stock and barrel"]["synchrony"] == pytest.approx(6 / 8, abs=0.02)


def test_names_fragments_and_one_document_come_last(project, rows):
    marks = {phrase: rows[phrase]["mark"] for phrase in ("Trinidad and Tobago", "stock and barrel", "dit and dah")}
    assert list(marks.values()) == ["name", "fragment", "one document"]
    assert all((row["score"] < 0) == bool(row["mark"]) for row in rows.values())
    assert project.idioms(sort="count")["phrase"][0] == "nuts and bolts"
    assert not set(marks) & set(project.idioms(limit=None, marked=False)["phrase"])


def test_other_kinds_have_a_table_of_their_own(project, rows):
    assert project.idioms(kind="adjective-noun")["phrase"].to_list() == ["red tape"]
    kick = rows["kick the bucket"]
    assert (kick["kind"], kick["count"], kick["variants"]) == ("verb-object", 5, ["bucket was kicked"])
    assert "red tape" not in project.table("idioms")["phrase"]
    assert {example.target for example in project.idiom_examples("kick the bucket", 9)} == {
        "kicked the bucket",
        "kicks the bucket",
    }


def test_a_small_corpus_leaves_context_signals_empty_and_still_ranks(project):
    table = project.table("idioms")
    assert table["dispersion"].null_count() == table["anomaly"].null_count() == table.height
    assert table["score"].is_sorted(descending=True) and table["score"].is_finite().all()


def test_look_up_by_any_form_with_reasons_and_examples(project):
    for word in ("bolt", "BOLTS", "nuts and bolts"):
        assert project.idioms(word)["phrase"][0] == "nuts and bolts"
    assert "always in this order (9 to 0)" in project.idioms("out")["reasons"][0]
    for limit in (1, 7):
        examples = project.idiom_examples("Nuts and bolts", limit)
        assert len({example.place for example in examples}) == limit
        assert {example.target for example in examples} == {"nuts and bolts"}
    assert project.idioms("tape").is_empty()


@pytest.mark.parametrize("signal", SIGNALS)
def test_every_signal_sorts(project, signal):
    values = project.idioms(sort=signal, limit=None, marked=False)[signal]
    assert values.is_sorted(descending=SIGNALS[signal], nulls_last=True)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["bolz"], "Did you mean"),
        (["--kind", "quad"], "verb-object"),
        (["--sort", "x"], "dispersion"),
        (["--sort", "wordnet_anomaly"], "--wordnet"),
    ],
)
def test_bad_questions_name_their_remedy(project, run, arguments, message):
    code, _, error = run("idioms", project.path, *arguments)
    assert code and message in error


def test_the_command_prints_text_a_table_and_json(project, run):
    out = run("idioms", project.path, "nut")[1]
    assert "Why: " in out and "Variants: bolts and nuts (2)" in out and ": nuts and bolts." in out
    assert "topic_entropy" in run("idioms", project.path, "--signals")[1]
    first = json.loads(run("idioms", project.path, "nut", "--json", "--examples", "2")[1])[0]
    assert (first["phrase"], len(first["examples"])) == ("nuts and bolts", 2)


def test_wordnet_anomaly(project):
    under = {
        "thing": [],
        "fruit": ["thing"],
        "apples": ["fruit"],
        "oranges": ["fruit"],
        "nut": ["fruit"],
        "bolt": ["thing"],
    }
    concepts = [Concept(word, [word], relations=[("hypernym", up) for up in above]) for word, above in under.items()]
    wordnet = wordnet_from_concepts(Lexicon("toy", "1", "Toy", "en"), concepts)
    found = dict(project.idioms(limit=None, wordnet=wordnet).select("phrase", "wordnet_anomaly").rows())
    assert found["apples and oranges"] < found["nuts and bolts"] == 1 and found["in and out"] is None
    assert project.idioms(sort="wordnet_anomaly", wordnet=wordnet)["phrase"][0] == "nuts and bolts"


@pytest.mark.parametrize(
    ("content", "encoding"),
    [
        ("Nuts and Bolts\r\n\r\nlock, stock and barrel\r\ncafé and bar\r\n", "cp1252"),
        ('My list\n\nPhrase\nnuts and bolts\n"lock, stock and barrel"\ncafé and bar', "utf-16"),
        ("id;Idiom\n1;nuts and bolts\n2;lock, stock and barrel\n3;café and bar\n", "utf-8-sig"),
    ],
)
def test_evaluation_reads_lists_as_people_save_them(project, run, tmp_path, content, encoding):
    path = tmp_path / "list.csv"
    path.write_bytes(content.encode(encoding))
    assert [phrase.lower() for phrase in read_phrases(path)] == [
        "nuts and bolts",
        "lock, stock and barrel",
        "café and bar",
    ]
    figures = json.loads(run("evaluate", project.path, "idioms", "--list", path, "--json")[1])
    ranking = project.table("idioms")["phrase"].to_list()
    low, high = sorted(ranking.index(phrase) + 1 for phrase in ("nuts and bolts", "lock, stock and barrel"))
    assert [row["signal"] for row in figures] == list(SIGNALS)
    assert (figures[0]["in_top_200"], figures[0]["average_precision"]) == (2, round(100 * (1 / low + 2 / high) / 3, 1))


def test_german_nouns_are_no_names_and_verbs_come_last(tmp_path):
    phrases = {"Kind/NOUN und/CCONJ Kegel/NOUN": 5, "Castor/PROPN und/CCONJ Pollux/PROPN": 5}
    phrases |= {"Fuß/NOUN fasste/VERB/fassen": 3, "fasste/VERB/fassen Fuß/NOUN": 4}
    project = build_tagged(tmp_path, scattered(phrases), "de")
    assert project.idioms().select("phrase", "mark").rows() == [("Kind und Kegel", None), ("Castor und Pollux", "name")]
    assert project.table("phrases")["phrase"].to_list() == ["Fuß fassen"]


@pytest.mark.parametrize(
    ("text", "tagger", "expected"),
    [
        ("Salt and pepper. We like salt and pepper.", "none", ["salt and pepper"]),
        ("Hello", None, []),
        ("And. And or", None, []),
    ],
)
def test_tiny_and_untagged_corpora(tmp_path, text, tagger, expected):
    project = lexweave.build(tmp_path / "project", texts=[text], tagger=tagger)
    assert project.idioms()["phrase"].to_list() == expected and project.table("order").is_empty()


def test_shards_workers_and_memory_change_nothing(project, tmp_path, monkeypatch):
    monkeypatch.setattr(Resources, "task_bytes", lambda self, workers: 20_000)
    documents = project.path.with_name("text.conllu").read_text(encoding="utf-8").split("# newdoc")[1:]
    paths = [tmp_path / f"{number}.conllu" for number in range(len(documents))]
    for path, document in zip(paths, reversed(documents), strict=True):
        path.write_text(f"# newdoc{document}", encoding="utf-8")
    run_build(tmp_path / "project", Request(find_sources(paths)), Resources(2, shard_characters=300))
    other = lexweave.open(tmp_path / "project")
    assert len(other.snapshot.manifest.shards) > 2
    assert all(other.table(name).equals(project.table(name)) for name in ("idioms", "phrases", "order"))


def test_context_signals_agree_with_plain_arithmetic():
    chance = np.random.default_rng(0)
    stored = (chance.integers(-40, 40, (300, 16)) + chance.integers(-40, 40, 16)).astype(np.int8)
    space, contexts = Space.of(stored), chance.integers(2, 300, (9, 4))
    contexts[0] = 5, 0, -1, 7  # a member is passed over, and nothing past the end of a sentence is read
    found = space.context_signals(np.array([0, 7, 9]), contexts, np.array([[0, 0, 1], [0, 0, -1]]))

    def unit(vectors):
        return vectors / np.linalg.norm(vectors, axis=-1, keepdims=True)

    words = unit(stored.astype(float))
    points = unit(np.array([words[5], *words[contexts[1:7]].sum(axis=1)]))
    mean = math.sqrt((points @ points.T)[np.triu_indices(7, 1)].mean())
    topics = np.unique((points @ space.topics.T).argmax(axis=1), return_counts=True)[1] / 7
    expected = {
        "noncompositionality": 1 - points.mean(axis=0) @ unit(words[0] + words[1]) / mean,
        "anomaly": 1 - words[0] @ words[1],
        "dispersion": math.sqrt(-2 * math.log(mean)),
        "box": np.linalg.norm(np.ptp(points, axis=0)),
        "topic_entropy": -(topics * np.log2(topics)).sum(),
    }
    assert found.row(0, named=True) == pytest.approx(expected, abs=1e-4)
    assert set(found.row(1)) == {None}


def test_sounds():
    pairs = [("wear", "tear"), ("Saus", "Braus"), ("kith", "kin"), ("on", "on"), ("reading", "writing"), ("a", "b")]
    found = pl.DataFrame(pairs, ["first_word", "last_word"], orient="row").select(sound()).to_series().to_list()
    assert found == ["rhyme", "rhyme", "alliteration", "repetition", None, None]


@given(st.lists(st.tuples(st.integers(0, 4), st.sampled_from([0, 1, 7, 2**32 - 1])), min_size=1))
def test_grouping_by_sorting_agrees_with_a_loop(pairs):
    pairs.sort(key=lambda pair: pair[0])
    groups, values = np.array(pairs).T
    distinct = sorted(set(pairs))
    assert list(zip(*value_counts(groups, values), strict=True)) == [(pair[0], pairs.count(pair)) for pair in distinct]
    best = [pairs.index(max(pair for pair in pairs if pair[0] == group)) for group in sorted(set(groups))]
    assert best_of(values, runs(groups)[1]).tolist() == best
