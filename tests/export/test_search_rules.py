import json
import os
import shutil
import subprocess
from pathlib import Path

import polars as pl
import pytest
from reviewing import HOSTILE, propose
from toy_corpus import write_corpus

import lexweave
from lexweave.api.review import Edit
from lexweave.export import candidates

LUCENE = [
    *Path("/usr/share/java").glob("lucene-core-8*.jar"),
    *Path("/usr/share/java").glob("lucene-analyzers-common-8*"),
]


def pairs(project, min_confidence=None):
    return {frozenset(pair) for pair in project.search_rules(min_confidence).select("word", "other").rows()}


def of(*texts):
    return {frozenset(text.split("~")) for text in texts}


def test_only_accepted_pairs_and_no_chains(toy_copy):
    project = propose(toy_copy)
    assert pairs(project) == set()
    project.decide("new word|digger|NOUN", "accept")
    project.decide("new word|hamster|NOUN", "accept")
    project.decide("new word|heron|NOUN", "defer")
    project.add_entry("backhoe", edit=Edit(synset="excavator", relation="synonym"))
    project.decide_pair("digger", "Miner", "accept")
    project.decide_pair("shovel", "backhoe", "reject")
    assert pairs(project) == of("digger~excavator", "digger~shovel", "backhoe~excavator", "digger~miner")


def test_a_minor_sense_makes_no_rule(toy_copy, tmp_path):
    project = propose(toy_copy)
    project.add_entry("riddle", edit=Edit(synset="sieve", relation="synonym"))
    assert pairs(project) == of("riddle~sieve")
    assert "not the first sense of screen" in project.export("solr", tmp_path / "out.txt").left_out[0]
    usual, minor = (sense.members[0] for sense in project.word("crane").senses())
    for word in usual, minor:
        project.add_entry(word, edit=Edit(synset="mini-crane", relation="synonym"))
    assert pairs(project) - of("riddle~sieve") == of(f"crane~{usual}")


def test_unreviewed_synonyms_must_be_mutual_and_have_no_rival(toy_copy, monkeypatch):
    project = propose(toy_copy)
    chances = [
        ("cat", "dog", 0.9, 0.9, 0.0),
        ("duck", "swan", 0.9, 0.1, 0.0),
        ("apple", "pear", 0.6, 0.6, 0.4),
        ("rat", "rabbit", 0.4, 0.4, 0.0),
        ("excavator", "machine", 0.9, 0.9, 0.0),  # the wordnet has one under the other
    ]
    rows = [
        {"id": project.word(a).entry.id, "other": project.word(b).entry.id, "synonym": chance, "co-hyponym": rival}
        for word, other, there, back, rival in chances
        for a, b, chance in ((word, other, there), (other, word, back))
    ]
    rows = pl.DataFrame(rows).cast({"id": pl.Int32, "other": pl.Int32})
    rows = rows.with_columns(antonym=0.0, hypernym=0.0, hyponym=0.0, relation=pl.lit("synonym"))
    monkeypatch.setattr(candidates, "similar_rows", lambda *_: rows)
    assert pairs(project, 0.5) == of("cat~dog")


def test_variants_and_abbreviations(tmp_path):
    sentences = [
        "The doctor ordered magnetic resonance imaging (MRI) on day {}.",
        "She has had multiple sclerosis (MS) for {} years.",
        "They weighed {} samples by mass spectrometry (MS) there.",
        "We saw {} children with acute lymphoblastic leukemia (ALL) then.",
        "They all said that all of the {} beds were all taken, and all left.",
    ]
    path = write_corpus(tmp_path / "toy.jsonl", 30)
    with path.open("a", encoding="utf-8") as file:
        file.writelines(json.dumps({"text": " ".join(sentences).replace("{}", str(n))}) + "\n" for n in range(2, 30))
    project = lexweave.build(tmp_path / "project", path)

    def lines(**options):
        project.export("solr", tmp_path / "out.txt", **options)
        return set((tmp_path / "out.txt").read_text("utf-8").splitlines()[1:])

    assert lines() == set()
    assert lines(min_confidence=1) == {
        "mri, magnetic resonance imaging",
        "ms => ms, multiple sclerosis",
        "ms => ms, mass spectrometry",
    }
    project.add_entry("multiple sclerosis", edit=Edit(labels=["MS"]))
    project.add_entry("acute lymphoblastic leukemia", edit=Edit(labels=["ALL"]))
    assert lines() == {"ms => ms, multiple sclerosis"}


@pytest.mark.slow
@pytest.mark.skipif(len(LUCENE) < 2 or not shutil.which("javac"), reason="needs a JDK and Debian's liblucene8-java")
def test_lucene_reads_what_was_meant(extended, tmp_path):
    for full in "post office", "purchase order":
        extended.add_entry(full, edit=Edit(labels=["PO"]))
    extended.export("solr", path := tmp_path / "synonyms.txt")
    assert not any(line.startswith(tuple("=+-@")) for line in path.read_text("utf-8").splitlines())
    command = ["java", "-cp", os.pathsep.join(map(str, LUCENE)), Path(__file__).with_name("Expand.java"), path]
    printed = subprocess.run(command, capture_output=True, check=True, encoding="utf-8").stdout
    read = {tuple(line.split("\t")) for line in printed.splitlines()}
    equal = [("heron", "hern"), ("digger", "excavator"), ("digger", "shovel")]
    equal += [(word.lower(), f"{word.lower()} too") for word in HOSTILE]
    one_way = {("po", "po"), ("po", "post office"), ("po", "purchase order")}
    assert read == {*equal, *((b, a) for a, b in equal), *one_way}


def test_signs_that_a_search_engine_drops_make_no_rule(toy_copy, tmp_path):
    project = propose(toy_copy)
    project.add_entry("C++", edit=Edit(synset="device", labels=["cpp"]))
    assert pairs(project) == set()
    assert "drops the signs" in project.export("solr", tmp_path / "out.txt").left_out[0]


def test_a_closed_compound_is_no_synonym_of_its_first_part(tmp_path, monkeypatch):
    words = ["railway", "railwayman", "railwaystation", "station"]
    project = lexweave.build(
        tmp_path / "project", texts=[f"We saw the {w} on day {n}." for w in words for n in range(5)]
    )
    ids = [project.word(word).entry.id for word in words]
    rows = [(a, b) for other in ids[1:3] for a, b in ((ids[0], other), (other, ids[0]))]
    rows = pl.DataFrame(rows, {"id": pl.Int32, "other": pl.Int32}, orient="row")
    rivals = dict.fromkeys(("antonym", "hypernym", "hyponym", "co-hyponym"), 0.0)
    rows = rows.with_columns(**rivals, synonym=0.9, relation=pl.lit("synonym"))
    monkeypatch.setattr(candidates, "similar_rows", lambda *_: rows)
    assert pairs(project, 0.5) == of("railway~railwayman")
