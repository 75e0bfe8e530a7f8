"""Abbreviations that the text itself explains: "computed tomography (CT)" and "CT (computed tomography)".

After Schwartz and Hearst (2003). We first try to read every letter as an initial, since their rule alone stops too
early in a long name.
"""

import numpy as np
import polars as pl

from lexweave.corpus.shard import Shard
from lexweave.corpus.tags import ADP, AUX, CCONJ, DET
from lexweave.extraction.repeats import counted_sentences
from lexweave.extraction.stream import type_words
from lexweave.store.snapshot import Snapshot
from lexweave.tasks import available_cores, run_blocks

_LETTERS, _REACH = 10, 14  # the longest abbreviation, and how many tokens its full form may have
_BREAK = r"[-‐–/]"


def looks_short(text: pl.Expr) -> pl.Expr:
    """Whether a token has the shape of an abbreviation: two capitals or more, or a capital and a digit."""
    shaped = text.str.contains(r"^\p{L}[\p{L}\d.&-]{1,11}$") & ~text.str.contains(r"\p{Ll}{4}|^[IVX]{3,}$")
    return shaped & text.str.contains(r"\p{Lu}.*[\p{Lu}\d]")


def full_forms(short: pl.Series, text: pl.Series, *, initials: bool = False) -> pl.Series:
    """The end of each text that its abbreviation stands for, or null. With `initials`, each letter starts a word.

    >>> texts = pl.Series(["with a computed tomography", "in deoxyribonucleic acid", "in the blood"])
    >>> full_forms(pl.Series(["CT", "DNA", "CT"]), texts).to_list()
    ['computed tomography', 'deoxyribonucleic acid', None]
    """
    letters = pl.col("short").str.replace(r"(\p{Lu})s$", "${1}").str.to_lowercase().str.replace_all(r"[\W_]", "")
    frame = pl.DataFrame({"short": short, "text": text}).with_columns(letters=letters)
    found = _stretch(frame, initials=True)
    return found if initials else found.fill_null(_stretch(frame, initials=False))


def _stretch(frame: pl.DataFrame, *, initials: bool) -> pl.Series:
    """Find the letters from the last to the first in the text, read backwards."""
    text, rest, size = pl.col("text"), pl.col("rest"), pl.col("letters").str.len_chars().cast(pl.Int32)
    frame = frame.with_columns(rest=text.str.to_lowercase().str.replace_all(_BREAK, " ").str.reverse() + " ")
    for step in range(1, _LETTERS + 1):
        letter = pl.col("letters").str.slice(-step, 1)
        sought = pl.when((size == step) | initials).then(letter + " ").otherwise(letter)
        after = rest.str.splitn(sought, 2).struct.field("field_1")
        frame = frame.with_columns(rest=pl.when(size >= step).then(after).otherwise(rest))
    full = text.str.slice(rest.str.len_chars())
    words, digits = full.str.count_matches(rf"\s|{_BREAK}") + 1, pl.col("letters").str.count_matches(r"\d")
    fits = (
        (size <= _LETTERS)
        & (words <= pl.min_horizontal(size + 4, 2 * size - 1))
        & (full.str.len_chars() > size + 2)
        & (full.str.count_matches(r"\d") == digits)
        & ~full.str.contains(r'[()\[\];:"“”]')
        & ~(" " + full + " ").str.contains(" " + pl.col("short") + " ", literal=True)
    )
    return frame.select(pl.when(fits & rest.is_not_null()).then(full)).to_series()


def stated_abbreviations(snapshot: Snapshot) -> pl.DataFrame:
    """A row for each statement: the abbreviation's word `id`, its `full` form, and that in its `base` form."""
    shards = len(snapshot.manifest.shards)
    return pl.concat(run_blocks(lambda number, _: _in_shard(snapshot, number), shards, available_cores(), 1))


def _in_shard(snapshot: Snapshot, number: int) -> pl.DataFrame:
    shard = Shard(snapshot, number)
    forms, ids = shard.types["form"], shard.ids()

    def shaped(test: pl.Expr, places: np.ndarray) -> np.ndarray:
        return forms.gather(ids[places]).to_frame().select(test).to_series().to_numpy()

    opens = np.flatnonzero((forms == "(").to_numpy().take(ids))
    closes = np.append(np.flatnonzero(forms.is_in([")", ",", ";"]).to_numpy().take(ids)), len(ids))
    sentence = shard.sentence_of(opens)
    first, close = shard.sentences[sentence], closes[np.searchsorted(closes, opens)]
    sound = (opens > first) & (close < shard.sentences[sentence + 1]) & (close > opens + 1)
    sound &= counted_sentences(snapshot, number, shard)[sentence]
    opens, first, close = opens[sound], first[sound], close[sound]

    short = looks_short(pl.col("form"))
    plain = shaped(pl.col("form").str.contains(r"^\p{Ll}+$"), opens + 1)
    inside = shaped(short, close - 1) & (close <= opens + 2 + plain)  # "(CT)" or "(or CT)"
    outside = shaped(short, opens - 1) & (close <= opens + _REACH) & ~inside
    at = np.concatenate([close[inside] - 1, opens[outside] - 1])
    starts = np.concatenate([np.maximum(first, opens - _REACH)[inside], opens[outside] + 1])
    stops = np.concatenate([opens[inside], close[outside]])
    texts, last = shard.texts(starts, stops).str.strip_chars(' "“”'), shard.types[ids[stops - 1]]
    found: pl.DataFrame = last.select(
        "form", "lemma", id=type_words(snapshot, number)[ids[at]], full=full_forms(forms.gather(ids[at]), texts)
    )
    found = found.filter((found["full"] == texts) | pl.Series(np.arange(len(at)) < inside.sum())).drop_nulls()
    joints = shard.types.filter(pl.col("tag").is_in([ADP, AUX, CCONJ, DET]))["lemma"].implode()
    found = found.filter(~pl.col("full").str.extract(r"^(\p{Ll}+) ").is_in(joints).fill_null(False))
    found = found.with_columns(pl.col("full").str.replace(r"['’]s?$", ""))
    stem = pl.col("full").str.strip_suffix(pl.col("form"))
    return found.select(
        "id", "full", base=pl.when(stem != pl.col("full")).then(stem + pl.col("lemma")).otherwise("full")
    )
