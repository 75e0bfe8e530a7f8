"""Train a tagger for any language, from a treebank or from a spaCy model's tags for some text."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

import polars as pl

from lexweave.corpus.document import Document, Tagged
from lexweave.corpus.tags import NOUN, OPENING, PROPN
from lexweave.errors import InputError, UsageError

from .examples import SENTENCE, class_bits, make_examples
from .fitting import fit
from .induction import learn_lemma_rules, learn_word_lists
from .model import Model
from .pretagged import join_batches
from .rules import word_lists
from .spacy_tagger import SpacyTagger
from .tokenizer import Tokenizer

FEWEST_SENTENCES = 20
SPACY_WORDS = 1_000_000


@dataclass(frozen=True)
class Training:
    """How well a tagger did on the tenth of the sentences that was held out. Shares run from 0 to 1."""

    tokens: int  # in all the sentences
    held_out: int  # tokens
    accuracy: float
    noun_f1: float  # NOUN or PROPN against the rest


def train_tagger(batches: Iterable[Tagged], lang: str, output: Path) -> Training:
    """Learn from tagged text and write the tagger to `output`.

    The figures come from a first model that does not see every tenth sentence. The one written learns from them all.
    """
    _check_output(output)
    tokens = join_batches(list(batches))
    lemma_rules, tokens = learn_lemma_rules(tokens), tokens.select("form", "tag", "before")
    sentences = (tokens["before"] == OPENING).sum()
    if sentences < FEWEST_SENTENCES or not (tokens["tag"] == NOUN).any():
        raise InputError(
            f"The training text has {sentences} sentences and {(tokens['tag'] == NOUN).sum()} nouns. A tagger needs "
            f"{FEWEST_SENTENCES} sentences with part-of-speech tags at the very least, and a few thousand to be good."
        )
    tokens = tokens.with_columns(label=class_bits(tokens["tag"].to_numpy()))
    lists = word_lists(lang) or learn_word_lists(tokens)
    held_out = SENTENCE % 10 == 0
    figures = _score(fit(tokens.filter(~held_out), lang, lists), tokens.filter(held_out))
    replace(fit(tokens, lang, lists), lemma_rules=lemma_rules).save(output)
    return Training(len(tokens), *figures)


def train_from_spacy(
    model: str, documents: Iterable[Document], lang: str, output: Path, words: int = SPACY_WORDS
) -> Training:
    """Learn from a spaCy model's tags for the first `words` words. The figures measure agreement with that model."""
    _check_output(output)
    teacher = SpacyTagger(model, lang)

    def batches() -> Iterator[Tagged]:
        seen = 0
        for document in documents:
            yield (batch := teacher.annotate([document]))
            seen += len(batch.tokens)
            if seen >= words:
                return

    return train_tagger(batches(), lang, output)


def _check_output(output: Path) -> None:
    if output.is_dir() or not output.parent.is_dir():
        raise UsageError(f"The tagger cannot be written to {output}. Name a file in a folder that exists.")


def _score(model: Model, tokens: pl.DataFrame) -> tuple[int, float, float]:
    examples = make_examples(tokens, Tokenizer(model.lists))
    found, labels = class_bits(model.tag(examples.scan)), examples.labels
    nouns = 1 << NOUN | 1 << PROPN
    claimed, true = found & nouns > 0, labels & nouns > 0
    f1 = 2 * (claimed & true).sum() / max(claimed.sum() + true.sum(), 1)
    return len(found), float((found & labels > 0).mean()), float(f1)
