"""Whether a word deserves an entry, wherever it belongs."""

import polars as pl

from lexweave.corpus.shard import kept_shard
from lexweave.extraction.lexicon import lexicon_of
from lexweave.proposals.lemmas import Lemmas, corpus_words, numbered
from lexweave.similarity.spelling import squeezed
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
_AFFIX_SHARE = 1 / 1000  # of the corpus's lemmas: an affix that derives so many from others is regular


def judge(snapshot: Snapshot, words: pl.DataFrame, lemmas: Lemmas | None) -> pl.DataFrame:
    """Rows of `corpus_words`, with `worth` and `flags`. Without `lemmas` they are judged as terms of a thesaurus."""
    words = _with_traits(snapshot, words)
    word, alone = pl.col("word"), pl.col("alone")
    symbol = word.str.contains(r"\p{Lu}[\p{Lu}\d]|\p{Ll}\p{Lu}") & ~pl.col("abbreviates")
    capitals = word.str.contains(r"^\p{Lu}") & (~pl.col("compound") | word.str.contains(r" \p{Lu}\p{Ll}"))
    tests = {
        NAME: (pl.col("pos") == "PROPN") & ~pl.col("abbreviates")
        | symbol & (pl.col("established") < 0.9)
        | capitals & _nouns_are_small(snapshot) & ~pl.col("abbreviates") & (pl.col("written") == word),
        ODD: ~word.str.contains(r"^\p{L}[\p{L}\p{M}\d '’-]+[\p{L}\p{M}\d]$") & ~pl.col("abbreviates"),
        MISSPELLING: pl.col("misspelt"),
        MISTAGGED: pl.col("frequency") < 0.25 * pl.col("spelled so"),
        FRAGMENT: (alone < 0.2 * pl.col("frequency")) | (pl.col("bound") > 0.6),
        FORMULA: (pl.col("formulaic") > 0.6) & (pl.col("established") < 0.9),
        TRANSPARENT: pl.col("compound") & (pl.col("established") < 0.5),
    }
    if lemmas is not None:
        for flag, test in _against_lemmas(words, lemmas).items():
            tests[flag] = tests.get(flag, pl.lit(False)) | test
    flags = pl.concat_list(pl.when(test).then(pl.lit(flag)) for flag, test in tests.items()).list.drop_nulls()
    merit = pl.when("compound").then("established").otherwise(0.7 + 0.3 * pl.col("established"))
    spread = 1 - 0.6 / pl.col("documents").clip(1) * (snapshot.facts("repeats")["documents"] > 20)
    words = words.with_columns(flags=flags, word="written")
    return words.with_columns(worth=(merit * spread * FLAGGED ** pl.col("flags").list.len()).round(3))


def _nouns_are_small(snapshot: Snapshot) -> bool:
    nouns = corpus_words(snapshot).filter(pos="NOUN")
    return bool(2 * (nouns["word"] == nouns["key"]).sum() > nouns.height)


def _with_traits(snapshot: Snapshot, words: pl.DataFrame) -> pl.DataFrame:
    vocabulary, kind, count = lexicon_of(snapshot).words, pl.col("kind"), pl.col("count")
    said = snapshot.table("thesaurus/statements", lambda rows: rows.select("id", "other", "kind"))
    said = pl.concat([said, said.filter(kind == "alias").with_columns(id="other", other="id")])
    said = said.group_by("id").agg(
        defined=(kind == "definition").sum(), renamed=(kind == "alias").sum(), example=(kind == "hypernym").sum()
    )
    contexts = snapshot.table(
        "thesaurus/contexts", lambda t: t.filter(pl.col("slot").is_in(["left", "right", "topic"]))
    )
    filler, topic = vocabulary["pos"].gather(contexts["other"]), pl.col("slot") == "topic"
    contexts = contexts.with_columns(
        nominal=filler.is_in(["NOUN", "PROPN", "ADJ", "X"]), grading=filler.is_in(["ADV", "AUX"])
    )
    around = contexts.group_by("id").agg(
        bound=(count * (~topic & pl.col("nominal"))).max(),
        formulaic=(count * topic).top_k(3).sum() / 3,
        graded=(count * ((pl.col("slot") == "left") & pl.col("grading"))).sum(),
    )
    variants = all_variants(snapshot)
    short = variants.filter(kind="abbreviation")

    simple = vocabulary.filter(~pl.col("compound"), pl.col("frequency") > 1).join(around, on="id", how="left")
    small = pl.col("word") == pl.col("word").str.to_lowercase()
    parts = simple.group_by(part=pl.col("word").str.to_lowercase()).agg(
        pl.col("frequency").sum().alias("spelled so"),
        small=(pl.col("frequency") * small).sum(),
        eponym=(pl.col("frequency") * (pl.col("pos") == "PROPN")).sum() / pl.col("frequency").sum(),
        gradable=(pl.col("graded") * (pl.col("pos") == "ADJ")).sum() / pl.col("alone").sum().clip(1, 6000),
    )
    front = parts.rename({"spelled so": "front uses"})
    shards = range(len(snapshot.manifest.shards))
    titles = pl.concat(kept_shard(snapshot, number).documents["title"] for number in shards).str.to_lowercase()
    words = (
        words.join(said, on="id", how="left", maintain_order="left")
        .join(around, on="id", how="left", maintain_order="left")
        .join(parts.select("spelled so", key="part"), on="key", how="left", maintain_order="left")
        .with_columns(part=pl.col("key").str.extract(r"^([^ '’]*)"))
        .join(front, on="part", how="left", maintain_order="left")
        .with_columns(pl.col("defined", "renamed", "example", "bound", "formulaic", "gradable", "eponym").fill_null(0))
        .with_columns(
            pl.col("spelled so", "front uses", "small").fill_null(0),
            pl.col("bound", "formulaic") / pl.col("alone").clip(3, 1500),
            titled=pl.col("key").is_in(titles.implode()),
            abbreviated=pl.col("id").is_in(short["id"].implode()),
            abbreviates=pl.col("id").is_in(short["other"].implode()),
            misspelt=pl.col("id").is_in(variants.filter(kind="misspelling")["other"].implode()),
        )
    )
    word = pl.col("word")
    # Tables and headings capitalise words that running text does not.
    lowered = word.str.contains(r"^\p{Lu}\P{Lu}+$") & (pl.col("pos") != "PROPN") & (pl.col("eponym") < 0.3)
    lowered &= _nouns_are_small(snapshot) & (pl.col("small") > 0)
    return words.with_columns(written=pl.when(lowered).then("key").otherwise(word), established=_established())


def _established() -> pl.Expr:
    """From 0 to 1: how far the corpus treats a phrase as the name of one thing, rather than as a description."""
    frequency = pl.col("frequency")
    odds = (
        1.2 * (pl.col("defined") > 0)
        + 0.8 * pl.col("defined").log1p()
        + 1.2 * (pl.col("renamed") > 0)
        + 1.5 * pl.col("abbreviated")
        + 2.0 * pl.col("titled")
        + 3.0 * (pl.col("example") / frequency).clip(0, 0.2).sqrt()
        + 0.5 * (frequency / pl.max_horizontal("front uses", frequency)).log()
        - 6.0 * pl.col("gradable").clip(0, 0.3).sqrt()
        - 1.0 * (pl.col("stem") != pl.col("key"))
        + 0.3
    )
    return 1 / (1 + (-odds).exp())


def _against_lemmas(words: pl.DataFrame, lemmas: Lemmas) -> dict[str, pl.Expr]:
    key, keys = pl.col("key"), lemmas.table["key"]
    forms = lemmas.wordnet.tables.entries["forms"].explode().drop_nulls().str.to_lowercase()
    plain = lemmas.table.select(squeezed(key)).to_series().implode()
    variants = numbered(lemmas.snapshot, all_variants(lemmas.snapshot)).filter(pl.col("kind") != "abbreviation")
    variants = pl.concat([variants, variants.with_columns(number="other", other="number")])
    respelt = variants.filter(lemmas.voters[variants["other"].to_numpy()] >= 0)["number"]
    joined = lemmas.endings.filter(pl.col("two lemmas"), pl.col("front", "ending").str.len_chars().pipe(_all_long))
    compound = key.str.contains("-") | pl.col("number").is_in(joined["number"].implode())
    elsewhere, derived = key.is_in(keys.implode()), key.is_in(_regular(words["key"], lemmas).implode())
    return {
        MISTAGGED: elsewhere,
        RESPELLING: ~elsewhere & (squeezed(key).is_in(plain) | pl.col("number").is_in(respelt.implode())),
        DERIVATION: ~elsewhere & (key.is_in(forms.implode()) | derived),
        TRANSPARENT: compound & ~pl.col("compound") & (pl.col("established") < 0.7),
    }


def _all_long(lengths: pl.Expr) -> pl.Expr:
    return pl.all_horizontal(lengths >= 4)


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
