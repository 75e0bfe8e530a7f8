"""Notice a corpus that is plainly not in the language given."""

import re
from collections import Counter
from functools import cache

from lexweave.errors import InputError

SAMPLE_CHARACTERS = 200_000
FEWEST_LETTERS = 600
FUNCTION_WORDS = 100

# Running text has 30 to 50 percent of its words among its language's function words.
PLAUSIBLE_SHARE, CONVINCING_SHARE = 0.2, 0.22

# Their words cannot be counted without a segmenter.
UNSPACED = ("ja", "ko", "zh")


@cache
def _commonest(lang: str) -> list[str]:
    from wordfreq import top_n_list

    return [word for word in top_n_list(lang, 2000, "small") if word.isalpha()]


def _share(words: Counter[str], lang: str) -> float:
    """The share of function words. None counts for more than a twentieth, so that a repeated one proves little."""
    total = words.total()
    return sum(min(words[word] / total, 0.05) for word in _commonest(lang)[:FUNCTION_WORDS])


def check_language(sample: str, lang: str) -> None:
    """Raise `InputError` if the sample is running text of another language, or is in another script.

    Few function words alone prove nothing, since catalogues and jargon have few in any language.
    """
    words = Counter(re.findall(r"[^\W\d_]+", sample[:SAMPLE_CHARACTERS].casefold()))
    letters = Counter("".join(words))
    if letters.total() < FEWEST_LETTERS or lang in UNSPACED:
        return

    from wordfreq import available_languages

    known = sorted(available_languages("small").keys() - UNSPACED)
    if lang not in known or (own := _share(words, lang)) >= PLAUSIBLE_SHARE:
        return
    share, other = max((_share(words, other), other) for other in known)
    if share >= max(CONVINCING_SHARE, 2.2 * own):
        raise InputError(
            f"The text seems to be in the language {other!r}, not {lang!r}. "
            f"Give --lang {other}, or check that these are the right files."
        )
    if sum(letters[letter] for letter in set("".join(_commonest(lang)))) < 0.2 * letters.total():
        raise InputError(
            f"The text is not in the script of the language {lang!r}. "
            "Give its own language with --lang, or its encoding with --encoding."
        )
