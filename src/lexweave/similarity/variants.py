"""Other ways to write a word: spellings, spacings, abbreviations and misspellings."""

from collections.abc import Iterable
from functools import partial

import polars as pl

from lexweave.extraction.lexicon import lexicon_of
from lexweave.extraction.lookup import words_by_id
from lexweave.progress import progress
from lexweave.store.snapshot import Snapshot

KINDS = ("spelling", "spacing", "abbreviation", "misspelling")
_SEEN_FROM_VARIANT = {"abbreviation": "full form", "misspelling": "correct form"}
# The least `topic_agreement` of a pair. Two well-attested words must agree more, since chance is then no excuse.
_AGREEMENT = {"spacing": None, "spelling": 0.0, "misspelling": 0.2}
_ATTESTED_AGREEMENT, _NAME_AGREEMENT = 0.45, 0.4
_USES_A_CHANCE_MATCH, _USES_A_STATEMENT = 30, 200
_RIVAL_SHARE = 0.1  # of an abbreviation's statements, from which a second full form makes it ambiguous


def all_variants(snapshot: Snapshot) -> pl.DataFrame:
    """A row for each word `id` and variant `other`, with its `kind` from `KINDS`.

    `id` is the commoner spelling, or the full form. An abbreviation is `ambiguous` if the corpus gives it another
    meaning too, or if it is also an ordinary word, as WHO is.
    """
    return _table(snapshot).filter(pl.col("id").is_not_null()).select("id", "other", "kind", "ambiguous")


def variants_of(snapshot: Snapshot, ids: Iterable[int]) -> pl.DataFrame:
    """Each word's variants, in both directions: `id, variant, kind, frequency, ambiguous`, the commonest first.

    A full form need not be a word of the vocabulary; its frequency is then how often it explains the abbreviation.
    """
    wanted, table, kind = list(ids), _table(snapshot), pl.col("kind")
    back = table.filter(pl.col("other").is_in(wanted))
    sisters = back.filter(kind != "abbreviation").select("id", own="other", own_kind="kind").join(table, on="id")
    unlike = (kind == "spacing") & (pl.col("own_kind") != "spacing")
    sisters = sisters.filter(pl.col("own") != pl.col("other")).with_columns(
        id="own", kind=pl.when(unlike).then(pl.lit("spelling")).otherwise(kind)
    )
    back = back.with_columns(id="other", other="id", kind=kind.replace(_SEEN_FROM_VARIANT))
    rows = pl.concat([table.filter(pl.col("id").is_in(wanted)), back, sisters.select(table.columns)])
    words, listed = words_by_id(snapshot, rows["other"].fill_null(0)), pl.col("other").is_not_null()
    rows = rows.select(
        "id",
        variant=pl.when(listed).then(words["word"]).otherwise("full"),
        kind=kind,
        frequency=pl.when(listed).then(words["frequency"]).otherwise("count"),
        ambiguous="ambiguous",
    )
    rows = rows.sort("id", "frequency", "variant", "kind", descending=[False, True, False, False])
    return rows.filter(pl.struct("id", pl.col("variant").str.to_lowercase()).is_first_distinct())


def _table(snapshot: Snapshot) -> pl.DataFrame:
    return snapshot.keep("variants", lambda: snapshot.cached("variants", None, partial(_find, snapshot)).collect())


def _find(snapshot: Snapshot) -> pl.DataFrame:
    from lexweave.similarity.spelling import squeezed

    with progress("Finding variants", None, "stage"):
        words = lexicon_of(snapshot).words.filter("content").with_columns(plain=squeezed(pl.col("word")))
        written = _written_variants(snapshot, words)
        short = _abbreviations(snapshot, words).join(written, on=["id", "other"], how="anti")
        found = pl.concat([written.with_columns(ambiguous=False), short], how="diagonal_relaxed")
        return found.sort("id", "other", "full")


def _written_variants(snapshot: Snapshot, words: pl.DataFrame) -> pl.DataFrame:
    from lexweave.similarity.spelling import misspelt, spelled_alike
    from lexweave.similarity.topics import topic_agreement

    lang, vocabulary = snapshot.settings.lang, lexicon_of(snapshot).words
    pairs = pl.concat([spelled_alike(words, lang), misspelt(words, lang)])
    pairs = pairs.unique("other", keep="first").sort("other")
    first, second = vocabulary[pairs["id"]], vocabulary[pairs["other"]]
    needed = pl.max_horizontal(
        pl.col("kind").replace_strict(_AGREEMENT, return_dtype=pl.Float64),
        pl.when(second["known"]).then(_ATTESTED_AGREEMENT),
        pl.when((first["pos"] == "PROPN") | (first["word"].str.len_chars() < 5)).then(_NAME_AGREEMENT),
    )
    tested = pairs.with_columns(least=needed).drop_nulls("least")
    agreement = pl.Series(topic_agreement(snapshot, tested["id"].to_numpy(), tested["other"].to_numpy()))
    return pairs.join(tested.filter(pl.col("least") > agreement), on="other", how="anti", maintain_order="left")


def _abbreviations(snapshot: Snapshot, words: pl.DataFrame) -> pl.DataFrame:
    """`id` is null where the `full` form is no word of the vocabulary."""
    from lexweave.similarity.abbreviations import full_forms, looks_short, stated_abbreviations
    from lexweave.similarity.spelling import squeezed

    stated = stated_abbreviations(snapshot).rename({"id": "other"})
    stated = stated.with_columns(key=squeezed(pl.col("base")), written=squeezed(pl.col("full")))
    named = words.filter(pl.col("plain").is_in(pl.concat([stated["key"], stated["written"]]).implode()))
    commonest = named.filter(pl.col("pos") != "VERB").group_by(key="plain").agg(pl.col("id").min())
    stated = stated.join(commonest, on="key", how="left").join(commonest, left_on="written", right_on="key", how="left")
    stated = stated.select("other", "full", "key", id=pl.coalesce("id", "id_right"))
    capitals = looks_short(pl.col("short"))
    shorts = words.select("pos", other="id", short="word").filter(capitals | (pl.col("pos") == "X"))
    stated, implied = (rows.join(shorts, on="other") for rows in (stated, _implied_abbreviations(snapshot)))
    rows = pl.concat([stated, implied.join(stated, on="short", how="anti")], how="diagonal_relaxed")
    spellings = pl.concat([rows["short"], rows["short"].str.to_lowercase()]).implode()
    uses = lexicon_of(snapshot).words.filter(pl.col("word").is_in(spellings))
    uses = uses.group_by("word").agg(pl.col("frequency").sum())
    meanings = rows.group_by("short", "key").agg(pl.col("id").min(), pl.col("full").mode().min(), count=pl.len())
    meanings = meanings.join(uses, left_on="short", right_on="word")
    # The letters of a common abbreviation turn up by chance in the words before it: "University in Raleigh (USA)".
    loose = full_forms(meanings["short"], meanings["full"], initials=True).is_null()
    loose &= meanings["full"].str.count_matches(" ") > 1
    stray = pl.col("frequency") > _USES_A_CHANCE_MATCH * pl.col("count")
    # Without tags a word is in lower case, and only its statements tell MRI from "who".
    meanings = meanings.filter(~(stray & (loose & (pl.col("count") == 1) | ~capitals)))

    found = _weigh_meanings(meanings).join(shorts, on="short")
    found = found.with_columns(word=pl.when(capitals).then(pl.col("short").str.to_lowercase()))
    found = found.join(uses, on="word", how="left")
    ordinary = 4 * pl.col("frequency_right").fill_null(0) > pl.col("frequency")
    # AD is nearly always a date, which no text explains, so a few statements do not speak for all of its uses.
    unexplained = pl.col("frequency") > _USES_A_STATEMENT * pl.col("count").sum().over("other")
    doubtful = (pl.col("short").str.len_chars() < 3) | (pl.col("count") == 1) & pl.col("id").is_null()
    ambiguous = pl.col("ambiguous") | ordinary | unexplained & doubtful
    return found.select("id", "other", "full", "count", kind=pl.lit("abbreviation"), ambiguous=ambiguous)


def _weigh_meanings(meanings: pl.DataFrame) -> pl.DataFrame:
    """Drop each `short` form's stray meanings, and mark the rest `ambiguous` unless they are wordings of one."""
    from lexweave.similarity.spelling import same_wording

    count = pl.col("count")
    usual = meanings.select(pl.col("key").sort_by(count, "key").last().over("short")).to_series()
    meanings = meanings.with_columns(rival=~same_wording(meanings["key"], usual))
    rival, total = pl.col("rival"), count.sum().over("short")
    meanings = meanings.with_columns(ambiguous=rival | ((count * rival).sum().over("short") >= _RIVAL_SHARE * total))
    return meanings.filter((count > 1) | (count >= _RIVAL_SHARE * total))


def _implied_abbreviations(snapshot: Snapshot) -> pl.DataFrame:
    """Words whose letters fit one that is "also called" so, or that is among their nearest: TV, television."""
    from lexweave.similarity.abbreviations import full_forms, looks_short
    from lexweave.similarity.spelling import squeezed

    words = lexicon_of(snapshot).words
    shorts = words.filter("known").filter(looks_short(pl.col("word")))["id"]
    aliases = snapshot.table("thesaurus/statements").filter(kind="alias")
    near = snapshot.rows("thesaurus/similar", shorts).select("id", "other", rank=pl.int_range(pl.len()).over("id"))
    sides = [aliases.select("id", "other", rank=0), aliases.select(id="other", other="id", rank=0), near]
    pairs = pl.concat(sides, how="vertical_relaxed").filter(pl.col("id").is_in(shorts.implode()), pl.col("rank") < 3)
    short, full = words["word"].gather(pairs["id"]), words["word"].gather(pairs["other"])
    fits = (full_forms(short, full, initials=True) == full) | (full_forms(short, full) == full) & (pairs["rank"] == 0)
    pairs = pairs.select(id="other", other="id", full=full).filter(fits, ~looks_short(pl.col("full")))
    return pairs.with_columns(key=squeezed(pl.col("full")))
