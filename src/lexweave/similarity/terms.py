"""The words and noun phrases that mark a corpus, by keyness against general language or another corpus."""

from collections.abc import Iterable
from functools import partial

import numpy as np
import polars as pl

from lexweave.corpus.shard import kept_shard
from lexweave.corpus.tags import ADJ, DET
from lexweave.errors import UsageError
from lexweave.extraction.lexicon import lexicon_of
from lexweave.extraction.lookup import words_by_id
from lexweave.extraction.vocabulary import fold
from lexweave.progress import progress
from lexweave.similarity.slots import TOPIC
from lexweave.similarity.variants import all_variants
from lexweave.store.snapshot import Snapshot

TERM_POS = ("NOUN", "PROPN", "X")
_SMOOTHING = 1e-6  # added to a rate in the reference, so that a word which it lacks is not infinitely key
_LEAST_KEYNESS = 2.0
_FIXED_WORDS = 5
_IDEAL_LENGTH, _TOKENS_A_POINT = 18, 15
_ARTICLES = 2  # the commonest determiners; the others point at something, as in "this disorder is"
_IN_TITLE = 1.5


def all_terms(snapshot: Snapshot, reference: Snapshot | None = None) -> pl.DataFrame:
    """Every known word that is at least twice as frequent as in the reference, the most telling first.

    The columns are `id, pos, frequency, documents, keyness, score`. `keyness` is the ratio of the two rates. `score`
    is log2(keyness) · ln(1 + n), where n counts occurrences outside longer compounds, damped where they crowd into
    few documents or into a fixed formula. Nouns and names, whose `pos` is in `TERM_POS`, are what people call terms.
    A word is left out if a variant of it ranks higher. Without a `reference` project, general language is wordfreq's.
    """
    if reference is not None and reference.settings.lang != snapshot.settings.lang:
        raise UsageError(
            f"The reference is in {reference.settings.lang!r} and the project in {snapshot.settings.lang!r}. "
            "Give a reference in the same language."
        )
    return snapshot.cached("terms", reference and reference.version, partial(_rank, snapshot, reference)).collect()


def best_definitions(snapshot: Snapshot, ids: Iterable[int]) -> pl.DataFrame:
    """A hit for each word that some sentence defines.

    The best sentence gives the word its usual class, is of middling length, and is from a document named after it.
    """
    stated = snapshot.rows("thesaurus/statements", ids).filter(pl.col("kind").is_in(["definition", "hypernym"]))
    misfit = (pl.col("length").cast(pl.Int32) - _IDEAL_LENGTH).abs() / _TOKENS_A_POINT
    stated = stated.with_columns(merit=pl.len().over("id", "other").log1p() - misfit).filter(kind="definition")
    stated = pl.concat([stated.clear(), *(_in_context(snapshot, part) for part in stated.partition_by("shard"))])
    return stated.sort("merit", descending=True, maintain_order=True).unique("id", keep="first", maintain_order=True)


def _in_context(snapshot: Snapshot, hits: pl.DataFrame) -> pl.DataFrame:
    """One shard's hits that speak of the word in general: "the earliest symptom is" and a question define none."""
    shard, starts = kept_shard(snapshot, hits["shard"][0]), hits["start"].to_numpy()
    sentences, before = shard.sentence_of(starts), shard.types[shard.ids_at(np.maximum(starts - 1, 0))]
    articles = snapshot.table("words/words", lambda words: words.head(1000).filter(pos="DET").head(_ARTICLES))["word"]
    narrowed = (before["tag"] == ADJ) | (before["tag"] == DET) & ~before["lemma"].is_in(articles.implode())
    titles = shard.documents["title"].gather(shard.document_of(sentences)).str.to_lowercase()
    named = pl.lit(titles).str.starts_with(fold(pl.lit(words_by_id(snapshot, hits["id"])["word"]))).fill_null(False)
    hits = hits.with_columns(pl.col("merit") + _IN_TITLE * named)
    marks, ends = shard.types["form"].str.contains("[?？؟]").to_numpy(), shard.sentences[sentences + 1]
    asks = marks[shard.ids_at(ends - 1)] | marks[shard.ids_at(ends - 2)]  # a quotation mark may follow
    return hits.filter(~narrowed | pl.Series(starts == shard.sentences[sentences]), ~asks)


def _rank(snapshot: Snapshot, reference: Snapshot | None) -> pl.DataFrame:
    variants = all_variants(snapshot).filter(~pl.col("ambiguous"))
    with progress("Finding terms", None, "stage"):
        words = lexicon_of(snapshot).words.with_columns(key=fold(pl.col("word")))
        size, frequency = snapshot.facts("words")["words"], pl.col("frequency")
        known = words.filter("known", pl.col("word").str.contains(r"\p{L}.*[\p{L}\d]"))
        expected = _general_rates(snapshot, words, known) if reference is None else _rates_in(reference, known)
        known = known.with_columns(keyness=frequency.sum().over("key") / size / (expected + _SMOOTHING))
        # In a corpus of a few long documents, their number says little about a word's spread.
        room = max(1.0, size / snapshot.facts("repeats")["documents"] / 1000)
        spread = pl.min_horizontal("alone", room * pl.col("documents") * pl.col("alone") / frequency)
        support = (pl.col("alone") * spread).sqrt().log1p() * (pl.col("alone") / frequency) ** 0.25
        support *= 1 - _formulaic(snapshot, known)
        terms = (
            known.with_columns(support=support)
            .filter(pl.col("keyness") >= _LEAST_KEYNESS)
            .with_columns(score=pl.col("keyness").log(2) * pl.col("support"))
        )
        terms = _below_longer(terms).sort("score", "id", descending=[True, False])
        terms = terms.join(_false_names(snapshot, words, terms), on="id", how="anti", maintain_order="left")
        terms = terms.filter(pl.struct("key", pl.col("pos").is_in(TERM_POS)).is_first_distinct())
        rank = terms.select("id").with_row_index("rank")
        pairs = variants.join(rank, on="id").join(rank, left_on="other", right_on="id")
        lower = pairs.select(id=pl.when(pl.col("rank") < pl.col("rank_right")).then("other").otherwise("id"))
        terms = terms.join(lower, on="id", how="anti", maintain_order="left")
        return terms.select("id", pl.col("pos").cast(pl.String), "frequency", "documents", "keyness", "score")


def _false_names(snapshot: Snapshot, words: pl.DataFrame, terms: pl.DataFrame) -> pl.DataFrame:
    """Names that are only a form of a commoner noun with a capital, such as "Seizures" in a heading."""
    forms = snapshot.table("words/spellings").join(words.filter(pos="NOUN").select("id", noun="frequency"), on="id")
    names = terms.filter(pos="PROPN").join(forms.drop("id"), left_on="key", right_on="spelling")
    return names.filter(pl.col("noun") > pl.col("frequency")).select("id")


def _formulaic(snapshot: Snapshot, known: pl.DataFrame) -> pl.Series:
    """From 0 to 0.8: how far each word always has the same words around it, as in a template or a page's footer."""
    from lexweave.similarity.counts import ENOUGH_TOPIC

    around = snapshot.table("thesaurus/contexts", lambda rows: rows.filter(slot=TOPIC).select("id", "count"))
    usual = around.group_by("id").agg(usual=pl.col("count").top_k(_FIXED_WORDS).sum() / _FIXED_WORDS)
    share = pl.col("usual").fill_null(0) / pl.col("alone").clip(1, ENOUGH_TOPIC)
    return known.join(usual, on="id", how="left", maintain_order="left").select((share**2).clip(0, 0.8)).to_series()


def _rates_in(reference: Snapshot, known: pl.DataFrame) -> pl.Series:
    counts = lexicon_of(reference).words.group_by(key=fold(pl.col("word"))).agg(count=pl.col("frequency").sum())
    found = known.join(counts, on="key", how="left", maintain_order="left")["count"]
    return (found.fill_null(0) + 0.5) / int(reference.facts("words")["words"])


def _general_rates(snapshot: Snapshot, words: pl.DataFrame, known: pl.DataFrame) -> pl.Series:
    """How often general language has each known word.

    wordfreq lists single forms alone. A form is taken to be as overused as its letters are in this corpus, and a
    phrase as overused as its most typical part, times the square root of its other parts.
    """
    from wordfreq import available_languages, get_frequency_dict

    lang, size = snapshot.settings.lang, snapshot.facts("words")["words"]
    if lang not in available_languages():
        raise UsageError(f"There are no general word frequencies for {lang!r}. Give another project with --reference.")
    listed, count = get_frequency_dict(lang), pl.col("count")
    general = pl.DataFrame({"part": list(listed), "rate": list(listed.values())})
    forms = snapshot.table("words/spellings").filter(count > 0)
    forms = forms.with_columns(part=pl.col("spelling").str.replace_all("ß", "ss").str.extract_all(r"\w[\w']*"))
    simple = forms.filter(~words["compound"].gather(forms["id"])).explode("part")
    parts = simple.group_by("part").agg(count.sum()).join(general, on="part", how="left")
    # wordfreq pools numbers, so it says nothing of a part such as 1970s.
    parts = parts.filter(~pl.col("part").str.contains(r"^\d")).select(
        "part", overuse=(count / size / (pl.col("rate").fill_null(0) + _SMOOTHING / 100)).log()
    )
    overuse = pl.col("overuse").fill_null(0)
    forms = forms.join(known, on="id", how="semi").explode("part").join(parts, on="part", how="left")
    forms = forms.group_by("id", "spelling").agg(
        count.first(), overuse=overuse.max() + (overuse.clip(0).sort().sum() - overuse.clip(0).max()) / 2
    )
    rates = forms.sort("spelling").group_by("id").agg(rate=(count / size / overuse.exp()).sum())
    rates = known.join(rates, on="id", how="left", maintain_order="left")
    return rates.select(pl.col("rate").sum().over("key")).to_series()


def _below_longer(terms: pl.DataFrame) -> pl.DataFrame:
    """Lower each term's score to just under that of a longer term which holds most of its occurrences."""
    tokens, start, length = pl.col("tokens"), pl.col("start"), pl.col("length")
    longer = terms.filter("compound").select(outer="id", held="frequency", tokens=pl.col("key").str.split(" "))
    longer = longer.with_columns(start=pl.int_ranges(tokens.list.len())).explode("start")
    longer = longer.with_columns(length=pl.int_ranges(1, tokens.list.len() - start + 1)).explode("length")
    nested = longer.join(terms, left_on=tokens.list.slice(start, length).list.join(" "), right_on="key")
    nested = nested.filter(length < tokens.list.len(), 2 * pl.col("held") > pl.col("frequency"))
    for size in nested.select(tokens.list.len().unique().sort(descending=True)).to_series():
        outer = nested.filter(tokens.list.len() == size).select("id", "outer")
        caps = outer.join(terms.select(outer="id", cap=0.99 * pl.col("score")), on="outer")
        terms = terms.join(caps.group_by("id").agg(pl.col("cap").min()), on="id", how="left")
        terms = terms.with_columns(score=pl.min_horizontal("score", "cap")).drop("cap")
    return terms
