"""How well new words are placed: on words hidden from a wordnet, or on those that its next release adds."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from lexweave.errors import TooLittleEvidenceError, UsageError
from lexweave.proposals.lemmas import Lemmas
from lexweave.proposals.making import check_method, place_words
from lexweave.proposals.subjects import of_one_sense, shuffled
from lexweave.store.snapshot import Snapshot
from lexweave.wordnet.net import Wordnet

_FREQUENT = 20  # the words to hide are taken from those seen so often, as far as they go


@dataclass(frozen=True)
class PlacementFigures:
    """Shares are in percent of all `words`, so a word with no place counts as wrong."""

    relation: str  # "hypernym", or "synonym" in a wordnet without a hierarchy
    words: int
    covered: float
    exact_at_1: float
    exact_at_5: float
    exact_at_1_surest_quarter: float
    calibration: pl.DataFrame  # for first places by confidence: `from, to, words, confidence, right`
    paths: pl.DataFrame  # Dorow (2006), figure 5.12: `up, down, words, share`, from a word's synset to its first place


def evaluate_placement(
    snapshot: Snapshot,
    wordnet: Wordnet,
    newer: Wordnet | None,
    listed: pl.Series | None,
    sample: int,
    method: str,
    threads: int,
) -> PlacementFigures:
    check_method(method, wordnet)
    if sample < 1:
        raise UsageError(f"The sample is {sample}. Give a number of 1 or more.")
    full = wordnet if newer is None else newer
    relation = "hypernym" if wordnet.has_hierarchy else "synonym"
    lemmas = Lemmas(snapshot, full)
    keys = _chosen(lemmas, None if newer is None else wordnet, listed, sample)
    own = full.words.filter(pl.col("pos").is_in(["NOUN", "X"]), pl.col("word").is_in(keys.implode()))
    own = own.select(key="word", own="synsets").explode("own").drop_nulls()
    if own.is_empty():
        raise TooLittleEvidenceError(
            "There is no noun to test: none is frequent in the corpus and "
            + ("can be hidden from the wordnet" if newer is None else "in the newer wordnet alone")
            + ". Give other words or another wordnet, or add more text."
        )
    if newer is not None:
        base = wordnet
    elif relation == "hypernym":
        base = full.without(full.tables.synsets["id"].gather(own["own"].unique()))
    else:
        base = full.without_lemmas(own["key"])
    tested = lemmas.words.filter(pos="NOUN").join(own, on="key", how="semi").select("id", "key")
    places = place_words(snapshot, base, tested["id"], method, threads).filter(relation=relation)
    places = places.join(tested, on="id", maintain_order="left").filter(
        pl.col("id") == pl.col("id").first().over("key")
    )
    places = places.with_columns(
        target=_numbers_in(full, base)[places["target"].to_numpy()], rank=pl.int_range(pl.len()).over("key")
    )
    right = own.join(full.hierarchy, left_on="own", right_on="child") if relation == "hypernym" else own
    right = right.select("key", target=pl.col("parent" if relation == "hypernym" else "own").cast(pl.Int64), right=True)
    places = places.join(right.unique(), on=["key", "target"], how="left", maintain_order="left").fill_null(False)

    count, first = own["key"].n_unique(), places.filter(rank=0)
    surest = first.sort("confidence", descending=True, maintain_order=True).head(max(count // 4, 1))
    return PlacementFigures(
        relation,
        count,
        _percent(first.height, count),
        _percent(first.filter("right").height, count),
        _percent(places.filter("right", pl.col("rank") < 5)["key"].n_unique(), count),
        _percent(surest.filter("right").height, max(count // 4, 1)),
        _calibration(first),
        _paths(full, first.join(own, on="key"), count),
    )


def _percent(part: float, whole: int) -> float:
    return round(100 * part / whole, 1)


def _chosen(lemmas: Lemmas, older: Wordnet | None, listed: pl.Series | None, sample: int) -> pl.Series:
    """The lower-case nouns to test. At most a third of those that could be hidden are, so that the rest can teach."""
    if older is not None:
        nouns = lemmas.words.filter("speaks", pos="NOUN")["key"] if listed is None else listed.str.to_lowercase()
        return nouns.filter(older.word_numbers(nouns, "NOUN", untagged=True) < 0)
    if listed is not None:
        return listed.str.to_lowercase()
    words = of_one_sense(lemmas).filter(pos="NOUN")
    alone = (pl.col("size") == 1) & pl.col("leaf") & pl.col("placed")
    words = words.filter(alone if lemmas.wordnet.has_hierarchy else pl.col("size") > 1)
    # Hiding a word must leave nothing of its spelling, such as a name that differs only in its capital.
    numbers = lemmas.wordnet.word_numbers(words["word"], "NOUN", untagged=True)
    words = words.filter(lemmas.wordnet.words["synsets"].list.len().gather(numbers) == 1)
    words = shuffled(words, " test").unique("own", keep="first", maintain_order=True)
    words = words.sort(pl.col("frequency") < _FREQUENT, maintain_order=True)
    return words["key"].head(min(sample, -(-words.height // 3)))


def _numbers_in(full: Wordnet, base: Wordnet) -> np.ndarray:
    """Each synset of `base` as a number in `full`, by its ILI or else its id; -1 if it has gone."""
    theirs = (
        full.tables.synsets.with_row_index("number").select("ili", "number").drop_nulls().unique("ili", keep="none")
    )
    by_ili = base.tables.synsets.join(theirs, on="ili", how="left", maintain_order="left")["number"]
    return by_ili.cast(pl.Int64).fill_null(pl.Series(full.synset_numbers(base.tables.synsets["id"]))).to_numpy()


def _calibration(first: pl.DataFrame) -> pl.DataFrame:
    """Bands of a fifth around 0.2, 0.4, 0.6 and 0.8, and the two ends."""
    middle = ((pl.col("confidence") + 0.1) * 5).floor() / 5
    bands = first.group_by(middle=middle).agg(
        words=pl.len(),
        confidence=(100 * pl.col("confidence").mean()).round(1),
        right=(100 * pl.col("right").mean()).round(1),
    )
    ends = {name: (pl.col("middle") + step).clip(0, 1).round(1) for name, step in (("from", -0.1), ("to", 0.1))}
    return bands.sort("middle").select(*(end.alias(name) for name, end in ends.items()), "words", "confidence", "right")


def _paths(full: Wordnet, first: pl.DataFrame, count: int) -> pl.DataFrame:
    """Of a word's shortest paths, the one with the fewest steps down. Words with no path are left out."""
    first = first.filter(pl.col("target") >= 0)
    sides = []
    for column, name in ("own", "up"), ("target", "down"):
        above = full.taxonomy.ancestors[first[column].to_numpy()].tocoo()
        sides.append(pl.DataFrame({"row": above.row, "ancestor": above.col, name: above.data - 1}))
    paths = sides[0].join(sides[1], on=["row", "ancestor"])
    paths = paths.with_columns(first["key"].gather(paths["row"])).sort(pl.col("up") + pl.col("down"), "down")
    cells = paths.unique("key", keep="first").group_by("up", "down").agg(words=pl.len())
    return cells.with_columns(share=(100 * pl.col("words") / count).round(1)).sort("up", "down")
