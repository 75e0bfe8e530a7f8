import numpy as np
import polars as pl
import pytest
from tagging.tagging_fixtures import tag_text

from lexweave.corpus.tags import TAGS
from lexweave.tagging.lemmas import lemmatizer_for


@pytest.mark.parametrize(
    ("lang", "tag", "cases"),
    [
        ("en", "NOUN", "meeting saw building axes aids news species physics glass virus loss data lens"),
        ("en", "NOUN", "leaves>leaf Mice>mouse children>child masses>mass toes>toe uses>use poles>pole crises>crisis"),
        ("en", "NOUN", "DNA CDs>CD mRNA 4K WH-1000XM4 HOUSES>house half-lives>half-life blorkettes>blorkette"),
        ("en", "VERB", "meeting>meet saw>see leaves>leave growing>grow singing>sing hoping>hope hopping>hop won>win"),
        ("en", "VERB", "living>live preferred>prefer studied>study need bring pass"),
        ("en", "ADJ", "broken tired interesting bigger>big happiest>happy better>good clever"),
        ("en", "PROPN", "Crane Athens McDonald’s>McDonald's"),
        ("de", "NOUN", "Häuser>Haus Straßen>Straße Maße>Maß Masse Gärten>Garten Pflanzen>Pflanze Kindern>Kind"),
        ("de", "NOUN", "Essen Quelle Wagen Lehrer häuser>Haus Quittenbäumen>Quittenbaum US-Staaten>US-Staat GmbH"),
        ("de", "VERB", "ging>gehen gebraucht>brauchen reichen angebaut>anbauen"),
        ("de", "ADJ", "größeren>groß schöne>schön geschlossenen>geschlossen"),
        ("de", "PROPN", "Deutschlands>Deutschland Paris Hans"),
        ("nl", "NOUN", "honden>hond kat koe"),
        ("xx", "NOUN", "Blorks>blorks"),
        ("ru", "X", "Коты>коты"),
    ],
)
def test_lemmas(lang, tag, cases):
    expected = {case.partition(">")[0]: case.rpartition(">")[2] for case in cases.split()}
    found = lemmatizer_for(lang).lemmas(pl.Series(list(expected)), np.full(len(expected), TAGS.index(tag), np.uint8))
    assert dict(zip(expected, found, strict=True)) == expected


@pytest.mark.parametrize(
    ("lang", "text", "expected"),
    [
        ("de", "Dort ist der Ein- und Ausgang.", {"Ein-": "Eingang", "Ausgang": "Ausgang"}),
        ("de", "Sie mag Streich-, Zupf- oder Blasinstrumente.", {"Streich-": "Streichinstrument"}),
        ("de", "Er kauft Schulbücher und -hefte.", {"-hefte": "Schulheft"}),
        ("en", "They compared pre- and post-war prices.", {"pre-": "pre-war"}),
    ],
)
def test_a_shared_part_is_given_back(lang, text, expected):
    rows = tag_text(text, lang)
    assert {form: lemma for form, lemma, _, _ in rows if form in expected} == expected
    assert {tag for form, _, tag, _ in rows if form in expected} == {"NOUN" if lang == "de" else "ADJ"}


def test_no_part_is_borrowed_from_the_next_sentence():
    assert "Eingang" not in [lemma for _, lemma, _, _ in tag_text("Der Ein- und\nAusgang", "de")]
