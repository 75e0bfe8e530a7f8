"""Hard-wrapped text: telling it from text with a paragraph to a line, and joining its lines again."""

import re
from collections.abc import Container, Iterable, Iterator
from itertools import pairwise

SAMPLE_CHARACTERS = 30_000
_NARROWEST, _WIDEST = 25, 160
_FULL = 0.85  # proportional type, and wrapping by hand, leave full lines this much shorter than the longest
CLOSED = re.compile(r"[.!?:…。！？][\"'”’»«“)\]]*$")
_SENTENCE_END = re.compile(r"\w[.!?。！？][\"'”’»«“)\]]*(?:\s|$)")
ITEM = re.compile(r"(?:[-*+•◦▪●–]|\(?\d{1,2}[.)]|\(?[a-z]\))\s")
_LAST_WORD = re.compile(r"[^\W\d_]+(?=-$)")
_FIRST_WORD = re.compile(r"[^\W\d_]+")


def wrap_width(text: str) -> int:
    """The width at which the start of a clean text is wrapped, or 0 if each line break ends a paragraph.

    Wrapped lines stop in mid-sentence just where the next word would not fit. Lists, verse and one-line comments stop
    anywhere, and paragraphs stop at the end of a sentence.
    """
    if "\n" not in text or (len(text) > 2000 and text.count("\n", 0, 2000) < 2 and text.count("\n", 0, 8000) < 20):
        return 0
    lines = text[:SAMPLE_CHARACTERS].split("\n")
    lengths = sorted(filter(None, map(len, lines)))
    if len(lengths) < 2 or not _NARROWEST <= (width := lengths[len(lengths) * 9 // 10]) <= _WIDEST:
        return 0
    breaks = full = continued = 0
    for line, following in pairwise(map(str.rstrip, lines)):
        if line and following:
            start = following.lstrip()
            if _is_full(line, start, width):
                breaks += 1
                if not CLOSED.search(line[-4:]) and not ITEM.match(start):
                    full += 1
                    continued += not start[0].isupper()
            elif not start[0].isupper() and not ITEM.match(start):
                breaks += 2
    if not continued or 2 * full < breaks or 4 * continued < full or 8 * full < len(lengths):
        return 0
    return width if 12 * len(_SENTENCE_END.findall(text, 0, SAMPLE_CHARACTERS)) >= full else 0


def unwrap(pieces: Iterable[str], width: int, lang: str, sample: str) -> Iterator[str]:
    """Join the wrapped lines of a clean text, which comes in pieces that are cut anywhere."""
    held = ""
    for piece in pieces:
        lines = (held + piece).split("\n")
        # The last line may be unfinished, and the one before cannot be joined without it.
        yield "".join(_ended(line, following, width, lang, sample) for line, following in pairwise(lines[:-1]))
        held = "\n".join(lines[-2:])
        if len(lines[-1]) > SAMPLE_CHARACTERS:
            yield held
            held = ""
    lines = [*held.split("\n"), ""]
    yield "".join(_ended(line, following, width, lang, sample) for line, following in pairwise(lines))


def _is_full(line: str, following: str, width: int) -> bool:
    return len(line) + 1 + len(following.partition(" ")[0]) >= _FULL * width


def _ended(line: str, following: str, width: int, lang: str, sample: str) -> str:
    """A line with whatever stands between it and the next."""
    line, following = line.rstrip(), following.strip()
    if line and following and not (following[1:2] in " .)" and ITEM.match(following) and CLOSED.search(line[-4:])):
        runs_on = following[0].islower() and not CLOSED.search(line[-4:])
        if (runs_on or _is_full(line, following, width)) and not following.startswith(("- ", "* ", "• ")):
            return run_on(line.lstrip(), following, lang, sample)
    return line.lstrip() + "\n" if line else ""


def run_on(line: str, following: str, lang: str, document: Container[str]) -> str:
    """A line, ready for the next line of its paragraph to be appended: with a space, or with its hyphen settled.

    >>> [run_on(*lines, "en", "") for lines in [("a hy-", "phen"), ("a well-", "known"), ("pre-", "and post-war")]]
    ['a hy', 'a well-', 'pre- ']
    """
    if not line.endswith("-") or not line[-2:-1].isalnum():
        return line + " "
    left, right = _LAST_WORD.search(line[-40:]), _FIRST_WORD.match(following)
    if not left or not right or (right[0][0].isupper() and not left[0].isupper()):
        return line
    if f"{left[0]}-{right[0]}" in document:
        return line
    if left[0] + right[0] in document:
        return line[:-1]
    joined, first, second = (_commonness(word, lang) for word in (left[0] + right[0], left[0], right[0]))
    if second >= 6.2 and joined < 2:  # as common as a conjunction: "Ein- und Ausgang"
        return line + " "
    return line if min(first, second) >= 3 and joined < min(first, second) - 2.2 else line[:-1]


def _commonness(word: str, lang: str) -> float:
    """A word's Zipf frequency, which is 0 for all words of a language that has no list."""
    import wordfreq

    listed = lang in wordfreq.available_languages() and lang not in ("ja", "ko", "zh")
    return wordfreq.zipf_frequency(word, lang) if listed else 0.0
