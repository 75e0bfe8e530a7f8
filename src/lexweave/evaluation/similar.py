"""How often a wordnet confirms the first similar words."""

from collections.abc import Callable

import numpy as np
import polars as pl

from lexweave.extraction.lexicon import lexicon_of
from lexweave.extraction.lookup import with_words
from lexweave.extraction.vocabulary import fold
from lexweave.progress import progress
from lexweave.similarity.methods import Method
from lexweave.store.snapshot import Snapshot
from lexweave.tasks import blocks
from lexweave.wordnet import Wordnet
from lexweave.wordnet.pairs import pair_relations

CLASSES = ("NOUN", "ADJ", "VERB")
_DEPTH, _NEIGHBOURS, _BLOCK = 5, 100, 500


def choose_words(snapshot: Snapshot, wordnet: Wordnet, listed: pl.DataFrame | None, sample: int) -> pl.DataFrame:
    """The words to test that the wordnet has, as `word, pos, id`; `id` is null for one that the thesaurus lacks.

    They are the `listed` ones (`word, pos`), in each of the wordnet's parts of speech where `pos` is null. Or else
    they are a fixed sample of the known words, up to `sample` for each part of speech.
    """
    known = lexicon_of(snapshot).words.filter("known").select("id", word=fold(pl.col("word")), tag=pl.col("pos"))
    known = known.with_columns(pl.col("tag").cast(pl.String))
    asked = known.select("word", pos=pl.col("tag").replace("X", None)) if listed is None else listed
    words = asked.select(fold(pl.col("word")), given="pos").join(
        pl.DataFrame({"pos": CLASSES}), how="cross", maintain_order="left_right"
    )
    words = words.filter(pl.col("given").is_null() | (pl.col("given") == pl.col("pos")))
    words = words.select("word", "pos").unique(maintain_order=True)
    words = words.filter(wordnet.word_numbers(words["word"], words["pos"]) >= 0)
    if listed is None:
        words = words[np.random.default_rng(0).permutation(words.height)]
        words = words.filter(pl.int_range(pl.len()).over("pos") < sample)
    words = words.join(known, left_on=["word", "pos"], right_on=["word", "tag"], how="left", maintain_order="left")
    words = words.join(known.filter(tag="X"), on="word", how="left", maintain_order="left")
    return words.select("word", "pos", id=pl.coalesce("id", "id_right"))


def in_blocks(title: str, ids: pl.Series, work: Callable[[list[int]], pl.DataFrame]) -> pl.DataFrame:
    """`work` on the distinct ids, a few at a time, since a method may say much about each."""
    wanted, parts = ids.drop_nulls().unique().sort().to_list(), []
    spans = blocks(len(wanted), _BLOCK) or [(0, 0)]
    with progress(title, len(spans)) as advance:
        for span in spans:
            parts.append(work(wanted[slice(*span)]))
            advance(1)
    return pl.concat(parts)


def with_gold(snapshot: Snapshot, wordnet: Wordnet, words: pl.DataFrame, pairs: pl.DataFrame) -> pl.DataFrame:
    """The pairs (`id, other`) that the wordnet has, in order, with `word`, `pos` and its `gold` relation."""
    pairs = pairs.with_columns(spelled=with_words(snapshot, pairs.select(id="other"))["word"])
    pairs = pairs.join(words, on="id", maintain_order="left")
    return pairs.with_columns(gold=pair_relations(wordnet, pairs["word"], pairs["spelled"], pairs["pos"])).drop_nulls(
        "gold"
    )


def score_similar(snapshot: Snapshot, wordnet: Wordnet, words: pl.DataFrame, method: Method) -> pl.DataFrame:
    """For each part of speech, in percent: `covered`, `related_at_5`, `synonym_at_1` and `surest_tenth`.

    Neighbours that the wordnet lacks are passed over, and a word without any scores 0. The surest tenth is of the
    words whose first neighbour has the highest score.
    """
    place = pl.int_range(pl.len())
    pairs = in_blocks(
        f"Testing {method.name}",
        words["id"],
        lambda ids: method.similar(snapshot, ids).filter(place.over("id") < _NEIGHBOURS),
    )
    gold, synonym = pl.col("gold"), pl.col("synonym")
    firsts = (
        with_gold(snapshot, wordnet, words, pairs)
        .group_by("word", "pos")
        .agg(pl.col("score").first(), related=(gold.head(_DEPTH) != "none").sum(), synonym=gold.first() == "synonym")
    )
    scored = words.join(firsts, on=["word", "pos"], how="left", maintain_order="left")
    scored = scored.sort("score", descending=True, nulls_last=True, maintain_order=True)
    figures = scored.group_by("pos").agg(
        words=pl.len(),
        covered=pl.col("score").count() / pl.len(),
        related_at_5=pl.col("related").sum() / _DEPTH / pl.len(),
        synonym_at_1=synonym.sum() / pl.len(),
        surest_tenth=synonym.fill_null(False).head(pl.len() // 10).mean(),
    )
    figures = figures.sort(pl.col("pos").cast(pl.Enum(CLASSES))).with_columns(percent(pl.col(pl.Float64)))
    return figures.select(pl.lit(method.name).alias("method"), pl.all())


def percent(share: pl.Expr) -> pl.Expr:
    return (share * 100).round(1)
