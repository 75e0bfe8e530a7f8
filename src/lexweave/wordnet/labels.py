"""Naming classes of words by a wordnet's hypernyms."""

import os

import numpy as np
import polars as pl

from lexweave.errors import WordnetError
from lexweave.graph.arrays import entry_rows
from lexweave.wordnet.loading import load_wordnet
from lexweave.wordnet.net import Wordnet

_MISS = 0.25
_CLASSES_AT_ONCE = 20_000


def load_hierarchy(file_or_id: str | os.PathLike[str], lang: str) -> Wordnet:
    """`load_wordnet`, for work that cannot do without hypernyms."""
    wordnet = load_wordnet(file_or_id, lang)
    if not wordnet.has_hierarchy:
        raise WordnetError(f"{file_or_id} has no hypernyms to label or score senses by. Give a wordnet that has them.")
    return wordnet


def class_labels(wordnet: Wordnet, classes: pl.DataFrame, *, top: int = 1) -> pl.DataFrame:
    """The hypernyms that cover most of each class's members most closely: Widdows (2003), in Dorow (2006), 4.3.

    `classes` has `pos` and `members`. A synset gains 1/d² for each member d steps under it, and loses a quarter for
    each known member that is neither under it nor in it. It needs two members under it, so a member never labels a
    pair; and the top of the hierarchy (*entity*, *abstraction*) labels nothing.

    The result has `row` (in `classes`), `rank`, `synset` (an id), `label`, `score` and `covered` (members under it),
    with up to `top` rows for a class and none for a class that nothing covers.
    """
    members = classes.select("pos", "members").with_row_index("row").explode("members")
    members = members.select("row", word=wordnet.word_numbers(members["members"], members["pos"]))
    members = members.filter(pl.col("word") >= 0).unique().with_columns(known=pl.len().over("row"))
    above = _above(wordnet, members["word"].unique().to_numpy())
    batches = members.with_columns(batch=pl.col("row") // _CLASSES_AT_ONCE).partition_by("batch") or [members]
    best = pl.concat(_best(batch.join(above, on="word"), top) for batch in batches).sort("row", "rank")
    names = wordnet.tables.synsets.select(synset="id", label=pl.col("members").list.first())[best["number"]]
    return best.hstack(names).select("row", "rank", "synset", "label", "score", "covered")


def _above(wordnet: Wordnet, words: np.ndarray) -> pl.DataFrame:
    """The fewest steps from any sense of each word up to each synset that may be a label."""
    taxonomy = wordnet.taxonomy
    senses = taxonomy.senses[words]
    ancestors = taxonomy.ancestors[senses.indices]
    too_general = (taxonomy.share == 1) | ((taxonomy.share > 1 / 3) & (taxonomy.descendants > 1000))
    columns = {
        "word": words[entry_rows(senses)][entry_rows(ancestors)],
        "number": ancestors.indices,
        "steps": ancestors.data - 1,
        "size": taxonomy.descendants[ancestors.indices],
    }
    frame = pl.DataFrame(columns).filter(~too_general[ancestors.indices])
    return frame.group_by("word", "number", "size").agg(pl.col("steps").min())


def _best(covering: pl.DataFrame, top: int) -> pl.DataFrame:
    steps, unit = pl.col("steps"), 1 << 24  # gains are summed as integers, so that ties are exact
    return (
        covering.with_columns(gain=pl.when(steps > 0).then(unit // steps**2).otherwise(0).cast(pl.Int64))
        .group_by("row", "number", "size", "known")
        .agg(pl.col("gain").sum(), covered=(steps > 0).sum(), reached=pl.len())
        .filter(pl.col("covered") >= 2)
        .with_columns(score=pl.col("gain") / unit - _MISS * (pl.col("known") - pl.col("reached")))
        .sort("row", -pl.col("score"), "size", "number")
        .with_columns(rank=pl.int_range(1, pl.len() + 1).over("row"))
        .filter(pl.col("rank") <= top)
    )
