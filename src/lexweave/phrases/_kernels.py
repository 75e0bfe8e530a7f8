"""The compiled loop that compares a phrase's contexts."""

import numpy as np

from lexweave.kernels import vector_kernel


@vector_kernel
def compare_contexts(
    starts: np.ndarray,
    contexts: np.ndarray,
    members: np.ndarray,
    space: np.ndarray,
    scale: np.ndarray,
    topics: np.ndarray,
    work: np.ndarray,
    seen: np.ndarray,
    out: np.ndarray,
) -> None:
    """For each phrase: its contexts, the squared length of their sum, that sum times the unit sum of its members, the
    squared diagonal of their box, and Σ k ln k over their topics.

    `contexts` and `members` hold rows of `space` or -1. Each half of a context runs outwards from the phrase, and ends
    at its first -1. `scale` brings a row to length 1. `work` has four vectors.
    """
    width = space.shape[1]
    vector, total, low, high = work[0], work[1], work[2], work[3]
    for phrase in range(len(starts) - 1):
        for axis in range(width):
            total[axis], low[axis], high[axis] = 0, 1, -1
        for topic in range(len(topics)):
            seen[topic] = 0
        for context in range(starts[phrase], starts[phrase + 1] + 1):
            own = context == starts[phrase + 1]
            rows = members[phrase] if own else contexts[context]
            for axis in range(width):
                vector[axis] = 0
            ended = False
            for at in range(len(rows)):
                row = rows[at]
                ended = not own and (row < 0 or (ended and 2 * at != len(rows)))
                # A member that is named again nearby would make any phrase look literal.
                if row >= 0 and not ended and (own or (row != members[phrase, 0] and row != members[phrase, 2])):
                    weight = scale[row]
                    for axis in range(width):
                        vector[axis] += weight * np.float32(space[row, axis])
            length = np.float32(0)
            for axis in range(width):
                length += vector[axis] * vector[axis]
            if length == 0:
                continue
            shrink = np.float32(1) / np.sqrt(length)
            if own:
                for axis in range(width):
                    out[phrase, 2] += total[axis] * vector[axis] * shrink
                continue
            for axis in range(width):
                value = vector[axis] * shrink
                total[axis] += value
                low[axis] = value if value < low[axis] else low[axis]
                high[axis] = value if value > high[axis] else high[axis]
            nearest, best = 0, np.float32(-1e30)
            for topic in range(len(topics)):
                product = np.float32(0)
                for axis in range(width):
                    product += vector[axis] * topics[topic, axis]
                if product > best:
                    nearest, best = topic, product
            seen[nearest] += 1
            out[phrase, 0] += 1
        squares, diagonal = np.float32(0), np.float32(0)
        for axis in range(width):
            squares += total[axis] * total[axis]
            diagonal += (high[axis] - low[axis]) * (high[axis] - low[axis])
        out[phrase, 1], out[phrase, 3] = squares, diagonal
        for topic in range(len(topics)):
            if seen[topic] > 1:
                out[phrase, 4] += seen[topic] * np.log(seen[topic])
