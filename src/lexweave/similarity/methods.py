"""Every method for similar words under its name, with one shape of result."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import polars as pl

from lexweave.errors import UsageError
from lexweave.extraction.lookup import words_by_id
from lexweave.similarity.classic.cooccurrence import cooccurrence_sets
from lexweave.similarity.classic.measures import Cooccurrence
from lexweave.similarity.classic.wordgraph import word_graph
from lexweave.similarity.lookup import as_synonyms, similar_rows
from lexweave.similarity.relations import STEPS
from lexweave.store.snapshot import Snapshot

WALKS = ("t2", "t2-minus-t")
METHODS = ("default", "synonyms", "neighbours", "sentence", "lists", *WALKS)
_SCHEMA = pl.Schema({"id": pl.Int32, "other": pl.Int32, "score": pl.Float64})


@dataclass(frozen=True)
class Method:
    """A way to find similar words. `order` and `measure` belong to the co-occurrence methods.

    - `default` and `synonyms`: the project's two tables
    - `neighbours` and `sentence`: iterated co-occurrences (Biemann, Bordag and Quasthoff 2004)
    - `lists`: neighbours in the list graph, by G² (Dorow 2006, chapter 3)
    - `t2` and `t2-minus-t`: sym(T²) and sym(T² − T) on that graph (chapter 8)
    """

    name: str = "default"
    order: int = 2
    measure: str = "poisson"

    def __post_init__(self) -> None:
        if self.name not in METHODS:
            raise UsageError(f"There is no method {self.name!r}. Choose one of: {', '.join(METHODS)}.")
        Cooccurrence(order=self.order, measure=self.measure)

    def scores(self, snapshot: Snapshot, ids: Sequence[int]) -> pl.DataFrame:
        """All that it says of these words, as `id, other, score`, each word's best first. Other pairs score 0."""
        if self.name in ("default", "synonyms"):
            rows = similar_rows(snapshot, ids)
            rows = rows if self.name == "default" else as_synonyms(rows)
        elif self.name in ("neighbours", "sentence"):
            rows = cooccurrence_sets(snapshot, ids, Cooccurrence(self.name, self.order, self.measure))
            rows = rows.with_columns(score=self.measure.replace("-", "_"))
        else:
            rows = pl.concat([_SCHEMA.to_frame(), *(self._on_graph(snapshot, word) for word in ids)])
        return rows.select(_SCHEMA.names()).cast(_SCHEMA)

    def _on_graph(self, snapshot: Snapshot, word: int) -> pl.DataFrame:
        graph = word_graph(snapshot)
        if self.name == "lists":
            at = graph.links(np.array([word]))[0]
            others, scores = graph.others[at], graph.weights[at]
        else:
            others, scores = graph.two_steps(word, minus_one=self.name == "t2-minus-t")
        order = np.lexsort((others, -scores))
        return pl.DataFrame([np.full(len(order), word), others[order], scores[order]], schema=_SCHEMA, orient="col")

    def similar(self, snapshot: Snapshot, ids: Sequence[int], *, mutual: bool = False) -> pl.DataFrame:
        """The `scores` above 0 that are for known words of the same part of speech.

        With `mutual`, the default also gives the words that have these among their own nearest, which reaches further
        into a word's rarer senses.
        """
        rows = self.scores(snapshot, ids)
        if mutual and self.name == "default":
            back = snapshot.table(
                "thesaurus/similar", lambda t: t.filter(pl.col("other").is_in(ids)).select(rows.columns)
            )
            back = back.select(id="other", other="id", score=pl.col("score") / STEPS["score"] / 2)
            rows = pl.concat([rows, back.cast(_SCHEMA)]).unique(["id", "other"], keep="first", maintain_order=True)
        own, others = words_by_id(snapshot, rows["id"]), words_by_id(snapshot, rows["other"])
        return rows.filter(others["known"], own["pos"] == others["pos"], pl.col("score") > 0)
