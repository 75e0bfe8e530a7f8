"""Placing a word under the label of its curvature cluster: Dorow (2006), 5.5."""

import numpy as np
import polars as pl

from lexweave.extraction.lookup import spell
from lexweave.proposals.lemmas import Lemmas
from lexweave.proposals.placing import HYPERNYMS, PLACES
from lexweave.proposals.ranker import fit_ranker
from lexweave.proposals.subjects import lessons
from lexweave.senses.classic.lookup import class_rows
from lexweave.senses.classic.methods import SenseMethod
from lexweave.wordnet.labels import class_labels

_MEMBERS = 30  # of a cluster, that decide its label


def label_places(lemmas: Lemmas, subjects: pl.DataFrame) -> pl.DataFrame:
    """Rows of `PLACES` for the subjects that are in a cluster.

    Dorow gives no confidence. Ours is learnt from known words, each labelled by the rest of its cluster.
    """
    known = lessons(lemmas).filter("whole", "placed")
    examples, places = _labels(lemmas, known), _labels(lemmas, subjects)
    own = known["own"].to_numpy()[examples["at"].to_numpy()]
    right = lemmas.wordnet.taxonomy.hypernyms[own, examples["target"].to_numpy()] > 0 if len(own) else own > 0
    signals, prior = _signals(examples)
    ranker = fit_ranker(signals[:, :, None], prior, right[:, None])
    signals, prior = _signals(places)
    places = places.with_columns(
        relation=pl.lit("hypernym"),
        confidence=ranker.chances(signals.T[:, :, None], prior).ravel().astype(np.float64).round(4),
        reason=pl.format("It labels the word's cluster, with {}.", pl.col("members").list.head(4).list.join(", ")),
        witness=pl.col("members").list.first(),
    )
    # The method's own order stands, so a later label is never surer than an earlier one.
    return places.with_columns(pl.col("confidence").cum_min().over("at")).select(PLACES.names()).cast(PLACES)


def _labels(lemmas: Lemmas, subjects: pl.DataFrame) -> pl.DataFrame:
    """The labels of the cluster in which each subject is most central."""
    classes = class_rows(lemmas.snapshot, SenseMethod("curvature")).select("class", "members").collect()
    seats = classes.select("class", id="members", seat=pl.int_ranges(pl.col("members").list.len()))
    seats = seats.explode("id", "seat").drop_nulls().sort("seat", "class").unique("id", keep="first")
    rows = subjects.with_row_index("at").select("at", "id", "pos").join(seats, on="id", maintain_order="left")
    rows = rows.join(classes.with_columns(pl.col("members").list.head(_MEMBERS)), on="class", maintain_order="left")
    rows = rows.explode("members").filter(pl.col("members") != pl.col("id"))
    rows = rows.with_columns(spell(lemmas.snapshot, rows["members"]))
    rows = rows.group_by("at", "pos", "seat", maintain_order=True).agg("members")
    labels = class_labels(lemmas.wordnet, rows, top=HYPERNYMS)
    return rows[labels["row"]].hstack(labels).with_columns(target=lemmas.wordnet.synset_numbers(labels["synset"]))


def _signals(labels: pl.DataFrame) -> tuple[np.ndarray, np.ndarray]:
    size = pl.col("members").list.len()
    signals = labels.select(
        pl.col("rank", "seat", "covered").log1p(), size.log(), pl.col("score") / size, share=pl.col("covered") / size
    )
    prior = np.log(0.2 / labels["rank"].to_numpy()[:, None] ** 2.0)
    return signals.to_numpy().astype(np.float32), prior.astype(np.float32)
