"""What a tagger is, and the two that need nothing but lexweave."""

import hashlib
import json
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path
from typing import Protocol

import numpy as np
import polars as pl

from lexweave.corpus.document import Document
from lexweave.corpus.tags import NUM, PUNCT, SYM, X
from lexweave.corpus.tokens import Tokens

from .assembly import assemble
from .lemmas import Lemmatizer, lemmatizer_for
from .model import read_model
from .rules import language_rules, word_lists
from .tokenizer import Tokenizer

# Raise this whenever a change to the code changes tokens, tags or lemmas, so that stored text is tagged again.
REVISION = 3


class Tagger(Protocol):
    """Turns documents into tokens. One tagger serves many threads at once."""

    fingerprint: str  # changes whenever the output would

    def tag(self, documents: Sequence[Document]) -> Tokens:
        """Tag each document, by itself alone."""


def fingerprint_of(lang: str, identity: bytes) -> str:
    """A digest of all that a tagger's output depends on, given what sets this tagger apart."""
    shared = json.dumps([REVISION, lang, language_rules(lang), version("simplemma")])
    return hashlib.sha256(shared.encode() + identity).hexdigest()[:16]


class TrainedTagger:
    """Our own tagger, from a file that training wrote."""

    def __init__(self, path: Path, lang: str) -> None:
        self.model = read_model(path)
        self.fingerprint = fingerprint_of(lang, path.read_bytes())
        self._tokenizer = Tokenizer(word_lists(lang) or self.model.lists)
        self._lemmatizer = lemmatizer_for(lang) if language_rules(lang) else Lemmatizer(lang, self.model.lemma_rules)

    def tag(self, documents: Sequence[Document]) -> Tokens:
        scan = self._tokenizer.scan(documents)
        return assemble(documents, scan, self.model.tag(scan), self._lemmatizer)


class PlainTagger:
    """Tells only words (X) from numbers, punctuation and symbols, in any script."""

    def __init__(self, lang: str) -> None:
        self.fingerprint = fingerprint_of(lang, b"none")
        self._tokenizer = Tokenizer(word_lists(lang))
        self._lemmatizer = lemmatizer_for(lang)

    def tag(self, documents: Sequence[Document]) -> Tokens:
        scan = self._tokenizer.scan(documents)
        holds = pl.col("form").str.contains
        kind = pl.when(holds(r"\p{L}")).then(X).when(holds(r"\p{N}")).then(NUM).when(holds(r"\p{S}")).then(SYM)
        tags = scan.forms.to_frame().select(kind.otherwise(PUNCT).cast(pl.UInt8)).to_series().to_numpy()[scan.ids]
        tags[scan.addresses] = SYM
        return assemble(documents, scan, tags.astype(np.uint8), self._lemmatizer)
