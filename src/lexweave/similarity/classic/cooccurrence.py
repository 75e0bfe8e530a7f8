"""Looking co-occurrences up, and the rule that tells co-hyponyms from hypernyms by them."""

from collections.abc import Iterable
from dataclasses import asdict, replace
from functools import partial

import numpy as np
import polars as pl

from lexweave.extraction.lookup import Entry
from lexweave.similarity.classic.measures import COUNTS, Cooccurrence, counted_words, measured, occurrences
from lexweave.similarity.classic.scanning import count_around
from lexweave.store.snapshot import Snapshot

_SIDES = ("left", "right")
FIRST_ORDER, SECOND_ORDER = Cooccurrence("sentence", 1), Cooccurrence("neighbours", 2)
FIRST_THRESHOLD, SECOND_THRESHOLD = 1.0, 0.5  # Poisson significance, which is already scaled to the corpus


def _sentences(snapshot: Snapshot) -> tuple[np.ndarray, int]:
    def count() -> pl.DataFrame:
        from lexweave.similarity.classic.iteration import sentence_counts

        return sentence_counts(snapshot)

    held = snapshot.keep("sentence counts", lambda: snapshot.cached("sentences", None, count).collect().to_series())
    facts = snapshot.facts("repeats")
    return held.to_numpy(), facts["sentences"] - facts["repeated_sentences"]


def _parts(kind: Cooccurrence) -> list[Cooccurrence]:
    return [replace(kind, unit=side) for side in _SIDES] if (kind.unit, kind.order) == ("neighbours", 1) else [kind]


def _table(snapshot: Snapshot, kind: Cooccurrence) -> pl.LazyFrame:
    def compute() -> pl.DataFrame:
        from lexweave.similarity.classic.iteration import first_order, next_order

        if kind.order == 1:
            totals = _sentences(snapshot) if kind.unit == "sentence" else occurrences(snapshot)
            return first_order(snapshot, kind.unit, kind.measure, *totals)
        earlier = [_table(snapshot, part) for part in _parts(replace(kind, order=kind.order - 1))]
        return next_order(snapshot, [table.select("id", "other").collect() for table in earlier], kind.measure)

    return snapshot.cached("cooccurrences", asdict(kind), compute)


def cooccurrence_sets(snapshot: Snapshot, ids: Iterable[int], kind: Cooccurrence) -> pl.DataFrame:
    """The sets of many words, from the whole table, as `measured` gives them."""
    wanted = pl.col("id").is_in(list(ids))
    return _merged([_table(snapshot, part).filter(wanted).collect() for part in _parts(kind)], kind)


def cooccurrences(snapshot: Snapshot, entry: Entry, kind: Cooccurrence) -> pl.DataFrame:
    """One word's co-occurrences, as `measured` gives them. In the first order these are all that are significant."""
    if kind.order > 1:
        return cooccurrence_sets(snapshot, [entry.id], kind)
    scans = (
        snapshot.cached("around", [entry.id, part.unit], partial(_scan, snapshot, entry, part.unit))
        for part in _parts(kind)
    )
    return _merged([scan.collect() for scan in scans], kind)


def _scan(snapshot: Snapshot, entry: Entry, unit: str) -> pl.DataFrame:
    totals, total = _sentences(snapshot) if unit == "sentence" else occurrences(snapshot)
    counts, own = count_around(snapshot, entry, unit)
    counts = counts.filter(counted_words(snapshot, unit)[counts["other"].to_numpy()]).sort("other")
    counts = counts.with_columns(id=entry.id, own=own, theirs=totals[counts["other"].to_numpy()], total=total)
    return counts.select(COUNTS.names()).cast(COUNTS)


def _merged(parts: list[pl.DataFrame], kind: Cooccurrence) -> pl.DataFrame:
    """A word that is a neighbour on both sides is shown on its stronger one."""
    rows = measured(pl.concat(parts), kind.measure)
    return rows.unique(["id", "other"], keep="first", maintain_order=True) if len(parts) > 1 else rows


def order_significances(snapshot: Snapshot, pairs: pl.DataFrame) -> pl.DataFrame:
    """Add to pairs of `id` and `other` their Poisson significance in the `first` and `second` order.

    The first is of sentences and the second of neighbours. It is 0 where neither word is in the other's set.
    """
    ids = pl.concat([pairs["id"], pairs["other"]]).unique()
    for name, kind in ("first", FIRST_ORDER), ("second", SECOND_ORDER):
        sets = cooccurrence_sets(snapshot, ids, kind).select("id", "other", pl.col("poisson").alias(name))
        both = pl.concat([sets, sets.select(pl.col("other").alias("id"), pl.col("id").alias("other"), name)])
        both = both.join(pairs, on=["id", "other"], how="semi").unique(["id", "other"])
        pairs = pairs.join(both, on=["id", "other"], how="left", maintain_order="left")
    return pairs.with_columns(pl.col("first", "second").fill_null(0))


def rule(first: float = FIRST_THRESHOLD, second: float = SECOND_THRESHOLD) -> pl.Expr:
    """The `relation` of rows with `order_significances`, by Biemann, Bordag and Quasthoff (2004), section 5.

    Co-hyponyms are strong in both orders, and hypernyms in the second alone. The rule cannot say which of the two
    words is the hypernym.

    >>> pl.DataFrame({"first": [5.0, 0.0, 5.0], "second": [3.0, 3.0, 0.0]}).select(rule()).to_series().to_list()
    ['co-hyponym', 'hypernym or hyponym', None]
    """
    kind = pl.when(pl.col("first") >= first).then(pl.lit("co-hyponym")).otherwise(pl.lit("hypernym or hyponym"))
    return pl.when(pl.col("second") >= second).then(kind).alias("relation")
