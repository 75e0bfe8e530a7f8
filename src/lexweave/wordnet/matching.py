"""Which of a word's synsets a corpus sense is, judged by its members: Dorow (2006), 5.4."""

import numpy as np
import polars as pl

from lexweave.wordnet.net import Wordnet

MEMBERS, FEWEST_MEMBERS, THRESHOLD = 10, 5, 0.25


def match_senses(wordnet: Wordnet, senses: pl.DataFrame) -> pl.DataFrame:
    """For rows of `word`, `pos` and `members`: the `synset` (a number) most like the members, and that `resemblance`.

    It is the mean Lin similarity to the first ten members that the wordnet knows, each in its nearest sense; fewer than
    five are padded with zeros. Both are null for a word that the wordnet lacks.
    """
    synsets = wordnet.words["synsets"]
    asked = senses.select(pl.col("word").str.to_lowercase(), "pos", "members").with_row_index("row")
    asked = asked.with_columns(own=wordnet.word_numbers(asked["word"], asked["pos"])).filter(pl.col("own") >= 0)
    members = asked.select("row", "pos", "own", "members").explode("members").drop_nulls()
    members = members.select("row", "own", member=wordnet.word_numbers(members["members"], members["pos"]))
    members = members.filter(pl.col("member") >= 0, pl.col("member") != pl.col("own")).unique(maintain_order=True)
    members = members.filter(pl.int_range(pl.len()).over("row") < MEMBERS)
    pairs = members.with_columns(synset=synsets.gather(members["own"]), other=synsets.gather(members["member"]))
    pairs = pairs.explode("synset").explode("other")
    lin = wordnet.taxonomy.lin(*(pairs[side].to_numpy().astype(np.int64) for side in ("synset", "other")))
    nearest = pairs.with_columns(lin=lin).group_by("row", "synset", "member").agg(pl.col("lin").max())
    means = nearest.group_by("row", "synset").agg(
        resemblance=(pl.col("lin").sum() / pl.len().clip(FEWEST_MEMBERS)).round(9)
    )
    means = means.with_columns(name=wordnet.tables.synsets["id"].gather(means["synset"]))
    best = means.sort("resemblance", "name").unique("row", keep="last")
    rows = senses.with_row_index("row").select("row")
    return rows.join(best, on="row", how="left", maintain_order="left").select("synset", "resemblance")
