"""Chinese Whispers on the graph around each node."""

import numpy as np

from lexweave.kernels import kernel

_ROUNDS = 8


@kernel
def _local_graph(
    starts: np.ndarray,
    entries: np.ndarray,
    nodes: np.ndarray,
    position: np.ndarray,
    links: np.ndarray,
    degree: np.ndarray,
) -> None:
    """Each node's links to other `nodes`, in both directions, as `position << 8 | weight`."""
    for place in range(len(nodes)):
        position[nodes[place] >> np.uint32(8)] = place + 1
        degree[place] = 0
    for place in range(len(nodes)):
        node = nodes[place] >> np.uint32(8)
        for entry in entries[starts[node] : starts[node + 1]]:
            other = np.int64(position[entry >> np.uint32(8)]) - 1
            if other >= 0:
                links[place, degree[place]] = other << 8 | entry & 255
                links[other, degree[other]] = place << 8 | entry & 255
                degree[place] += 1
                degree[other] += 1
    for entry in nodes:
        position[entry >> np.uint32(8)] = 0


@kernel
def _whisper(links: np.ndarray, degree: np.ndarray, count: int, labels: np.ndarray, votes: np.ndarray) -> None:
    for place in range(count):
        labels[place] = place
    for _ in range(_ROUNDS):
        changes = 0
        for place in range(count - 1, -1, -1):
            best, most = labels[place], 0
            for link in links[place, : degree[place]]:
                votes[labels[link >> 8]] += link & 255
            for link in links[place, : degree[place]]:
                label = labels[link >> 8]
                if votes[label] > most:
                    best, most = label, votes[label]
                votes[label] = 0
            changes += best != labels[place]
            labels[place] = best
        if changes == 0:
            break


@kernel
def cluster_neighbourhoods(
    starts: np.ndarray,
    entries: np.ndarray,
    around_starts: np.ndarray,
    around: np.ndarray,
    fewest: int,
    clusters: np.ndarray,
    inner: np.ndarray,
    between: np.ndarray,
) -> None:
    longest = np.int64(1)
    for row in range(len(between)):
        longest = np.maximum(longest, np.int64(around_starts[row + 1] - around_starts[row]))
    position, links = np.zeros(len(starts), np.uint16), np.empty((longest, 2 * longest), np.uint32)
    degree, labels, votes = np.empty(longest, np.int32), np.empty(longest, np.int32), np.zeros(longest, np.int32)
    sizes, numbers = np.empty(longest, np.int32), np.empty(longest, np.int32)
    for row in range(len(between)):
        first = np.int64(around_starts[row])
        nodes = around[first : around_starts[row + 1]]
        count = len(nodes)
        _local_graph(starts, entries, nodes, position, links, degree)
        _whisper(links, degree, count, labels, votes)
        for place in range(count):
            sizes[place], numbers[place] = 0, -1
        for place in range(count):
            sizes[labels[place]] += 1
            votes[labels[place]] += nodes[place] & 255
        for number in range(between.shape[1]):
            best = -1
            for label in range(count):
                if sizes[label] >= fewest and numbers[label] < 0 and (best < 0 or votes[label] > votes[best]):
                    best = label
            if best >= 0:
                numbers[best] = number
        for place in range(count):
            own = numbers[labels[place]]
            clusters[first + place], votes[place] = own, 0
            for link in links[place, : degree[place]]:
                other = numbers[labels[link >> 8]]
                if own >= 0 and other >= 0:
                    between[row, own, other] += link & 255
                    inner[first + place] += (link & 255) * (own == other)
