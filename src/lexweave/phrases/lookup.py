"""Reading the ranked phrases. Nothing heavier than Polars is loaded, unless a wordnet is given."""

from functools import partial
from typing import TYPE_CHECKING

import numpy as np
import polars as pl

from lexweave.corpus.shard import spread
from lexweave.errors import UnknownWordError, UsageError
from lexweave.extraction.hits import HIT_SCHEMA
from lexweave.extraction.lookup import find_entries, folded, words_by_id
from lexweave.extraction.vocabulary import fold
from lexweave.phrases.kinds import KINDS, SIGNALS, STEPS, TRIPLE
from lexweave.phrases.order import chi_square
from lexweave.store.snapshot import Snapshot

if TYPE_CHECKING:
    from lexweave.wordnet import Wordnet

WORDNET_SIGNAL = "wordnet_anomaly"
_SHOWN = (
    "phrase",
    "count",
    "score",
    "kind",
    "mark",
    *list(SIGNALS)[2:],
    WORDNET_SIGNAL,
    "reversed",
    "sound",
    "variants",
    "variant_counts",
)


def parse_kind(kind: str | None) -> tuple[str, list[int]]:
    """The table that holds a kind, and its numbers there. No kind, or "idioms", means pairs and triples."""
    groups = {"idioms": [0, 1], "phrases": [2, 3]} | {name: [number] for number, name in enumerate(KINDS)}
    numbers = groups.get((kind or "idioms").lower().replace("_", "-"))
    if numbers is None:
        raise UsageError(f"{kind!r} is not a kind of phrase. Choose one of: {', '.join(KINDS)}.")
    return "idioms" if numbers[0] <= TRIPLE else "phrases", numbers


def phrase_rows(
    snapshot: Snapshot, kind: str | None = None, word: str | None = None, limit: int | None = None
) -> pl.DataFrame:
    """The best phrases of a kind; with `word`, those that hold it in any form, or hold these words as they are."""
    name, numbers = parse_kind(kind)
    chosen = pl.col("kind").is_in(numbers)
    if word is not None:
        ids, text = [entry.id for entry in find_entries(snapshot, word)], folded(word).replace(",", "")
        written = (" " + fold(pl.col("phrase")).str.replace_all(",", "", literal=True) + " ").str.contains(
            f" {text} ", literal=True
        )
        chosen &= written | pl.any_horizontal(pl.col("first", "middle", "last").is_in(ids))
    rows = snapshot.table(f"phrases/{name}", lambda rows: rows.filter(chosen).slice(0, limit))
    forward, backward = pl.col("total") - pl.col("reversed"), pl.col("reversed")
    asymmetry = chi_square(forward, backward) * (forward - backward).sign()
    joined = pl.col("kind") <= TRIPLE
    return rows.with_columns(
        *((pl.col(column) / steps).round(4) for column, steps in STEPS.items()),
        asymmetry=pl.when(joined).then(asymmetry.round(2)),
        reversed=pl.when(joined).then("reversed"),
        variants=pl.col("variants").fill_null([]),
        variant_counts=pl.col("variant_counts").fill_null([]),
        kind=pl.lit(pl.Series(KINDS)).gather(pl.col("kind")),
    )


def shown(rows: pl.DataFrame) -> pl.DataFrame:
    """The columns that users see."""
    return rows.select(column for column in _SHOWN if column in rows)


def sorted_by(rows: pl.DataFrame, signal: str) -> pl.DataFrame:
    """The most idiomatic first, by one signal alone. Ties go by count, and empty values come last."""
    if signal == "score":
        return rows
    if signal == WORDNET_SIGNAL and signal not in rows:
        raise UsageError(f"Sorting by {signal} needs a wordnet. Give one with --wordnet.")
    if signal not in (*SIGNALS, WORDNET_SIGNAL):
        raise UsageError(f"Cannot sort by {signal!r}. Choose one of: {', '.join(SIGNALS)}, {WORDNET_SIGNAL}.")
    return rows.sort(
        pl.col(signal), "count", "phrase", descending=[SIGNALS.get(signal, True), True, False], nulls_last=True
    )


def stored_hits(snapshot: Snapshot, phrase: str) -> tuple[pl.DataFrame, int, bool]:
    """The few occurrences whose places are kept with a phrase, its count, and whether it is a coordination."""
    examples = pl.col("^example.*$")
    for name in ("idioms", "phrases"):
        read = partial(
            snapshot.table, f"phrases/{name}", lambda rows: rows.select("phrase", "count", "length", examples)
        )
        rows = snapshot.keep(("phrase places", name), read)
        at = rows["phrase"].index_of(phrase)
        if at is None:
            at = rows.select(fold(pl.col("phrase"))).to_series().index_of(folded(phrase))
        if at is not None:
            _, count, length, *places = rows.row(at)
            spans = (divmod(place, 2**32) for place in places if place is not None)
            hits = pl.DataFrame([(shard, start, start + length) for shard, start in spans], HIT_SCHEMA, orient="row")
            return hits, count, name == "idioms"
    raise UnknownWordError(f"{phrase[:100]!r} is not among the ranked phrases. Look for it with: lexweave evidence")


def with_wordnet_anomaly(snapshot: Snapshot, rows: pl.DataFrame, wordnet: "Wordnet") -> pl.DataFrame:
    """One less the Lin similarity of the two closest senses of the first and last member (Dorow 2006, 7.5.2).

    It is empty unless both are nouns, or both verbs, of a wordnet that has a hierarchy.
    """
    one, other = (
        words_by_id(snapshot, rows[side]).with_columns(pl.col("pos").cast(pl.String)) for side in ("first", "last")
    )
    first, last = (wordnet.word_numbers(side["word"], side["pos"]) for side in (one, other))
    comparable = ((one["pos"] == other["pos"]) & one["pos"].is_in(["NOUN", "VERB"])).to_numpy()
    asked = np.flatnonzero((first >= 0) & (last >= 0) & comparable & wordnet.has_hierarchy)
    senses = wordnet.taxonomy.senses
    ours, pair = spread(senses.indptr[first[asked]], senses.indptr[first[asked] + 1])
    theirs, at = spread(senses.indptr[last[asked[pair]]], senses.indptr[last[asked[pair]] + 1])
    closest = np.full(rows.height, np.nan)
    np.fmax.at(closest, asked[pair[at]], wordnet.taxonomy.lin(senses.indices[ours[at]], senses.indices[theirs]))
    return rows.with_columns(pl.Series(WORDNET_SIGNAL, (1 - closest).round(2)).fill_nan(None))
