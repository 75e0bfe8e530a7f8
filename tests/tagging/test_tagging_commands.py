"""Taggers through the command line, from files to the `words` and `links` tables."""

import sys

import pytest
from tagging.tagging_fixtures import GERMAN, LANGUAGES, as_conllu, as_text, made_up_sentences

import lexweave
from lexweave.cli.main import main


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Run a command in an empty folder, and give its exit status or its error message."""
    monkeypatch.chdir(tmp_path)

    def command(line):
        monkeypatch.setattr(sys, "argv", ["lexweave", *line.split()])
        with pytest.raises(SystemExit) as stop:
            main()
        return stop.value.code

    return command


@pytest.fixture
def write(tmp_path):
    return lambda name, text: (tmp_path / name).write_text(text, encoding="utf-8")


@pytest.fixture
def dutch_model(tmp_path):
    """A spaCy pipeline that tags by rule."""
    nlp = pytest.importorskip("spacy").blank("nl")
    ruler = nlp.add_pipe("attribute_ruler")
    for form, tag in {word for sentence in made_up_sentences("nl", 200, seed=1) for word in sentence}:
        ruler.add([[{"ORTH": form}]], {"POS": tag})
    nlp.to_disk(tmp_path / "model")
    return "model"


def assert_links_follow_groups(lang):
    groups = [set(group.split()) for group in LANGUAGES[lang]["NOUN"]]
    links = lexweave.open("project").table("links").filter(pos="NOUN").select("word", "other").rows()
    assert len(links) > 20
    assert all(any({*pair} <= group for group in groups) for pair in links)


@pytest.mark.parametrize("lang", ["nl", "ru"])
def test_a_treebank_teaches_a_new_language(lang, run, write):
    write("treebank.conllu", as_conllu(made_up_sentences(lang, 200, seed=1)))
    write("corpus.txt", as_text(made_up_sentences(lang, 600, seed=2)))
    assert "--tagger none" in run(f"build project corpus.txt --lang {lang}")
    assert "has no tags" in run(f"train-tagger corpus.txt --lang {lang} -o tagger.npz")
    assert run(f"train-tagger treebank.conllu --lang {lang} -o tagger.npz") == 0
    assert run(f"build project corpus.txt --lang {lang} --tagger tagger.npz") == 0
    assert_links_follow_groups(lang)


@pytest.mark.parametrize("distilled", [False, True])
def test_spacy_tags_or_teaches(distilled, dutch_model, run, write):
    write("corpus.txt", as_text(made_up_sentences("nl", 600, seed=2)))
    assert "not 'fr'" in run(f"build project corpus.txt --lang fr --tagger spacy:{dutch_model}")
    if distilled:
        assert run(f"train-tagger corpus.txt --lang nl --spacy {dutch_model} -o tagger.npz") == 0
    assert run(f"build project corpus.txt --lang nl --tagger {'tagger.npz' if distilled else 'spacy:model'}") == 0
    assert_links_follow_groups("nl")


def test_without_spacy_the_extra_is_named(run, write, monkeypatch):
    monkeypatch.setitem(sys.modules, "spacy", None)
    write("corpus.txt", "De kat.")
    assert '"spacy" extra' in run("build project corpus.txt --lang nl --tagger spacy:nl_core_news_sm")


def test_no_tagger_still_gives_words(run, write):
    write("corpus.txt", as_text(made_up_sentences("ru", 600, seed=2)))
    assert run("build project corpus.txt --lang ru --tagger none") == 0
    words = lexweave.open("project").table("words")
    assert {"кот", "лимон", "анна"} <= set(words["word"]) and set(words["pos"]) == {"X"}


def test_the_wrong_language_is_refused(run, write):
    write("corpus.txt", GERMAN)
    assert "Give --lang de" in run("build project corpus.txt")
    assert run("build project corpus.txt --lang de") == 0


@pytest.mark.parametrize("options", ["", "--tagger none"])
def test_addresses_never_become_words(options, run, write):
    lines = [
        f"order {number} came and the usb-c cable is bad but 4K looks great on my tv and i like the WH-1000XM4 "
        "mail jo@shop.example or see https://shop.example/faq?id=1 and www.shop.example or call 555-123-4567"
        for number in range(40)
    ]
    write("reviews.txt", "\n\n".join(lines))
    assert run(f"build project reviews.txt {options}") == 0
    words = set(lexweave.open("project").table("words")["word"].str.to_lowercase())
    assert {"usb-c", "4k", "wh-1000xm4"} <= words
    assert not [word for word in words if any(part in word for part in ("shop", "example", "http", "www", "555"))]
