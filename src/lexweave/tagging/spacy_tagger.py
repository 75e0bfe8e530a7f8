"""A spaCy model as a tagger: much slower than ours, but it exists for many languages and it parses."""

import re
from collections.abc import Sequence
from dataclasses import replace
from threading import Lock
from typing import Any

import numpy as np
import polars as pl

from lexweave.corpus.document import Document, Tagged
from lexweave.corpus.tags import DEPENDENCIES, GLUED, OPENING, PROPN, SPACED, SYM, TAGS, X
from lexweave.corpus.tokens import TYPE_SCHEMA, Tokens
from lexweave.errors import MissingExtraError, UsageError

from .pretagged import to_tokens
from .taggers import fingerprint_of

_SCHEMA = pl.Schema(
    {"document": pl.UInt32(), **TYPE_SCHEMA, "head": pl.Int16(), "dependency": pl.UInt8(), "page": pl.Int32()}
)
_TAGS = {name: tag for tag, name in enumerate(TAGS)}
_HYPHENATED = re.compile(r"\b\w+(?:-\w+)+")

# spaCy's English and German models have labels of their own.
_UNIVERSAL = {"nsubjpass": "nsubj:pass", "dobj": "obj", "sb": "nsubj", "oa": "obj"}
_DEPENDENCIES = {name: DEPENDENCIES.index(_UNIVERSAL.get(name, name)) for name in (*DEPENDENCIES, *_UNIVERSAL)}


class SpacyTagger:
    """Uses the model's own tokens, tags, lemmas and parse, with hyphenated words joined."""

    def __init__(self, name: str, lang: str) -> None:
        try:
            import spacy
        except ImportError as error:
            raise MissingExtraError("Tagging with spaCy", "spacy") from error
        try:
            self._nlp = spacy.load(name, exclude=["ner"])
        except OSError as error:
            raise UsageError(f"spaCy has no model {name!r}. Run: python -m spacy download {name}") from error
        if self._nlp.lang not in (lang, "xx"):
            raise UsageError(
                f"The spaCy model {name} tags {self._nlp.lang!r}, not {lang!r}. Change --lang or the model."
            )
        self._parses = self._nlp.has_pipe("parser")
        if not {"parser", "senter", "sentencizer"} & set(self._nlp.pipe_names):
            self._nlp.add_pipe("sentencizer")
        self._lang = lang
        self._turn = Lock()
        self.fingerprint = fingerprint_of(lang, f"{spacy.__version__} {name} {self._nlp.meta['version']}".encode())

    def tag(self, documents: Sequence[Document]) -> Tokens:
        tagged = self.annotate(documents)
        tokens = to_tokens([tagged], self._lang)
        if tokens.pages is None:
            return tokens
        return replace(tokens, pages=tagged.tokens["page"].to_numpy()[tokens.sentences[:-1]].astype(np.int32))

    def annotate(self, documents: Sequence[Document]) -> Tagged:
        """The documents as spaCy tags them, with a further column for each token's page."""
        frames = [pl.DataFrame(schema=_SCHEMA)]
        for index, document in enumerate(documents):
            page, rows = document.page, []
            lines = document.text.split("\n")
            with self._turn:
                parses = self._nlp.pipe(" ".join(line.split()) for line in lines)
                for line, parse in zip(lines, parses, strict=True):
                    # Where each new page starts in the line as spaCy sees it.
                    turns = [len(" ".join(line[: feed.start()].split())) for feed in re.finditer("\f", line)]
                    for token, row in zip(_join_hyphenated(parse), map(_row, parse), strict=True):
                        rows.append((index, *row, page and page + sum(turn <= token.idx for turn in turns)))
                    page += len(turns) if page else 0
            frames.append(pl.DataFrame(rows, _SCHEMA, orient="row"))
        tokens = pl.concat(frames, rechunk=True)
        return Tagged(list(documents), tokens if self._parses else tokens.drop("head", "dependency"))


def _join_hyphenated(parse: Any) -> Any:
    with parse.retokenize() as retokenizer:
        for match in _HYPHENATED.finditer(parse.text):
            span = parse.char_span(*match.span())
            if span is not None and len(span) > 1:
                head = span.root if parse.has_annotation("DEP") else span[-1]
                retokenizer.merge(span, attrs={"LEMMA": "", "POS": head.pos})
    return parse


def _row(token: Any) -> tuple[str, str | None, int, int, int, int]:
    tag = SYM if token.like_url or token.like_email else _TAGS.get(token.pos_, X)
    before = OPENING if token.is_sent_start or not token.i else SPACED if token.nbor(-1).whitespace_ else GLUED
    lemma = None if tag == PROPN else token.lemma_ or None
    distance = token.head.i - token.i
    return token.text, lemma, tag, before, distance if abs(distance) < 1 << 15 else 0, _DEPENDENCIES.get(token.dep_, 0)
