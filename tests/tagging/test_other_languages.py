import numpy as np
import polars as pl
import pytest
from tagging.tagging_fixtures import GERMAN, as_tagged, as_text, made_up_sentences, rows_of, tag_text

from lexweave.corpus.tags import NOUN, VERB
from lexweave.errors import InputError, UsageError
from lexweave.tagging.check import check_language
from lexweave.tagging.induction import learn_lemma_rules, learn_word_lists
from lexweave.tagging.lemmas import Lemmatizer
from lexweave.tagging.load import load_tagger
from lexweave.tagging.pretagged import join_batches, to_tokens
from lexweave.tagging.training import train_tagger


@pytest.mark.parametrize("lang", ["nl", "ru"])
def test_a_trained_tagger_tags_new_sentences(lang, tmp_path):
    path = tmp_path / "tagger.npz"
    result = train_tagger([as_tagged(made_up_sentences(lang, 200, seed=1))], lang, path)
    assert result.accuracy > 0.98 and result.noun_f1 > 0.98 and 0 < result.held_out < result.tokens / 5
    sentences = list(made_up_sentences(lang, 20, seed=2))
    found = [(form, tag) for form, _, tag, _ in tag_text(as_text(sentences), lang, str(path))]
    assert found == [word for sentence in sentences for word in sentence]
    with pytest.raises(UsageError, match=f"Give --lang {lang}"):
        load_tagger("en", str(path))


def test_training_is_repeatable_and_context_tags_unknown_words(tmp_path):
    paths = [tmp_path / name for name in ("a.npz", "b.npz")]
    for path in paths:
        train_tagger([as_tagged(made_up_sentences("nl", 200, seed=1))], "nl", path)
    assert np.array_equal(*(load_tagger("nl", str(path)).model.weights for path in paths))
    assert tag_text("Anna ziet de kat, hond en een vos.", "nl", str(paths[0]))[-2][2] == "NOUN"


def test_training_refuses_too_little_text_and_a_missing_folder(tmp_path):
    batches = [as_tagged(made_up_sentences("nl", 3, seed=1))]
    with pytest.raises(InputError, match="3 sentences"):
        train_tagger(batches, "nl", tmp_path / "tagger.npz")
    with pytest.raises(UsageError, match="folder that exists"):
        train_tagger(batches, "nl", tmp_path / "missing" / "tagger.npz")
    assert not list(tmp_path.iterdir())


def test_the_tokeniser_learns_its_lists_from_a_treebank():
    sentence = [("Le", "DET"), ("prof.", "NOUN"), ("et", "CCONJ"), ("l'", "DET"), ("ami", "NOUN")]
    lists = learn_word_lists(join_batches([as_tagged([sentence] * 2)]))
    assert lists == {
        "abbreviations": ["prof"],
        "clitics": [],
        "proclitics": ["l'"],
        "openers": ["le"],
        "suspenders": ["et"],
    }


def test_learnt_endings_keep_nouns_from_turning_into_verbs():
    nouns = [(stem + ending, stem, NOUN) for stem in ("boek", "stoel", "hond", "deur") for ending in ("", "en")]
    verbs = [(stem, stem + "en", VERB) for stem in ("werk", "denk", "drink", "zoek")]
    rules = learn_lemma_rules(pl.DataFrame(nouns + verbs, ["form", "lemma", "tag"], orient="row"))
    forms, tags = pl.Series(["paarden", "glorpen", "loop", "loop"]), np.array([NOUN, NOUN, NOUN, VERB])
    assert Lemmatizer("nl", rules).lemmas(forms, tags).to_list() == ["paard", "glorp", "loop", "lopen"]


@pytest.mark.parametrize("content", [b"", b"not a tagger", b"PK\x03\x04 cut short"])
def test_a_file_that_is_no_tagger_is_named(content, tmp_path):
    (tmp_path / "bad.npz").write_bytes(content)
    with pytest.raises(InputError, match=r"bad\.npz is not a tagger"):
        load_tagger("nl", str(tmp_path / "bad.npz"))


def test_a_language_without_a_tagger_is_told_its_choices():
    with pytest.raises(UsageError, match=r"'fi'.*train-tagger.*spacy:MODEL.*--tagger none"):
        load_tagger("fi")
    tags = [(lemma, tag) for _, lemma, tag, _ in tag_text("Γάτα, 12 €", "el", "none")]
    assert tags == [("γάτα", "X"), (",", "PUNCT"), ("12", "NUM"), ("€", "SYM")]


def test_tagged_text_keeps_its_tags_and_gains_lemmas():
    tokens = to_tokens([as_tagged([[("Saws", "NOUN"), ("saw", "VERB")], [("saw", "NOUN")]])], "en")
    assert [row[1:3] for row in rows_of(tokens)] == [("saw", "NOUN"), ("see", "VERB"), ("saw", "NOUN")]
    assert tokens.sentences.tolist() == [0, 2, 3]


def test_text_in_another_language_is_refused():
    check_language(GERMAN, "de")
    with pytest.raises(InputError, match="--lang de"):
        check_language(GERMAN, "en")


def test_jargon_and_short_text_pass_the_check():
    check_language(" ".join(f"{a}{b}yl{c}ase" for a in "bcdfg" for b in "aeiou" for c in "klmnp"), "en")
    check_language("Der Hund und die Katze", "en")


def test_text_in_another_script_is_refused():
    with pytest.raises(InputError, match="script"):
        check_language(" ".join(a + b + c for a in "აბგდევზ" for b in "თიკლმნ" for c in "ოპჟრსტ"), "en")
