"""Turn tagged text into training examples over our own tokens, which need not be cut as its tokens are."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import polars as pl

from lexweave.corpus.document import Document
from lexweave.corpus.tags import ADJ, GLUED, NOUN, NUM, OPENING, PROPN, PUNCT, SPACED, SYM, VERB

from .tokenizer import Scan, Tokenizer

SENTENCE = (pl.col("before") == OPENING).cum_sum()


@dataclass(frozen=True)
class Examples:
    scan: Scan
    labels: np.ndarray  # int32 a token, with a bit for each class that is right; 0 where nothing is known
    sources: np.ndarray  # for each token, the row of the tagged text in which it starts


def class_bits(tags: np.ndarray) -> np.ndarray:
    """The label that allows just one tag. X is in the class of PUNCT."""
    return (1 << np.where(tags > SYM, PUNCT, tags).astype(np.int32)).astype(np.int32)


def as_typed(tokens: pl.DataFrame, seed: int) -> pl.DataFrame:
    """The text as people type it in haste: in lower case, and half of it run together with little punctuation."""
    random = np.random.default_rng(seed)
    sentences = tokens.select(SENTENCE).to_series().to_numpy()
    hasty = (random.random(len(tokens) + 1) < 0.5)[sentences // 3]
    dropped = hasty & (tokens["tag"].to_numpy() == PUNCT) & (random.random(len(tokens)) < 0.9)
    dropped &= ~tokens["form"].is_in(["-"]).to_numpy()
    before = tokens["before"].to_numpy(writable=True)
    before[hasty & (before == OPENING) & (sentences % 3 > 0)] = SPACED
    before[1:] = np.where(dropped[:-1], np.maximum(np.maximum(before[:-1], before[1:]), SPACED), before[1:])
    return tokens.with_columns(pl.col("form").str.to_lowercase(), before=before).filter(~dropped)


def make_examples(tokens: pl.DataFrame, tokenizer: Tokenizer) -> Examples:
    """Write the tokens out, a sentence a line, cut the text again, and carry their `label` column over by position."""
    gap = pl.col("before").replace_strict({GLUED: "", SPACED: " ", OPENING: "\n"}, return_dtype=pl.String)
    pieces = tokens.select(gap + pl.col("form")).to_series()
    scan = tokenizer.scan([Document(pieces.str.join("").item())])
    ends = scan.bounds[0] + np.cumsum(pieces.str.len_bytes().to_numpy(), dtype=np.int64)
    first = np.searchsorted(ends, scan.starts, side="right")
    last = np.searchsorted(ends, scan.starts + scan.forms.str.len_bytes().to_numpy()[scan.ids].astype(np.int64))
    tags, given = np.append(tokens["tag"].to_numpy(), PUNCT), tokens["label"].to_numpy()
    labels = given[first].copy()

    # A mark that we cut from a word does not share its tag.
    lettered = scan.forms.str.contains(r"[\p{L}\p{N}]").to_numpy()[scan.ids]
    labels[~lettered & tokens["form"].str.contains(r"[\p{L}\p{N}]").to_numpy()[first]] = 1 << PUNCT

    joined = np.flatnonzero((last > first + 1) & scan.forms.str.contains(r"\w-\w").to_numpy()[scan.ids])
    labels[joined] = _hyphenated(tags[first[joined]], tags[last[joined]], tags[last[joined] + 1])
    # 4K and 1080p are terms, and no table lists numbers.
    labels[(labels == 1 << NUM) & scan.forms.str.contains(r"^\d+\p{L}+$").to_numpy()[scan.ids]] = 1 << NOUN
    labels[scan.addresses] = 1 << SYM
    return Examples(scan, labels, first)


def _hyphenated(first: np.ndarray, last: np.ndarray, following: np.ndarray) -> np.ndarray:
    """Labels for words that the tagged text has in parts, from the tags of the outer parts and of the next token."""
    modifier = following <= ADJ
    noun, name, adjective, verb = (1 << tag for tag in (NOUN, PROPN, ADJ, VERB))
    cases: list[tuple[np.ndarray, Any]] = [
        ((last == NUM) & (first == NUM), 1 << NUM),
        ((last == NUM) & (first <= PROPN), noun | name),
        (last == NUM, noun | name | 1 << NUM),
        ((last == NOUN) & modifier & (first > PROPN), adjective),
        ((last == VERB) & (modifier | (first <= PROPN)), adjective),
        (last == VERB, adjective | verb),
        (last <= ADJ, class_bits(last)),
        (modifier, adjective),
    ]
    labels: np.ndarray = np.select([case for case, _ in cases], [label for _, label in cases], noun | adjective)
    return labels
