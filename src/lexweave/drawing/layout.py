"""Where the words of a neighbourhood stand: NetworkX's springs, and then room for every label."""

from collections.abc import Sequence

import numpy as np

_ITERATIONS, _SHOVES = 25, 80
_GAP = np.array([7.0, 9.0])

Edge = tuple[int, int]


def arrange(groups: np.ndarray, edges: Sequence[Edge], sizes: np.ndarray, canvas: np.ndarray) -> np.ndarray:
    """The centres of boxes of these `sizes`: first around box 0, which pulls on all, and then with it taken out.

    `groups` numbers the other boxes' senses from 0.
    """
    import networkx as nx

    graph = nx.Graph()
    graph.add_nodes_from(range(1, len(sizes)))
    graph.add_weighted_edges_from((a, b, 1.0 if groups[a - 1] == groups[b - 1] else 0.2) for a, b in edges)
    start, directions = _sectors(groups)
    # Each sense is held in its own direction by a fixed point that is not drawn.
    anchors = {-1 - group: 0.7 * direction for group, direction in enumerate(directions)}
    graph.add_weighted_edges_from((node, -1 - int(group), 0.9) for node, group in enumerate(groups, 1))
    places = dict(enumerate(start, 1)) | anchors
    found = nx.spring_layout(graph, k=0.2, pos=places, fixed=list(anchors), iterations=_ITERATIONS, seed=0)
    loose = np.array([found[node] for node in range(1, len(sizes))])

    centres = np.array([loose[groups == group].mean(axis=0) for group in range(len(directions))])[groups]
    around = np.vstack([np.zeros(2), _fitted(0.45 * start + 0.55 * loose, sizes[1:], canvas)])
    apart = _fitted(centres + (loose - centres) * 0.3, sizes[1:], canvas) if len(directions) > 1 else around[1:] * 0.8
    return canvas / 2 + np.stack(
        [_separated(around, sizes, canvas, 1), np.vstack([np.zeros(2), _separated(apart, sizes[1:], canvas, 0)])]
    )


def _sectors(groups: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """A slice of the circle for each sense, by its size, with its first members innermost; and each slice's direction."""
    counts = np.bincount(groups)
    widths = 2 * np.pi * counts / counts.sum()
    middles = np.cumsum(widths) - widths / 2 - widths[0] / 2 - 0.75 * np.pi
    ranks = np.arange(len(groups)) - np.searchsorted(groups, groups)
    fill = 1.0 if len(counts) == 1 else 0.75
    angles = middles[groups] + fill * widths[groups] * ((ranks * 0.618 + 0.5) % 1 - 0.5)
    radii = 0.45 + 0.55 * np.sqrt(ranks / counts[groups])
    return radii[:, None] * _towards(angles), _towards(middles) * (len(counts) > 1)


def _towards(angles: np.ndarray) -> np.ndarray:
    return np.stack([np.cos(angles), np.sin(angles)], axis=1)


def _fitted(points: np.ndarray, sizes: np.ndarray, canvas: np.ndarray) -> np.ndarray:
    room = (canvas - sizes) / 2 - _GAP
    return np.asarray(points * (room / np.abs(points).clip(1e-6)).min(axis=0).clip(max=canvas))


def _separated(points: np.ndarray, sizes: np.ndarray, canvas: np.ndarray, fixed: int) -> np.ndarray:
    """Push overlapping boxes apart, each pair the shorter way. The first `fixed` boxes stay."""
    points, room = points.copy(), (canvas - sizes) / 2 - 2
    first, second = np.triu_indices(len(points), 1)
    needed = (sizes[first] + sizes[second]) / 2 + _GAP
    for _ in range(_SHOVES):
        between = points[first] - points[second]
        overlap = needed - np.abs(between)
        touching = np.flatnonzero((overlap[:, 0] > 1) & (overlap[:, 1] > 1))
        if not len(touching):
            break
        axis = (overlap[touching, 1] < overlap[touching, 0]).astype(np.intp)
        push = np.copysign(0.7 * overlap[touching, axis], between[touching, axis])
        np.add.at(points, (first[touching], axis), push)
        np.add.at(points, (second[touching], axis), -push)
        points = points.clip(-room, room)
        points[:fixed] = 0
    return points
