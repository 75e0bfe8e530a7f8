"""From raw text of any length to clean documents of bounded length."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain

from lexweave.corpus.document import PART_CHARACTERS, Document
from lexweave.readers.clean import clean_text
from lexweave.readers.wrapping import SAMPLE_CHARACTERS, unwrap, wrap_width

# Places to cut, the best first. Each pattern's match ends at the last such place.
_CUTS = [
    re.compile(f".*{place}", re.DOTALL)
    for place in (
        r"\n",
        r"[^\W\d_]{5}[.!?][\"'”’»)]? (?=[^\W\d_a-z])",  # a long word is seldom an abbreviation
        r"(?:\w{4}[.!?] |[。！？])",
        r"[.!?;:] ",
        r"(?: \w{5,30}){3} (?=(?:\w{5,30} ){3})",  # no comma and no short word, such as a conjunction, is near
        r"\s",
    )
]


def prose(text: str | Iterable[str], about: Document, lang: str) -> Iterator[Document]:
    """The parts of a raw text, whole or in pieces, whose line breaks end paragraphs unless it is hard-wrapped."""
    rest: Iterator[str] = iter(())
    if isinstance(text, str):
        start = clean_text(text)
    else:
        start, rest = "", _cleaned(text)
        while len(start) <= SAMPLE_CHARACTERS and (piece := next(rest, None)) is not None:
            start += piece
    pieces: Iterable[str] = chain((start,), rest)
    if width := wrap_width(start):
        pieces = unwrap(pieces, width, lang, start[:SAMPLE_CHARACTERS])
    return parts(pieces, about)


def paragraphs(texts: Iterable[str], about: Document) -> Iterator[Document]:
    """The parts of a document from markup: U+2029 or a text's end ends a paragraph, and a line break is a space."""
    return parts((_flowed(text, paged=about.page > 0) for text in texts if text), about)


def _flowed(text: str, *, paged: bool) -> str:
    if "\xad\n" in text:
        text = re.sub("\xad\n\\s*", "", text)
    text = text.replace("\n", " ").replace("\u2029", "\n") + "\n"
    text = "\f".join(map(clean_text, text.split("\f"))) if paged else clean_text(text)
    for run, single in (("    ", " "), ("  ", " "), (" \n", "\n"), ("\n ", "\n"), ("\n\n", "\n")):
        while run in text:
            text = text.replace(run, single)
    return text.lstrip(" \n")


def parts(pieces: Iterable[str], about: Document) -> Iterator[Document]:
    """Cut clean text into parts, at places that do not depend on how it was cut into pieces.

    `about` describes the document, and becomes its last part. A text of nothing but white space gives none.
    """
    held: list[str] = []
    length = 0
    for piece in pieces:
        held.append(piece)
        length += len(piece)
        if length > PART_CHARACTERS:
            text, start = "".join(held), 0
            while len(text) - start > PART_CHARACTERS:
                end = _cut(text, start)
                if part := text[start:end].strip(" \n"):
                    yield replace(about, text=part)
                about.page += text.count("\f", start, end)
                start = end
            held, length = [text[start:]], len(text) - start
    about.text = "".join(held).strip(" \n")
    if about.text and not about.text.isspace():
        yield about


def _cut(text: str, start: int) -> int:
    end = start + PART_CHARACTERS
    found = (cut.match(text, start + PART_CHARACTERS // 2, end) for cut in _CUTS)
    return next((match.end() for match in found if match), end)


def _cleaned(pieces: Iterable[str]) -> Iterator[str]:
    """Clean pieces that are cut anywhere. Nothing that cleaning does reaches across a space."""
    held = ""
    for piece in pieces:
        text = held + piece
        end = len(text) if len(held) > PART_CHARACTERS else text.rfind(" ") + 1
        held = text[end:]
        yield clean_text(text[:end])
    yield clean_text(held)
