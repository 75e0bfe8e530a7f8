"""Lemmas from forms and their tags: letter case, hyphens, acronyms and names around `inflection`."""

from functools import cache, lru_cache
from threading import Lock
from typing import Any

import numpy as np
import polars as pl

from lexweave.corpus.tags import NOUN, NUM, PROPN, PUNCT, SYM, TAGS, X

from .characters import VARIANTS
from .dictionary import Dictionary
from .inflection import REMEMBERED, WordClass
from .rules import language_rules

_PLAIN = {variant: plain for plain, variants in VARIANTS.items() for variant in variants}
_SIMPLE = r"^\p{Lu}?\p{Ll}+$"


class Lemmatizer:
    """The lemmas of one language; docs/taggers.md describes its rules.

    >>> lemmatizer_for("en").lemmas(pl.Series(["Mice", "leaves", "meeting", "CDs"]), np.full(4, NOUN)).to_list()
    ['mouse', 'leaf', 'meeting', 'CD']
    """

    def __init__(self, lang: str, rules: dict[str, Any]) -> None:
        self.dictionary = Dictionary(lang)
        self.closed_compounds = "closed_compounds" in rules
        self._name_ending: str = rules.get("name_ending", "")
        self._classes = {
            tag: WordClass(name, rules, self.dictionary)
            for tag, name in enumerate(TAGS)
            if tag not in (PROPN, NUM, PUNCT, SYM, X)
        }
        self._remembered = lru_cache(REMEMBERED)(self._mixed)
        self._turn = Lock()

    def lemmas(self, forms: pl.Series, tags: np.ndarray) -> pl.Series:
        """The lemma of each form under its tag. Numbers and symbols keep their form, and names their capitals."""
        forms = forms.str.replace_many(_PLAIN).alias("lemma")
        simple = forms.str.contains(_SIMPLE).to_numpy()
        common = np.isin(tags, list(self._classes))
        mixed = common & ~simple
        if self._name_ending:
            mixed |= (tags == PROPN) & forms.str.ends_with(self._name_ending).to_numpy()
        rows = [np.flatnonzero(~(common | mixed | (tags == X))), np.flatnonzero(tags == X), np.flatnonzero(mixed)]
        found = [forms.gather(rows[0]), forms.gather(rows[1]).str.to_lowercase()]
        # Threads would only fight over the interpreter here, and each load the dictionary.
        with self._turn:
            lemmas = map(self._remembered, forms.gather(rows[2]).to_list(), tags[rows[2]].tolist())
            found.append(pl.Series(list(lemmas), dtype=pl.String))
            for tag in np.flatnonzero(np.bincount(tags[common & simple])):
                rows.append(np.flatnonzero(simple & (tags == tag)))
                found.append(_simple(forms.gather(rows[-1]), self._classes[int(tag)]))
        return pl.concat(found).gather(np.argsort(np.concatenate(rows), kind="stable"))

    def _mixed(self, form: str, tag: int) -> str:
        """The lemma of a name, or of a word with inner capitals, digits or marks."""
        if tag == PROPN:
            name, zipf = form.removesuffix(self._name_ending), self.dictionary.zipf
            return name if self.dictionary.lemmas.get(form) == name and zipf(name) > zipf(form) else form
        word, words = form.lower(), self._classes[tag]
        if lemma := words.exceptions.get(form) or words.exceptions.get(word):
            return lemma
        if tag == NOUN and word != form and self._is_acronym(form):
            return form[:-1] if form[-1] == "s" and form[-2].isupper() else form
        if not words.capitalised:
            head, hyphen, last = word.rpartition("-")
            return head + hyphen + words.base(last)
        head, hyphen, last = form.rpartition("-")
        return head[:1].upper() + head[1:] + hyphen + words.base(last.lower()).capitalize()

    def _is_acronym(self, form: str) -> bool:
        """Whether a noun is like DNA, CDs, 4K or mRNA, and not an ordinary word written in capitals."""
        last = form.rpartition("-")[2]
        if last[1:].islower() and (last[0].isalpha() or last.islower()):
            return False
        shouted = form.isupper() and len(form) > 3 and form not in self.dictionary.lemmas
        return not (shouted and self._classes[NOUN].propose(form.lower()))


def _simple(forms: pl.Series, words: WordClass) -> pl.Series:
    """Lemmas of plain words of one class. Only those with a telltale ending are looked up."""
    lemmas = forms.str.to_lowercase()
    rows = lemmas.str.contains(words.telltale()).arg_true()
    lemmas = lemmas.scatter(rows, pl.Series(list(map(words.base, lemmas.gather(rows).to_list())), dtype=pl.String))
    return lemmas.str.to_titlecase() if words.capitalised else lemmas


@cache
def lemmatizer_for(lang: str) -> Lemmatizer:
    """The process's one lemmatiser for a language, which remembers the forms that it has seen."""
    return Lemmatizer(lang, language_rules(lang).get("lemmas", {}))
