"""Loops over tokens."""

import numpy as np

from lexweave.extraction.patterns import JUMP, PEEK, SPLIT, TEST, TURN
from lexweave.kernels import kernel

_MAX_STEPS = 4096  # at one anchor; this bounds the time that a hostile sentence or a careless pattern can take


@kernel
def _mix(value: np.uint64) -> np.uint64:
    value = (value ^ (value >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    value = (value ^ (value >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return value ^ (value >> np.uint64(31))


@kernel
def hash_strings(data: np.ndarray, starts: np.ndarray, out: np.ndarray) -> None:
    for item in range(len(out)):
        value = np.uint64(0xCBF29CE484222325)
        for at in range(starts[item], starts[item + 1]):
            value = (value ^ np.uint64(data[at])) * np.uint64(0x100000001B3)
        out[item] = _mix(value)


@kernel
def hash_runs(ids: np.ndarray, hashes: np.ndarray, starts: np.ndarray, out: np.ndarray) -> None:
    for item in range(len(out)):
        value = np.uint64(1)
        for at in range(starts[item], starts[item + 1]):
            value = (value + hashes[ids[at]]) * np.uint64(0x9E3779B97F4A7C15)
            value ^= value >> np.uint64(32)
        out[item] = _mix(value)


@kernel
def count_types(ids: np.ndarray, sentences: np.ndarray, counted: np.ndarray, out: np.ndarray) -> None:
    for sentence in range(len(counted)):
        if counted[sentence]:
            for at in range(sentences[sentence], sentences[sentence + 1]):
                out[ids[at]] += 1


@kernel
def count_documents(
    ids: np.ndarray, words: np.ndarray, sentences: np.ndarray, documents: np.ndarray, out: np.ndarray
) -> None:
    """`documents` has each sentence's document, or -1 for one that does not count."""
    last = np.full(len(out), -1, np.int32)
    for sentence in range(len(documents)):
        if documents[sentence] >= 0:
            for at in range(sentences[sentence], sentences[sentence + 1]):
                word = words[ids[at]]
                out[word] += last[word] != documents[sentence]
                last[word] = documents[sentence]


@kernel
def claim_spans(starts: np.ndarray, lengths: np.ndarray, taken: np.ndarray, out: np.ndarray) -> None:
    """Keep each span, in the order given, that overlaps none kept before it."""
    for span in range(len(starts)):
        free = True
        for at in range(starts[span], starts[span] + lengths[span]):
            free &= not taken[at]
        out[span] = free
        if free:
            for at in range(starts[span], starts[span] + lengths[span]):
                taken[at] = True


@kernel
def merge_tokens(
    ids: np.ndarray,
    sentences: np.ndarray,
    chosen: np.ndarray,
    words: np.ndarray,
    spans: np.ndarray,
    edge: int,
    out: np.ndarray,
    edges: np.ndarray,
) -> int:
    """Fill rows of word, type and first token. `spans` has sorted rows of start, length, word and type."""
    size, span = 1, 0
    out[0, 0], out[1, 0], out[2, 0] = -1, edge, 0
    edges[0] = 0
    for number, sentence in enumerate(chosen):
        at, stop = sentences[sentence], sentences[sentence + 1]
        while span < len(spans) and spans[span, 0] < at:
            span += 1
        while at < stop:
            out[2, size] = at
            if span < len(spans) and spans[span, 0] == at:
                out[0, size], out[1, size] = spans[span, 2], spans[span, 3]
                at += spans[span, 1]
                span += 1
            else:
                out[0, size], out[1, size] = words[ids[at]], ids[at]
                at += 1
            size += 1
        out[0, size], out[1, size], out[2, size] = -1, edge, stop
        edges[number + 1] = size
        size += 1
    return size


@kernel
def _attempt(
    code: np.ndarray,
    tables: np.ndarray,
    edge: np.ndarray,
    kinds: np.ndarray,
    anchor: np.int64,
    floor: np.int64,
    stack: np.ndarray,
    found: np.ndarray,
) -> tuple[np.int64, np.int64, int, int]:
    """Backtrack from one anchor. Give start, stop, the number of marks (-1: no match), and those right of the turn."""
    line, at, step, depth, marks, stop, right = 0, anchor, 1, 0, 0, anchor, 0
    for _ in range(_MAX_STEPS):
        operation, argument = code[line, 0], code[line, 1]
        passed = True
        line += 1
        if operation in (TEST, PEEK):
            # An edge can be matched but not passed.
            within = floor <= at < len(kinds) and not (at != anchor and edge[kinds[at - step]])
            passed = (within and tables[argument, kinds[at]]) == (operation == TEST)
            if passed and operation == TEST:
                if code[line - 1, 2] >= 0:
                    found[marks, 0], found[marks, 1] = code[line - 1, 2], at
                    marks += 1
                at += step
        elif operation == SPLIT:
            stack[depth, 0], stack[depth, 1], stack[depth, 2] = argument, at, marks
            depth += 1
        elif operation == JUMP:
            line = argument
        elif operation == TURN:
            stop, right, at, step, depth = at, marks, anchor - 1, -1, 0
        else:
            return at + 1, stop, marks, right
        if not passed:
            if depth == 0:
                break
            depth -= 1
            line, at, marks = stack[depth, 0], stack[depth, 1], stack[depth, 2]
    return anchor, anchor, -1, 0


@kernel
def _grown(rows: np.ndarray) -> np.ndarray:
    larger = np.empty((2 * len(rows), 3), np.int32)
    for row in range(len(rows)):
        larger[row, 0], larger[row, 1], larger[row, 2] = rows[row, 0], rows[row, 1], rows[row, 2]
    return larger


@kernel
def run_pattern(
    code: np.ndarray, tables: np.ndarray, edge: np.ndarray, kinds: np.ndarray, disjoint: bool
) -> tuple[np.ndarray, np.ndarray]:
    """Rows of (anchor, start, stop), and of (match, label, position)."""
    anchors, count = np.empty(len(kinds) + 1, np.int32), 0
    is_anchor = tables[code[0, 1]]
    for at in range(len(kinds)):
        anchors[count] = at
        count += is_anchor[kinds[at]]
    spans, marks = np.empty((count, 3), np.int32), np.empty((2 * count + _MAX_STEPS, 3), np.int32)
    stack, found = np.empty((_MAX_STEPS, 3), np.int32), np.empty((_MAX_STEPS, 2), np.int32)
    matches, size, floor = 0, 0, np.int64(0)
    for candidate in range(count):
        anchor = np.int64(anchors[candidate])
        start, stop, new, right = _attempt(code, tables, edge, kinds, anchor, floor, stack, found)
        if new < 0:
            continue
        if size + new > len(marks):
            marks = _grown(marks)
        for place in range(new):
            mark = new - 1 - place if place < new - right else place - (new - right)
            marks[size, 0], marks[size, 1], marks[size, 2] = matches, found[mark, 0], found[mark, 1]
            size += 1
        spans[matches, 0], spans[matches, 1], spans[matches, 2] = anchor, start, stop
        matches += 1
        if disjoint:
            floor = stop
    return spans[:matches], marks[:size]


@kernel
def window_pairs(
    rows: np.ndarray, columns: np.ndarray, reach: int, width: int, out_rows: np.ndarray, out_columns: np.ndarray
) -> int:
    """Pair each row id with the column ids within `reach` places. -1 is skipped and -2 ends a sentence.

    With a `width`, each offset has a range of columns of its own: -1, +1, -2, +2 and so on.
    """
    size = 0
    for at in range(len(rows)):
        if rows[at] >= 0:
            for side in range(2):
                for distance in range(reach):
                    column = columns[at + (2 * side - 1) * (distance + 1)]
                    if column == -2:
                        break
                    out_rows[size], out_columns[size] = rows[at], column + (2 * distance + side) * width
                    size += column >= 0
    return size
