"""Markov clustering, of a whole graph and of the small graph around a node.

Flow is held in fixed point, one row a node, summing to about `ONE`. Integer sums are the same in any order, so
renumbering the nodes cannot change a result.
"""

import numpy as np

from lexweave.kernels import kernel

BITS = 30
ONE = 1 << BITS
SETTLED = 1e-4
MOST_STEPS = 100

Rows = tuple[np.ndarray, np.ndarray, np.ndarray]  # offsets, columns and values


@kernel
def empty_rows(count: int, room: int) -> Rows:
    return np.zeros(count + 1, np.int64), np.empty(room, np.int32), np.empty(room, np.int32)


@kernel
def _store_row(
    node: int, columns: np.ndarray, values: np.ndarray, power: float, cutoff: float, limit: int, out: Rows, row: int
) -> float:
    """Inflate, prune and rescale one row into `out`, spoiling `values`. Return how far it is from being flat."""
    offsets, out_columns, out_values = out
    top = 0.0
    for value in values:
        top = max(top, value)
    scale = 1.0 / top
    floor = max(cutoff, 1.0 / ONE)
    size = 0
    for i in range(len(values)):
        share = values[i] * scale
        share = share * share if power == 2.0 else share**power
        columns[size] = columns[i]
        values[size] = share
        size += share >= floor
    while size > limit:
        floor *= 1.2
        kept = 0
        for i in range(size):
            columns[kept] = columns[i]
            values[kept] = values[i]
            kept += values[i] >= floor
        size = kept
    if size == 0:  # more ties for the top than fit, and no fair way to choose among them
        columns[0], values[0], size = node, 1.0, 1
    total = squares = 0
    for i in range(size):
        total += int(values[i] * ONE)
        squares += int(values[i] * values[i] * ONE)
    scale = ONE / total * ONE
    at = offsets[row]
    for i in range(size):
        out_columns[at + i] = columns[i]
        out_values[at + i] = max(int(values[i] * scale), 1)
    offsets[row + 1] = at + size
    return total / squares - 1.0


@kernel
def first_flow(indptr: np.ndarray, indices: np.ndarray, weights: np.ndarray, limit: int) -> Rows:
    """Transition probabilities, after each node gets a loop as heavy as its heaviest link."""
    count = len(indptr) - 1
    out = empty_rows(count, indptr[count] + count)
    columns, values = np.empty(count + 1, np.int32), np.empty(count + 1, np.float64)
    for node in range(count):
        size, top = 1, 0.0
        for i in range(indptr[node], indptr[node + 1]):
            if indices[i] != node:
                columns[size], values[size] = indices[i], weights[i]
                top = max(top, weights[i])
                size += 1
        columns[0], values[0] = node, top if top > 0 else 1.0
        _store_row(node, columns[:size], values[:size], np.float64(1), np.float64(0), limit, out, node)
    return out


@kernel
def next_flow(flow: Rows, inflation: float, cutoff: float, limit: int, start: int, stop: int) -> tuple[Rows, float]:
    """Expand and inflate a block of rows. Also return how far the block is from having settled."""
    offsets, targets, amounts = flow
    count = len(offsets) - 1
    out = empty_rows(stop - start, (stop - start) * min(limit, count))
    sums = np.zeros(count, np.int64)
    columns, values = np.empty(count + 1, np.int32), np.empty(count + 1, np.float64)
    unrest = 0.0
    for node in range(start, stop):
        size = 0
        for i in range(offsets[node], offsets[node + 1]):
            via, amount = targets[i], np.int64(amounts[i])
            for j in range(np.uint64(offsets[via]), np.uint64(offsets[via + 1])):
                target = np.uint32(targets[j])
                before = sums[target]
                columns[np.uint64(size)] = target
                size += before == 0
                sums[target] = before + amount * amounts[j]
        for i in range(offsets[node], offsets[node + 1]):
            unrest = max(unrest, abs((sums[targets[i]] >> BITS) - amounts[i]) / ONE)
        for i in range(size):
            values[i] = sums[np.uint32(columns[i])]
            sums[np.uint32(columns[i])] = 0
        uneven = _store_row(node, columns[:size], values[:size], inflation, cutoff, limit, out, node - start)
        unrest = max(unrest, uneven)
    return out, unrest


@kernel
def _is_free(graph: Rows, node: np.int64, centre: np.int64, taken: np.ndarray, overlap: float) -> bool:
    """Whether a node is outside the centre's earlier senses, with at most `overlap` of its weight leading into them."""
    if node == centre or taken[node]:
        return False
    indptr, indices, weights = graph
    inside = total = 0.0
    for i in range(indptr[node], indptr[node + 1]):
        total += weights[i]
        inside += weights[i] * taken[indices[i]]
    return inside <= overlap * total


@kernel
def _local_links(graph: Rows, local: np.ndarray, place: np.ndarray, direct: int) -> np.ndarray:
    """The weights among the `local` nodes, less the strings that dangle. The first `direct` link to the centre."""
    indptr, indices, weights = graph
    size = len(local)
    links = np.zeros((size, size), np.float64)
    degree = np.zeros(size, np.int64)
    for a in range(size):
        degree[a] += a < direct
        for i in range(indptr[local[a]], indptr[local[a] + 1]):
            b = place[indices[i]]
            if b >= 0 and b != a and links[a, b] == 0:
                links[a, b] = links[b, a] = weights[i]
                degree[a] += 1
                degree[b] += 1
    for first in range(size):
        a = first
        while a >= 0 and degree[a] == 1:
            degree[a], onward = 0, -1
            for b in range(size):
                if links[a, b] > 0:
                    links[a, b] = links[b, a] = 0
                    degree[b] -= 1
                    onward = b
            a = onward
    return links


@kernel
def _local_labels(links: np.ndarray, inflation: float, cutoff: float, limit: int) -> np.ndarray:
    """Cluster a small dense matrix. A node's label is the first attractor that it flows to."""
    size = len(links)
    indptr, indices = np.zeros(size + 1, np.int64), np.empty(size * size + 1, np.int32)
    weights = np.empty(size * size + 1, np.float64)
    at = 0
    for a in range(size):
        for b in range(size):
            indices[at], weights[at] = b, links[a, b]
            at += links[a, b] > 0
        indptr[a + 1] = at
    flow = first_flow(indptr, indices, weights, limit)
    for _ in range(MOST_STEPS):
        flow, unrest = next_flow(flow, inflation, cutoff, limit, indptr[0], size)
        if unrest < SETTLED:
            break
    offsets, targets, _amounts = flow
    labels = np.empty(size, np.int64)
    for a in range(size):
        labels[a] = size
        for i in range(offsets[a], offsets[a + 1]):
            labels[a] = min(labels[a], targets[i])
    return labels


@kernel
def strongest_clusters(
    graph: Rows,
    centres: np.ndarray,
    candidates: Rows,
    earlier: tuple[np.ndarray, np.ndarray],
    sizes: tuple[int, int, int],
    shares: tuple[float, float, float],
    start: int,
    stop: int,
) -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]:
    """For each centre in the block, the cluster of its local graph that is most strongly tied to it.

    Rows of `graph` and `candidates` come strongest first. Returns row offsets and, for each member, its node, its
    weight to the centre and its weight to the rest of the cluster.
    """
    indptr, indices, _weights = graph
    first, second, limit = sizes
    inflation, cutoff, overlap = shares
    most = first * (second + 1)
    offsets, members = np.zeros(stop - start + 1, np.int64), np.empty((stop - start) * most, np.int32)
    to_centre, to_cluster = np.empty(len(members), np.float64), np.empty(len(members), np.float64)
    taken, place = np.zeros(len(indptr) - 1, np.uint8), np.empty(len(indptr) - 1, np.int32)
    place[:] = -1
    local, ties = np.empty(most, np.int32), np.empty(most, np.float64)
    at = 0
    for row in range(start, stop):
        centre = np.int64(centres[row])
        for i in range(earlier[0][row], earlier[0][row + 1]):
            taken[earlier[1][i]] = 1
        size = 0
        for i in range(candidates[0][row], candidates[0][row + 1]):
            node = np.int64(candidates[1][i])
            if size < first and _is_free(graph, node, centre, taken, overlap):
                local[size], place[node] = node, size
                size += 1
        direct = size
        for a in range(direct):
            for i in range(indptr[local[a]], min(indptr[local[a] + 1], indptr[local[a]] + second)):
                node = np.int64(indices[i])
                if place[node] < 0 and _is_free(graph, node, centre, taken, overlap):
                    local[size], place[node] = node, size
                    size += 1
        ties[:] = 0
        for i in range(candidates[0][row], candidates[0][row + 1]):
            if place[candidates[1][i]] >= 0:
                ties[place[candidates[1][i]]] = candidates[2][i]

        links = _local_links(graph, local[:size], place, direct)
        labels = _local_labels(links, inflation, cutoff, limit)
        pull = np.zeros(size + 1, np.float64)
        best = size
        for a in range(size):
            pull[labels[a]] += ties[a]
            if pull[labels[a]] > pull[best]:
                best = labels[a]
        for a in range(size):
            place[local[a]] = -1
            if labels[a] == best:
                members[at], to_centre[at], to_cluster[at] = local[a], ties[a], 0.0
                for b in range(size):
                    to_cluster[at] += links[a, b] * (labels[b] == best)
                at += 1
        offsets[row - start + 1] = at
        for i in range(earlier[0][row], earlier[0][row + 1]):
            taken[earlier[1][i]] = 0
    return offsets, members[:at].copy(), to_centre[:at].copy(), to_cluster[:at].copy()
