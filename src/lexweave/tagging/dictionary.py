"""What other people's word lists know of a language: simplemma's lemmas, and wordfreq's frequencies."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from math import log10

LONGEST_PART = 40


class Dictionary:
    """Each list is loaded when it is first needed, and is empty for a language that its library lacks."""

    def __init__(self, lang: str) -> None:
        self._lang = lang

    @cached_property
    def lemmas(self) -> Mapping[str, str]:
        """One lemma for each form, whatever its tag. Some are wrong or long out of use: "growing" gives "growe"."""
        from simplemma.strategies.dictionaries import DefaultDictionaryFactory

        try:
            return DefaultDictionaryFactory().get_dictionary(self._lang)
        except ValueError:
            return {}

    @cached_property
    def _frequencies(self) -> Mapping[str, float]:
        from wordfreq import available_languages, get_frequency_dict

        return get_frequency_dict(self._lang) if self._lang in available_languages() else {}

    def cuts(self, word: str, shortest: int, *, capitalised: bool) -> Iterator[int]:
        """The places at which a word's end is a word by itself, longest end first."""
        find = self.lemmas.get
        for cut in range(shortest, min(len(word) - shortest, LONGEST_PART)):
            if find(word[cut:].capitalize() if capitalised else word[cut:]):
                yield cut

    def zipf(self, word: str) -> float:
        """The base-10 logarithm of the word's occurrences in a billion words, or 0 if it is unknown."""
        share = self._frequencies.get(word.casefold())
        return log10(share) + 9 if share else 0.0
