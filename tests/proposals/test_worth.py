import json
import random

import pytest
from toy_corpus import PEOPLE, TIMES, write_corpus
from toy_wordnet import concepts

import lexweave
from lexweave.wordnet import Concept, Lexicon, wordnet_from_concepts

PHRASES = [
    "sea gull",
    "hamsster",
    "very big parcel",
    "renter",
    "farmer",
    "baker",
    "worker",
]
LEMMAS = ["seagull", "rent", "farm", "bake", "work", "teach", "teacher", "farmer", "baker", "worker", "Lrf"]


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    folder, choose = tmp_path_factory.mktemp("worth"), random.Random(0).choice
    verbs, places = ["fed", "chased", "trapped", "stroked"], ["cage", "barn", "nest", "garden"]
    lines = [
        f"{choose(PEOPLE)} {choose(verbs)} the {phrase} in the {choose(places)} {choose(TIMES)}."
        for phrase in PHRASES
        for _ in range(12)
    ]
    lines += [
        f"{person} bought a laser range finder (LRF) {time}." for person, time in zip(PEOPLE, TIMES, strict=False)
    ]
    lines += [f"The laser range finder is a {word} device." for word in ("cheap", "portable", "wireless")]
    lines += ["The renter is a very wild animal?", "The hamsster is a very wild animal."]
    lines += [f"The {place} was very big {time}." for place in places for time in TIMES]
    (folder / "more.jsonl").write_text("\n".join(json.dumps({"text": line}) for line in lines), encoding="utf-8")
    built = lexweave.build(folder / "project", [write_corpus(folder / "toy.jsonl"), folder / "more.jsonl"])
    extra = [Concept(lemma, [lemma], relations=[("hypernym", "toy-entity-n")]) for lemma in LEMMAS]
    built.propose(wordnet_from_concepts(Lexicon("toy", "1", "Toy", "en"), [*concepts(), *extra]))
    return built


@pytest.mark.parametrize(
    ("word", "flag"),
    [
        ("Anna", "name"),
        ("big parcel", "transparent compound"),
        ("renter", "regular derivation"),
        ("hamsster", "misspelling"),
        ("sea gull", "respelling"),
    ],
)
def test_flags(project, word, flag):
    first = project.proposals(word).row(0, named=True)
    assert flag in first["flags"]
    assert first["worth"] < 0.25 < project.proposals("ferret")["worth"][0]
    assert word not in project.queue(limit=None).rows["word"]


def test_a_defined_compound_is_queued_with_its_abbreviation(project):
    first = project.proposals("LRF").filter(rank=1).row(0, named=True)
    assert (first["word"], first["labels"], first["flags"]) == ("laser range finder", ["LRF"], [])


def test_an_abbreviation_that_merely_spells_a_lemma_is_no_evidence(project):
    assert not project.proposals("laser range finder")["reason"].str.contains("Lrf").any()


def test_a_question_defines_nothing(project):
    assert project.proposals("renter")["definition"][0] is None
    assert project.proposals("hamsster")["definition"][0] == "The hamsster is a very wild animal."
