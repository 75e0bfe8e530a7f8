"""Senses against a wordnet's, and curvature against its polysemy: Dorow (2006), 5.2, 5.4 and 6.5."""

from collections.abc import Sequence

import polars as pl

from lexweave.errors import TooLittleEvidenceError
from lexweave.evaluation.similar import percent
from lexweave.extraction.lexicon import lexicon_of
from lexweave.store.snapshot import Snapshot
from lexweave.wordnet import Wordnet
from lexweave.wordnet.matching import match_senses

_MEASURES = "polysemy", "frequency", "degree", "curvature"
_FEWEST_WORDS = 3


def score_senses(
    wordnet: Wordnet, words: pl.DataFrame, senses: pl.DataFrame, similarities: Sequence[float]
) -> pl.DataFrame:
    """Figures on the test `words` (`word, pos`), for each least `similarity` at which a sense matches a synset.

    `precision` is the share of a word's senses that match, averaged over the `covered` words; two senses on one synset
    count once, but for `relaxed_precision` each counts. `recall` is the share of a word's synsets that are matched,
    averaged over all words. `split_words` have matches in two lexicographer files or more.
    """
    words = words.select("word", "pos", synsets=_polysemy(wordnet, words))
    found = senses.select(pl.col("word").str.to_lowercase(), "pos", "members").join(
        words, on=["word", "pos"], how="semi"
    )
    found = found.hstack(match_senses(wordnet, found))
    found = found.with_columns(file=wordnet.tables.synsets["lexfile"].gather(found["synset"]))
    return pl.concat(_figures(words, found, similarity) for similarity in similarities)


def _figures(words: pl.DataFrame, found: pl.DataFrame, similarity: float) -> pl.DataFrame:
    right, shown = pl.col("resemblance") >= similarity, pl.col("shown")
    counts = found.group_by("word", "pos").agg(
        shown=pl.len(),
        matches=right.sum(),
        distinct=pl.col("synset").filter(right).n_unique(),
        files=pl.col("file").filter(right).drop_nulls().n_unique(),
    )
    figures = words.join(counts, on=["word", "pos"], how="left", maintain_order="left").select(
        similarity=pl.lit(float(similarity)),
        words=pl.len(),
        covered=percent(shown.count() / pl.len()),
        senses_per_word=shown.mean().round(2).fill_null(0),
        precision=percent((pl.col("distinct") / shown).mean()).fill_null(0),
        recall=percent((pl.col("distinct") / pl.col("synsets")).sum() / pl.len()),
        relaxed_precision=percent((pl.col("matches") / shown).mean()).fill_null(0),
        split_words=(pl.col("files") > 1).sum(),
    )
    figures.insert_column(6, _f_score("precision").alias("f"))
    return figures.insert_column(8, _f_score("relaxed_precision").alias("relaxed_f"))


def _f_score(precision: str) -> pl.Expr:
    return (2 * pl.col(precision) * pl.col("recall") / (pl.col(precision) + pl.col("recall"))).fill_nan(0).round(1)


def polysemy_correlations(snapshot: Snapshot, wordnet: Wordnet, pos: str) -> pl.DataFrame:
    """Spearman's correlation of every two `_MEASURES`, over the words that have a curvature and are in the wordnet."""
    nodes = snapshot.table("links/nodes").drop_nulls("curvature")
    words = lexicon_of(snapshot).words[nodes["id"]].select("word", pl.col("pos").cast(pl.String), "frequency")
    words = words.hstack(nodes).filter(pos=pos)
    words = words.with_columns(polysemy=_polysemy(wordnet, words)).drop_nulls("polysemy")
    if words.height < _FEWEST_WORDS:
        raise TooLittleEvidenceError(
            f"Only {words.height} {pos} words are both in the list graph and in the wordnet. Add more text."
        )
    return pl.concat(
        words.select(
            measure=pl.lit(measure),
            words=pl.len(),
            **{other: pl.corr(measure, other, method="spearman").fill_nan(None).round(3) for other in _MEASURES},
        )
        for measure in _MEASURES
    )


def _polysemy(wordnet: Wordnet, words: pl.DataFrame) -> pl.Series:
    """Each word's number of synsets, or null."""
    numbers = pl.Series(wordnet.word_numbers(words["word"], words["pos"])).replace(-1, None)
    return wordnet.words["synsets"].list.len().gather(numbers)
