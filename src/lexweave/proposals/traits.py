"""How the corpus treats a word: whether it defines it, always writes it in one phrase, or capitalises it."""

import polars as pl

from lexweave.corpus.shard import kept_shard
from lexweave.extraction.lexicon import lexicon_of
from lexweave.proposals.lemmas import corpus_words, usual_words
from lexweave.similarity.variants import all_variants
from lexweave.store.snapshot import Snapshot


def nouns_are_small(snapshot: Snapshot) -> bool:
    """False in a language that capitalises its nouns."""
    nouns = corpus_words(snapshot).filter(pos="NOUN")
    return bool(2 * (nouns["word"] == nouns["key"]).sum() > nouns.height)


def base_forms(snapshot: Snapshot, keys: pl.Series) -> pl.Series:
    """Phrases with each word as its usual lemma, so that *birds of prey* meets *bird of prey*."""
    tokens = keys.str.split(" ").to_frame("spelling").with_row_index().explode("spelling")
    forms = usual_words(snapshot, tokens["spelling"])
    forms = forms.with_columns(base=lexicon_of(snapshot).words["word"].gather(forms["id"]).str.to_lowercase())
    tokens = tokens.join(forms, on="spelling", how="left", maintain_order="left")
    bases = tokens.group_by("index", maintain_order=True).agg(pl.coalesce("base", "spelling").str.join(" "))["base"]
    return bases.zip_with(keys.str.contains(" "), keys)


def with_traits(snapshot: Snapshot, words: pl.DataFrame) -> pl.DataFrame:
    """Rows of `corpus_words` with more columns.

    `established` is from 0 to 1, and `written` is the spelling for an entry, and `base` has no inflection.
    `bound` is the share of its uses next to
    one and the same noun or adjective, and `formulaic` among the same three words. `spelled so` counts its spelling
    under all tags. It may be `abbreviated`, be one that `abbreviates`, or be `misspelt`.
    """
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
        nominal=filler.is_in(["NOUN", "PROPN", "X"]) | (filler == "ADJ") & (contexts["slot"] == "left"),
        grading=filler.is_in(["ADV", "AUX"]),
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
        adjective=(pl.col("frequency") * (small & (pl.col("pos") == "ADJ"))).sum(),
        gradable=(pl.col("graded") * (pl.col("pos") == "ADJ")).sum() / pl.col("alone").sum().clip(1, 6000),
    )
    front = parts.rename({"spelled so": "front uses"})
    forms = snapshot.table("words/spellings", lambda rows: rows.filter(count > 2))
    forms = forms.filter(vocabulary["pos"].gather(forms["id"]) == "ADJ")
    forms = forms.join(parts, left_on="spelling", right_on="part", how="left")
    # "Longest" in "longest river". Where nouns have capitals, every adjective before one is inflected.
    graded = forms.filter(count > 2 * pl.col("spelled so").fill_null(0), pl.lit(nouns_are_small(snapshot)))["spelling"]
    shards = range(len(snapshot.manifest.shards))
    titles = pl.concat(kept_shard(snapshot, number).documents["title"] for number in shards).str.to_lowercase()
    words = (
        words.join(said, on="id", how="left", maintain_order="left")
        .join(around, on="id", how="left", maintain_order="left")
        .join(parts.select("spelled so", key="part"), on="key", how="left", maintain_order="left")
        .with_columns(part=pl.col("key").str.extract(r"^([^ '’]*)"))
        .with_columns(comparing=pl.col("part").is_in(graded.implode()))
        .join(front, on="part", how="left", maintain_order="left")
        .with_columns(pl.col("defined", "renamed", "example", "bound", "formulaic", "gradable").fill_null(0))
        .with_columns(
            pl.col("spelled so", "front uses", "small", "adjective").fill_null(0),
            pl.col("bound", "formulaic") / (pl.col("alone").clip(0, 1500) + 6),
            titled=pl.col("key").is_in(titles.implode()),
            abbreviated=pl.col("id").is_in(short["id"].implode()),
            abbreviates=pl.col("id").is_in(short["other"].implode()),
            misspelt=pl.col("id").is_in(variants.filter(kind="misspelling")["other"].implode()),
        )
    )
    word = pl.col("word")
    # Tables and headings capitalise words that running text does not.
    lowered = word.str.contains(r"^\p{Lu}\P{Lu}+$") & (pl.col("pos") != "PROPN")
    lowered &= nouns_are_small(snapshot) & (
        10 * pl.when("compound").then("adjective").otherwise("small") > pl.col("front uses")
    )
    words = words.with_columns(base=base_forms(snapshot, words["key"]))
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
        - 4.0 * pl.col("comparing")
        - 1.0 * (pl.col("stem") != pl.col("key"))
        + 0.3
    )
    return 1 / (1 + (-odds).exp())
