"""From the words of a page to its lines. Two columns or table cells side by side give two lines."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import median

_MARKER = re.compile(r"[^\w\s]|\(?\w{1,2}[.)]|[\d.]{1,8}")  # of a list item or a section
_NEARBY_ROWS = 6


@dataclass(slots=True)
class Box:
    """A word or a line, in points from the page's top left corner."""

    text: str
    left: float
    top: float
    right: float
    bottom: float
    is_cell: bool = False  # in a column too narrow for running text
    starts_cell: bool = False  # in a wider column of a table, at the top of a row

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def middle(self) -> float:
        return (self.top + self.bottom) / 2


def find_lines(words: Sequence[Box]) -> list[Box]:
    """Join words, in the order in which the page draws them."""
    rows = list(_rows(words))
    cuts = [_wide_gaps(row) for row in rows]
    for number, (above, row) in enumerate(pairwise(rows), 1):  # a justified line of a few long words
        if not cuts[number - 1] and abs(row[0].left - above[0].left) + abs(row[-1].right - above[-1].right) < 1:
            cuts[number] = [] if row[0].top - above[0].bottom < 0.6 * row[0].height else cuts[number]
    # The widest cell of a column may be as close to the next as a word is, but that still lines up with other rows.
    stops = [[row[at].left for at in found] for row, found in zip(rows, cuts, strict=True)]
    lines = []
    for number, (row, found) in enumerate(zip(rows, cuts, strict=True)):
        near = [stop for listed in stops[max(0, number - _NEARBY_ROWS) : number + _NEARBY_ROWS + 1] for stop in listed]
        aligned = [at for at in range(1, len(row)) if any(abs(row[at].left - stop) < 0.1 for stop in near)]
        for start, stop in pairwise(sorted({0, *found, *aligned, len(row)})):
            lines.append(_joined(row[start:stop]))
    return lines


def _gap(word: Box, following: Box) -> float:
    """In either direction of writing."""
    return max(following.left - word.right, word.left - following.right)


def _rows(words: Sequence[Box]) -> Iterator[list[Box]]:
    row: list[Box] = []
    for word in words:
        if row and abs(word.middle - row[-1].middle) > 0.55 * max(word.height, row[-1].height):
            yield row
            row = []
        row.append(word)
    if row:
        yield row


def _wide_gaps(row: list[Box]) -> list[int]:
    """The words before which a row breaks up. The gaps of a justified line may be wide, but they are all alike."""
    gaps = [_gap(*pair) / max(pair[0].height, pair[1].height, 1) for pair in pairwise(row)]
    usual = median(gaps) if len(gaps) > 2 else 0
    justified = usual < 1.5 and 4 * sum(abs(gap - usual) < 0.1 for gap in gaps) >= 3 * len(gaps)
    widest = max(0.7, 1.7 * usual) if justified else 0.7
    found = [at for at, gap in enumerate(gaps, 1) if gap > widest]
    return found[1:] if found[:1] == [1] and gaps[0] < 2.5 and _MARKER.fullmatch(row[0].text) else found


def _joined(words: list[Box]) -> Box:
    typical = sorted(words, key=lambda word: word.height)[len(words) * 3 // 4]  # code and footnote marks are lower
    left, right = min(word.left for word in words), max(word.right for word in words)
    return Box(" ".join(word.text for word in words), left, typical.top, right, typical.bottom)
