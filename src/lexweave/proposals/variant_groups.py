"""One entry for a word, its other spellings and its abbreviations."""

import polars as pl

from lexweave.extraction.lookup import words_by_id
from lexweave.proposals.lemmas import KIND
from lexweave.proposals.worth import FLAGGED, VARIANT
from lexweave.similarity.variants import all_variants
from lexweave.store.snapshot import Snapshot

_MOST_LABELS = 6


def grouped(snapshot: Snapshot, words: pl.DataFrame) -> pl.DataFrame:
    """Give judged words their `labels`, and flag those that are a label of another one.

    A misspelling is no label, nor is an abbreviation with several meanings, nor a stray spelling.
    """
    variants = all_variants(snapshot).join(words, on="id", how="semi").sort("id", "other")
    others = words_by_id(snapshot, variants["other"])
    usual = (pl.col("kind") != "spacing") | (
        50 * others["frequency"] >= words_by_id(snapshot, variants["id"])["frequency"]
    )
    fit = (pl.col("kind") != "misspelling") & ~pl.col("ambiguous") & (others["frequency"] > 1) & usual
    label = pl.col("label")
    groups = (
        variants.with_columns(label=others["word"].str.replace(r"^(\p{Lu}{2,})s$", "$1")).filter(fit).group_by("id")
    )
    labels = groups.agg(labels=label.filter(label.str.to_lowercase().is_first_distinct()).head(_MOST_LABELS))
    words = words.join(labels, on="id", how="left", maintain_order="left")
    # Some words are names and nouns by turns, and some phrases inflect inside. The noun, or the commoner, stands.
    order = pl.struct(pl.col("pos") == "PROPN", "id").rank("ordinal")
    twin = order.over("base", KIND) > 1
    lesser = twin | pl.col("id").is_in(variants["other"].implode())
    return words.with_columns(
        pl.col("labels").fill_null([]),
        flags=pl.when(lesser).then(pl.concat_list("flags", pl.lit(VARIANT))).otherwise("flags"),
        worth=pl.when(lesser).then((FLAGGED * pl.col("worth")).round(3)).otherwise("worth"),
    )
