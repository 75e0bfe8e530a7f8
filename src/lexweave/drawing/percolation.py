"""The percolation sweep as SVG. Its lines differ by their dashes, so it needs no colour."""

from math import log1p

import polars as pl

from lexweave.drawing.svg import document

_WIDTH, _HEIGHT = 640, 400
_LEFT, _RIGHT, _TOP, _FLOOR = 76, 624, 50, 354
_LINES = {
    "largest": ("largest component", 'stroke-width="2.5"'),
    "random_largest": ("the same, at random", 'stroke-width="1.5" stroke-dasharray="7 4"'),
    "second": ("second largest", 'stroke-width="1.5" stroke-dasharray="1.5 3"'),
}


def percolation_svg(sweep: pl.DataFrame) -> str:
    """Component sizes, on a logarithmic axis, against the curvature threshold. A line marks the `chosen` one."""
    most = max(10, *sweep["nodes"])
    chosen = sweep.filter("chosen")["threshold"][0]

    def across(threshold: float) -> str:
        return f"{_LEFT + (_RIGHT - _LEFT) * threshold:.1f}"

    def up(size: float) -> str:
        return f"{_FLOOR - (_FLOOR - _TOP) * log1p(size) / log1p(most):.1f}"

    sizes = [0, *(10**power for power in range(len(str(most))))]
    parts = [
        f'<g fill="none" stroke="currentColor"><path d="M{_LEFT} {_TOP}V{_FLOOR}H{_RIGHT}"/>',
        *(f'<path d="M{_LEFT} {up(size)}H{_RIGHT}" opacity="0.15"/>' for size in sizes[1:]),
        f'<path d="M{across(chosen)} {_TOP}V{_FLOOR}" opacity="0.5"/></g><g text-anchor="end">',
        *(f'<text x="{_LEFT - 6}" y="{up(size)}" dy="4">{size:,}</text>' for size in sizes),
        '</g><g text-anchor="middle">',
        *(f'<text x="{across(tenth / 10)}" y="{_FLOOR + 17}">{tenth / 10:g}</text>' for tenth in range(11)),
        f'<text x="{across(min(chosen, 0.94))}" y="{_TOP - 6}">chosen: {chosen:g}</text>',
        f'<text x="{across(0.5)}" y="{_HEIGHT - 6}">curvature threshold</text>',
        f'<text transform="translate(13 {(_TOP + _FLOOR) / 2}) rotate(-90)">words</text></g>',
    ]
    for place, (column, (name, stroke)) in enumerate(_LINES.items()):
        points = "L".join(f"{across(x)} {up(y)}" for x, y in sweep.select("threshold", column).iter_rows())
        key = _LEFT + 185 * place
        parts.append(f'<path d="M{points}M{key} 12h28" fill="none" stroke="currentColor" {stroke}/>')
        parts.append(f'<text x="{key + 34}" y="16">{name}</text>')
    description = f"Component sizes as the curvature threshold rises. The sweep chooses {chosen:g}."
    return document("chart", description, _WIDTH, _HEIGHT, "".join(parts))
