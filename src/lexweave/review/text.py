"""Limits on what people type into a decision."""

import re
from unicodedata import normalize

from lexweave.errors import DecisionError

LONGEST_NAME, LONGEST_TEXT, MOST_ITEMS = 300, 10_000, 200
UNWRITABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")  # in XML


def checked(text: str, what: str, longest: int = LONGEST_NAME) -> str:
    """The text on one line, without control characters.

    >>> checked(" gene\\n therapy ", "lemma")
    'gene therapy'
    """
    if len(text) > longest:
        raise DecisionError(f"The {what} has {len(text):,} characters. Shorten it to {longest:,}.")
    return normalize("NFC", " ".join(UNWRITABLE.sub(" ", text).split()))
