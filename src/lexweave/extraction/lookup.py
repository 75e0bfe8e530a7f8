"""From a spelling to words, and from ids back to spellings, without loading the vocabulary."""

from collections.abc import Iterable
from dataclasses import dataclass
from unicodedata import normalize

import numpy as np
import polars as pl

from lexweave.corpus.shard import offsets
from lexweave.corpus.tags import TAGS
from lexweave.errors import UnknownWordError, UsageError
from lexweave.store.snapshot import Snapshot

_POS_NAMES = {"N": "NOUN", "NAME": "PROPN", "V": "VERB", "A": "ADJ", "ADJECTIVE": "ADJ", "ADVERB": "ADV"}
_KEPT_ROWS = 32_768


@dataclass(frozen=True)
class Entry:
    """A row of the vocabulary."""

    id: int
    word: str
    pos: str
    frequency: int
    documents: int
    alone: int  # occurrences outside longer compounds
    inflected: int | None
    compound: bool
    content: bool
    known: bool  # frequent enough for similar words and senses


def folded(text: str) -> str:
    """What `vocabulary.fold` makes of a spelling as a user types it."""
    return " ".join(normalize("NFC", text).lower().replace("’", "'").split())


def parse_pos(pos: str | None) -> str | None:
    """A part of speech as a Universal Dependencies tag.

    >>> parse_pos("noun"), parse_pos("name")
    ('NOUN', 'PROPN')
    """
    tag = _POS_NAMES.get(pos.upper(), pos.upper()) if pos else None
    if tag is not None and tag not in TAGS:
        raise UsageError(f"{pos!r} is not a part of speech. Give NOUN, PROPN, ADJ or VERB.")
    return tag


def words_by_id(snapshot: Snapshot, ids: Iterable[int] | pl.Series) -> pl.DataFrame:
    """Rows of the vocabulary, in the order of `ids`. Only the stretch of the table that holds them is read, once."""
    wanted = ids.to_numpy().astype(np.int64) if isinstance(ids, pl.Series) else np.fromiter(ids, np.int64)
    if (held := snapshot.held("words/words")) is not None:
        return held[wanted]

    def stretch(number: int) -> pl.DataFrame:
        return snapshot.keep(
            ("words", number), lambda: snapshot.table("words/words", lambda t: t.slice(number * _KEPT_ROWS, _KEPT_ROWS))
        )

    used, place = np.unique(wanted // _KEPT_ROWS, return_inverse=True)
    return pl.concat(map(stretch, used.tolist() or [0]), rechunk=False)[place * _KEPT_ROWS + wanted % _KEPT_ROWS]


def as_lists(values: np.ndarray | pl.Series, starts: np.ndarray) -> pl.Series:
    """A list for each run of values between one start and the next.

    >>> as_lists(np.array([7, 8, 9]), np.array([0, 2, 2, 3])).to_list()
    [[7, 8], [], [9]]
    """
    whole = pl.Series(values).implode()
    spans = pl.DataFrame({"start": starts[:-1], "length": np.diff(starts)})
    return spans.select(pl.lit(whole).list.slice("start", "length")).to_series() if spans.height else whole.clear()


def spell(snapshot: Snapshot, ids: pl.Series) -> pl.Series:
    """Ids, or lists of ids, as words, under the same column name."""
    if ids.dtype != pl.List:
        return words_by_id(snapshot, ids)["word"].alias(ids.name)
    lengths = ids.list.len()
    return as_lists(spell(snapshot, ids.filter(lengths > 0).explode()), offsets(lengths.to_numpy())).alias(ids.name)


def with_words(snapshot: Snapshot, frame: pl.DataFrame, *others: str) -> pl.DataFrame:
    """A table with its `id` as `word` and `pos`, and the ids in the `others` columns as words."""
    named = words_by_id(snapshot, frame["id"]).select("word", pl.col("pos").cast(pl.String))
    return named.hstack(frame.drop("id").with_columns(spell(snapshot, frame[column]) for column in others))


def find_entries(snapshot: Snapshot, spelling: str, pos: str | None = None) -> list[Entry]:
    """Every word with this lemma, in any letter case, or else with this form. The likeliest comes first.

    A capital asks for the name, and "word/POS" for one part of speech. A spelling with no word gives an empty list.
    """
    text, slash, suffix = spelling.rpartition("/")
    if slash and text and suffix in TAGS:
        spelling, pos = text, suffix
    key, pos = folded(spelling), parse_pos(pos)
    found = snapshot.rows("words/spellings", [key], "spelling")
    written = dict(zip(found["id"], found["count"], strict=True))
    entries = [Entry(**row) for row in words_by_id(snapshot, found["id"]).iter_rows(named=True)]
    entries = [entry for entry in entries if pos in (None, entry.pos)]
    # "Mice" is a rare name, but means the plural of mouse; "saw" is a noun, and far more often a form of see.
    lemmas = sum(entry.frequency for entry in entries if folded(entry.word) == key and entry.pos != "PROPN")
    entries = [e for e in entries if folded(e.word) == key or written[e.id] > lemmas]
    return sorted(
        entries, key=lambda e: (not e.known, e.word != spelling.strip(), e.word.islower() != spelling.islower(), e.id)
    )


def require_entries(snapshot: Snapshot, spelling: str, pos: str | None = None) -> list[Entry]:
    """`find_entries`, or an error that offers near spellings."""
    if entries := find_entries(snapshot, spelling, pos):
        return entries
    if pos and (others := find_entries(snapshot, spelling)):
        seen = ", ".join(dict.fromkeys(entry.pos for entry in others))
        raise UnknownWordError(f"{spelling!r} does not occur as {parse_pos(pos)}, only as {seen}. Ask for that.")
    near = near_spellings(snapshot, spelling)
    advice = f"Did you mean: {', '.join(near)}?" if near else "Check the spelling, or add text that has it."
    raise UnknownWordError(f"{spelling[:100]!r} is not in the corpus. {advice}")


def near_spellings(snapshot: Snapshot, spelling: str, limit: int = 5) -> list[str]:
    """Words within two edits, the nearest and then the commonest first."""
    from rapidfuzz import process
    from rapidfuzz.distance import OSA

    key = folded(spelling)
    close = (pl.col("word").str.len_chars().cast(pl.Int32) - len(key)).abs() <= 2
    words = snapshot.table(
        "words/words", lambda rows: rows.head(200_000).filter("content", close).select("word")
    ).to_series()
    found = process.extract(
        key, words.str.to_lowercase().to_list(), scorer=OSA.distance, score_cutoff=1 + (len(key) > 4), limit=3 * limit
    )
    return list(dict.fromkeys(words[at] for _, _, at in found))[:limit]


def complete(snapshot: Snapshot, prefix: str, limit: int = 10) -> pl.DataFrame:
    """The commonest words that start with `prefix`."""
    key, spelling = folded(prefix), pl.col("spelling")
    ids = snapshot.table(
        "words/spellings", lambda rows: rows.filter(spelling >= key, spelling < key + "\U0010ffff").select("id")
    )["id"]
    words = words_by_id(snapshot, ids.unique().sort().head(4 * limit))
    return words.sort(~pl.col("word").str.to_lowercase().str.starts_with(key), "id").head(limit)
