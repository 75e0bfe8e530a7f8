"""What the tokeniser and the tagger need to know about each Unicode character."""

import unicodedata
from functools import cache

import numpy as np

# The kinds up to DIGIT make words, and those from SPACE on separate tokens.
LOWER, UPPER, CASELESS, MARK, DIGIT = range(5)
IDEOGRAPH, HYPHEN, APOSTROPHE, PERIOD, STOP, WIDE_STOP, CLOSER, PUNCTUATION, SYMBOL, SPACE, BREAK = range(5, 16)

# Beyond the first two planes there are only ideographs, tags and private use: all share the tables' last entry.
LAST = 0x20000

_CATEGORIES = {
    "Ll": LOWER, "Lu": UPPER, "Lt": UPPER, "Lo": CASELESS, "Lm": CASELESS, "Nl": CASELESS, "Nd": DIGIT, "No": DIGIT,
    "Mn": MARK, "Mc": MARK, "Me": MARK, "Cf": MARK, "Pe": CLOSER, "Pf": CLOSER, "Pi": CLOSER,
    "Pc": PUNCTUATION, "Pd": PUNCTUATION, "Po": PUNCTUATION, "Ps": PUNCTUATION, "Zs": SPACE, "Zl": SPACE, "Zp": BREAK,
}  # fmt: skip
_LISTED = {
    HYPHEN: "-‐‑",
    APOSTROPHE: "'’ʼ´",
    PERIOD: ".",
    STOP: "!?…؟۔।॥։።፧",
    WIDE_STOP: "。！？｡",
    CLOSER: '"',
    PUNCTUATION: "\u200b`",
    SPACE: "\t\v\f\r\x1c\x1d\x1e\x1f\x85",
    BREAK: "\n",
}
_IDEOGRAPHS = ((0x3400, 0x4DC0), (0x4E00, 0xA000), (0xF900, 0xFB00), (LAST, LAST + 1))

# Characters that differ only in typography, after the one that stands for them.
VARIANTS = {"'": "’ʼ´‘‚`", '"': "“”„«»", "-": "‐‑"}


@cache
def character_kinds() -> np.ndarray:
    """The kind of each code point up to `LAST`."""
    kinds = np.array([_CATEGORIES.get(unicodedata.category(chr(code)), SYMBOL) for code in range(LAST + 1)], np.uint8)
    for kind, characters in _LISTED.items():
        kinds[[ord(character) for character in characters]] = kind
    for start, stop in _IDEOGRAPHS:
        kinds[start:stop] = IDEOGRAPH
    return kinds


@cache
def character_folds() -> np.ndarray:
    """Each code point up to `LAST` in lower case and plain typography, with every digit as 0."""
    kinds = character_kinds()
    folds = np.arange(LAST + 1, dtype=np.uint32)
    capitals = np.flatnonzero(kinds == UPPER)
    folds[capitals] = [ord(chr(code).lower()[0]) for code in capitals]
    folds[kinds == DIGIT] = ord("0")
    for plain, variants in VARIANTS.items():
        folds[[ord(variant) for variant in variants]] = ord(plain)
    return folds
