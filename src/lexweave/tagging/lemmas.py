"""Lemmas from a form and its tag. simplemma's dictionary proposes, and the language's rules decide."""

from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import takewhile
from threading import Lock

import numpy as np
import polars as pl

from lexweave.corpus.tags import NOUN, NUM, PROPN, PUNCT, SYM, TAGS, VERB, X

from .characters import VARIANTS
from .dictionary import Dictionary
from .rules import language_rules

REMEMBERED = 1 << 19
LONGEST_WORD = 60
SHORTEST_BASE, LONGEST_ENDING = 3, 9

# All in powers of ten of frequency.
AMPLE, SLACK, SLACK_FOR_A_LETTER = 0.5, 1.5, 0.65
PROPOSED, WITNESSED, LISTED = 1.0, 0.25, 0.3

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
    for cut in range(max(len(word) - LONGEST_ENDING, 0), len(word)):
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
        self.dictionary = Dictionary(lang)
        self._capital_nouns = rules.get("capital_nouns", False)
        self.closed_compounds = rules.get("closed_compounds", False)
        self._stem_vowels: dict[str, str] = rules.get("stem_vowels", {})
        self._irregular = {TAGS.index(tag) for tag in rules.get("irregular", "").split()}
        self._invariant = {TAGS.index(tag) for tag in rules.get("invariant", "").split()}
        self._name_ending: str = rules.get("name_ending", "")
        self._participle: str = rules.get("participle_prefix", "")
        self._citation = {TAGS.index(tag): ending for tag, ending in rules.get("lemmas_end_in", {}).items()}
        self._witnesses = {TAGS.index(tag): text.split() for tag, text in rules.get("witnesses", {}).items()}
        self._endings, self._guesses, self._overruling = (
            {TAGS.index(tag): _endings(text) for tag, text in rules.get(name, {}).items()}
            for name in ("endings", "guesses", "overruling")
        )
        self._exceptions: dict[tuple[str, int], str] = {
            (form, TAGS.index(tag)): entry.rpartition(">")[2]
            for tags, entries in rules.get("exceptions", {}).items()
            for tag in tags.split()
            for entry in entries.split()
            for form in entry.partition(">")[0].split(",")
        }
        self._remembered = lru_cache(REMEMBERED)(self.lemma)
        self._turn = Lock()

    def lemmas(self, forms: pl.Series, tags: np.ndarray) -> pl.Series:
        """The lemma of each form under its tag. Numbers and symbols keep their form, and names their capitals."""
        lemmas = forms.str.replace_many(_PLAIN).alias("lemma")
        unknown = np.flatnonzero(tags == X)
        inflected = ~_UNINFLECTED[tags] & ~self._bare(lemmas, tags)
        if self._name_ending:
            inflected |= (tags == PROPN) & forms.str.ends_with(self._name_ending).to_numpy()
        rows = np.flatnonzero(inflected)
        # Threads would only fight over the interpreter here, and each load the dictionary.
        with self._turn:
            found = list(map(self._remembered, lemmas.gather(rows).to_list(), tags[rows].tolist()))
        lemmas = lemmas.scatter(unknown, lemmas.gather(unknown).str.to_lowercase())
        return lemmas.scatter(rows, pl.Series(found, dtype=pl.String))

    def _bare(self, forms: pl.Series, tags: np.ndarray) -> np.ndarray:
        """Which forms are lemmas at sight: in lower case, with no ending of their tag. They need no look-up."""
        bare = np.zeros(len(forms), bool)
        for tag in self._endings.keys() - self._irregular - ({NOUN} if self._capital_nouns else set()):
            excepted = [form for form, its_tag in self._exceptions if its_tag == tag]
            endings = [*self._endings[tag], *self._guesses.get(tag, ()), *self._overruling.get(tag, ()), *excepted]
            rows = np.flatnonzero(tags == tag)
            chosen, suffix = forms.gather(rows), "(?:" + "|".join(endings) + ")$"
            bare[rows] = ((chosen == chosen.str.to_lowercase()) & ~chosen.str.contains(suffix)).to_numpy()
        return bare

    def lemma(self, form: str, tag: int) -> str:
        """The lemma of a common word, or of a name that may be inflected."""
        if tag == PROPN:
            name = form.removesuffix(self._name_ending)
            inflected = self.dictionary.lemmas.get(form) == name and self.dictionary.zipf(name) > self.dictionary.zipf(
                form
            )
            return name if inflected else form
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
        if (
            form.isupper()
            and len(form) > 3
            and form not in self.dictionary.lemmas
            and self._propose(form.lower(), NOUN)
        ):
            return None
        if not last.isupper() and last[0:1].isupper() and last[1:-1].islower():
            return None
        return form[:-1] if form[-1] == "s" and form[-2].isupper() else form

    def _propose(self, word: str, tag: int) -> str | None:
        found = self.dictionary.lemmas.get(word.capitalize() if self._capital_nouns and tag == NOUN else word)
        return found.lower() if found and found.endswith(self._citation.get(tag, "")) else None

    def _base(self, word: str, tag: int) -> str:
        """The lemma of a lower-case word without hyphens."""
        if (word, tag) in self._exceptions:
            return self._exceptions[word, tag].lower()
        proposal = self._propose(word, tag)
        if tag not in self._endings:
            return proposal or word
        if proposal == word:
            return self._overruled(word, tag)
        if self.closed_compounds and not proposal and tag != VERB:
            for cut in range(SHORTEST_BASE, len(word) - SHORTEST_BASE):
                if self._propose(word[cut:], tag):
                    return word[:cut] + self._base(word[cut:], tag)
        known = [proposal] if proposal and tag in self._irregular else []
        bases = self._variants(_bases(word, self._endings[tag]), tag)
        known += [base for base in bases if base != word and (base == proposal or self._propose(base, tag))]
        if known:
            return self._likeliest([*known, word] if self._witnessed(word, tag) else known, word, proposal, tag)
        return word if proposal else next(_bases(word, self._guesses.get(tag, {})), word)

    def _witnessed(self, word: str, tag: int) -> bool:
        """Whether the word has forms of its own. "Quelle" may be a form of "Quell", but "Quellen" is not."""
        return any(self._propose(word + ending, tag) == word for ending in self._witnesses.get(tag, ()))

    def _overruled(self, word: str, tag: int) -> str:
        """The lemma of a word that the dictionary calls a lemma, as it does "poles" and "living"."""
        zipf = self.dictionary.zipf
        bases = [
            base
            for base in takewhile(word.__ne__, _bases(word, self._overruling.get(tag, {})))
            if len(base) >= SHORTEST_BASE
            and self._propose(base, tag)
            # A longer ending is less likely to be there by chance.
            and zipf(word) - zipf(base) < (SLACK_FOR_A_LETTER if len(word) - len(base) < 2 else SLACK)
            and (len(word) - len(base) < 2 or not self._witnessed(word, tag))
        ]
        return self._likeliest(bases, word, None, tag) if bases else word

    def _likeliest(self, bases: list[str], word: str, proposal: str | None, tag: int) -> str:
        """A lemma is seldom much rarer than its form. To be far commoner proves nothing: "toes" is no form of "to"."""
        if len(set(bases)) == 1:
            return bases[0]
        ample = self.dictionary.zipf(word) + AMPLE

        def score(base: str) -> float:
            listed = LISTED if self._propose(base, tag) == base else 0
            trust = PROPOSED if base == proposal else WITNESSED if base == word else listed
            return min(self.dictionary.zipf(base), ample) + trust

        return max(bases, key=score)

    def _variants(self, bases: Iterator[str], tag: int) -> list[str]:
        """The bases, and each without a changed vowel or a participle's prefix."""
        found = list(bases)
        if tag == VERB and self._participle:
            return found + [base.replace(self._participle, "", 1) for base in found]
        return found + [self._unmutated(base) for base in found] if self._stem_vowels else found

    def _unmutated(self, base: str) -> str:
        """Undo the last vowel change, as in "Häus"."""
        at = max(map(base.rfind, self._stem_vowels))
        return base if at < 0 else base[:at] + self._stem_vowels[base[at]] + base[at + 1 :]


@cache
def lemmatizer_for(lang: str) -> Lemmatizer:
    """The process's one lemmatiser for a language, which remembers the forms that it has seen."""
    return Lemmatizer(lang)
