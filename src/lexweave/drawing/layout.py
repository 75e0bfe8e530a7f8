"""Where the words of a neighbourhood stand: NetworkX's springs, and then room for every label."""

from collections.abc import Sequence

import numpy as np

_ITERATIONS, _CELL = 15, 6  # labels stand on a grid of cells, in pixels
_TAKEN = 1e9


def arrange(groups: np.ndarray, edges: Sequence[tuple[int, int]], sizes: np.ndarray, canvas: np.ndarray) -> np.ndarray:
    """The centres of boxes of these `sizes`: first around box 0, and then with it taken out. None overlap.

    `groups` is sorted, and numbers the other boxes' senses from 0. Each sense gets a slice of the circle by its size.
    """
    counts = np.bincount(groups)
    shares = counts / counts.sum()
    angles = 2 * np.pi * (np.cumsum(shares) - shares / 2 - shares[0] / 2) - 0.78 * np.pi
    outwards = (np.stack([np.cos(angles), np.sin(angles)], axis=1) * (len(counts) > 1))[groups]
    within = _shapes(groups, edges) * np.sqrt(shares)[groups, None]
    half, corner = canvas / 2, np.abs(outwards).max(axis=1, keepdims=True).clip(0.5)
    around = half * (1 + 0.62 * outwards / corner**0.5 + 0.56 * within)
    apart = half * (1 + 0.8 * outwards / corner + 0.2 * within)
    return np.stack(
        [
            _settled(np.vstack([half, around]), np.append(-1, groups), sizes, canvas, 8, 20),
            np.vstack([half, _settled(apart, groups, sizes[1:], canvas, 4, 34 if len(counts) < 7 else 12)]),
        ]
    )


def _shapes(groups: np.ndarray, edges: Sequence[tuple[int, int]]) -> np.ndarray:
    """Each box's place within its sense, where linked words lie together, at a mean distance of 1 from the middle."""
    import networkx as nx

    graph = nx.empty_graph(range(1, len(groups) + 1))
    graph.add_edges_from((a, b) for a, b in edges if groups[a - 1] == groups[b - 1])
    # A hub for each sense, which is not drawn, holds its unlinked words too.
    graph.add_edges_from((node, -1 - group) for node, group in enumerate(groups.tolist(), 1))
    found = nx.spring_layout(graph, iterations=_ITERATIONS, seed=0)
    points = np.array([found[node] for node in range(1, len(groups) + 1)])
    for group in range(groups[-1] + 1):
        centred = points[groups == group] - points[groups == group].mean(axis=0)
        # Other senses push a sense into an arc, so it is made as wide as it is long.
        axes, spreads, _ = np.linalg.svd(centred.T @ centred / len(centred))
        points[groups == group] = centred @ axes / np.sqrt(2 * spreads + 1e-9) @ axes.T
    return points


def _settled(
    wanted: np.ndarray, groups: np.ndarray, sizes: np.ndarray, canvas: np.ndarray, gap: int, moat: int
) -> np.ndarray:
    """Each box in turn takes the free place nearest its wish: `gap` from its own group, and `moat` from others."""
    # Labels are wide, so a step aside costs less than one up or down.
    across, down = (_costs(wanted[:, axis], sizes[:, axis], canvas[axis]) * price for axis, price in ((0, 0.5), (1, 1)))
    reach = (sizes[:, None] + sizes) / 2 + np.where(groups[:, None] == groups, gap, moat)[:, :, None]
    cells = (np.ceil(reach / _CELL).astype(int) - 1).tolist()
    order = np.argsort(np.arange(len(groups)) - np.searchsorted(groups, groups), kind="stable")  # the senses take turns
    places: dict[int, tuple[int, int]] = {}
    for box in order.tolist():
        cost = across[box, :, None] + down[box]
        for other, (x, y) in places.items():
            wide, tall = cells[box][other]
            cost[max(x - wide, 0) : x + wide + 1, max(y - tall, 0) : y + tall + 1] = _TAKEN
        places[box] = divmod(int(cost.argmin()), cost.shape[1])
    return np.array([[_CELL * cell for cell in places[box]] for box in range(len(groups))], float)


def _costs(wanted: np.ndarray, lengths: np.ndarray, side: float) -> np.ndarray:
    """For each box, the cost of each cell along one side of the canvas."""
    cells = np.arange(0, side, _CELL)
    outside = np.abs(cells - side / 2) > (side - lengths[:, None]) / 2 - 2
    return np.asarray(np.where(outside, np.inf, (cells - wanted[:, None]) ** 2), np.float32)
