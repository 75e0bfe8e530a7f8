"""Between sparse matrices of members and the tables that are kept of them."""

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from lexweave.corpus.shard import offsets
from lexweave.extraction.lookup import as_lists
from lexweave.graph.discovery import Senses
from lexweave.graph.tally import prune, sparse

MEMBERS = 25  # kept for a sense


def as_matrix(classes: pl.DataFrame, values: str, width: int) -> csr_array:
    """Classes × words, from the lists `members` and `values`."""
    starts = offsets(classes["members"].list.len().to_numpy())
    flat = (classes[column].explode().drop_nulls().to_numpy(writable=True) for column in (values, "members"))
    return sparse(next(flat), next(flat), starts, width).sorted_indices()


def sense_frame(found: Senses, **columns: np.ndarray | pl.Series) -> pl.DataFrame:
    """`id, sense, members, strength` and the given columns, each word's strongest sense first."""
    best = prune(found.members, MEMBERS)
    rows = pl.DataFrame(
        {
            "id": found.node.astype(np.int32),
            "members": as_lists(best.indices, best.indptr),
            "strength": found.strength.astype(np.float64),
            **columns,
        }
    )
    rows = rows.filter(pl.col("members").list.len() > 0).sort("id", -pl.col("strength"), maintain_order=True)
    return rows.select("id", pl.int_range(1, pl.len() + 1, dtype=pl.Int32).over("id").alias("sense"), pl.exclude("id"))
