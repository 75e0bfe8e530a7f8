"""The one place through which the API reads senses."""

import polars as pl

from lexweave.extraction.lookup import Entry
from lexweave.senses.records import SenseRecord, built_labels, built_senses, built_table
from lexweave.store.snapshot import Snapshot


def senses_of(snapshot: Snapshot, entry: Entry) -> list[SenseRecord]:
    return built_senses(snapshot, entry.id)


def senses_table(snapshot: Snapshot) -> pl.DataFrame:
    return built_table(snapshot)


def senses_of_many(snapshot: Snapshot, ids: pl.Series) -> pl.DataFrame:
    """For each built sense (`part`) of these words (`id`) that still stands, the `sense` it belongs to and its `label`."""
    return built_labels(snapshot, ids).with_columns(part="sense")
