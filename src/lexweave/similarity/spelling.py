"""Pairs of words whose letters alone suggest that they are one word. `id` is the commoner of each pair."""

import tomllib

import polars as pl

from lexweave.tagging.dictionary import Dictionary
from lexweave.tagging.rules import language_file

_SHORTEST_MISSPELT = 6
TYPO_RATIO = 8  # a misspelling is at least this many times rarer than the word
_SAME_WORDING = 78  # of 100
_VOWELS = list("aeiou")


def squeezed(text: pl.Expr) -> pl.Expr:
    """Lower case without spaces, hyphens and stops. Numbers stay apart, so that 1-2 is not 12."""
    fenced = text.str.to_lowercase().str.replace_all(r"\d+(?:[.,]\d+)*", "<$0>")
    return fenced.str.replace_all(r"(\d)\.(\d)", "${1},${2}").str.replace_all(r"[-‐–]([\w<])|[ .]", "${1}")


def same_wording(names: pl.Series, others: pl.Series) -> pl.Series:
    """Whether each two names are wordings of one.

    >>> same_wording(pl.Series(["computed tomography"] * 2), pl.Series(["computerized tomography", "cat"])).to_list()
    [True, False]
    """
    from rapidfuzz import fuzz, process

    likeness = process.cpdist(names.to_list(), others.to_list(), scorer=fuzz.partial_ratio)
    return pl.Series(likeness.ravel() >= _SAME_WORDING)


def _respelled(words: pl.DataFrame, lang: str) -> pl.Series:
    """The `plain` spellings under the language's rules."""
    path = language_file(lang, "variants.toml")
    language = tomllib.loads(path.read_text(encoding="utf-8")) if path.is_file() else {}
    tokens = words["word"].str.to_lowercase().str.replace_all("’", "'").to_frame()
    text, rules = pl.col("word"), language.get("rules", [])
    touched = tokens.with_row_index().filter(text.str.contains("|".join([r"[^ -~]", *(rule[0] for rule in rules)])))
    for pattern, replacement in rules:
        text = text.str.replace_all(pattern, replacement)
    if language.get("optional_accents"):
        text = text.str.normalize("NFD").str.replace_all(r"\p{Mn}", "")
    return words["plain"].clone().scatter(touched["index"], touched.select(squeezed(text)).to_series())


def spelled_alike(words: pl.DataFrame, lang: str) -> pl.DataFrame:
    """Words of one part of speech that differ in spacing, or by the language's rules of spelling: `id, other, kind`.

    `words` have their `squeezed` spelling as `plain`, and are sorted by id.
    """
    words = words.select("id", "pos", "plain", key=_respelled(words, lang)).filter(pl.col("plain").str.len_chars() > 1)
    words = words.filter(pl.any_horizontal(pl.col("plain", "key").hash().is_duplicated()))  # most words have no match
    words = words.with_columns(pl.col("key").first().over("pos", "plain"))
    same = pl.col("plain") == pl.col("plain").first().over("pos", "key")
    pairs = words.select(
        id=pl.col("id").first().over("pos", "key"),
        other="id",
        kind=pl.when(same).then(pl.lit("spacing")).otherwise(pl.lit("spelling")),
    )
    return pairs.filter(pl.col("id") != pl.col("other"))


def _deletions(words: pl.DataFrame) -> pl.DataFrame:
    """Each word without each of its letters, but for the first two and the last, where words really differ."""
    key, at = pl.col("key"), pl.col("at")
    rows = words.with_columns(at=pl.int_ranges(2, key.str.len_chars().cast(pl.Int64) - 1)).explode("at").drop_nulls()
    letter = key.str.slice(at, 1)
    doubled = (letter == key.str.slice(at - 1, 1)) | (letter == key.str.slice(at + 1, 1))
    return rows.with_columns(rest=key.str.head(at) + key.str.slice(at + 1), letter=letter, typical=doubled)


def _compounds(candidates: pl.Series, words: pl.Series) -> pl.Series:
    """The candidates that are two of the words joined, perhaps by a letter: Tigerpark is no slip for Tierpark."""
    key, at, parts = pl.col("key"), pl.col("at"), words.implode()
    cuts = candidates.to_frame("key").with_columns(at=pl.int_ranges(4, key.str.len_chars().cast(pl.Int64) - 3))
    cuts = cuts.explode("at").drop_nulls()
    front = key.str.head(at).is_in(parts) | key.str.head(at - 1).is_in(parts) & (at > 4)
    return cuts.filter(front, key.str.slice(at).is_in(parts))["key"].implode()


def misspelt(words: pl.DataFrame, lang: str) -> pl.DataFrame:
    """Rare words that no dictionary has, one slip away from a common word: `id, other, kind`.

    A slip drops or adds a letter, swaps two neighbours, or in a long word mistakes one vowel for another.
    """
    key, dictionary = pl.col("key"), Dictionary(lang)
    attested = words.filter("known")["word"].str.to_lowercase()
    shape = r"^\p{L}\p{Ll}+$"
    words = words.filter(pl.col("pos") != "PROPN", pl.col("word").str.contains(shape))
    words = words.with_columns(key=pl.col("word").str.to_lowercase()).filter(key.str.len_chars() >= _SHORTEST_MISSPELT)
    columns = "id", "word", "key", "frequency", "documents"
    common = words.filter("known").select(*columns, "pos")
    rare = words.filter(~pl.col("known").any().over("key")).select(*columns, "pos")
    shorter, rare_shorter = _deletions(common), _deletions(rare)
    both = shorter.join(rare_shorter, on=["rest", "pos"])
    letter, other_letter, gap = pl.col("letter"), pl.col("letter_right"), pl.col("at") - pl.col("at_right")
    vowels = (gap == 0) & letter.is_in(_VOWELS) & other_letter.is_in(_VOWELS) & (key.str.len_chars() >= 9)
    vowels &= pl.col("at") >= 4  # earlier, a vowel tells prefixes and roots apart: phenotypic, phonotypic
    slips = [
        shorter.join(rare, left_on=["rest", "pos"], right_on=["key", "pos"], coalesce=False),
        common.join(rare_shorter, left_on=["key", "pos"], right_on=["rest", "pos"], coalesce=False),
        both.filter((gap.abs() == 1) & (letter == other_letter)).with_columns(typical=True),
        both.filter(vowels).with_columns(typical=False),
    ]
    pairs = pl.concat(slip.select(*columns, *(f"{name}_right" for name in columns), "typical") for slip in slips)
    pairs = pairs.filter(
        pl.col("frequency") >= TYPO_RATIO * pl.col("frequency_right") ** 2,
        pl.col("frequency_right") <= pl.col("documents_right") + 1,  # who writes it again and again means it
        ~pl.col("key_right").str.contains("[aée]e$"),
        key.str.tail(1) == pl.col("key_right").str.tail(1),
        pl.col("word").str.head(1) == pl.col("word_right").str.head(1),
    )
    pairs = pairs.filter(pl.col("typical") | ~pl.col("key_right").is_in(_compounds(pairs["key_right"], attested)))
    pairs = pairs.sort("id", ~pl.col("typical")).unique("id_right", keep="first", maintain_order=True)

    def is_slip(word: str, other: str, typical: bool) -> bool:
        # wordfreq has common slips too, but far below the word. Doubling and swapping seldom make another word.
        zipf = dictionary.zipf(other)
        return other not in dictionary.lemmas and (
            not zipf or zipf < min(dictionary.zipf(word) - (1.5 if typical else 2.7), 2.6)
        )

    kept = pl.Series(
        [is_slip(*row) for row in pairs.select("word", "word_right", "typical").iter_rows()], dtype=pl.Boolean
    )
    return pairs.filter(kept).select("id", other="id_right", kind=pl.lit("misspelling"))
