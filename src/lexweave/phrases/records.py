"""What the partition files hold about an occurrence, and how that tells the way a sentence uses the phrase."""

import numpy as np

from lexweave.corpus.tags import ADJ, ADP, ADV, AUX, DET, NOUN, NUM, PART, PROPN, PUNCT, SCONJ, VERB
from lexweave.extraction.matcher import EDGE

REACH = 5  # a context is this many known words to each side, within the sentence
# The traits of a token are one byte: its tag, one of three marks, and a capital that no rule of spelling explains.
TAG, MARK, CAPITAL = 31, 96, 128
COMMA, DETERMINER, QUOTE = 32, 64, 96


def _record(**fields: str) -> np.dtype:
    return np.dtype([(name, kind) for kind, names in fields.items() for name in names.split()], align=True)


# Hashes of the form in lower case and as written; the spelling's key and its commonest word, or -1 if it is rare.
TYPE = _record(uint64="spelled cased", int32="key head", uint8="traits")
# `first` to `after` are word ids. `earlier` stands before `before`. `order` tells a family's orders apart.
OCCURRENCE = _record(
    uint32="form written draw",
    int32="document start topic_start first_key last_key first middle last earlier before after",
    uint8="kind tight order length first_at topic_length cut "
    "first_traits middle_traits last_traits earlier_traits before_traits after_traits",
)


def uses(records: np.ndarray) -> dict[str, np.ndarray]:
    """For each way to use a phrase, whether each occurrence does so."""
    places = "first", "middle", "last", "earlier", "before", "after"
    traits = {place: records[f"{place}_traits"].copy() for place in places}
    first, middle, last, earlier, before, after = (traits[place] & TAG for place in places)
    left, right = traits["before"] & MARK, traits["after"] & MARK

    def among(tags: np.ndarray, *wanted: int) -> np.ndarray:
        return np.isin(np.arange(EDGE + 1), wanted).take(tags)

    opening, closing = (before == EDGE) & (first != PROPN), among(after, PUNCT, EDGE)
    particles = among(first, ADP, ADV) & among(middle, ADP, ADV) & among(last, ADP, ADV)
    unfinished = among(last, ADP, SCONJ, DET, PART, AUX) & ~closing & (after != ADP)
    unfinished |= (last == ADV) & among(after, ADJ, ADV)
    echoed = (records["before"] == records["last"]) & (records["first"] != records["last"])  # "as far and as fast"
    return {
        "opening": opening,
        "closing": closing,
        "named": (traits["last"] >= CAPITAL) | ((traits["first"] >= CAPITAL) & ~opening),
        "quoted": (left == QUOTE) & (right == QUOTE),
        "parallel": ((first == last) & (first == middle)) | particles,
        "listed": (left == COMMA) & (earlier == first),  # as the end of a longer list
        "cut": records["cut"] > 0,  # with a member that belongs to a compound
        "dangling": ((first != last) | echoed) & unfinished,  # "once and for", "best and most"
        "modified": among(before, ADJ, NOUN, PROPN, NUM) & among(first, NOUN, PROPN),
        "attributive": among(after, NOUN, PROPN),
        "determined": left == DETERMINER,
        "governed": before == ADP,
        "continued": (after == ADP) | (right == DETERMINER),
        "after_verb": among(before, VERB, AUX),
    }
