"""Two charts as SVG: the spread of hits over a corpus, and first- against second-order significance."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import expm1, log1p
from typing import NamedTuple

from lexweave.drawing.svg import PALETTE, document, shortened, text, text_width

_LEFT, _BOTTOM, _TOP, _RIGHT = 52, 46, 30, 14
_TICKS = (0, 1, 2, 3, 5, 10, 20, 50, 100, 200, 500, 1000, 3000, 10_000, 100_000)
_SHAPES = (
    "m-4.5 0a4.5 4.5 0 1 0 9 0a4.5 4.5 0 1 0-9 0",
    "m0-5.5l5.5 10h-11z",
    "m-3.5-3.5h7v7h-7z",
    "m0-5l5 5l-5 5l-5-5z",
)


@dataclass(frozen=True)
class SpreadChart:
    """The hits in each of some equally long parts of the corpus."""

    counts: Sequence[int]

    def svg(self) -> str:
        width, height, most = 580, 280, max([1, *self.counts])
        step, floor = width / max(len(self.counts), 1), height - 22
        bars = "".join(
            f'<rect x="{part * step:.1f}" y="{floor - tall:.1f}" width="{0.8 * step:.1f}" height="{tall:.1f}">'
            f"<title>Part {part + 1} of {len(self.counts)}: {count:,}</title></rect>"
            for part, count in enumerate(self.counts)
            if count and (tall := max((floor - 20) * count / most, 1.5))
        )
        body = (
            f'<g class="accent" fill="{PALETTE[0][0]}">{bars}</g><path d="M0 {floor}H{width}" stroke="currentColor"/>'
            f'<text y="12">at most {most:,} in a part</text><text y="{height - 5}">start of the corpus</text>'
            f'<text x="{width}" y="{height - 5}" text-anchor="end">end</text>'
        )
        held = sum(count > 0 for count in self.counts)
        return document("chart", f"There are hits in {held} of {len(self.counts)} equal parts", width, height, body)


class Point(NamedTuple):
    word: str
    first: float
    second: float
    relation: str


@dataclass(frozen=True)
class OrdersPlot:
    """The plot of Biemann, Bordag and Quasthoff (2004), section 5, on logarithmic axes, with their two thresholds."""

    word: str
    points: Sequence[Point]
    thresholds: tuple[float, float]
    marked: str | None = None

    def svg(self) -> str:
        width, height = 640, 440
        floor, edge = height - _BOTTOM, width - _RIGHT
        most_x = 1.2 * log1p(max([2 * self.thresholds[0], *(point.first for point in self.points)]))
        seconds = [log1p(max(point.second, 0)) for point in self.points] or [0]
        least_y, most_y = max(min(seconds) - 0.1, 0), max(seconds) + 0.1

        def across(value: float) -> float:
            return _LEFT + 10 + (edge - _LEFT - 10) * log1p(max(value, 0)) / most_x

        def up(value: float) -> float:
            return floor - 8 - (floor - 8 - _TOP) * max(log1p(max(value, 0)) - least_y, 0) / (most_y - least_y)

        level = f"M{_LEFT} {up(self.thresholds[1]):.0f}H{edge}" * (least_y < log1p(self.thresholds[1]) < most_y)
        steps = [round(expm1(least_y + (most_y - least_y) * step / 4), 1) for step in range(5)]
        parts = [
            f'<path d="M{_LEFT} {_TOP}V{floor}H{edge}" fill="none" stroke="currentColor"/>',
            f'<path d="M{across(self.thresholds[0]):.0f} {_TOP}V{floor}{level}" '
            'stroke="currentColor" stroke-dasharray="4 4" opacity="0.4"/>',
            f'<g text-anchor="middle"><text x="{(_LEFT + edge) / 2}" y="{height - 6}">first order: in the same '
            f'sentences</text><text transform="translate(13 {floor / 2}) rotate(-90)">second order: beside the same '
            "words</text>",
            *(f'<text x="{across(t):.0f}" y="{floor + 17}">{t:,}</text>' for t in _TICKS if log1p(t) <= most_x),
            '</g><g text-anchor="end">',
            *(f'<text x="{_LEFT - 6}" y="{up(t) + 4:.0f}">{t:g}</text>' for t in dict.fromkeys(steps)),
            "</g>",
        ]
        relations = sorted({point.relation for point in self.points})
        left: float = _LEFT + 10
        for kind, relation in enumerate(relations):
            parts.append(f'{_marker(kind, left, 10)}<text x="{left + 10:.0f}" y="14">{text(relation)}</text>')
            left += text_width(relation, 13) + 36
        places = [(across(point.first), up(point.second)) for point in self.points]
        taken = [(x - 4, x + 4, y) for x, y in places]
        for point, (x, y) in sorted(
            zip(self.points, places, strict=True), key=lambda pair: pair[0].word != self.marked
        ):
            title = f"<title>{text(point.word)}: {point.first:.1f} and {point.second:.1f}</title>"
            parts.append(f"<g>{title}{_marker(relations.index(point.relation), x, y)}</g>")
            parts.append(_label(point.word, x, y, taken, edge, bold=point.word == self.marked))
        description = f"First- against second-order significance of the words like {self.word}"
        return document("chart", description, width, height, "".join(parts))


def _marker(kind: int, x: float, y: float) -> str:
    return f'<path d="M{x:.0f} {y:.0f}{_SHAPES[kind % len(_SHAPES)]}" fill="{PALETTE[kind][0]}"/>'


def _label(word: str, x: float, y: float, taken: list[tuple[float, float, float]], edge: float, *, bold: bool) -> str:
    """The word beside its point, on a side that is not `taken`. With no room it is left to the point's title."""
    width = text_width(shortened(word), 13 + bold)
    sides = [(x + 8, y), (x - 8 - width, y), (x - width / 2, y - 13), (x - width / 2, y + 13), (x + 5, y - 12)]
    free = [
        (left, middle)
        for left, middle in sides
        if _LEFT < left < edge - width
        and not any(left < stop and start < left + width and abs(middle - level) < 12 for start, stop, level in taken)
    ]
    for left, middle in (free or sides * bold)[:1]:
        taken.append((left, left + width, middle))
        weight = ' font-weight="bold" text-decoration="underline"' * bold
        return f'<text x="{left:.0f}" y="{middle + 4:.0f}"{weight}>{text(shortened(word))}</text>'
    return ""
