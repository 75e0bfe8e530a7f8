import lzma
import shutil

import pytest
import wn
import wn.lmf
import wn.validate
from hypothesis import given
from hypothesis import strategies as st
from lxml import etree
from reviewing import HOSTILE, mini, proposal, store

import lexweave
from lexweave.api.review import Edit, Filter
from lexweave.errors import UsageError
from lexweave.export.lmf import id_part
from lexweave.wordnet import load_wordnet


@pytest.fixture
def own_wn(tmp_path, monkeypatch):
    """`wn` with a database of its own."""
    monkeypatch.setenv("LEXWEAVE_CACHE", str(tmp_path / "cache"))
    before = wn.config.data_directory
    wn.config.data_directory = tmp_path / "wn"
    yield
    wn.config.data_directory = before


def write_base(path):
    """The miniature wordnet as a file."""
    entries, senses, synsets, relations = mini().tables
    ids, lines = synsets["id"].to_list(), []
    for number, entry in enumerate(entries.to_dicts()):
        lines.append('<LexicalEntry id="{id}"><Lemma writtenForm="{lemma}" partOfSpeech="{letter}"/>'.format(**entry))
        lines += [f'<Sense id="{name}" synset="{ids[at]}"/>' for name, _, at in senses.filter(entry=number).rows()]
        lines.append("</LexicalEntry>")
    for number, synset in enumerate(synsets.to_dicts()):
        lines.append(f'<Synset id="{synset["id"]}" ili="{synset["ili"] or ""}" partOfSpeech="{synset["letter"]}">')
        for kind, start, end in ("hypernym", "source", "target"), ("hyponym", "target", "source"):
            targets = relations.filter(**{start: number})[end]
            lines += [f'<SynsetRelation relType="{kind}" target="{ids[target]}"/>' for target in targets]
        lines.append("</Synset>")
    path.write_text(
        '<?xml version="1.0" encoding="UTF-8"?>\n'
        '<!DOCTYPE LexicalResource SYSTEM "http://globalwordnet.github.io/schemas/WN-LMF-1.1.dtd">\n<LexicalResource>'
        '<Lexicon id="mini" label="Mini" language="en" email="" license="" version="1">'
        f"{''.join(lines)}</Lexicon></LexicalResource>",
        encoding="utf-8",
    )
    return path


def complaints(lexicon):
    report = wn.validate.validate(lexicon, progress_handler=None)
    assert report
    return {code: check["items"] for code, check in report.items() if check["items"]}


def merged(base, extension):
    """`wn` validates only whole lexicons, so the extension is folded into its base."""
    for kind in "entries", "synsets":
        by_id = {item["id"]: item for item in base[kind]}
        for item in extension[kind]:
            if item.get("external"):
                for part in "senses", "relations":
                    by_id[item["id"]].setdefault(part, []).extend(item.get(part, []))
            else:
                base[kind].append(item)
    return base


def test_wn_loads_the_extension_beside_its_base(extended, tmp_path, own_wn):
    report = extended.export("wordnet", tmp_path / "ext.xml")
    assert report.undefined == ["hamster", "heron", "mouse"]
    files = write_base(tmp_path / "base.xml"), tmp_path / "ext.xml"
    for file in files:
        wn.add(file, progress_handler=None)
    both = wn.Wordnet("mini:1 mini-ext:1.0")
    for word in HOSTILE:
        (synset,) = both.synsets(word)
        assert (synset.lemmas(), synset.definition(), synset.examples()) == (
            [word, f"{word} too"],
            f"means {word}",
            [word],
        )
        assert [step.lemmas()[0] for step in synset.hypernym_paths()[0]] == ["hamster", "rodent", "animal", "entity"]
    assert "digger" in both.synset("mini-excavator").lemmas()
    assert ["heron", "hern"] in [synset.lemmas() for synset in both.synset("mini-bird").hyponyms()]
    assert len(both.words("mouse")) == 1
    assert len(both.synsets("mouse")) == 2
    assert {synset.id for synset in both.synset("mini-monitor").hypernyms()} == {"mini-device", "mini-machine"}
    assert complaints(merged(*(wn.lmf.load(file, progress_handler=None)["lexicons"][0] for file in files))) == {}


def test_a_lexicon_of_its_own_is_valid_and_can_be_the_next_base(thesaurus, tmp_path, own_wn):
    path = tmp_path / "own.xml"
    thesaurus.export("wordnet", path, id="birds", license="CC0")
    assert complaints(wn.lmf.load(path, progress_handler=None)["lexicons"][0]) == {}
    wn.add(path, progress_handler=None)
    assert [step.lemmas() for step in wn.synsets("hern")[0].hypernym_paths()[0]] == [["bird"], ["animal"]]
    store(thesaurus, load_wordnet(path))
    assert thesaurus.export("wordnet", tmp_path / "again.xml").counts == {"new synsets": 0, "senses": 0, "relations": 0}


@pytest.mark.parametrize("name", ["extended", "thesaurus"])
def test_the_dtd_is_content(name, request, shared, tmp_path):
    request.getfixturevalue(name).export("wordnet", tmp_path / "out.xml", reviewers=True)
    dtd = etree.DTD(str(shared / "data" / "formats" / "WN-LMF-1.1.dtd"))
    assert dtd.validate(etree.parse(tmp_path / "out.xml")), dtd.error_log


@pytest.mark.slow
def test_beside_open_english_wordnet(toy_copy, shared, tmp_path, own_wn):
    base = tmp_path / "oewn.xml"
    base.write_bytes(lzma.decompress((shared / "data" / "wordnets" / "oewn-2024.xml.xz").read_bytes()))
    wordnet = load_wordnet(base)
    places = ("teddy hamster", ("hypernym", "hamster")), ("mouse", ("synonym", "joystick"))
    store(toy_copy, wordnet, *(proposal(wordnet, *place) for place in places)).decide_all(Filter(), "accept")
    toy_copy.export("wordnet", tmp_path / "ext.xml")
    for file in base, tmp_path / "ext.xml":
        wn.add(file, progress_handler=None)
    both = wn.Wordnet("oewn:2024 oewn-ext:1.0")
    (synset,) = both.synsets("teddy hamster")
    assert (synset.hypernym_paths()[0][-1].lemmas(), synset.lexfile()) == (["entity"], "noun.animal")
    assert "mouse" in both.synsets("joystick")[0].lemmas()


def test_ids_outlast_other_work_and_a_move(extended, tmp_path):
    def ids(project):
        project.export("wordnet", tmp_path / "ext.xml")
        return set(etree.parse(tmp_path / "ext.xml").xpath("//@id"))

    before = ids(extended)
    extended.add_entry("aardvark", edit=Edit(synset="animal"))
    extended.decide("new word|hamster|NOUN", "accept", Edit(definition="a pet"))
    assert before < ids(lexweave.open(shutil.move(extended.path, tmp_path / "elsewhere")))


@pytest.mark.parametrize("name", ["wordnet", "skos", "solr", "decisions"])
def test_nobody_is_named_and_nothing_quoted_unasked(extended, tmp_path, name):
    path = tmp_path / ("out.jsonl" if name == "decisions" else "out")
    extended.export(name, path)
    assert "Ann Example" not in path.read_text("utf-8")
    assert "very furry" not in path.read_text("utf-8")
    if name != "solr":
        extended.decide("new word|hamster|NOUN", "accept", Edit(quote_definition=True))
        extended.export(name, path, reviewers=True)
        assert "Ann Example" in path.read_text("utf-8")
        assert "very furry" in path.read_text("utf-8")


def test_what_has_lost_its_synset_is_reported(extended, tmp_path):
    store(extended, mini("2", without=("excavator",)))
    assert extended.export("wordnet", tmp_path / "ext.xml").left_out == [
        "digger: The synset “excavator, shovel” has gone. Choose another."
    ]


def test_a_refused_export_leaves_the_old_file(toy, tmp_path):
    (path := tmp_path / "old.xml").write_bytes(b"old")
    for options in {}, {"id": "two words"}, {"min_confidence": 0.5}:
        with pytest.raises(UsageError):
            toy.export("wordnet", path, **options)
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [b"old"]


@given(st.sets(st.text(" _-a2d&é", min_size=1, max_size=5), min_size=2))
def test_different_lemmas_get_different_ids(lemmas):
    assert len({etree.QName("x" + id_part(lemma)).text for lemma in lemmas}) == len(lemmas)
