"""How similarity scores go with people's ratings of word pairs."""

from collections.abc import Sequence

import polars as pl

from lexweave.errors import TooLittleEvidenceError
from lexweave.evaluation.distractors import pair_scores
from lexweave.extraction.lexicon import lexicon_of
from lexweave.extraction.vocabulary import fold
from lexweave.similarity.methods import Method
from lexweave.similarity.space import space_of
from lexweave.store.snapshot import Snapshot

_FEWEST = 3


def _found(snapshot: Snapshot, ratings: pl.DataFrame) -> pl.DataFrame:
    """Each pair that the thesaurus has, as `id, other, rating`: its commonest reading in one part of speech, if any."""
    known = lexicon_of(snapshot).words.filter("known").select("id", "word", tag=pl.col("pos").cast(pl.String))
    forms = snapshot.table("words/spellings").join(known, on="id")
    forms = forms.select("spelling", "id", "tag", inflected=pl.col("spelling") != fold(pl.col("word")))
    pairs = ratings.with_row_index().with_columns(fold(pl.col("word", "other")).str.replace_all("_", " "))
    pairs = pairs.join(forms, left_on="word", right_on="spelling").join(forms, left_on="other", right_on="spelling")
    tag, other_tag = pl.col("tag"), pl.col("tag_right")
    order = pl.sum_horizontal("inflected", "inflected_right"), tag != pl.col("pos"), tag != other_tag
    pairs = pairs.sort("index", *order, pl.max_horizontal("id", "id_right"), "id")
    return pairs.unique("index", keep="first", maintain_order=True).select("id", "rating", other="id_right")


def score_ratings(snapshot: Snapshot, ratings: pl.DataFrame, methods: Sequence[Method]) -> pl.DataFrame:
    """Spearman's and Pearson's correlation over the `pairs` whose words are known; others are `missing`.

    A method has `scored` only pairs that it finds similar. A pair gets the mean of its two directions, and 0 for one
    without a score. The last row, `topic`, is the cosine in the LSA space, which every pair has.
    """
    pairs = _found(snapshot, ratings).filter(pl.col("id") != pl.col("other"))
    if pairs.height < _FEWEST:
        raise TooLittleEvidenceError(
            f"Only {pairs.height} of the {ratings.height} pairs have two words that the thesaurus knows, and "
            f"{_FEWEST} are needed. Add more text, or rate words of this corpus."
        )
    both, scores = pl.concat([pairs, pairs.with_columns(id="other", other="id")]), {}
    for method in methods:
        found = pair_scores(snapshot, method, both).fill_null(0)
        scores[method.name] = (found.head(pairs.height) + found.tail(pairs.height)) / 2
    vectors = [space_of(snapshot)[lexicon_of(snapshot).rows[pairs[side].to_numpy()]] for side in ("id", "other")]
    scores["topic"] = pl.Series((vectors[0] * vectors[1]).sum(axis=1), dtype=pl.Float64)
    return pl.concat(
        pairs.with_columns(score=score).select(
            method=pl.lit(name),
            pairs=pl.len(),
            missing=ratings.height - pairs.height,
            scored=(pl.col("score") != 0).sum(),
            spearman=pl.corr("rating", "score", method="spearman").round(3).fill_nan(None),
            pearson=pl.corr("rating", "score").round(3).fill_nan(None),
        )
        for name, score in scores.items()
    )
