"""The one place through which the API reads senses: the build's, with people's decisions laid over them."""

from functools import partial

import polars as pl

from lexweave.extraction.lookup import Entry, find_entries
from lexweave.review import journal, senses, store
from lexweave.senses.records import SenseRecord, built_labels, built_senses, built_table
from lexweave.store.snapshot import Snapshot


def senses_of(snapshot: Snapshot, entry: Entry) -> list[SenseRecord]:
    with store.reading(snapshot.root) as database:
        edits = senses.stored(journal.latest(database, senses.subject(entry.word, entry.pos)))
    return senses.replayed(built_senses(snapshot, entry.id), edits)[0]


def exact_entry(snapshot: Snapshot, word: str, pos: str) -> Entry | None:
    """The word that a decision names, if the corpus still has it."""
    return next((entry for entry in find_entries(snapshot, word, pos) if entry.word == word), None)


def _edited(snapshot: Snapshot) -> dict[Entry, list[SenseRecord]]:
    """The senses of every word that has decisions."""

    def built(word: str, pos: str) -> tuple[Entry | None, list[SenseRecord]]:
        entry = exact_entry(snapshot, word, pos)
        return entry, built_senses(snapshot, entry.id) if entry else []

    with store.reading(snapshot.root) as database:
        stored = senses.all_stored(database)
    found = {}
    for name, edits in stored.items():
        entry, records = snapshot.keep(("built senses", name), partial(built, *name))
        if entry:
            found[entry] = senses.replayed(records, edits)[0]
    return found


def senses_table(snapshot: Snapshot) -> pl.DataFrame:
    table, edited = built_table(snapshot), _edited(snapshot)
    if not edited:
        return table
    rows = [
        (entry.word, entry.pos, sense.number, sense.label, list(sense.members), sense.share, sense.confidence)
        for entry, records in edited.items()
        for sense in records
    ]
    names = pl.DataFrame([(entry.word, entry.pos) for entry in edited], ["word", "pos"], orient="row")
    both = pl.concat([table.join(names, on=names.columns, how="anti"), pl.DataFrame(rows, table.schema, orient="row")])
    order = table.select(names.columns).unique(maintain_order=True).with_row_index("place")
    return both.join(order, on=names.columns).sort("place", "sense").drop("place")


def senses_of_many(snapshot: Snapshot, ids: pl.Series) -> pl.DataFrame:
    """For each built sense (`part`) of these words (`id`) that still stands, its `sense` of today and `label`."""
    table, edited = built_labels(snapshot, ids).with_columns(part="sense"), _edited(snapshot)
    rows = [
        {"id": entry.id, "sense": sense.number, "label": sense.label, "part": part}
        for entry, records in edited.items()
        for sense in records
        for part in sense.parts
    ]
    changed = pl.DataFrame(rows, table.schema).join(table, on="id", how="semi")
    return pl.concat([table.filter(~pl.col("id").is_in([entry.id for entry in edited])), changed]).sort("id", "part")
