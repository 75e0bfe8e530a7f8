"""Why a phrase ranks as it does, in plain words."""

from collections.abc import Iterator, Mapping
from typing import Any

from lexweave.phrases.order import CRITICAL

_MARKS = {
    "name": "a name or title: it is nearly always written with capitals",
    "fragment": "a fragment: it nearly always stands inside a longer phrase or list",
    "one document": "repeated in one document only",
}
_SOUNDS = {"repetition": "it repeats its word", "rhyme": "its words rhyme", "alliteration": "its words start alike"}


def reasons(row: Mapping[str, Any]) -> list[str]:
    """What stands out among the signals of one row, the weightiest first."""
    return list(_reasons(row)) or ["no signal stands out"]


def _reasons(row: Mapping[str, Any]) -> Iterator[str]:
    def over(signal: str, bound: float) -> bool:
        return row.get(signal) is not None and row[signal] >= bound

    def under(signal: str, bound: float) -> bool:
        return row.get(signal) is not None and row[signal] <= bound

    count, total = row["count"], row["total"]
    if row["mark"]:
        yield _MARKS[row["mark"]]
    if count < 3:
        yield f"seen only {'once' if count == 1 else 'twice'}, which is too little evidence for most signals"
    if over("asymmetry", CRITICAL):
        against = row["reversed"]
        often = "mostly" if 10 * against > total else "nearly always" if against else "always"
        yield f"{often} in this order ({total - against:,} to {against:,})"
    if count >= 3 and count >= 0.8 * total:
        yield f"its form {'never' if count == total else 'hardly'} varies ({count:,} of {total:,} uses)"
    if count >= 3 and over("bond", 0.3):
        yield "one of its words seldom takes another partner"
    if over("noncompositionality", 0.5):
        yield "its sentences are not about what its words mean"
    if over("dispersion", 1.5):
        yield "it is used on many subjects"
    if over("anomaly", 0.75):
        yield "its words have little in common"
    if over("wordnet_anomaly", 0.8):
        yield "its words lie far apart in the wordnet"
    if under("triangles", 0.1):
        yield "its words are seldom listed with the same others"
    if count >= 3 and over("synchrony", 0.6):
        yield "two of its words are seldom listed without the third"
    if row["hyphenated"]:
        yield f"also written as one word, with hyphens ({row['hyphenated']:,}×)"
    if over("quoted", 0.1):
        yield "it is put in quotation marks"
    if row["sound"]:
        yield _SOUNDS[row["sound"]]
