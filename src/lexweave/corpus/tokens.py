"""A run of documents as tagged tokens: what a tagger makes and a shard stores."""

from dataclasses import dataclass

import numpy as np
import polars as pl

TYPE_SCHEMA = pl.Schema({"form": pl.String, "lemma": pl.String, "tag": pl.UInt8, "before": pl.UInt8})


@dataclass(frozen=True)
class Tokens:
    """Every token is the id of its type, so that work on strings is done once a type.

    The text is not kept apart: forms and `before` give it back, with each run of white space as one space.
    """

    types: pl.DataFrame  # TYPE_SCHEMA, rows distinct; `before` is OPENING for exactly the first token of a sentence
    ids: np.ndarray  # int32, a row of `types` for each token
    sentences: np.ndarray  # int32, the first token of each sentence, and then the number of tokens
    documents: np.ndarray  # int32, the first sentence of each document (which may have none), and then their number
    pages: np.ndarray | None = None  # int32, the page on which each sentence starts, or 0
    heads: np.ndarray | None = None  # int16 a token, as in `Tagged`
    dependencies: np.ndarray | None = None  # uint8 a token, as in `Tagged`


def distinct_rows(rows: pl.DataFrame) -> tuple[pl.DataFrame, np.ndarray]:
    """The distinct rows in order of appearance, and which of them each row is. Rows are told apart by 64-bit hashes.

    >>> types, ids = distinct_rows(pl.DataFrame({"form": ["a", None, "a", "b"]}))
    >>> types["form"].to_list(), ids.tolist()
    (['a', None, 'b'], [0, 1, 0, 2])
    """
    hashes = rows.hash_rows().to_frame("hash").with_row_index()
    firsts = hashes.select(pl.col("index").first().over("hash")).to_series().to_numpy()
    new = firsts == np.arange(len(firsts))
    return rows.filter(new), (np.cumsum(new, dtype=np.int32) - 1)[firsts]
