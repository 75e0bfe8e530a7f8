"""Variants and likely synonyms that nobody has reviewed, as candidates for search rules."""

import polars as pl

from lexweave.extraction.lookup import with_words
from lexweave.review.records import SYNONYM
from lexweave.similarity.lookup import similar_rows
from lexweave.store.snapshot import Snapshot
from lexweave.wordnet.net import Wordnet

_RIVALS = "antonym", "hypernym", "hyponym", "co-hyponym"
_LEAD = 2  # synonymy must be this many times likelier than every other relation together
_MARKER = r"\b(?:\w|\w*\d\w*|[ivx]+)\b"  # what tells hepatitis B from hepatitis C, and type 1 from type 2


def corpus_pairs(snapshot: Snapshot, wordnet: Wordnet, variants: pl.DataFrame, min_confidence: float) -> pl.DataFrame:
    """`word, other, pos, kind, confidence`. A variant is found by rule, and has no confidence."""
    numeral = pl.col("other").str.contains(r"^[IVX]+$")
    written = variants.filter(~numeral).select("word", "other", "pos", "kind", confidence=pl.lit(None, pl.Float64))
    return pl.concat([written, _synonyms(snapshot, wordnet, min_confidence)])


def _synonyms(snapshot: Snapshot, wordnet: Wordnet, min_confidence: float) -> pl.DataFrame:
    from lexweave.similarity.abbreviations import looks_short

    rows = similar_rows(snapshot).filter(
        pl.col("synonym") >= min_confidence, pl.col("synonym") > _LEAD * pl.sum_horizontal(_RIVALS), relation=SYNONYM
    )
    rows = rows.join(rows.select(id="other", other="id", back="synonym"), on=["id", "other"])
    rows = rows.filter(pl.col("id") < pl.col("other"))
    stated = snapshot.table("thesaurus/statements", lambda t: t.filter(kind="antonym").select("id", "other"))
    for ends in ["id", "other"], ["other", "id"]:
        rows = rows.join(stated, left_on=["id", "other"], right_on=ends, how="anti")
    rows = with_words(snapshot, rows.select("id", "other", confidence=pl.min_horizontal("synonym", "back")), "other")

    word, other = (pl.col(side).str.to_lowercase() for side in ("word", "other"))
    parts, other_parts = (side.str.extract_all(r"\w+") for side in (word, other))
    nested = (parts.list.set_difference(other_parts).list.len() == 0) | (
        other_parts.list.set_difference(parts).list.len() == 0
    )
    rows = rows.filter(
        ~nested,  # the longer is narrower, and a search for the shorter finds it anyway
        word.str.extract_all(_MARKER) == other.str.extract_all(_MARKER),
        ~looks_short(pl.col("word")) & ~looks_short(pl.col("other")),  # true abbreviations come as variants
    )
    if len(wordnet) and rows.height:
        from lexweave.wordnet.pairs import pair_relations

        known = pair_relations(wordnet, rows["word"], rows["other"], rows["pos"])
        rows = rows.filter(~known.is_in(_RIVALS).fill_null(False))
    return rows.select("word", "other", "pos", kind=pl.lit(SYNONYM), confidence="confidence")
