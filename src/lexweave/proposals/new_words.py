"""Words and compounds that the wordnet lacks."""

import polars as pl

from lexweave.proposals.entries import as_proposals, key_of, with_definitions
from lexweave.proposals.lemmas import Lemmas
from lexweave.proposals.subjects import as_subjects
from lexweave.proposals.table import NEW_WORD
from lexweave.proposals.variant_groups import grouped
from lexweave.proposals.worth import judge


def missing_words(lemmas: Lemmas) -> pl.DataFrame:
    """The subjects: every frequent content word that is no lemma of its part of speech."""
    return as_subjects(lemmas.words.filter("candidate", pl.col("voter") < 0))


def new_words(lemmas: Lemmas, subjects: pl.DataFrame, places: pl.DataFrame) -> pl.DataFrame:
    snapshot = lemmas.snapshot
    subjects = with_definitions(snapshot, grouped(snapshot, judge(snapshot, subjects, lemmas)))
    return as_proposals(NEW_WORD, subjects.with_columns(key=key_of(NEW_WORD)), places, lemmas.wordnet)
