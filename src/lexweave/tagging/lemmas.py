"""Lemmas from a form and its tag. simplemma's dictionary proposes, and the language's rules decide."""

from collections.abc import Iterator, Mapping
from functools import cache, cached_property, lru_cache
from threading import Lock

import numpy as np
import polars as pl

from lexweave.corpus.tags import NOUN, NUM, PROPN, PUNCT, SYM, TAGS, X

from .characters import VARIANTS
from .rules import language_rules

REMEMBERED = 1 << 19
LONGEST_WORD = 60
_PLAIN = {variant: plain for plain, variants in VARIANTS.items() for variant in variants}
_UNINFLECTED = np.isin(np.arange(len(TAGS)), (PROPN, NUM, PUNCT, SYM, X))

Endings = dict[str, list[str]]


def _endings(rules: str) -> Endings:
    """Parse "ies>y s>" into what may replace each ending."""
    endings: Endings = {}
    for rule in rules.split():
        ending, base = rule.split(">")
        endings.setdefault(ending, []).append(base)
    return endings


def _bases(word: str, endings: Endings) -> Iterator[str]:
    """What the word may be an inflection of, longest ending first."""
    for cut in range(max(len(word) - 7, 0), len(word)):
        for base in endings.get(word[cut:], ()):
            if cut + len(base) > 1:
                yield word[:cut] + base


class Lemmatizer:
    """The lemmas of one language; docs/taggers.md describes its rules.

    >>> [lemmatizer_for("en").lemma(form, NOUN) for form in ("Mice", "leaves", "meeting", "CDs")]
    ['mouse', 'leaf', 'meeting', 'CD']
    """

    def __init__(self, lang: str) -> None:
        rules = language_rules(lang).get("lemmas", {})
        self._lang = lang
        self._capital_nouns = rules.get("capital_nouns", False)
        self._compounds = rules.get("closed_compounds", False)
        self._stem_vowels: dict[str, str] = rules.get("stem_vowels", {})
        self._irregular = {TAGS.index(tag) for tag in rules.get("irregular", "").split()}
        self._invariant = {TAGS.index(tag) for tag in rules.get("invariant", "").split()}
        self._endings = {TAGS.index(tag): _endings(text) for tag, text in rules.get("endings", {}).items()}
        self._guesses = {TAGS.index(tag): _endings(text) for tag, text in rules.get("guesses", {}).items()}
        self._exceptions = {
            (form, TAGS.index(tag)): entry.rpartition(">")[2]
            for tags, entries in rules.get("exceptions", {}).items()
            for tag in tags.split()
            for entry in entries.split()
            for form in entry.partition(">")[0].split(",")
        }
        self._remembered = lru_cache(REMEMBERED)(self.lemma)
        self._turn = Lock()

    @cached_property
    def _dictionary(self) -> Mapping[str, str]:
        from simplemma.strategies.dictionaries import DefaultDictionaryFactory

        try:
            return DefaultDictionaryFactory().get_dictionary(self._lang)
        except ValueError:  # simplemma does not know the language
            return {}

    def lemmas(self, forms: pl.Series, tags: np.ndarray) -> pl.Series:
        """The lemma of each form under its tag. Names, numbers and symbols keep their form."""
        lemmas = forms.str.replace_many(_PLAIN).alias("lemma")
        unknown = np.flatnonzero(tags == X)
        rows = np.flatnonzero(~_UNINFLECTED[tags])
        # Threads would only fight over the interpreter here, and each load the dictionary.
        with self._turn:
            found = list(map(self._remembered, lemmas.gather(rows).to_list(), tags[rows].tolist()))
        lemmas = lemmas.scatter(unknown, lemmas.gather(unknown).str.to_lowercase())
        return lemmas.scatter(rows, pl.Series(found, dtype=pl.String))

    def lemma(self, form: str, tag: int) -> str:
        """The lemma of a common word."""
        word = form.lower()
        if word != form and (form, tag) in self._exceptions:
            return self._exceptions[form, tag]
        if (word, tag) in self._exceptions:
            return self._exceptions[word, tag]
        if tag == NOUN and word != form and (acronym := self._acronym(form)):
            return acronym
        if tag in self._invariant or len(word) > LONGEST_WORD:
            return word
        head, hyphen, last = word.rpartition("-")
        if self._capital_nouns and tag == NOUN:
            head = form[: len(head)]
            lemma = head + hyphen + self._base(last, tag).capitalize()
            return lemma[0].upper() + lemma[1:]
        return head + hyphen + self._base(last, tag)

    def _acronym(self, form: str) -> str | None:
        """The lemma of a noun such as DNA, CDs or mRNA, but not of an ordinary word written in capitals."""
        last = form.rpartition("-")[2]
        if last[1:].islower() or not any(map(str.isupper, form)):
            return None
        if form.isupper() and len(form) > 3 and form not in self._dictionary and self._propose(form.lower(), NOUN):
            return None
        if not last.isupper() and last[0:1].isupper() and last[1:-1].islower():
            return None
        return form[:-1] if form[-1] == "s" and form[-2].isupper() else form

    def _propose(self, word: str, tag: int) -> str | None:
        found = self._dictionary.get(word.capitalize() if self._capital_nouns and tag == NOUN else word)
        return found and found.lower()

    def _base(self, word: str, tag: int) -> str:
        """The lemma of a lower-case word without hyphens."""
        if (word, tag) in self._exceptions:
            return self._exceptions[word, tag].lower()
        if known := self._known_base(word, tag):
            return known
        if self._compounds:
            for cut in range(3, len(word) - 3):
                if known := self._propose(word[cut:], tag) and self._base(word[cut:], tag):
                    return word[:cut] + known
        return next(_bases(word, self._guesses.get(tag, {})), word)

    def _known_base(self, word: str, tag: int) -> str | None:
        """The lemma, if the dictionary knows the word or something that it may be an inflection of."""
        proposal = self._propose(word, tag)
        if tag in self._irregular:
            if proposal and proposal != word:
                return proposal
        elif tag not in self._endings or proposal == word:
            return proposal
        bases = list(_bases(word, self._endings.get(tag, {})))
        if self._stem_vowels:
            bases += [self._unmutated(base) for base in bases]
        if proposal in bases:
            return proposal
        # The dictionary ignores tags: it takes "meeting" to "meet", so a base that it merely knows may be a lemma too.
        known = [(found != base, at) for at, base in enumerate(bases) if (found := self._propose(base, tag))]
        if known:
            return bases[min(known)[1]]
        return word if proposal else None

    def _unmutated(self, base: str) -> str:
        """Undo the last vowel change, as in "Häus"."""
        at = max(map(base.rfind, self._stem_vowels))
        return base if at < 0 else base[:at] + self._stem_vowels[base[at]] + base[at + 1 :]


@cache
def lemmatizer_for(lang: str) -> Lemmatizer:
    """The process's one lemmatiser for a language, which remembers the forms that it has seen."""
    return Lemmatizer(lang)
