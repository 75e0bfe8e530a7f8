"""Put forms, tags and lemmas together as `Tokens`."""

from collections.abc import Sequence

import numpy as np
import polars as pl

from lexweave.corpus.document import Document
from lexweave.corpus.tags import ADP, AUX, OPENING, PRON, SCONJ, TAGS, VERB
from lexweave.corpus.tokens import Tokens

from .lemmas import Lemmatizer
from .suspended import complete_words
from .tokenizer import Scan, number_keys

LONGEST_SENTENCE = 250

# How safe it is to cut before a tag: no list of noun phrases runs across the start of a clause.
_CUT_SAFETY = np.zeros(len(TAGS), np.uint8)
_CUT_SAFETY[[ADP, VERB, AUX, PRON, SCONJ]] = 1, 2, 3, 4, 5


def cut_long_sentences(before: np.ndarray, tags: np.ndarray) -> None:
    """Mark further sentence openings in `before`, until no sentence has more than `LONGEST_SENTENCE` tokens."""
    bounds = np.append(np.flatnonzero(before == OPENING), len(before))
    for sentence in np.flatnonzero(np.diff(bounds) > LONGEST_SENTENCE):
        start, stop = bounds[sentence : sentence + 2]
        while stop - start > LONGEST_SENTENCE:
            window = slice(start + LONGEST_SENTENCE, start + LONGEST_SENTENCE // 5, -1)
            # An opening reads back as a space, so a cut where there is none is the last resort.
            start += LONGEST_SENTENCE - np.argmax((_CUT_SAFETY[tags[window]] + 1) * before[window])
            before[start] = OPENING


def sentence_bounds(before: np.ndarray) -> np.ndarray:
    """The first token of each sentence, and then the number of tokens."""
    return np.append(np.flatnonzero(before == OPENING), len(before)).astype(np.int32)


def assemble(documents: Sequence[Document], scan: Scan, tags: np.ndarray, lemmatizer: Lemmatizer) -> Tokens:
    """Join the scan of some documents with a tag for each of its tokens."""
    cut_long_sentences(scan.before, tags)
    keys = scan.ids.astype(np.int64)
    keys <<= 8
    keys |= tags * 4 + scan.before
    ids, firsts = number_keys(keys)
    forms = scan.forms.gather(scan.ids[firsts])
    lemmas = lemmatizer.lemmas(forms, tags[firsts])
    types = pl.DataFrame({"form": forms, "lemma": lemmas, "tag": tags[firsts], "before": scan.before[firsts]})
    types = complete_words(types, ids, lemmatizer)

    sentences = sentence_bounds(scan.before)
    openings = scan.starts[sentences[:-1]]
    first_sentences = np.searchsorted(openings, scan.bounds).astype(np.int32)
    pages = None
    if any(document.page for document in documents):
        feeds = np.flatnonzero(scan.text == ord("\f"))
        owners = np.repeat(np.arange(len(documents)), np.diff(first_sentences))
        first_pages = np.array([document.page for document in documents])[owners]
        turned = np.searchsorted(feeds, openings) - np.searchsorted(feeds, scan.bounds)[owners]
        pages = np.where(first_pages > 0, first_pages + turned, 0).astype(np.int32)
    return Tokens(types, ids, sentences, first_sentences, pages)
