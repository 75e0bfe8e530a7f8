"""Parts of speech from word endings, for text with no tagger: Biemann, Bordag and Quasthoff (2004), section 4."""

import polars as pl

_LONGEST = 7
_BACKOFF = 2.0  # a shorter ending's verdict weighs as much as this many words with the longer one


def classify(examples: pl.DataFrame, words: pl.Series) -> pl.Series:
    """Each word's parts of speech, likeliest first: those that the `examples` (`word, pos`) give it, or else one guess.

    The guess smooths the shares among words with the longest matching ending by those of the shorter endings.

    >>> examples = pl.DataFrame({"word": ["nation", "station", "famous"], "pos": ["NOUN", "NOUN", "ADJ"]})
    >>> classify(examples, pl.Series(["motion", "porous"])).to_list()
    [['NOUN'], ['ADJ']]
    """
    word, count = pl.col("word"), pl.col("count")
    examples = examples.select(word.str.to_lowercase(), "pos").filter(~word.str.contains(" ")).unique()
    asked = pl.DataFrame({"word": words.cast(pl.String).str.to_lowercase()})
    shares = asked.unique().join(examples.group_by("pos").agg(share=pl.len() / examples.height), how="cross")
    matching = examples
    for length in range(1, _LONGEST + 1):
        ending = word.str.tail(length).alias("ending")
        shares = shares.with_columns(ending)
        matching = matching.with_columns(ending).join(shares, on="ending", how="semi")
        shares = shares.join(matching.group_by("ending", "pos").agg(count=pl.len()), on=["ending", "pos"], how="left")
        smoothed = (count.fill_null(0) + _BACKOFF * pl.col("share")) / (count.sum().over("word") + _BACKOFF)
        shares = shares.select("word", "pos", share=smoothed)
    shares = shares.join(examples.with_columns(listed=True), on=["word", "pos"], how="left")
    listed = pl.col("listed").is_not_null()
    classes = (
        shares.sort("share", "pos", descending=[True, False])
        .filter(listed | ~listed.any().over("word") & word.is_first_distinct())
        .group_by("word")
        .agg("pos")
    )
    return asked.join(classes, on="word", how="left", maintain_order="left")["pos"]
