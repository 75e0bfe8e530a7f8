"""The XML edition of the British National Corpus."""

import html
import re
from collections.abc import Iterator

import numpy as np
import polars as pl

from lexweave.corpus.document import Document, Tagged
from lexweave.errors import InputError
from lexweave.readers.limits import MARKUP_DEPTH
from lexweave.readers.markup import XmlParser, too_deep
from lexweave.readers.records import attributes, described
from lexweave.readers.stream import Stream
from lexweave.readers.tagged.batches import tagged
from lexweave.readers.tagged.rows import cells, distinct, follows, runs
from lexweave.readers.tagged.tagsets import universal_tags

_CUTS = (rb"\s(?=<bncDoc[\s>])", rb"</s>")
_COMMENT = re.compile(rb"<!--.*?-->", re.DOTALL)
_TITLE = re.compile(r"<title\b[^>]*>([^<]*)")
_KIND = re.compile(r"<[ws]text\b[^>]*>")
_HEADER_BYTES = 100_000
_A_TAG_TO_A_LINE = bytes.maketrans(b"<\n\t", b"\n  ")


def read_bnc(stream: Stream) -> Iterator[Tagged]:
    """Every `w` and `c` element is a token, whatever it stands in.

    A call into Python for each element would take longer than tagging does. So the XML parser only checks the file,
    which is then cut at each "<", and each distinct piece is read once.
    """
    checker, current, depth = XmlParser(stream), Document("", id=stream.label), 0
    for line, data in runs(stream, _CUTS):
        if not checker.feed(data):
            data = data[: data.rfind(b"</s>", 0, max(0, checker.fault_at + len(data) - checker.fed)) + 1]
        data = _COMMENT.sub(b"", data) if b"<!--" in data else data
        marked = data.replace(b"</w><", b"<").translate(_A_TAG_TO_A_LINE)  # half of all tags, and they say nothing
        types, ids = distinct(cells(stream, line, marked, {"piece": 0})["piece"].fill_null(""))
        pieces = _read_pieces(types)
        depth = _check_depth(stream, pieces["step"].to_numpy()[ids], depth)

        starts = np.flatnonzero((pieces["name"] == "bncDoc").to_numpy()[ids])
        documents = [current, *_documents(stream, data)]
        current = documents[-1]
        places = np.flatnonzero(pieces["form"].is_not_null().to_numpy()[ids])
        words = pieces.select("form", "lemma", "tag")[ids[places]]
        tokens = words.with_columns(
            document=np.searchsorted(starts, places), tag=universal_tags(words["tag"], words["form"], "CLAWS5")
        )
        opens = follows((pieces["name"] == "s").to_numpy()[ids], places)
        spaced = follows(np.roll(pieces["spaced"].to_numpy()[ids], 1), places)
        # Where no space is written at all, two words still cannot have been one.
        wordy = pieces["wordy"].to_numpy()[ids[places]]
        yield from tagged(documents, tokens, opens, ~spaced & ~(wordy & np.roll(wordy, 1) & (not spaced.any())))
        if checker.fault_at >= 0:
            return
    checker.feed(b"", final=True)


def _read_pieces(types: pl.Series) -> pl.DataFrame:
    """Read pieces such as `w c5="NN2" hw="cat">cats `: a tag, and the text up to the next."""
    piece, name = pl.col("piece"), pl.col("name")
    is_token = name.is_in(["w", "c"])

    def attribute(key: str) -> pl.Expr:
        return piece.str.extract(rf"""\s{key} *= *("[^"]*"|'[^']*')""").str.slice(1).str.head(-1)

    pieces = types.to_frame("piece").with_columns(name=piece.str.extract(r"^(\w+)").fill_null(""))
    form = piece.str.extract(r"""^(?:[^>"']|"[^"]*"|'[^']*')*>(.*)""").str.strip_chars()
    opening = (name != "") & ~is_token & ~piece.str.contains("/>", literal=True)
    closing = piece.str.starts_with("/") & ~piece.str.contains(r"^/[wc] *>")
    pieces = pieces.select(
        name,
        form=pl.when(is_token).then(form),
        lemma=attribute("hw"),
        tag=attribute("c5"),
        spaced=piece.str.ends_with(" ") | piece.str.ends_with("\xa0"),
        wordy=name == "w",
        step=opening.cast(pl.Int8) - closing.cast(pl.Int8),
    )
    return pieces.with_columns(_unescaped(pieces["form"]), _unescaped(pieces["lemma"]))


def _unescaped(texts: pl.Series) -> pl.Series:
    escaped = texts.filter(texts.str.contains("&", literal=True))
    return texts.replace({text: html.unescape(text) for text in escaped}) if len(escaped) else texts


def _check_depth(stream: Stream, steps: np.ndarray, depth: int) -> int:
    if np.cumsum(steps, dtype=np.int32).max(initial=0) + depth > MARKUP_DEPTH:
        raise InputError(too_deep(stream))
    return depth + int(steps.sum())


def _documents(stream: Stream, data: bytes) -> Iterator[Document]:
    for start in re.finditer(rb"<bncDoc\b[^>]*>", data):
        header = data[start.end() : start.end() + _HEADER_BYTES].partition(b"<w ")[0].decode(errors="replace")
        title, kind = _TITLE.search(header), _KIND.search(header)
        fields = {
            "id": attributes(start[0].decode()).get("xml:id", ""),
            "title": html.unescape(title[1]) if title else "",
        }
        yield described(fields | attributes(kind[0] if kind else ""), stream.label)
