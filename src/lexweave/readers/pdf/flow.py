"""From lines in reading order to paragraphs."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from lexweave.readers.pdf.lines import Box
from lexweave.readers.wrapping import CLOSED, ITEM, run_on

_NEIGHBOURS = 4
_WIDEST_LEADING = 2.5  # line heights
_NARROWEST = 7  # line heights; anything narrower is a label or a cell
_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")


def flow(pages: Sequence[list[Box]], lang: str) -> str:
    r"""A document's text, with "\n" after each paragraph and "\f" where a page turns."""
    lines = [line for page in pages for line in page]
    numbers = [number for number, page in enumerate(pages) for _ in page]
    words = {word for line in lines for word in _WORD.findall(line.text)}
    leading = _leading(lines)
    pieces: list[str] = []
    page = 0
    for at, line in enumerate(lines):
        text, turns = line.text, "\f" * (numbers[at] - page)
        page = numbers[at]
        if turns and pieces and not pieces[-1][-1:].isspace():  # the page turns inside a word
            rest, _, text = text.partition(" ")
            turns = rest + turns
        if text and at + 1 < len(lines) and _runs_on(lines, at, leading, same_page=numbers[at + 1] == page):
            pieces.append(turns + run_on(text, lines[at + 1].text, lang, words))
        else:
            pieces.append(turns + text + "\n")
    return "".join(pieces)


def _leading(lines: list[Box]) -> float:
    """The usual distance between the lines of a paragraph, in line heights."""
    steps = Counter(
        round((following.middle - line.middle) / line.height, 1)
        for line, following in pairwise(lines)
        if not line.is_cell
        and line.right - line.left > _NARROWEST * line.height > 0
        and not CLOSED.search(line.text)
        and 0.6 < (following.middle - line.middle) / line.height < _WIDEST_LEADING
    )
    return min((step for step, count in steps.items() if 3 * count >= max(steps.values())), default=1.2)


def _runs_on(lines: list[Box], at: int, leading: float, *, same_page: bool) -> bool:
    """Whether a line stops only because the next word did not fit."""
    line, following = lines[at], lines[at + 1]
    height, width = line.height, line.right - line.left
    closed = CLOSED.search(line.text[-4:])
    continues = following.text[0].islower() and not closed
    if line.is_cell or following.is_cell or following.starts_cell:
        return False
    if abs(following.height - height) > (0.45 if continues else 0.2) * height:
        return False
    if ITEM.match(following.text) and (closed or not following.text[0].isalnum()):
        return False
    is_below = same_page and following.middle > line.middle and following.left < line.right
    if is_below and not _is_next(line, following, _WIDEST_LEADING if continues and width > 20 * height else leading):
        return False
    if continues and line.text.endswith("-"):
        return True
    edge = max(other.right for other in _block(lines, at, leading))
    wanted = width / len(line.text) * (len(following.text.partition(" ")[0]) + 1)
    fits = edge - line.right > wanted + (edge - line.left) * (0.3 if continues else 0.08)
    return not fits and width > _NARROWEST * height and (is_below or not closed)


def _is_next(line: Box, following: Box, leading: float) -> bool:
    return 0 < following.middle - line.middle <= (leading + 0.25) * line.height


def _block(lines: list[Box], at: int, leading: float) -> list[Box]:
    """A line and the nearest of those that stand above and below it with no gap."""
    first = last = at
    while first > max(0, at - _NEIGHBOURS) and _is_next(lines[first - 1], lines[first], leading):
        first -= 1
    while last < min(len(lines) - 1, at + _NEIGHBOURS) and _is_next(lines[last], lines[last + 1], leading):
        last += 1
    return lines[first : last + 1]
