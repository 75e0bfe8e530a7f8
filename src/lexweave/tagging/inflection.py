"""Undo the inflection of one word class. simplemma's dictionary proposes, and endings and frequencies decide."""

from functools import lru_cache
from itertools import takewhile
from typing import Any

from .dictionary import Dictionary

REMEMBERED = 1 << 18
LONGEST_WORD, SHORTEST_BASE = 60, 3

# All in powers of ten of frequency.
AMPLE, SLACK, SLACK_FOR_A_LETTER = 0.5, 1.5, 0.65
PROPOSED, LISTED, WITNESSED = 1.0, 0.3, 0.25


class Endings:
    """Rules that replace the end of a word.

    >>> Endings("s> ies>y").bases("flies")
    ['fly', 'flie']
    """

    def __init__(self, rules: str) -> None:
        self.table: dict[str, list[str]] = {}
        for rule in rules.split():
            ending, base = rule.split(">")
            self.table.setdefault(ending, []).append(base)
        self._cuts = sorted({-len(ending) for ending in self.table})

    def bases(self, word: str) -> list[str]:
        """What the word may be an inflection of, longest ending first."""
        table, size = self.table, len(word)
        return [
            word[:cut] + base
            for cut in self._cuts
            if word[cut:] in table and size + cut >= 0
            for base in table[word[cut:]]
            if size + cut + len(base) > 1
        ]


class WordClass:
    """The words of one tag, under the `[lemmas]` table of a language. `base` takes a word in lower case."""

    def __init__(self, name: str, rules: dict[str, Any], dictionary: Dictionary) -> None:
        def own(key: str) -> str:
            return " ".join(text for tags, text in rules.get(key, {}).items() if name in tags.split())

        def listed(key: str) -> bool:
            return name in rules.get(key, "").split()

        self.capitalised, self._compounds = listed("capitalised"), listed("closed_compounds")
        self._noun = name == "NOUN"
        self._invariant, self._irregular = listed("invariant"), listed("irregular")
        self._endings, self._guesses, self._overruling = (Endings(own(k)) for k in ("endings", "guesses", "overruling"))
        self._citation, self._witnesses = own("lemmas_end_in"), own("witnesses").split()
        self._changes = [tuple(change.split(">")) for change in own("stem_changes").split()]
        self.exceptions = {
            form: entry.rpartition(">")[2]
            for entry in own("exceptions").split()
            for form in entry.partition(">")[0].split(",")
        }
        self._dictionary, self._zipf = dictionary, dictionary.zipf
        self.base = lru_cache(REMEMBERED)(self._base)

    def telltale(self) -> str:
        """A regular expression for the words that `base` may change."""
        if self._irregular or not (self._endings.table or self._invariant):
            return ""
        endings = [*self._endings.table, *self._guesses.table, *self._overruling.table, *self.exceptions, r"\n"]
        return f"(?:{'|'.join(endings)})$"

    def propose(self, word: str) -> str | None:
        """The dictionary's lemma, in lower case."""
        found = self._dictionary.lemmas.get(word.capitalize() if self.capitalised else word)
        return found.lower() if found and found.endswith(self._citation) else None

    def _base(self, word: str) -> str:
        if word in self.exceptions:
            return self.exceptions[word]
        if self._invariant or len(word) > LONGEST_WORD:
            return word
        proposal = self.propose(word)
        if not self._endings.table:
            # With no rules to go by, a noun that would grow or start anew has been taken for another word.
            doubtful = proposal and self._noun and (len(proposal) > len(word) or proposal[0] != word[0])
            return word if doubtful else proposal or word
        if proposal == word:
            return self._overruled(word)
        if self._compounds and not proposal:
            for cut in self._dictionary.cuts(word, SHORTEST_BASE, capitalised=self.capitalised):
                return word[:cut] + self.base(word[cut:]).lower()
        bases = self._endings.bases(word)
        if proposal and (self._irregular or proposal in bases) and self._unbeatable(proposal, word):
            return proposal
        for old, new in self._changes:
            if old in word:  # a vowel changes near the end, and a participle's prefix stands near the start
                bases += [new.join(base.rsplit(old, 1) if new else base.split(old, 1)) for base in bases]
        known = [proposal] if proposal and self._irregular else []
        known += [base for base in bases if base != word and (base == proposal or self.propose(base))]
        if known:
            return self._likeliest([*known, word] if self._witnessed(word) else known, word, proposal)
        return word if proposal else next(iter(self._guesses.bases(word)), word)

    def _witnessed(self, word: str) -> bool:
        """Whether the word has forms of its own. "Quelle" may be a form of "Quell", but "Quellen" is not."""
        return any(self.propose(word + ending) == word for ending in self._witnesses)

    def _overruled(self, word: str) -> str:
        """The lemma of a word that the dictionary calls a lemma, as it does "poles" and "living"."""
        bases = []
        for base in takewhile(word.__ne__, self._overruling.bases(word)):
            if len(base) >= SHORTEST_BASE and self.propose(base):
                rarity = self._zipf(word) - self._zipf(base)
                # A longer ending is less likely to be there by chance.
                long = len(word) - len(base) > 1
                if (rarity < SLACK and not self._witnessed(word)) if long else rarity < SLACK_FOR_A_LETTER:
                    bases.append(base)
        return self._likeliest(bases, word, None) if bases else word

    def _unbeatable(self, proposal: str, word: str) -> bool:
        """Whether no other base could score higher in `_likeliest`."""
        return self._zipf(proposal) + PROPOSED >= self._zipf(word) + AMPLE + LISTED

    def _likeliest(self, bases: list[str], word: str, proposal: str | None) -> str:
        """A lemma is seldom much rarer than its form. To be far commoner proves nothing: "toes" is no form of "to"."""
        if len(set(bases)) == 1:
            return bases[0]
        ample = self._zipf(word) + AMPLE

        def score(base: str) -> float:
            trust = (
                PROPOSED if base == proposal else WITNESSED if base == word else LISTED * (self.propose(base) == base)
            )
            return min(self._zipf(base), ample) + trust

        return max(bases, key=score)
