"""The tables that users read and export, with words in place of ids."""

from collections.abc import Callable
from typing import NamedTuple

import polars as pl

from lexweave.api.inventory import senses_table
from lexweave.api.order import order_table
from lexweave.api.review import standing_proposals
from lexweave.errors import UsageError
from lexweave.extraction.lookup import with_words
from lexweave.extraction.vocabulary import NOT_WORDS
from lexweave.phrases.lookup import phrase_rows, shown
from lexweave.similarity.lookup import as_synonyms, ranked, similar_rows
from lexweave.store.snapshot import Snapshot


def _words(snapshot: Snapshot) -> pl.DataFrame:
    words = snapshot.table("words/words").filter(~pl.col("pos").is_in(NOT_WORDS))
    words = words.join(snapshot.table("links/nodes"), on="id", how="left", maintain_order="left")
    degree = pl.col("degree").fill_null(0)
    return words.select(
        "word", pl.col("pos").cast(pl.String), "frequency", degree, "curvature", "documents", "compound"
    )


def _links(snapshot: Snapshot) -> pl.DataFrame:
    links = snapshot.table("links/links").sort("id", "weight", "other", descending=[False, True, False])
    return with_words(snapshot, links, "other")


def _synonyms(snapshot: Snapshot) -> pl.DataFrame:
    return with_words(snapshot, as_synonyms(similar_rows(snapshot)), "other")


def _sense_synonyms(snapshot: Snapshot) -> pl.DataFrame:
    """Each candidate of `synonyms` under the senses that have it as a member, as `Sense.synonyms` gives them."""
    members = senses_table(snapshot).select("word", "pos", "sense", "label", other="members").explode("other")
    rows = members.with_row_index("place").join(_synonyms(snapshot), on=["word", "pos", "other"])
    sense = "word", "pos", "sense"
    rows = rows.sort(pl.col("place").min().over(sense), "rank").drop("place")
    return rows.with_columns(rank=pl.int_range(1, pl.len() + 1, dtype=pl.Int32).over(sense))


class Table(NamedTuple):
    rows: Callable[[Snapshot], pl.DataFrame]
    about: str  # for the reference


TABLES = {
    "words": Table(_words, "Each word, with its degree and curvature in the list graph."),
    "links": Table(_links, "The list graph after filtering, each link in both directions; `weight` is G²."),
    "senses": Table(senses_table, "Each word's senses, the commonest first, with their ranked members."),
    "similar": Table(
        lambda snapshot: with_words(snapshot, ranked(similar_rows(snapshot)), "other"),
        "Each word's nearest words; `relation` is what `other` is to `word`.",
    ),
    "synonyms": Table(_synonyms, "Each word's candidates, by the chance of synonymy; most are not `confident`."),
    "sense-synonyms": Table(_sense_synonyms, "Those candidates that are members of a sense, sense by sense."),
    "idioms": Table(
        lambda snapshot: shown(phrase_rows(snapshot, "idioms")), "Every pair and triple, the most idiomatic first."
    ),
    "phrases": Table(
        lambda snapshot: shown(phrase_rows(snapshot, "phrases")), "The same for adjective-noun and verb-object phrases."
    ),
    "order": Table(order_table, "Which of two listed words comes first."),
    "proposals": Table(standing_proposals, "Every place of every proposal that has not been rejected."),
}


def table(snapshot: Snapshot, name: str) -> pl.DataFrame:
    if name not in TABLES:
        raise UsageError(f"There is no table {name!r}. Choose one of: {', '.join(TABLES)}.")
    return TABLES[name].rows(snapshot)
