"""Each method's tables, from the cache. Words are ids here, and SciPy and Numba load only to fill the cache."""

from functools import partial
from math import isqrt

import polars as pl

from lexweave.errors import TooLittleEvidenceError
from lexweave.progress import progress
from lexweave.senses.classic.methods import LOCAL_METHODS, SenseMethod
from lexweave.store.snapshot import Snapshot

# Local methods work on a block of ids at a time, so that one word need not wait for all. Block n starts at n² times
# this: the common words, which cost most, are in small blocks.
_GROWTH = 4


def linked_tags(snapshot: Snapshot) -> list[str]:
    """The parts of speech that the list graph has."""
    return [step["pos"] for step in snapshot.facts("links")["graph"] if step["step"] == "triangle filter"]


def sweep_rows(snapshot: Snapshot, pos: str) -> pl.DataFrame:
    """What is left of one part of speech's graph at each curvature threshold."""
    if pos not in linked_tags(snapshot):
        advice = f"Choose one of: {', '.join(linked_tags(snapshot))}." if linked_tags(snapshot) else "Add more text."
        raise TooLittleEvidenceError(f"The list graph has no {pos}. {advice}")

    def make() -> pl.DataFrame:
        from lexweave.senses.classic.clustering import sweep_curvature

        return sweep_curvature(snapshot, pos)

    return snapshot.cached("percolation", pos, make).collect()


def class_rows(snapshot: Snapshot, method: SenseMethod) -> pl.LazyFrame:
    """`class, members, ties` and what else the method knows. A class keeps its number whatever is left out."""
    name, threshold, inflation = method.clustering

    def make() -> pl.DataFrame:
        from lexweave.senses.classic import clustering

        if name == "curvature":
            thresholds = {
                pos: sweep_rows(snapshot, pos).filter("chosen")["threshold"][0] if threshold is None else threshold
                for pos in linked_tags(snapshot)
            }
            found = clustering.curvature_classes(snapshot, thresholds)
        else:
            cluster = clustering.markov_classes if name == "markov" else clustering.link_classes
            found = cluster(snapshot, threshold, inflation)
        return found.select(pl.int_range(1, pl.len() + 1, dtype=pl.Int32).alias("class"), pl.all())

    rows = snapshot.cached("classes", method.clustering, make)
    if method.overlap is False:
        rows = rows.with_columns(pl.col("members", "ties").list.head(pl.col("core")))
    return rows if method.keeps_mixed else rows.filter(~pl.col("mixed"))


def sense_rows(snapshot: Snapshot, method: SenseMethod, word: int | None = None) -> pl.DataFrame:
    """`id, sense, members, strength` and what else the method knows, for one word or all."""
    if method.name not in LOCAL_METHODS:
        rows = snapshot.cached("senses", method.key, partial(_from_classes, snapshot, method))
    elif word is not None:
        rows = _block(snapshot, method, isqrt(word // _GROWTH))
    else:
        last = snapshot.table("words/words", lambda words: words.filter("known").select(pl.max("id"))).item() or 0
        count, parts = isqrt(last // _GROWTH) + 1, []
        with progress("Finding senses", count) as advance:
            for number in range(count):
                parts.append(_block(snapshot, method, number))
                advance(1)
        rows = pl.concat(parts)
    return (rows if word is None else rows.filter(id=word)).collect()


def contrast_rows(snapshot: Snapshot, method: SenseMethod, word: int) -> pl.DataFrame:
    """Every two of a word's link classes, the highest contrast first."""

    def make() -> pl.DataFrame:
        from lexweave.senses.classic.membership import contrasting_pairs

        senses = sense_rows(snapshot, method, word)
        classes = senses.lazy().select("class").join(class_rows(snapshot, method), on="class", maintain_order="left")
        return contrasting_pairs(snapshot, senses, classes.collect())

    return snapshot.cached("contrasts", (method.key, word), make).collect()


def _from_classes(snapshot: Snapshot, method: SenseMethod) -> pl.DataFrame:
    from lexweave.senses.classic.membership import class_senses, merged_senses

    classes = class_rows(snapshot, method).collect()
    with progress("Finding senses"):
        return (merged_senses if method.name == "contrast" else class_senses)(snapshot, classes)


def _block(snapshot: Snapshot, method: SenseMethod, number: int) -> pl.LazyFrame:
    def make() -> pl.DataFrame:
        from lexweave.senses.classic.local import grammar_senses, listed_senses

        find = grammar_senses if method.name == "grammar" else listed_senses
        return find(snapshot, (_GROWTH * number**2, _GROWTH * (number + 1) ** 2), method.power)

    return snapshot.cached("senses", (method.key, number), make)
