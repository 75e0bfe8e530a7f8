"""Whether a word deserves an entry, wherever it belongs."""

import polars as pl

from lexweave.proposals.lemmas import Lemmas, corpus_words, numbered, similar_pairs
from lexweave.proposals.traits import base_forms, nouns_are_small, with_traits
from lexweave.similarity.spelling import TYPO_RATIO, squeezed
from lexweave.similarity.variants import all_variants
from lexweave.store.snapshot import Snapshot

NAME, TRANSPARENT, DERIVATION, MISSPELLING, RESPELLING = (
    "name",
    "transparent compound",
    "regular derivation",
    "misspelling",
    "respelling",
)
VARIANT, MISTAGGED, FRAGMENT, FORMULA, ODD = "variant", "other part of speech", "fragment", "formula", "not a word"
FLAGGED = 0.2  # what each flag leaves of a word's worth
INFLECTED = "inflected form"
_SHAPE = r"^(\d-)?\p{L}[\p{L}\p{M}\d '’-]+[\p{L}\p{M}\d]$"
_AFFIX_SHARE = 1 / 400  # of the corpus's lemmas: an affix that derives so many from others is regular


def judge(snapshot: Snapshot, words: pl.DataFrame, lemmas: Lemmas | None) -> pl.DataFrame:
    """Rows of `corpus_words`, with `worth` and `flags`. Without `lemmas` they are judged as terms of a thesaurus."""
    words = with_traits(snapshot, words)
    word, alone = pl.col("word"), pl.col("alone")
    symbol = word.str.contains(r"\p{Lu}[\p{Lu}\d]|\p{Ll}\p{Lu}") & ~pl.col("abbreviates")
    capitals = word.str.contains(r"^\p{Lu}") & (~pl.col("compound") | word.str.contains(r" \p{Lu}\p{Ll}"))
    tests = {
        NAME: (pl.col("pos") == "PROPN") & ~pl.col("abbreviates")
        | symbol & (pl.col("established") < 0.9)
        | capitals & nouns_are_small(snapshot) & ~pl.col("abbreviates") & (pl.col("written") == word),
        ODD: (~word.str.contains(_SHAPE) | word.str.contains(r"\d{3}")) & ~pl.col("abbreviates"),
        MISSPELLING: pl.col("misspelt"),
        INFLECTED: word.str.replace(r"(\p{Lu}{2})\p{Ll}$", "$1").pipe(
            lambda bare: (bare != word) & bare.is_in(corpus_words(snapshot)["word"].implode())
        ),
        MISTAGGED: pl.col("frequency") < 0.25 * pl.col("spelled so"),
        FRAGMENT: (alone < 0.2 * pl.col("frequency")) | (pl.col("bound") > 0.5),
        FORMULA: (pl.col("formulaic") > 0.55) & (pl.col("established") < 0.9),
        TRANSPARENT: pl.col("compound") & (pl.col("established") < 0.5),
    }
    if lemmas is not None:
        for flag, test in _against_lemmas(words, lemmas).items():
            tests[flag] = tests.get(flag, pl.lit(False)) | test
    merit = pl.when("compound").then("established").otherwise(0.7 + 0.3 * pl.col("established"))
    spread = 1 - 0.6 / pl.col("documents").clip(1) * (snapshot.facts("repeats")["documents"] > 20)
    return flagged(words, tests, merit * spread).with_columns(word="written")


def flagged(rows: pl.DataFrame, tests: dict[str, pl.Expr], worth: pl.Expr | float) -> pl.DataFrame:
    """The rows with the `flags` whose tests hold, and with what those leave of their `worth`."""
    flags = pl.concat_list(pl.when(test).then(pl.lit(flag)) for flag, test in tests.items()).list.drop_nulls()
    return rows.with_columns(flags=flags).with_columns(worth=(worth * FLAGGED ** pl.col("flags").list.len()).round(3))


def _against_lemmas(words: pl.DataFrame, lemmas: Lemmas) -> dict[str, pl.Expr]:
    key, keys, snapshot = pl.col("key"), lemmas.table["key"].implode(), lemmas.snapshot

    def among(rows: pl.DataFrame, column: str = "number") -> pl.Expr:
        return pl.col(column).is_in(rows[column].implode())

    forms = lemmas.wordnet.tables.entries.select(key=pl.col("forms").explode().str.to_lowercase()).drop_nulls()
    # Trousers is a lemma, though the tagger takes it for the plural of trouser.
    plural = snapshot.table("words/spellings", lambda rows: rows.filter(pl.col("id").is_in(words["id"].implode())))
    plural = plural.filter(2 * pl.col("count") > pl.col("count").sum().over("id"), pl.col("spelling").is_in(keys))
    phrases = base_forms(snapshot, lemmas.table.filter(key.str.contains(" "))["key"]).to_frame("base")
    plain = squeezed(key.str.replace_all(r"['’]s?( |$)", " "))
    variants = numbered(snapshot, all_variants(snapshot)).filter(pl.col("kind") != "abbreviation")
    variants = pl.concat([variants, variants.with_columns(number="other", other="number")])
    variants = variants.filter(lemmas.voters[variants["other"].to_numpy()] >= 0)
    slips = _one_letter_off(words, lemmas)
    long = [pl.col(part).str.len_chars() >= 4 for part in ("front", "ending")]
    joined = key.str.contains("-") | among(lemmas.endings.filter(pl.col("two lemmas"), *long))
    respelt = plain.is_in(lemmas.table.select(plain).to_series().implode()) | among(variants)
    elsewhere, inflected = key.is_in(keys), among(forms, "key") | among(plural, "id") | among(phrases, "base")
    return {
        MISTAGGED: elsewhere,
        INFLECTED: ~elsewhere & inflected,
        MISSPELLING: ~respelt & among(slips.filter("rare")),
        RESPELLING: ~elsewhere & ~inflected & (respelt | among(slips.filter(~pl.col("rare")))),
        DERIVATION: ~elsewhere
        & ~inflected
        & key.is_in(_regular(words.filter(~pl.col("compound"), ~pl.col("abbreviates"))["key"], lemmas).implode()),
        TRANSPARENT: joined & ~pl.col("compound") & (pl.col("established") < 0.7),
    }


def _one_letter_off(words: pl.DataFrame, lemmas: Lemmas) -> pl.DataFrame:
    """The `number` of each word that is one slip from a lemma and used like it, and whether it is `rare` beside it."""
    from rapidfuzz import process
    from rapidfuzz.distance import OSA

    long = words.filter(pl.col("key").str.len_chars() >= 6, ~pl.col("key").str.contains(r"\d| .$"))["number"]
    pairs = similar_pairs(lemmas.snapshot).select("number", "other", "synonym")
    pairs = pairs.filter(pl.col("number").is_in(long.implode()), lemmas.voters[pairs["other"].to_numpy()] >= 0)
    lengths = lemmas.words["key"].str.len_chars().cast(pl.Int32)
    pairs = pairs.filter((lengths.gather(pairs["number"]) - lengths.gather(pairs["other"])).abs() <= 1)
    ours, theirs = (lemmas.words.select("key", "frequency")[pairs[side]] for side in ("number", "other"))
    distance = process.cpdist(ours["key"].to_list(), theirs["key"].to_list(), scorer=OSA.distance, score_cutoff=1)
    pairs = pairs.with_columns(rare=TYPO_RATIO * ours["frequency"] <= theirs["frequency"])
    return pairs.filter(distance.ravel() == 1, pl.col("rare") | (pl.col("synonym") >= 0.4))


def _regular(spellings: pl.Series, lemmas: Lemmas) -> pl.Series:
    """The spellings that are a lemma with a short affix which the wordnet itself shows to be productive."""
    key, base, size = pl.col("key"), pl.col("base"), pl.col("size")
    attested = lemmas.words.filter("speaks", ~pl.col("compound"), pl.col("pos") != "PROPN")["key"].unique()
    keys = lemmas.table.filter(pl.col("lemma").str.slice(1) == key.str.slice(1), key.str.len_chars() > 3)["key"]
    words = pl.concat([attested, spellings]).unique().to_frame("key")
    cuts = words.join(pl.DataFrame({"size": [1, 2, 3, 4]}), how="cross")
    front, back = key.str.head(-size), key.str.tail(size)
    suffixed = [cuts.select(key, base=front + lost, affix=f"-{lost}>" + back) for lost in ("", "e", "y")]
    prefixed = cuts.filter(size > 1, (size < 4) | (key.str.slice(3, 1) == "-"))
    prefixed = prefixed.select(key, base=key.str.slice(size), affix=key.str.head(size).str.strip_chars_end("-"))
    found = pl.concat([*suffixed, prefixed]).filter(base.is_in(keys.implode()), base != key)
    uses = key.is_in(attested.implode()).sum().over("affix")
    return found.filter(uses >= max(3, _AFFIX_SHARE * len(attested)))["key"]
