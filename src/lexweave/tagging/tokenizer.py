"""Raw text to tokens and sentences, each token the id of its form."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import polars as pl

from lexweave.corpus.document import Document

from .characters import character_kinds
from .rules import AFTER_ORDINAL, LISTS, WordLists

MARGIN = b"\n" * 4


@dataclass(frozen=True)
class Scan:
    """Documents as tokens that have no tags yet."""

    forms: pl.Series  # distinct
    codes: np.ndarray  # uint32, the code points of the forms, each followed by a line break
    ids: np.ndarray  # int32, a row of `forms` for each token
    before: np.ndarray  # uint8 a token
    addresses: np.ndarray  # bool a token: a URL, e-mail address or phone number
    starts: np.ndarray  # int32, the byte of `text` at which each token starts
    text: np.ndarray  # uint8, all documents with line breaks between and around them
    bounds: np.ndarray  # the byte at which each document starts, and then the end


def number_keys(keys: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Number int64 keys in order of appearance. Returns each key's id, and the first position of each id."""
    from ._interning import intern

    ids = np.empty(len(keys), np.int32)
    slots = max(1 << (len(keys) // 10).bit_length(), 1 << 12)
    while True:
        firsts = np.empty(slots * 3 // 4, np.int32)
        count = intern(keys, np.zeros((slots, 2), np.int64), ids, firsts)
        if count >= 0:
            return ids, firsts[:count]
        slots *= 4


class Tokenizer:
    """Cuts text in any script, guided by a language's word lists.

    >>> scan = Tokenizer({"clitics": ["n't"]}).scan([Document("It isn't usb-c.")])
    >>> scan.forms.gather(scan.ids).to_list()
    ['It', 'is', "n't", 'usb-c', '.']
    """

    def __init__(self, lists: WordLists) -> None:
        from ._scanner import span_hash

        entries = [(word, 1 << LISTS.index(name)) for name, words in lists.items() for word in words]
        if lists.get("after_ordinals"):
            entries += [(str(number), AFTER_ORDINAL) for number in range(1, 32)]
        bits = {0: 0}
        for word, bit in entries:
            for cased in (word, word[0].upper() + word[1:], word.upper()) if word.islower() else (word,):
                for variant in {cased.replace("'", apostrophe) for apostrophe in "'’ʼ´"}:
                    encoded = np.frombuffer(variant.encode(), np.uint8)
                    key = span_hash(encoded, 0, len(encoded))
                    bits[key] = bits.get(key, 0) | bit
        self._listed = np.array(sorted(bits), np.int64)
        self._bits = np.array([bits[key] for key in sorted(bits)], np.uint8)
        self._kinds = character_kinds()

    def scan(self, documents: Sequence[Document]) -> Scan:
        from ._interning import gather_lines
        from ._scanner import classify, scan

        encoded = [document.text.encode() for document in documents]
        text = np.frombuffer(MARGIN.join([b"", *encoded, b""]), np.uint8)
        bounds = np.cumsum([len(MARGIN)] + [len(part) + len(MARGIN) for part in encoded])
        kinds = np.empty(len(text), np.uint8)
        classify(text, self._kinds, kinds)

        # Room for a token a byte costs nothing, since memory that is never written is never mapped.
        starts, stops, hashes, before, addresses = (
            np.empty(len(text), dtype) for dtype in (np.int32, np.int32, np.int64, np.uint8, np.bool_)
        )
        count = scan(text, kinds, self._listed, self._bits, starts, stops, hashes, before, addresses)
        ids, firsts = number_keys(hashes[:count])

        lines = np.empty((stops[firsts] - starts[firsts] + 1).sum(), np.uint8)
        gather_lines(text, starts[firsts], stops[firsts], lines)
        joined = lines.tobytes().decode()
        forms = pl.Series("form", [joined]).str.split("\n")[0].head(len(firsts)).alias("form")
        codes = np.frombuffer(joined.encode("utf-32-le"), np.uint32)
        return Scan(forms, codes, ids, before[:count], addresses[:count], starts[:count], text, bounds)
