"""Words in levels, joined by arrows, as SVG. It has no styles or scripts, and takes the colour of its page."""

from collections.abc import Iterable, Sequence
from html import escape
from statistics import fmean
from typing import NamedTuple

_ROW, _GAP, _MARGIN, _HALF_HEIGHT, _LETTER = 64, 18, 12, 13, 8


class Arrow(NamedTuple):
    source: str
    target: str
    title: str
    dashed: bool


def hierarchy_svg(levels: Sequence[Sequence[str]], arrows: Sequence[Arrow], marked: Iterable[str] = ()) -> str:
    """The first level is at the top. `marked` words are bold."""
    at, bold = _layout(levels, arrows), set(marked)
    parts, xs = [], [x + side * _half_width(word) for word, (x, _) in at.items() for side in (-1, 1)] or [0]
    for arrow in arrows:
        (x1, y1), (x2, y2) = at[arrow.source], at[arrow.target]
        if y2 - y1 == _ROW:
            path = f"M{x1:.0f} {y1 + _HALF_HEIGHT}L{x2 + (x1 - x2) / 12:.0f} {y2 - _HALF_HEIGHT}"
        else:  # round the levels between, on the right going down and on the left going up
            side = 1 if y2 > y1 else -1
            between = [side * x + _half_width(word) for word, (x, y) in at.items() if min(y1, y2) < y < max(y1, y2)]
            x1, x2 = x1 + side * _half_width(arrow.source), x2 + side * _half_width(arrow.target)
            reach = side * (max(side * x1, side * x2, *between) + 2 * _GAP + abs(y2 - y1) / 16)
            path = f"M{x1:.0f} {y1}C{reach:.0f} {y1} {reach:.0f} {y2} {x2:.0f} {y2}"
            xs.append(reach)
        dashes = ' stroke-dasharray="5 4"' * arrow.dashed
        parts.append(
            f'<path d="{path}" fill="none" stroke="currentColor" opacity="0.6" marker-end="url(#order-arrow)"{dashes}>'
            f"<title>{_text(arrow.title)}</title></path>"
        )
    for word, (x, y) in at.items():
        half, weight = _half_width(word), ' font-weight="bold"' * (word in bold)
        parts.append(
            f'<g><rect x="{x - half:.0f}" y="{y - _HALF_HEIGHT}" width="{2 * half:.0f}" height="{2 * _HALF_HEIGHT}" '
            f'rx="6" fill="none" stroke="currentColor"/><text x="{x:.0f}" y="{y + 5}"{weight}>{_text(word)}</text></g>'
        )
    width, height = max(xs) - min(xs) + 2 * _MARGIN, max(len(levels) - 1, 0) * _ROW + 2 * (_HALF_HEIGHT + _MARGIN)
    label = _text("Word order, from first to last: " + "; ".join(", ".join(level) for level in levels))
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" role="img" aria-label="{label}" width="{width:.0f}" '
        f'height="{height}" viewBox="{min(xs) - _MARGIN:.0f} {-_HALF_HEIGHT - _MARGIN} {width:.0f} {height}" '
        'fill="currentColor" font-family="sans-serif" font-size="14" text-anchor="middle">'
        '<defs><marker id="order-arrow" viewBox="0 0 8 8" refX="8" refY="4" markerWidth="8" markerHeight="8" '
        f'orient="auto"><path d="M0 0L8 4L0 8z"/></marker></defs>{"".join(parts)}</svg>'
    )


def _text(text: str) -> str:
    return escape("".join(letter if letter.isprintable() else "\ufffd" for letter in text))


def _half_width(word: str) -> float:
    return len(word) * _LETTER / 2 + 10


def _layout(levels: Sequence[Sequence[str]], arrows: Sequence[Arrow]) -> dict[str, tuple[float, int]]:
    """Each level is centred, and sorted by where its words' neighbours stand, which undoes most crossings."""
    neighbours: dict[str, list[str]] = {word: [] for level in levels for word in level}
    for arrow in arrows:
        neighbours[arrow.source].append(arrow.target)
        neighbours[arrow.target].append(arrow.source)
    at: dict[str, tuple[float, int]] = {}
    rows = list(enumerate(levels))
    for depth, level in [*rows, *reversed(rows), *rows]:
        x = -sum(2 * _half_width(word) + _GAP for word in level) / 2
        pulls = {word: fmean([at[other][0] for other in neighbours[word] if other in at] or [0]) for word in level}
        for word in sorted(level, key=pulls.__getitem__):
            at[word] = x + _half_width(word) + _GAP / 2, depth * _ROW
            x += 2 * _half_width(word) + _GAP
    return at
