import re

import numpy as np
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexweave.corpus.tags import ADJ, CCONJ, DET, NOUN, VERB
from lexweave.errors import InputError
from lexweave.extraction.matcher import EDGE, Matcher
from lexweave.extraction.patterns import compile_pattern

LETTERS = "dancv."
TYPES = pl.DataFrame(
    {
        "form": ["the", "big", "dogs", "and", "running", " "],
        "lemma": ["the", "big", "dog", "and", "run", " "],
        "tag": pl.Series([DET, ADJ, NOUN, CCONJ, VERB, EDGE], dtype=pl.UInt8),
    }
)
PHRASES = {"np": "DET? ADJ* NOUN* ^NOUN !NOUN"}


def find(pattern, text):
    """A text has a letter for each word, and a dot between sentences."""
    matcher = Matcher(TYPES, PHRASES, [pattern])
    return matcher.find(pattern, matcher.kinds[np.array([LETTERS.index(letter) for letter in f".{text}."])])


def test_heads_are_marked_on_both_sides_of_the_anchor():
    _, first, second = find("a:$np @and b:$np", "vdanncdnn").pairs()
    assert (first.tolist(), second.tolist()) == ([5], [9])


@pytest.mark.parametrize(
    ("pattern", "anchors"),
    [("dog", [2]), ("dogs", [2]), ("*ing", [3]), ("INFLECTED&~VERB", [2]), ("EDGE @ANY", [1]), ("@ANY !ANY", [3])],
)
def test_tests_of_one_word(pattern, anchors):
    assert find(pattern, "dnv").anchors.tolist() == anchors


@given(st.text(LETTERS, max_size=30))
def test_matches_agree_with_a_regular_expression(text):
    matches = find("(DET | VERB) ADJ* @NOUN (CCONJ NOUN)* VERB?", text)
    expected = [
        (left.start() + 1, at + right.end() + 1)
        for at in range(len(text))
        if (left := re.search("[dv]a*$", text[:at])) and (right := re.match("n(cn)*v?", text[at:]))
    ]
    assert list(zip(matches.starts.tolist(), matches.stops.tolist(), strict=True)) == expected


@given(st.text('NOUN()|?*+!@^&~$ab:" dog', max_size=15))
def test_any_text_compiles_or_is_refused_in_words(text):
    try:
        assert compile_pattern(text, {"a": "$a", "b": "NOUN"}).code
    except InputError as error:
        assert "pattern" in str(error)
