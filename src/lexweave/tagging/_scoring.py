"""The tagger's features, and the loops that tag with them and learn their weights.

A feature is a row of the weight table, found by hashing. A row has a column for each of 16 classes: the tags but X,
which shares the column of PUNCT, since only a form with no letter or digit can be punctuation.
"""

from typing import Any

import numpy as np

from lexweave.corpus.tags import AUX, CCONJ, OPENING, PRON, SCONJ, VERB
from lexweave.kernels import kernel

from .characters import CASELESS, DIGIT, HYPHEN, IDEOGRAPH, LAST, MARK, UPPER

Array = np.ndarray

CLASSES = 16
UNDECIDED = 255
EDGE = 17  # the tag of what lies outside the sentence
TELLING = 1 << VERB | 1 << AUX | 1 << SCONJ | 1 << CCONJ | 1 << PRON

# What is known of a form: hashes of parts of it, its case, and from the lexicon its usual tags and its only tag.
WORD, ENDING, SHAPE, CASE, USUAL, SURE, EXACT, TAIL = range(8)
TRAITS = 8
OWN, CONTEXT = 12, 20  # the numbers of features of the form alone, and of the token in its sentence
NO_LETTER, NUMERIC, SMALL, CAPITAL = range(4)
SALT = np.arange(32)  # for each literal argument, Numba would compile a function once more
EVEN = 0x00FF00FF00FF00FF  # every other byte, so that each has 16 bits to grow into


@kernel
def _mix(left: Any, right: Any) -> Any:
    return (left ^ left >> 31) * 0x5851F42D4C957F2D + right * 0x2545F4914F6CDD1D + 1


@kernel
def describe(codes: Array, kinds: Array, folds: Array, traits: Array, own: Array) -> None:
    """Fill each form's traits, apart from the lexicon's, and hash the features that depend on it alone."""
    start = 0
    for form in range(len(traits) - 1):
        stop, word, exact, shape, case, previous, part = (
            start,
            SALT[1],
            SALT[2],
            SALT[3],
            NO_LETTER,
            np.int64(-1),
            SALT[0],
        )
        while codes[stop] != 10:
            code = np.int64(codes[stop]) if codes[stop] < LAST else LAST
            kind, folded = np.int64(kinds[code]), np.int64(folds[code])
            word = _mix(word, folded)
            exact = _mix(exact, folded * 2 + (kind == UPPER))
            part = 1 if kind == HYPHEN else _mix(part, folded) if part else 0
            if stop - start < 4:
                own[form, 0 if stop - start < 2 else 1] = word
            outline = kind if kind <= IDEOGRAPH else folded
            if outline != previous and kind != MARK:
                shape = _mix(shape, outline)
            previous = outline
            if kind == DIGIT:
                case = max(case, NUMERIC)
            elif case < SMALL and (kind <= CASELESS or kind == IDEOGRAPH):
                case = CAPITAL if kind == UPPER else SMALL
            stop += 1
        ending = SALT[4]
        for size in range(1, 7):
            ending = _mix(ending, np.int64(folds[min(codes[stop - size], LAST)]) if size <= stop - start else 0)
            own[form, 1 + size] = _mix(ending, case) if size % 2 else ending
            if size == 1:
                traits[form, TAIL] = _mix(ending, case)
            if size == 3:
                traits[form, ENDING] = ending
        own[form, 8], own[form, 9] = _mix(word, SALT[5]), _mix(exact, SALT[6])
        own[form, 10] = _mix(shape, min(stop - start, 8))
        own[form, 11] = _mix(part, SALT[5]) if part else 7  # the last part of "well-known" counts as "known" does
        traits[form, WORD], traits[form, EXACT], traits[form, SHAPE], traits[form, CASE] = word, exact, shape, case
        start = stop + 1


@kernel
def _sentence(ids: Array, before: Array, traits: Array, start: int) -> tuple[int, int]:
    """Where a sentence ends, and how it uses capitals: not at all, only to open, now and then, or for most words."""
    stop, small, capitals = start + 1, 0, 0
    while stop < len(ids) and before[stop] != OPENING:
        case = traits[ids[stop], CASE]
        small += case == SMALL
        capitals += case == CAPITAL
        stop += 1
    if capitals:
        return stop, 3 if capitals > 2 * small else 2
    return stop, int(traits[ids[start], CASE] == CAPITAL)


@kernel
def _context(
    ids: Array, tags: Array, traits: Array, at: int, start: int, stop: int, style: int, clause: int, out: Array
) -> None:
    """Hash the features of a token in its sentence. The last row of `traits` stands for what lies outside."""
    outside = len(traits) - 1
    this = np.uint64(ids[at])
    left = np.uint64(ids[at - 1] if at > start else outside)
    far_left = np.uint64(ids[at - 2] if at > start + 1 else outside)
    right = np.uint64(ids[at + 1] if at + 1 < stop else outside)
    far_right = np.uint64(ids[at + 2] if at + 2 < stop else outside)
    tag = np.int64(tags[at - 1]) if at > start else EDGE
    history = tag * 32 + (np.int64(tags[at - 2]) if at > start + 1 else EDGE)
    word, usual, coming, case = traits[this, WORD], traits[this, USUAL], traits[right, USUAL], traits[this, CASE]
    setting = (style * 4 + case) * 2 + (at == start)
    out[0] = _mix(SALT[11], history * 32 + (np.int64(tags[at - 3]) if at > start + 2 else EDGE))
    out[1] = _mix(word + 12, tag)
    out[2] = _mix(traits[left, WORD] + 13, case)
    out[3] = _mix(traits[right, WORD] + 14, case)
    out[4] = _mix(traits[far_left, WORD] + 15, tag)
    out[5] = _mix(traits[far_right, WORD], SALT[16])
    out[6] = _mix(traits[left, WORD] + 17, word)
    out[7] = _mix(traits[right, WORD] + 18, word)
    out[8] = _mix(traits[left, ENDING], SALT[19])
    out[9] = _mix(traits[right, ENDING], SALT[20])
    out[10] = _mix(_mix(SALT[21], usual), setting)
    out[11] = _mix(_mix(SALT[22], usual), history)
    out[12] = _mix(_mix(SALT[23], coming), tag * 4 + traits[right, CASE])
    out[13] = _mix(_mix(SALT[24], coming), traits[far_right, USUAL])
    out[14] = _mix(_mix(SALT[25], coming), usual)
    out[15] = _mix(_mix(traits[this, SHAPE] + 26, setting), traits[left, CASE] * 4 + traits[right, CASE])
    out[16] = _mix(traits[this, TAIL] + 27, clause * 32 + tag)
    out[17] = _mix(traits[this, ENDING] + 28, tag * 2 + (style == 0))
    out[18] = _mix(word + 29, coming)
    out[19] = _mix(_mix(traits[this, TAIL] + 30, traits[left, TAIL]), traits[right, TAIL])


@kernel
def _clause(clause: int, tag: int) -> int:
    """Keep the last two tags that tell whether a verb is still to come."""
    return (clause & 15) << 4 | tag if TELLING >> tag & 1 else clause


@kernel
def sum_own(own: Array, weights: Array, sums: Array) -> None:
    """Add up each form's own features. `weights` packs eight unsigned bytes a column, and `sums` four 16-bit sums."""
    mask = len(weights) - 1
    for form in range(len(own)):
        for feature in range(OWN):
            row = np.uint64(own[form, feature] >> 36 & mask)
            for column in range(4):
                sums[form, column] += weights[row, column >> 1] >> 8 * (column & 1) & EVEN


@kernel
def choose_tags(ids: Array, before: Array, traits: Array, sums: Array, weights: Array, tags: Array) -> None:
    """Give each UNDECIDED token its best class, from left to right. One addition sums the scores of four classes."""
    features = np.empty(CONTEXT, np.int64)
    start, mask = SALT[0], len(weights) - 1
    while start < len(ids):
        stop, style = _sentence(ids, before, traits, start)
        clause = SALT[0]
        for at in range(start, stop):
            form = np.uint64(ids[at])
            if tags[at] == UNDECIDED:
                tags[at] = traits[form, SURE]
            if tags[at] == UNDECIDED:
                _context(ids, tags, traits, at, start, stop, style, clause, features)
                a, b, c, d = sums[form, 0], sums[form, 1], sums[form, 2], sums[form, 3]
                for feature in range(CONTEXT):
                    row = np.uint64(features[feature] >> 36 & mask)
                    low, high = weights[row, 0], weights[row, 1]
                    a, b, c, d = a + (low & EVEN), b + (low >> 8 & EVEN), c + (high & EVEN), d + (high >> 8 & EVEN)
                best = 0
                for lane in range(0, 8, 2):
                    shift = 8 * lane
                    best = max(best, (a >> shift & 0xFFFF) << 4 | lane, (b >> shift & 0xFFFF) << 4 | lane + 1)
                    best = max(best, (c >> shift & 0xFFFF) << 4 | lane + 8, (d >> shift & 0xFFFF) << 4 | lane + 9)
                tags[at] = best & 15
            clause = _clause(clause, tags[at])
        start = stop


@kernel
def learn(
    ids: Array, before: Array, traits: Array, own: Array, labels: Array, order: Array, rate: float, seed: int,
    weights: Array, squares: Array, tags: Array,
) -> None:  # fmt: skip
    """One pass of logistic regression by AdaGrad over the sentences that start at `order`.

    A label has a bit for each class that counts as right. Features are dropped at random, so that the others learn
    to do without them, and the history is the model's own guesses, as it will be in use.
    """
    features = np.empty(CONTEXT + OWN, np.int64)
    chances = np.empty(CLASSES, np.float32)
    mask = len(weights) - 1
    for start in order:
        stop, style = _sentence(ids, before, traits, start)
        clause = SALT[0]
        for at in range(start, stop):
            tags[at] = traits[ids[at], SURE]
            if tags[at] == UNDECIDED:
                _context(ids, tags, traits, at, start, stop, style, clause, features)
                for feature in range(OWN):
                    features[CONTEXT + feature] = own[ids[at], feature]
                kept = 0
                for feature in range(CONTEXT + OWN):
                    seed = _mix(seed, SALT[1])
                    if seed >> 40 & 7:
                        features[kept] = features[feature] >> 36 & mask
                        kept += 1
                chances[:] = 0
                for feature in range(kept):
                    for tag in range(CLASSES):
                        chances[tag] += weights[np.uint64(features[feature]), tag]
                best = 0
                for tag in range(CLASSES):
                    best = tag if chances[tag] > chances[best] else best
                tags[at], top, total, right = best, chances[best], 0.0, 1e-30
                for tag in range(CLASSES):
                    chances[tag] = np.exp(max(chances[tag] - top, np.float32(-30)))
                    total += chances[tag]
                    right += chances[tag] * (labels[at] >> tag & 1)
                if labels[at] and right < 0.98 * total:
                    for tag in range(CLASSES):
                        step = chances[tag] * ((labels[at] >> tag & 1) / right - 1 / total)
                        if abs(step) > 0.004:
                            for feature in range(kept):
                                row = features[feature]
                                squares[row, tag] += step * step
                                weights[row, tag] += rate * step / np.sqrt(squares[row, tag])
            clause = _clause(clause, tags[at])
