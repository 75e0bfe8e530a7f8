"""A word among the members of its senses, as SVG."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from lexweave.drawing.layout import arrange
from lexweave.drawing.svg import PALETTE, document, sense_colour, shortened, text, text_width

_WIDTH, _NODE_HEIGHT, _BADGE = 540, 22, 21

Linker = Callable[[str, str], str]  # from two words to the address of the evidence for their link


class Node(NamedTuple):
    word: str
    sense: int


class Link(NamedTuple):
    word: str
    other: str
    lists: int  # that hold both; with none, they only have contexts in common


def neighbourhood_svg(
    word: str, nodes: Sequence[Node], links: Sequence[Link], linker: Linker | None = None, *, apart: bool = False
) -> str:
    """`nodes` are sorted by sense, and `links` join them to each other. `apart` leaves the word itself out.

    With a `linker`, nodes and links lead to their evidence, and each node carries both of its places for a script.
    """
    words = [word, *(node.word for node in nodes)]
    numbers = {name: number for number, name in enumerate(words)}
    sizes = np.array([(text_width(shortened(name), 13) + _BADGE + 9, _NODE_HEIGHT) for name in words])
    sizes[0] = text_width(shortened(word), 19) + 26, 32
    canvas = np.array([_WIDTH, 200 + 9 * len(nodes)], float)
    edges = [(numbers[link.word], numbers[link.other]) for link in links]
    groups = np.unique([node.sense for node in nodes], return_inverse=True)[1]
    places = arrange(groups, edges, sizes, canvas) if nodes else np.tile(canvas / 2, (2, 1, 1))
    both, at = places.round().astype(int).transpose(1, 0, 2).tolist(), places[int(apart)].round().astype(int).tolist()

    def leading(first: int, second: int, attributes: str, body: str) -> str:
        if linker is None:
            return f"<g {attributes}>{body}</g>"
        return f'<a href="{text(linker(words[first], words[second]))}" data-peek="" {attributes}>{body}</a>'

    def line(first: int, second: int, look: str, title: str) -> str:
        ends = 'x1="{}" y1="{}" x2="{}" y2="{}"'.format(*at[first], *at[second])
        reach = f'<line {ends} stroke="transparent" stroke-width="9"/>' * (linker is not None)
        attributes = f'class="link" data-ends="{first} {second}"' + ' tabindex="-1"' * (linker is not None)
        return leading(first, second, attributes, f"<title>{text(title)}</title>{reach}<line {ends} {look}/>")

    parts = []
    for number, node in enumerate([] if apart else nodes, 1):
        parts.append(line(0, number, 'stroke="currentColor" opacity="0.11"', f"{word} and {node.word}"))
    for (first, second), link in zip(edges, links, strict=True):
        senses = nodes[first - 1].sense, nodes[second - 1].sense
        colour, opacity = (PALETTE[sense_colour(senses[0])][0], 0.7) if senses[0] == senses[1] else ("#888", 0.35)
        look = f'stroke-width="{min(1 + np.log10(link.lists), 3):.1f}"' if link.lists else 'stroke-dasharray="3 3"'
        why = f"lists that hold both: {link.lists:,}" if link.lists else "used in the same contexts"
        parts.append(
            line(first, second, f'stroke="{colour}" opacity="{opacity}" {look}', f"{link.word} and {link.other}; {why}")
        )
    for number in range(int(apart), len(words)):
        (x, y), (far_x, far_y) = both[number]
        attributes = 'class="node" transform="translate({} {})" '.format(*at[number])
        attributes += f'data-places="{x} {y} {far_x} {far_y}"'
        if number:
            node = nodes[number - 1]
            parts.append(leading(0, number, f'{attributes} data-sense="{node.sense}"', _member(node, sizes[number, 0])))
        else:
            parts.append(f"<g {attributes}>{_centre(word, sizes[0, 0])}</g>")
    description = f"The neighbours of {word}, coloured and numbered by sense"
    return document("neighbourhood", description, canvas[0], canvas[1], "".join(parts), "group" if linker else "img")


def _box(width: float, height: int, look: str) -> str:
    half = height // 2
    return f'<rect x="{-width / 2:.0f}" y="{-half}" width="{width:.0f}" height="{height}" rx="{half}" {look}/>'


def _centre(word: str, width: float) -> str:
    label = '<text class="on-ink" y="6" fill="#fff" font-size="17" font-weight="bold" text-anchor="middle">'
    return _box(width, 32, 'class="ink" fill="#222"') + f"{label}{text(shortened(word))}</text>"


def _member(node: Node, width: float) -> str:
    (colour, ink), badge = PALETTE[sense_colour(node.sense)], -width / 2 + _NODE_HEIGHT / 2
    return (
        f"<title>{text(node.word)}, sense {node.sense}</title>"
        + _box(width, _NODE_HEIGHT, f'class="paper" fill="#fff" stroke="{colour}" stroke-width="1.3"')
        + f'<circle cx="{badge:.0f}" r="8" fill="{colour}"/><g text-anchor="middle">'
        f'<text x="{badge:.0f}" y="3.5" fill="{ink}" font-size="10" font-weight="bold">{node.sense}</text>'
        f'<text class="ink" x="{_BADGE / 2 - 3}" y="4.5" fill="#222">{text(shortened(node.word))}</text></g>'
    )
