"""From types to words: case folding, base forms, and each word's spelling and frequency."""

import polars as pl

from lexweave.corpus.tags import ADJ, NOUN, NUM, OPENING, PROPN, PUNCT, SYM, TAGS, VERB, X
from lexweave.corpus.terms import Terms

POS = pl.Enum(TAGS)
NOT_WORDS = ("NUM", "PUNCT", "SYM")  # they have ids because they are contexts, but no table lists them


def fold(text: pl.Expr) -> pl.Expr:
    """The spelling under which words are compared and looked up. ß stays: Maße is not Masse."""
    return text.str.to_lowercase().str.replace_all("’", "'", literal=True)


def normal_types(types: pl.DataFrame, terms: Terms) -> pl.DataFrame:
    """Types with the user's lemmas, numbers and symbols pooled, and their folded form `spelling` and lemma `key`."""
    lemma, tag = pl.col("lemma"), pl.col("tag")
    types = types.with_columns(spelling=fold(pl.col("form")))
    if terms.lemma:
        types = types.with_columns(lemma=pl.col("spelling").replace_strict(terms.lemma, default=lemma))
    lettered = pl.col("form").str.contains(r"\p{L}")
    types = types.with_columns(tag=pl.when(lettered | tag.is_in([NUM, PUNCT])).then(tag).otherwise(SYM).cast(pl.UInt8))
    year = pl.when(pl.col("form").str.len_bytes() == 4).then(pl.lit("0000")).otherwise(pl.lit("0"))
    pooled = pl.when(tag == SYM).then(pl.lit("*")).when((tag == NUM) & ~lettered).then(year).otherwise(lemma)
    return types.with_columns(lemma=pooled).with_columns(key=fold(lemma))


def fold_false_names(types: pl.DataFrame) -> pl.DataFrame:
    """Read a "name" as the common noun of that spelling where its capital only ever comes from opening a sentence.

    `types` has a `count`, and `guessed` says that our tagger chose its tag.
    """
    count, name = pl.col("count"), pl.col("tag") == PROPN
    telling = (pl.col("before") != OPENING) & (pl.col("form") != pl.col("form").str.to_lowercase())
    names = (
        types.filter(name)
        .group_by("spelling")
        .agg(told=(count * telling).sum(), untold=(count * ~telling).sum())
        .filter(pl.col("untold") > 2 * pl.col("told"))
    )
    nouns = (
        types.filter(pl.col("tag") == NOUN)
        .join(names, on="spelling")
        .group_by("spelling")
        .agg(
            pl.col("lemma", "key").sort_by("count", "lemma").last().name.prefix("noun_"),
            common=count.sum() > (pl.col("told") + pl.col("untold")).first(),
        )
        .filter("common")
    )
    false = name & ~telling & pl.col("guessed") & pl.col("common").fill_null(False)
    return (
        types.join(nouns, on="spelling", how="left")
        .with_columns(
            lemma=pl.when(false).then("noun_lemma").otherwise("lemma"),
            key=pl.when(false).then("noun_key").otherwise("key"),
            tag=pl.when(false).then(NOUN).otherwise("tag").cast(pl.UInt8),
        )
        .select(types.columns)
    )


def simple_words(types: pl.DataFrame) -> pl.DataFrame:
    """A row for each key and tag: `word` is its commonest lemma, and `inflected` counts forms other than that."""
    count = pl.col("count")
    # An adjective keeps the capital that it mostly has inside a sentence: "Siberian".
    as_written = (pl.col("tag") == ADJ) & (pl.col("spelling") == pl.col("key")) & (pl.col("before") != OPENING)
    return (
        types.group_by("key", "tag", lemma=pl.when(as_written).then("form").otherwise("lemma"))
        .agg(
            frequency=count.sum(),
            inside=(count * (pl.col("before") != OPENING)).sum(),
            inflected=(count * (pl.col("spelling") != pl.col("key"))).sum(),
        )
        .sort("inside", "frequency", "lemma", descending=True)
        .group_by("key", "tag")
        .agg(pl.col("lemma").first().alias("word"), pl.col("frequency", "inflected").sum())
    )


def number_words(words: pl.DataFrame, terms: Terms) -> pl.DataFrame:
    """Give ids by frequency and then spelling, and mark as `content` the words that a thesaurus is about."""
    tag, frequency = pl.col("tag"), pl.col("frequency")
    untagged = words.select(3 * frequency.filter(tag == X).sum() > frequency.sum()).item()
    stop = pl.col("key").is_in([term.lower() for term in terms.stop])
    return (
        words.sort("frequency", "key", "tag", descending=[True, False, False])
        .with_row_index("id")
        .with_columns(
            pl.col("id").cast(pl.Int32),
            pos=pl.lit(pl.Series(TAGS, dtype=POS)).gather(tag),
            content=tag.is_in([NOUN, PROPN, ADJ, VERB] + [X] * untagged) & ~stop,
        )
    )
