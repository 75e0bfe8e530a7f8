"""Running text in which each token is written word/TAG or word_TAG."""

from collections.abc import Iterator

import numpy as np
import polars as pl

from lexweave.corpus.document import Document, Tagged
from lexweave.readers.limits import UnusableError
from lexweave.readers.stream import Stream
from lexweave.readers.tagged.batches import sentence_openings, tagged
from lexweave.readers.tagged.rows import cells, distinct, runs
from lexweave.readers.tagged.tagsets import UNKNOWN_TAGS, find_tagset, universal_tags

_CUTS = (rb"\n\n", rb"\.[/_]\S+\s", rb"\n", rb" ")
_ORNAMENT = r"^(\[|\]|=+|\x1a)?$"  # the Penn Treebank brackets its noun phrases and rules off its paragraphs
_ONE_TO_A_LINE = bytes.maketrans(b" \t\f\v", b"\n\n\n\n")


def read_wordtag(stream: Stream) -> Iterator[Tagged]:
    """The file is one document."""
    mark = "/" if stream.preview.count(b"/") >= stream.preview.count(b"_") else "_"
    tagset = None
    for line, data in runs(stream, _CUTS, density=5):
        data = data if data.isascii() else stream.decode(data, line).replace("\xa0", " ").encode()
        types, ids = distinct(cells(stream, line, data.translate(_ONE_TO_A_LINE), {"item": 0})["item"].fill_null(""))
        split = types.str.extract_groups(rf"^(?<form>.+?){mark}(?<tag>IN/that|[^{mark}]+)$").struct.unnest()
        split = split.with_columns(pl.col("form").str.replace_all(r"\/", "/", literal=True))
        lines, is_word = _line_numbers(data)[: len(ids)], split["tag"].is_not_null().to_numpy()[ids]

        bad = np.flatnonzero(~is_word & ~types.str.contains(_ORNAMENT).to_numpy()[ids])
        spoilt, firsts = np.unique(lines[bad], return_index=True)
        for number, item in zip(spoilt.tolist(), types.gather(ids[bad[firsts]]), strict=True):
            stream.bad(line + number, f"{item[:40]!r} is not written as word{mark}TAG")
        places = np.flatnonzero(is_word & ~np.isin(lines, spoilt))
        if not len(places):
            continue
        words = split[ids[places]]
        if not (tagset := tagset or find_tagset(words["tag"].head(2000))):
            raise UnusableError(stream.name, f"{UNKNOWN_TAGS} Convert them, or give the plain text.")
        tokens = words.with_columns(
            lemma=pl.lit(None, pl.String), document=0, tag=universal_tags(words["tag"], words["form"], tagset)
        )
        breaks = np.diff(lines[places], prepend=0)
        opens = _openings(words["form"], breaks)
        yield from tagged([Document("", id=stream.label)], tokens, opens, None)


def _line_numbers(data: bytes) -> np.ndarray:
    """For each item between two bytes of white space, the number of line breaks before it."""
    codes = np.frombuffer(data, np.uint8)
    spaces = codes[(codes == ord(" ")) | (codes - ord("\t") <= ord("\f") - ord("\t"))]
    return np.append(0, np.cumsum(spaces == ord("\n")))


def _openings(forms: pl.Series, breaks: np.ndarray) -> np.ndarray:
    """A line is a sentence, unless most lines stop in mid-sentence. Then only a blank line ends one."""
    stopped, broken = sentence_openings(forms), breaks > 0
    wrapped = stopped[1:].any() and 2 * np.count_nonzero(stopped & broken) < np.count_nonzero(broken)
    opens: np.ndarray = stopped | (breaks > wrapped)
    return opens
