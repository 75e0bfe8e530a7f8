"""The sentences behind a context."""

from functools import partial

import polars as pl

from lexweave.extraction.hits import gather_hits, near_hits, word_hits
from lexweave.extraction.lookup import Entry
from lexweave.similarity.slots import TOPIC, phrase
from lexweave.store.snapshot import Snapshot

_GRAMMAR_REACH, _ENOUGH = 4, 3


def context_hits(snapshot: Snapshot, word: Entry, slot: str, filler: Entry, limit: int) -> pl.DataFrame:
    """Hits on a word with the filler of a slot close by. Those in the slot's usual order come first, closest first."""
    finders = (partial(word_hits, snapshot, [entry]) for entry in (word, filler))
    find = partial(near_hits, snapshot, next(finders), next(finders), None if slot == TOPIC else _GRAMMAR_REACH)
    hits, gap = gather_hits(snapshot, find, enough=_ENOUGH * limit), pl.col("other_start") - pl.col("start")
    follows = phrase(slot, "").startswith("~")
    return hits.sort((gap > 0) != follows, gap.abs(), maintain_order=True).head(limit)
