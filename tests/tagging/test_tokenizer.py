from itertools import pairwise

import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from tagging.tagging_fixtures import rows_of, tag_text

from lexweave.corpus.document import Document
from lexweave.corpus.tags import GLUED, OPENING
from lexweave.tagging.assembly import LONGEST_SENTENCE
from lexweave.tagging.load import load_tagger
from lexweave.tagging.tokenizer import number_keys

WORDS = "the Cats and und Ein- Ausgang -hefte Dr. U.S. n't 's 3. 1,000 4K www. a@b.com http:// +49 030 (555) C++"
PIECES = [*WORDS.split(), *"\n\t\f.,-'’\"()!?…。/@&#+_:é\u0301ß猫ж٣😀\u00a0\u200b", *" " * 12]
texts = st.lists(st.sampled_from(PIECES) | st.text(st.characters(codec="utf-8"), max_size=3), max_size=60).map("".join)
taggers = st.sampled_from([("en", None), ("de", None), ("ru", "none")]).map(lambda choice: load_tagger(*choice))


def cut(text, lang="en"):
    """Tokens between spaces, and sentences between bars."""
    return " ".join("| " * (before == OPENING) + form for form, _, _, before in tag_text(text, lang))[2:]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("It isn't Anna’s, is it?", "It is n't Anna ’s , is it ?"),
        ("usb-c, 4K and WH-1000XM4", "usb-c , 4K and WH-1000XM4"),
        ("Dr. Lee left the U.S. in May. She paid $1,250.50.", "Dr. Lee left the U.S. in May . | She paid $ 1,250.50 ."),
        ("J. R. Hart sells tea, etc. They buy it.", "J. R. Hart sells tea , etc. | They buy it ."),
        ('He said "Stop." Nobody did.', 'He said " Stop . " | Nobody did .'),
        ("it broke. i want a refund", "it broke . | i want a refund"),
        ("A title\nThe text", "A title | The text"),
        ("C++ and C# at AT&T", "C++ and C# at AT&T"),
        ("he did n't see ( her ) .", "he did n't see ( her ) ."),
        ("猫和狗。鸟！", "猫 和 狗 。 | 鸟 ！"),
        ("हिन्दी भाषा है। यह", "हिन्दी भाषा है । | यह"),
    ],
)
def test_english_rules(text, expected):
    assert cut(text) == expected


def test_german_ordinals_abbreviations_and_suspended_hyphens():
    text = "Am 3. Mai kamen z. B. Äpfel bzw. Birnen zum Ein- und Ausgang. Es war 1990. Dann nicht."
    assert cut(text, "de") == text.replace("g. ", "g . | ").replace("0. ", "0 . | ").replace("t.", "t .")


@pytest.mark.parametrize("choice", [None, "none"])
@pytest.mark.parametrize(
    "address",
    ["https://a.example/b?c=d&e=f", "www.example.org", "example.com/help", "jo.ann+x@example.org", "(555) 123-4567",
     "+49 30 1234567", "555-123-4567"],
)  # fmt: skip
def test_an_address_is_one_symbol(address, choice):
    assert [(form, tag) for form, _, tag, _ in tag_text(f"try {address}, thanks", "en", choice)][1] == (address, "SYM")


@given(taggers, texts)
@example(load_tagger("de"), "Ein- und")
def test_tokens_give_the_text_back(tagger, text):
    rows = rows_of(tagger.tag([Document(text)]))
    assert all(form and form == form.strip() and lemma for form, lemma, _, _ in rows)
    assert "".join("".join(form.split()) for form, *_ in rows) == "".join(text.split())
    # Only a sentence's opening may add a space.
    written = "".join(" " * (before != GLUED) + form for form, _, _, before in rows)
    assert 0 <= len(written.split()) - len(text.split()) <= sum(before == OPENING for *_, before in rows)


@given(taggers, st.lists(texts, max_size=5))
def test_how_text_is_batched_does_not_matter(tagger, parts):
    together = tagger.tag([Document(part) for part in parts])
    rows, alone = rows_of(together), [rows_of(tagger.tag([Document(part)])) for part in parts]
    assert [rows[start:stop] for start, stop in pairwise(together.sentences[together.documents])] == alone
    assert rows_of(tagger.tag([Document("\n".join(parts))])) == rows
    assert not together.types.is_duplicated().any()
    assert together.sentences[:-1].tolist() == [at for at, row in enumerate(rows) if row[3] == OPENING]


def test_endless_text_is_cut_between_lists():
    tokens = load_tagger("en").tag([Document("we bought apples , pears and plums " * 300)])
    assert np.diff(tokens.sentences).max() <= LONGEST_SENTENCE
    assert {form for form, _, _, before in rows_of(tokens) if before == OPENING} == {"we"}


@pytest.mark.parametrize("unit", ["a", "a'", "a-", "a.", "1", "1 ", "-", "a@"])
def test_a_huge_run_loses_nothing(unit):
    tokens = load_tagger("en").tag([Document(unit * 200_000)])
    assert tokens.types["form"].gather(tokens.ids).str.join("").item().replace(" ", "") == unit.strip() * 200_000


def test_sentences_know_their_pages():
    tokens = load_tagger("en").tag([Document("One cat.\fTwo cats\fsleep. Three.", page=4), Document("No page.")])
    assert tokens.pages.tolist() == [4, 5, 6, 0]


def test_keys_are_numbered_as_a_dictionary_would():
    keys = np.random.default_rng(0).integers(-20_000, 20_000, 30_000)
    seen = {}
    ids, firsts = number_keys(keys)
    assert ids.tolist() == [seen.setdefault(key, len(seen)) for key in keys.tolist()]
    assert keys[firsts].tolist() == list(seen)
