"""The words whose senses are best told apart."""

import numpy as np
import polars as pl

from lexweave.extraction.lookup import words_by_id
from lexweave.similarity.space import read_space
from lexweave.store.snapshot import Snapshot


def clearest_ambiguous(snapshot: Snapshot, limit: int) -> pl.DataFrame:
    """Rows of the vocabulary: the simple nouns whose first two senses are sure, common, and about different things."""
    columns, several = ("id", "sense", "share", "confidence"), pl.col("id").is_duplicated()
    # These are the senses that have models, in the same order.
    senses = snapshot.table("senses/senses", lambda rows: rows.select(columns).filter(several))
    second, vectors = np.flatnonzero(senses["sense"] == 2), snapshot.array("senses/vectors")
    sure, share = senses["confidence"].to_numpy(), senses["share"].to_numpy()
    merit = np.minimum(sure[second - 1], sure[second]) * np.minimum(share[second], 25.0)
    best = np.argsort(-merit, kind="stable")[: 100 * limit]
    cosines = (read_space(vectors[second[best] - 1]) * read_space(vectors[second[best]])).sum(axis=1)
    order = best[np.argsort(-merit[best] * (0.7 - cosines), kind="stable")]
    return words_by_id(snapshot, senses["id"][second[order]]).filter(~pl.col("compound"), pos="NOUN").head(limit)
