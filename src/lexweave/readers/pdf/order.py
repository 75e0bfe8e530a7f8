"""Which lines of a document are running heads, and in what order the others are read."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from statistics import median

from lexweave.readers.pdf.lines import Box

_NUMBERS = re.compile(r"\d+|^[ivxlc]+$")
_PAGE_NUMBER = re.compile(r"\W*#\W*")
_EDGE_ROWS = 2
_DEEPEST_CUT = 30


def without_running_heads(pages: Sequence[list[Box]]) -> list[list[Box]]:
    """Drop what recurs, but for its numbers, at the same height at the top or bottom of several pages."""
    edges = [list(_edge_lines(page)) for page in pages]
    seen = Counter(key for lines in edges for key in {_key(line) for line, _ in lines})

    def recurs(line: Box, is_apart: bool) -> bool:
        text, level = _key(line)
        count = sum(seen[text, near] for near in (level - 1, level, level + 1))
        if is_apart:
            return count >= min(3, max(2, len(pages) - 1)) or bool(_PAGE_NUMBER.fullmatch(text))
        return count >= max(2, 0.6 * len(pages)) and not text.endswith(".")

    # The head of a short chapter hardly recurs, but it stands where the others do.
    levels = Counter(
        level for lines in edges for level in {_key(line)[1] for line, apart in lines if apart and recurs(line, apart)}
    )
    usual = {level for level, count in levels.items() if count >= max(3, 0.4 * len(pages))}
    kept = []
    for page, lines in zip(pages, edges, strict=True):
        heads = {id(line) for line, apart in lines if recurs(line, apart) or (apart and _key(line)[1] in usual)}
        kept.append([line for line in page if id(line) not in heads])
    return kept if any(kept) else list(pages)


def _key(line: Box) -> tuple[str, int]:
    return _NUMBERS.sub("#", line.text.lower()), round(line.top / 3)


def _edge_lines(page: list[Box]) -> Iterator[tuple[Box, bool]]:
    """The lines of the outermost rows, each with whether white space sets it apart from the rest of the page."""
    rows = _bands(page)
    for ordered in (rows, rows[::-1]):
        gaps = [
            abs(row[0].middle - inner[0].middle) > 1.8 * row[0].height
            for row, inner in pairwise(ordered[: _EDGE_ROWS + 1])
        ]
        for at, row in enumerate(ordered[: min(_EDGE_ROWS, len(rows) // 2)]):
            if len(row) <= 3:
                yield from ((line, any(gaps[at:])) for line in row)


def reading_order(lines: list[Box], depth: int = 0) -> list[Box]:
    """Cut a region into stretches that share their columns, and those into columns, again and again.

    This is the XY cut, with the rule that a gutter that runs on outweighs any gap across the page. Lines in
    columns that are too narrow for running text are marked as cells.
    """
    bands = _bands(lines)
    if len(bands) == len(lines) or depth > _DEEPEST_CUT:
        return [line for band in bands for line in band]
    stretches: list[list[Box]] = []
    spans: list[Box] = []
    for band in bands:
        together = _columns(spans + band)
        if stretches and len(spans) > 1 and len(together) > 1:
            stretches[-1] += band
        else:
            stretches.append(list(band))
            together = _columns(band)
        spans = [Box("", column[0].left, 0, max(line.right for line in column), 0) for column in together]
    _adopt_column_tops(stretches)
    ordered = []
    for stretch in stretches:
        columns = _columns(stretch)
        for column in columns:
            if len(columns) == 1:
                ordered += sorted(column, key=lambda line: line.middle)
                continue
            if not _is_prose(column):
                for line in column:
                    line.is_cell = True
            ordered += reading_order(column, depth + 1)
    return ordered


def _adopt_column_tops(stretches: list[list[Box]]) -> None:
    """Where the right column starts higher than the left, its first lines belong with the rest of it."""
    for at in range(len(stretches) - 1, 0, -1):
        columns = _columns(stretches[at])
        if len(columns) > 1 and all(line.left >= columns[-1][0].left - 1 for line in stretches[at - 1]):
            stretches[at - 1] += stretches.pop(at)


def _is_prose(column: list[Box]) -> bool:
    has_sentences = any(re.search(r"\w[.,;!?](?: |$)|[。，]", line.text) for line in column)
    return len(column) > 1 and has_sentences and median(len(line.text) for line in column) >= 20


def _bands(lines: list[Box]) -> list[list[Box]]:
    return _groups(lines, lambda line: (line.middle - line.height / 4, line.middle + line.height / 4))


def _columns(lines: list[Box]) -> list[list[Box]]:
    return _groups(lines, lambda line: (line.left, line.right))


def _groups(lines: list[Box], extent: Callable[[Box], tuple[float, float]]) -> list[list[Box]]:
    """Lines whose extents overlap, in order."""
    groups: list[list[Box]] = []
    reach = 0.0
    for line in sorted(lines, key=extent):
        start, stop = extent(line)
        if not groups or start > reach:
            groups.append([])
            reach = stop
        groups[-1].append(line)
        reach = max(reach, stop)
    return groups
