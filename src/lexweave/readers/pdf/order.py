"""Which lines of a document are running heads, and in what order the others are read."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import chain, pairwise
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

    This is the XY cut, with the rule that a gutter that runs on outweighs a gap across the page. It marks the lines
    that are table cells.
    """
    if depth > _DEEPEST_CUT:
        return lines
    ordered = []
    for stretch in _stretches(lines):
        columns = _columns(stretch)
        if len(columns) == 1:
            ordered += sorted(stretch, key=lambda line: line.middle)
        else:
            _mark_cells(columns)
            ordered += (line for column in columns for line in reading_order(column, depth + 1))
    return ordered


def _stretches(lines: list[Box]) -> list[list[Box]]:
    stretches: list[list[Box]] = []
    spans: list[Box] = []
    for band in _bands(lines):
        together = _columns(spans + band)
        if stretches and len(together) > 1 and not _starts_anew(stretches[-1][-1], spans, band, len(together)):
            stretches[-1] += band
        else:
            stretches.append(band)
            together = _columns(band)
        spans = [Box("", column[0].left, 0, max(line.right for line in column), 0) for column in together]
    # One column may start higher than the others.
    for at in range(len(stretches) - 1, 0, -1):
        above, below = stretches[at - 1 : at + 1]
        fits = len(above) == 1 and 1 < len(columns := _columns(below)) == len(_columns(above + below))
        if fits and (above[0].left > columns[0][-1].right or not _is_gap(above[0], below[0])):
            above += stretches.pop(at)
    return stretches


def _is_gap(line: Box, following: Box) -> bool:
    return following.top - line.bottom > 0.6 * line.height


def _starts_anew(last: Box, spans: list[Box], band: list[Box], columns: int) -> bool:
    """Whether other columns follow a gap across the page, as where a table stands below two columns of text."""
    strays = sum(all(abs(line.left - span.left) > 2 * line.height for span in spans) for line in band)
    return _is_gap(last, band[0]) and (strays > 1 or columns < len(spans))


def _mark_cells(columns: list[list[Box]]) -> None:
    narrow = [column for column in columns if not _is_prose(column)]
    for line in chain.from_iterable(narrow):
        line.is_cell = True
    # A row starts beside each cell of the first column, unless that holds the numbers of lines.
    first = columns[0]
    if narrow and narrow[0] is first and not (len(first) > 15 and all(line.text.isdigit() for line in first)):
        for band in _bands([*chain.from_iterable(columns)]):
            for line in band if any(line.left <= first[-1].left for line in band) else ():
                line.starts_cell = True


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
