"""Which columns of a vertical file hold the word, the lemma and the tag."""

import re
from typing import NamedTuple

import polars as pl

from lexweave.errors import InputError, UsageError
from lexweave.readers.limits import UnusableError
from lexweave.readers.stream import Stream
from lexweave.readers.tagged.rows import first_rows
from lexweave.readers.tagged.tagsets import UNKNOWN_TAGS, find_tagset

LEMPOS = r"-[a-z]$"  # Sketch Engine writes the noun "dog" as "dog-n"
_NAMES = {
    "form": ("word", "form", "token"),
    "lemma": ("lemma", "lempos", "hw"),
    "tag": ("upos", "tag", "pos", "xpos", "c5"),
}
_HOW = "Name them in order with --columns, such as word,_,lemma,tag."


class Columns(NamedTuple):
    places: dict[str, int]  # of "form", and of "lemma" and "tag" where there is one
    tagset: str | None
    lempos: bool


def find_columns(stream: Stream, data: bytes) -> Columns:
    """The layout that the user gave, or else the one that the first lines show."""
    rows = first_rows(data)
    width = sorted(map(len, rows))[len(rows) // 2] if rows else 1
    table = [pl.Series([row[at] for row in rows if len(row) >= width], dtype=pl.String) for at in range(width)]
    places = _given(stream, width) if stream.options.columns else _guessed(stream, table)
    tagset = find_tagset(table[places["tag"]]) if "tag" in places else None
    if "tag" in places and not tagset:
        raise UnusableError(stream.name, f"{UNKNOWN_TAGS} Check --columns; without a tag there, the words are tagged.")
    return Columns(places, tagset, "lemma" in places and _share(table[places["lemma"]].str.contains(LEMPOS)) > 0.6)


def _given(stream: Stream, width: int) -> dict[str, int]:
    names = re.split(r"\s*,\s*|\s+", (stream.options.columns or "").strip().lower())
    found = {role: [names.index(name) for name in known if name in names] for role, known in _NAMES.items()}
    places = {role: given[0] for role, given in found.items() if given}
    if "form" not in places:
        raise UsageError(f"--columns {stream.options.columns} does not say which column is the word. {_HOW}")
    if (wanted := max(places.values()) + 1) > width:
        raise UnusableError(stream.name, f"has {width} columns, and --columns needs {wanted}. {_HOW}")
    return places


def _guessed(stream: Stream, table: list[pl.Series]) -> dict[str, int]:
    if len(table) == 1:
        return {"form": 0}
    if _share(table[0].str.contains(r"^\d+$")) > 0.9:
        raise UnusableError(stream.name, f"its first column holds numbers, not words. {_HOW}")
    tagsets = {at: tagset for at in range(1, len(table)) if (tagset := find_tagset(table[at]))}
    if not tagsets:
        raise UnusableError(stream.name, f"{UNKNOWN_TAGS} Give --columns word, and its words are tagged anew.")
    places = {"form": 0, "tag": min(tagsets)}
    words = table[0].str.to_lowercase()
    others = {at: table[at].str.replace(LEMPOS, "").str.to_lowercase() for at in range(1, len(table))}
    likeness = {at: _share(column == words) for at, column in others.items() if at not in tagsets}
    # A column that is much like the words, but no mere copy of them, holds lemmas.
    lemmas = [at for at, share in likeness.items() if 0.25 < share < 0.98]
    if len(table) == 3 and likeness and not lemmas and _share(others[min(likeness)].str.contains(r"^\p{L}+$")) > 0.5:
        lemmas = [at for at, share in likeness.items() if share < 1 or len(words) < 100]
    if rivals := [at for at in lemmas if _share(others[at] == others[lemmas[0]]) < 0.9]:
        raise InputError(f"{stream.name}: the lemma could be in column {lemmas[0] + 1} or {rivals[0] + 1}. {_HOW}")
    return places | ({"lemma": lemmas[0]} if lemmas else {})


def _share(marks: pl.Series) -> float:
    return float(marks.sum()) / max(1, len(marks))
