"""Cut UTF-8 bytes into tokens and sentences.

`kinds` gives each byte the kind of its character. The text has `tokenizer.MARGIN` line breaks at both ends, so that
looking a few bytes around needs no bounds check. `listed` is the sorted hashes of the language's listed words, and
`bits` says which lists hold each.
"""

from typing import cast

import numpy as np

from lexweave.corpus.tags import GLUED, OPENING, SPACED
from lexweave.kernels import kernel

from .characters import (
    APOSTROPHE,
    BREAK,
    CASELESS,
    CLOSER,
    DIGIT,
    HYPHEN,
    LAST,
    LOWER,
    MARK,
    PERIOD,
    SPACE,
    UPPER,
    WIDE_STOP,
)
from .rules import ABBREVIATION, AFTER_ORDINAL, BEFORE_NUMBER, CLITIC, OPENER, PROCLITIC, SUSPENDER

Array = np.ndarray

AMPERSAND, AT, COLON, COMMA, DASH, DOT, HASH, PLUS, SLASH, UNDERSCORE = b"&@:,-.#+/_"
BLANK, LEFT, RIGHT, LESS, MORE, QUOTE, SEMICOLON, ZERO, W = b' ()<>";0w'
DOMAINS = np.array([int.from_bytes(name) for name in b"com org net edu gov info io de uk eu ch".split()])
LONGEST_HOST = 100
START = cast(int, np.int64(0))  # for a literal 0, Numba would compile each helper a second time


@kernel
def classify(text: Array, table: Array, kinds: Array) -> None:
    at = 0
    while at < len(text):
        code = np.int64(text[at])
        if code < 0x80:
            kinds[at] = table[code]
            at += 1
            continue
        size = 2 if code < 0xE0 else 3 if code < 0xF0 else 4
        code &= 0xFF >> (size + 1)
        for byte in range(at + 1, at + size):
            code = code << 6 | text[byte] & 0x3F
        for byte in range(at, at + size):
            kinds[byte] = table[code if code < LAST else LAST]
        at += size


@kernel
def span_hash(text: Array, start: int, stop: int) -> int:
    value = 0x2545F4914F6CDD1D
    for at in range(start, stop):
        value = (value ^ text[np.uint64(at)] ^ value >> 29) * 0x5851F42D4C957F2D
    return value


@kernel
def _lists(text: Array, start: int, stop: int, listed: Array, bits: Array) -> int:
    value = span_hash(text, start, stop)
    low, high = 0, len(listed) - 1
    while low < high:
        middle = (low + high) >> 1
        if listed[middle] < value:
            low = middle + 1
        else:
            high = middle
    return int(bits[low]) if listed[low] == value else 0


@kernel
def _after(text: Array, at: int) -> int:
    """Where the next character starts."""
    at += 1
    while text[at] & 0xC0 == 0x80:
        at += 1
    return at


@kernel
def _run_end(kinds: Array, at: int) -> int:
    while kinds[np.uint64(at)] <= DIGIT:
        at += 1
    return at


@kernel
def _address_end(text: Array, kinds: Array, start: int) -> int:
    """The end of the URL or e-mail address at `start`, or 0."""
    at, label, mail, dotted = start, 0, False, False
    while at < start + LONGEST_HOST:
        byte = text[at]
        if kinds[at] <= DIGIT:
            label = (label << 8 | byte) & 0xFFFFFFFFFF
        elif kinds[at + 1] <= DIGIT and byte in (DOT, AT, DASH, UNDERSCORE, PLUS):
            label = 0
            mail |= byte == AT
            dotted |= byte == DOT
        else:
            break
        at += 1
    if mail:
        return at
    found = text[at] == COLON and text[at + 1] == SLASH and text[at + 2] == SLASH
    if dotted:
        found |= text[start] | 32 == W and text[start + 1] | 32 == W and text[start + 2] | 32 == W
        found |= text[at] == SLASH and label >> 24 == 0 and kinds[at - 1] == LOWER and kinds[at - 2] == LOWER
        for domain in DOMAINS:
            found |= label == domain
    if not found:
        return 0
    if text[at] != SLASH and text[at] != COLON:
        return at
    stop, depth = at, 0
    while kinds[at] < SPACE and text[at] != LESS and text[at] != MORE and text[at] != QUOTE:
        depth += (text[at] == LEFT) - (text[at] == RIGHT)
        if kinds[at] <= DIGIT or text[at] == SLASH or (text[at] == RIGHT and depth == 0):
            stop = at + 1
        if depth < 0:
            break
        at += 1
    return stop


@kernel
def _phone_end(text: Array, kinds: Array, start: int) -> int:
    """The end of the phone number at `start`, or 0: 9 to 15 digits that start with + or 0, or end as 3, 3 and 4."""
    at = start + (text[start] == PLUS or text[start] == LEFT)
    trunk = text[at] == ZERO and (text[at + 1] != ZERO or text[at + 2] != ZERO)
    stop, digits, groups = 0, 0, 0  # `groups` holds the length of each group of digits, four bits apiece
    while ZERO <= text[at] <= ZERO + 9:
        end = at
        while ZERO <= text[end] <= ZERO + 9:
            end += 1
        digits += end - at
        if digits > 15 or kinds[end] < DIGIT:
            break
        trunk &= groups > 0 or digits > 2
        groups = groups << 4 | end - at
        if digits >= 9 and (trunk or text[start] == PLUS or groups == 0x334 or groups == 0x1334):
            stop = end
        at = end + (text[end] == RIGHT)
        at += text[at] == BLANK or text[at] == DASH or text[at] == DOT or text[at] == SLASH
        at += text[at] == LEFT
    return stop


@kernel
def _word_end(text: Array, kinds: Array, start: int, listed: Array, bits: Array) -> int:
    """The end of the word at `start`, with what joins its parts and any period or hyphen that belongs to it."""
    part, stop, dotted = start, _run_end(kinds, start), False
    while kinds[stop] < SPACE:
        byte, following = text[stop], _after(text, stop)
        if kinds[stop] == APOSTROPHE and part == start and _lists(text, start, following, listed, bits) & PROCLITIC:
            return following
        if kinds[following] > DIGIT:
            break
        end = _run_end(kinds, following)
        if kinds[stop] == APOSTROPHE:
            if _lists(text, stop, end, listed, bits) & CLITIC:
                return stop
            if stop - 1 > start and _lists(text, stop - 1, end, listed, bits) & CLITIC:
                return stop - 1
        elif kinds[stop - 1] == DIGIT and kinds[following] == DIGIT:
            if kinds[stop] != HYPHEN and byte not in (DOT, COMMA, COLON, SLASH):
                break
        elif byte == DOT:
            dotted = stop - part + end - following <= 3 and kinds[part] != DIGIT and kinds[following] != DIGIT
            suffix = kinds[following] == LOWER and end - following <= 3 and kinds[stop - 1] != DIGIT
            if not (dotted or (suffix and not _lists(text, following, end, listed, bits))):
                break
        elif byte == AMPERSAND:
            if stop - part > 2 or end - following > 2:
                break
        elif kinds[stop] != HYPHEN and byte != UNDERSCORE:
            break
        part, stop = following, end
    if kinds[stop] >= SPACE:
        return stop

    byte, following = text[stop], _after(text, stop)
    if byte == PLUS and text[following] == PLUS and kinds[stop + 2] > DIGIT and kinds[start] != DIGIT:
        return stop + 2
    if byte == HASH and stop - start == 1 and kinds[following] > DIGIT and kinds[start] != DIGIT:
        return following
    if byte != DOT and kinds[stop] != HYPHEN:
        return stop
    word = following + (kinds[following] == SPACE and text[following] < 0x80)
    upcoming = _lists(text, word, _run_end(kinds, word), listed, bits)
    if byte != DOT:
        return following if text[following] == COMMA or upcoming & SUSPENDER else stop
    if text[following] == DOT:
        return stop
    lists = _lists(text, start, stop, listed, bits)
    if dotted or lists & ABBREVIATION or (lists & BEFORE_NUMBER and kinds[word] == DIGIT):
        return following
    if kinds[word] == BREAK or (upcoming & OPENER and kinds[word] == UPPER and text[word + 1] != DOT):
        return stop
    if kinds[part] == DIGIT:
        ordinal = lists & AFTER_ORDINAL or (stop - start <= 3 and upcoming & AFTER_ORDINAL)
        return following if ordinal else stop
    initial = _after(text, start) == stop and kinds[start] <= UPPER and kinds[start - 1] >= HYPHEN
    return following if initial and not (kinds[start] == LOWER and upcoming & OPENER) else stop


@kernel
def _mark_end(text: Array, kinds: Array, start: int, listed: Array, bits: Array) -> int:
    """The end of a token that starts with no letter or digit."""
    kind, stop = kinds[start], _after(text, start)
    if kind == APOSTROPHE and kinds[stop] <= UPPER:
        end = _run_end(kinds, stop)
        if _lists(text, start, end, listed, bits) & CLITIC:
            return end
    elif PERIOD <= kind <= WIDE_STOP:
        while PERIOD <= kinds[stop] <= WIDE_STOP:
            stop += 1
    elif kind == HYPHEN and kinds[stop] == LOWER and text[start - 1] == BLANK:
        word = start - 2
        while kinds[word - 1] <= UPPER:
            word -= 1
        if _lists(text, word, start - 1, listed, bits) & SUSPENDER:
            return _run_end(kinds, stop)
    elif text[start] < 0x80 and kind != CLOSER and text[start] != LEFT:
        while text[stop] == text[start]:
            stop += 1
    while kinds[stop] == MARK:
        stop += 1
    return stop


@kernel
def scan(
    text: Array, kinds: Array, listed: Array, bits: Array, starts: Array, stops: Array, hashes: Array,
    before: Array, addresses: Array,
) -> int:  # fmt: skip
    """Fill the arrays from `starts` on with an entry for each token, and return the number of tokens."""
    count, at, gap, first = 0, START, OPENING, 0
    ended = 0  # the kind of stop that the tokens so far end in, closing quotes apart; LOWER (0) for none
    abbreviated = False
    while at < len(text):
        kind = kinds[at]
        if kind >= SPACE:
            gap = OPENING if kind == BREAK else max(gap, SPACED)
            at += 1
            continue

        stop = _run_end(kinds, at)
        address = 0
        if (kind == DIGIT or text[at] == PLUS or text[at] == LEFT) and kinds[at - 1] > DIGIT:
            address = _phone_end(text, kinds, at)
        if not address and kind <= DIGIT and kinds[stop] < SPACE and kinds[stop + 1] < SPACE:
            address = _address_end(text, kinds, at)
        if address:
            stop = address
        elif kind > DIGIT:
            stop = _mark_end(text, kinds, at, listed, bits)
        elif kinds[stop] < SPACE:
            stop = _word_end(text, kinds, at, listed, bits)

        closing = gap == GLUED and kind in (CLOSER, APOSTROPHE)
        if ended and not closing and gap != OPENING:
            if abbreviated:
                opens = kind == UPPER and text[stop - 1] != DOT and _lists(text, at, stop, listed, bits) & OPENER != 0
            elif kind == LOWER:
                # Text that starts its sentences in lower case gives no other sign.
                opens = gap == SPACED and kinds[first] == LOWER and stops[count - 1] - starts[count - 1] == 1
                opens |= gap == SPACED and ended == PERIOD and kinds[at - 3] == LOWER and at - starts[count - 2] > 6
            else:
                opens = (gap == SPACED or ended == WIDE_STOP) and text[at] != COMMA and text[at] != SEMICOLON
                opens &= not (PERIOD <= kind <= WIDE_STOP or text[at] == RIGHT)
            if opens:
                gap = OPENING
        if not closing:
            last = kinds[stop - 1]
            ended = last if PERIOD <= last <= WIDE_STOP else 0
            abbreviated = kind <= CASELESS or kind == DIGIT
        if gap == OPENING:
            first = at

        starts[count], stops[count], hashes[count] = at, stop, span_hash(text, at, stop)
        before[count], addresses[count] = gap, address > 0
        count += 1
        at, gap = stop, GLUED
    return count
