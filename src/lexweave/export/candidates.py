"""Variants and likely synonyms that nobody has reviewed, as candidates for search rules."""

import polars as pl

from lexweave.extraction.lookup import with_words
from lexweave.review.records import SYNONYM
from lexweave.similarity.lookup import similar_rows
from lexweave.store.snapshot import Snapshot
from lexweave.wordnet.net import Wordnet

_RIVALS = "antonym", "hypernym", "hyponym", "co-hyponym"
_LEAD = 2  # synonymy must be this many times likelier than every other relation together
_PLAUSIBLE = 0.1  # the synonym score needed by the one word in which two phrases differ
_MARKER = r"\b(?:\w|\w*\d\w*|[ivx]+)\b"  # what tells hepatitis B from hepatitis C, and type 1 from type 2
_WORD, _OTHER = pl.col("word").str.to_lowercase(), pl.col("other").str.to_lowercase()


def corpus_pairs(snapshot: Snapshot, wordnet: Wordnet, variants: pl.DataFrame, min_confidence: float) -> pl.DataFrame:
    """`word, other, pos, kind, confidence`. A variant is found by rule, and has no confidence."""
    numeral = pl.col("other").str.contains(r"^[IVX]+$")
    spelled = variants.filter(~numeral).select("word", "other", "pos", "kind", confidence=pl.lit(None, pl.Float64))
    pairs = pl.concat([spelled, _synonyms(snapshot, wordnet, min_confidence)])
    # A lemma that is never written so is the lemmatiser's invention, and matches no text.
    written = snapshot.table("words/spellings", lambda rows: rows.filter(pl.col("count") > 0).select("spelling"))
    for side in _WORD, _OTHER:
        pairs = pairs.join(written, left_on=side, right_on="spelling", how="semi", maintain_order="left")
    return pairs


def _synonyms(snapshot: Snapshot, wordnet: Wordnet, min_confidence: float) -> pl.DataFrame:
    from lexweave.similarity.abbreviations import looks_short

    likely = similar_rows(snapshot).filter(pl.col("synonym") >= min(min_confidence, _PLAUSIBLE), relation=SYNONYM)
    rows = likely.filter(pl.col("synonym") >= min_confidence, pl.col("synonym") > _LEAD * pl.sum_horizontal(_RIVALS))
    rows = rows.join(rows.select(id="other", other="id", back="synonym"), on=["id", "other"])
    rows = rows.filter(pl.col("id") < pl.col("other"))
    stated = snapshot.table("thesaurus/statements", lambda t: t.filter(kind="antonym").select("id", "other"))
    for ends in ["id", "other"], ["other", "id"]:
        rows = rows.join(stated, left_on=["id", "other"], right_on=ends, how="anti")
    rows = with_words(snapshot, rows.select("id", "other", confidence=pl.min_horizontal("synonym", "back")), "other")
    rows = rows.filter(
        _WORD.str.extract_all(_MARKER) == _OTHER.str.extract_all(_MARKER),
        ~looks_short(pl.col("word")) & ~looks_short(pl.col("other")),  # true abbreviations come as variants
        _differ_safely(with_words(snapshot, likely.select("id", "other"), "other")),
        ~_starts_compound(snapshot),
    )
    if len(wordnet) and rows.height:
        from lexweave.wordnet.pairs import pair_relations

        known = pair_relations(wordnet, rows["word"], rows["other"], rows["pos"])
        rows = rows.filter(~known.is_in(_RIVALS).fill_null(False))
    return rows.select("word", "other", "pos", kind=pl.lit(SYNONYM), confidence="confidence")


def _starts_compound(snapshot: Snapshot) -> pl.Expr:
    """One word is the other and a further noun, which is then its head: an Inselgruppe is no Insel."""
    nouns = snapshot.table("words/words", lambda rows: rows.filter("known", pos="NOUN").select(_WORD))["word"]
    heads = nouns.filter(nouns.str.len_chars() >= 4).implode()
    sides = (_WORD, _OTHER), (_OTHER, _WORD)
    return pl.any_horizontal(a.str.starts_with(b) & a.str.strip_prefix(b).is_in(heads) for a, b in sides)


def _differ_safely(likely: pl.DataFrame) -> pl.Expr:
    """Terms that share words also share contexts, whatever they mean, so it is the rest of them that must agree."""
    parts, other_parts = (side.str.extract_all(r"\w+") for side in (_WORD, _OTHER))
    rest, other_rest = parts.list.set_difference(other_parts), other_parts.list.set_difference(parts)
    narrower = (rest.list.len() == 0) | (other_rest.list.len() == 0)
    narrower |= _WORD.str.ends_with(_OTHER) | _OTHER.str.ends_with(_WORD)  # a corticosteroid is one kind of steroid
    exchanged = (rest.list.len() == 1) & (other_rest.list.len() == 1) & (parts.list.len() > 1)
    exchanged &= other_parts.list.len() > 1
    one, other = rest.list.first(), other_rest.list.first()
    synonyms = likely.select(pl.concat_str(_WORD, _OTHER, separator=" ")).to_series().implode()
    agree = (
        pl.concat_str(one, other, separator=" ").is_in(synonyms)
        | one.str.starts_with(other)
        | other.str.starts_with(one)
    )
    return ~narrower & (~exchanged | agree)
