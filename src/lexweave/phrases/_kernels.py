"""The compiled loops that record occurrences and compare their contexts."""

import numpy as np

from lexweave.kernels import kernel, vector_kernel

_TRIPLE = 1  # the kinds up to this one are coordinations
_LONGEST = 8  # tokens


@kernel
def _scramble(number: np.uint64) -> np.uint64:
    """A hash that is unrelated for neighbouring numbers, so that a sum of them stands for a set."""
    mixed = (number + np.uint64(1)) * np.uint64(0x9E3779B97F4A7C15)
    mixed = (mixed ^ (mixed >> np.uint64(32))) * np.uint64(0xD6E8FEB86659FD93)
    return mixed ^ (mixed >> np.uint64(32))


@kernel
def topical_words(words: np.ndarray, rows: np.ndarray, size: int, out: np.ndarray, position: np.ndarray) -> int:
    """From `out[size]` on, write the rows of the known words, with -1 for an edge; note where each place falls."""
    for place in range(len(words)):
        row = rows[words[place]]
        position[place], out[size] = size, row
        size += (row >= 0) | (words[place] < 0)
    return size


@kernel
def record_occurrences(
    found: np.ndarray,
    types: np.ndarray,
    traits: np.ndarray,
    ids: np.ndarray,
    words: np.ndarray,
    tokens: np.ndarray,
    sentences: np.ndarray,
    position: np.ndarray,
    inner: np.ndarray,
    edges: np.ndarray,
    draws: np.ndarray,
    documents: np.ndarray,
    records: np.ndarray,
    families: np.ndarray,
) -> None:
    """Fill a record for each column of `found`. Its family is 0 if it is too long, or has a word that is too rare."""
    for number in range(len(records)):
        kind, start, stop = found[0, number], found[2, number], found[3, number]
        first, middle, last = found[4, number], found[5, number], found[6, number]
        out, one, other = records[number], types[ids[first]], types[ids[last]]
        out["first"], out["middle"], out["last"] = words[first], words[middle], words[last]
        if kind <= _TRIPLE:  # by spelling, since taggers disagree with themselves about "left and right"
            out["first_key"], out["last_key"] = one["key"], other["key"]
            a, b, c = one["head"], types[ids[middle]]["head"], other["head"]
        else:
            out["first_key"], out["last_key"] = words[first], words[last]
            a, b, c = words[first], words[middle], words[last]
        families[number] = 0
        if a < 0 or b < 0 or c < 0 or stop - start > _LONGEST:
            continue
        family = _scramble(np.uint64(a)) + _scramble(np.uint64(c)) + np.uint64(kind)
        families[number] = family + _scramble(np.uint64(b)) if kind == _TRIPLE else family
        form = np.uint64(0)
        for place in range(start, stop):
            # The inflection of a verb or an adjective makes no new form.
            form = _scramble(form if kind > _TRIPLE and place == first else form ^ types[ids[place]]["spelled"])
        out["form"], out["written"] = form, _scramble(one["cased"]) ^ other["cased"]
        sentence = sentences[start]
        out["draw"] = _scramble(draws[sentence] + np.uint64(start - edges[sentence]))
        out["kind"], out["tight"], out["order"] = kind, found[1, number], (a < c) + 2 * (a < b) + 4 * (b < c)
        out["document"], out["start"] = documents[sentence], tokens[start]
        out["length"], out["first_at"] = stop - start, first - start
        out["topic_start"], out["topic_length"] = position[start], position[stop] - position[start]
        out["cut"] = inner[tokens[start]] or inner[tokens[stop]]
        out["earlier"], out["before"], out["after"] = words[start - 2], words[start - 1], words[stop]
        out["first_traits"], out["middle_traits"], out["last_traits"] = traits[first], traits[middle], traits[last]
        out["earlier_traits"], out["before_traits"] = traits[start - 2], traits[start - 1]
        out["after_traits"] = traits[stop]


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
        first, middle, last = members[phrase, 0], members[phrase, 1], members[phrase, 2]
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
                # The middle of a pair is its first word. A member that is named nearby would make any phrase literal.
                again = at == 1 and row == first if own else row in (first, middle, last)
                if row >= 0 and not ended and not again:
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
